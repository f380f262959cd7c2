package ir

// This file implements package filetext, which says what each method does.

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/opgen/opgen/ir/internal/filetext"
)

type (
	wholeFileWriter = filetext.Writer[Writer, Attribute, Resource]
	text            = Writer // so that a method can have the name Writer
)

type fileWriter struct {
	ctx *Context
	text
}

// NewFileWriter is for package ir/text, which alone has a key.
func NewFileWriter(c *Context, _ filetext.Key) filetext.Writer[Writer, Attribute, Resource] {
	return &fileWriter{ctx: c}
}

func (w *fileWriter) Writer() *Writer { return &w.text }

func (w *fileWriter) Truncate(n int) { w.buf = w.buf[:n] }

func (w *fileWriter) EndOp() (overflowed bool) {
	w.spent = 0
	return w.overflow
}

func (w *fileWriter) Resources() []*Resource { return slices.Clone(w.table().resources) }

func (w *fileWriter) MayNeedNames() bool { return w.ctx.named.Load() }

func (w *fileWriter) CollectAliases(choose bool, visit func()) {
	t := w.table()
	t.entries, t.collecting = map[Entity]*aliasEntry{}, true
	visit()
	t.collecting, w.buf = false, w.buf[:0]
	if !choose || len(t.aliases) == 0 {
		t.entries, t.aliases = nil, nil
	}

	rank := func(e *aliasEntry) int {
		if _, isType := e.entity.(Type); isType {
			return 2 * e.depth
		}
		return 2*e.depth + 1
	}
	slices.SortStableFunc(t.aliases, func(a, b *aliasEntry) int {
		return cmp.Or(rank(a)-rank(b), strings.Compare(a.name, b.name))
	})
	counts := map[string]int{}
	for _, e := range t.aliases {
		n := counts[e.name]
		counts[e.name]++
		if n > 0 && isDigit(e.name[len(e.name)-1]) {
			e.name += "_"
		}
		if n > 0 {
			e.name += strconv.Itoa(n)
		}
		e.name = [...]string{"!", "#"}[rank(e)%2] + e.name
	}
}

func (w *fileWriter) Unaliased(a Attribute) {
	var probe fileWriter
	probe.CollectAliases(false, func() { probe.Attr(a) })
	w.table().stateful = w.table().stateful || probe.names.stateful
}

func (w *fileWriter) Deferred(write func()) {
	if !w.collecting() {
		write()
		return
	}
	w.names.deferring = true
	write()
	w.names.deferring = false
}

func (w *fileWriter) DefineAliases(deferred bool) {
	for _, e := range w.table().aliases {
		if e.deferred == deferred {
			w.Text(e.name + " = ")
			w.expand(e.entity, withType)
			w.Text("\n")
			w.EndOp()
			e.defined = true
		}
	}
}

func (w *fileWriter) Fork() wholeFileWriter {
	switch t := w.table(); {
	case t.collecting:
		return &fileWriter{w.ctx, text{names: &nameTable{collecting: true, mentioned: map[mention]bool{}}}}
	case t.stateful:
		return nil
	default:
		return &fileWriter{w.ctx, text{names: &nameTable{entries: t.entries}}}
	}
}

func (w *fileWriter) Join(other wholeFileWriter) {
	fork := other.Writer()
	t, from := w.names, fork.names
	for _, m := range from.mentions {
		t.deferring = m.deferring
		w.substitute(m.entity, m.style)
	}
	t.deferring, t.stateful = false, t.stateful || from.stateful
	w.buf = append(w.buf, fork.buf...)
	fork.buf, from.mentions = fork.buf[:0], from.mentions[:0]
	clear(from.mentioned)
}
