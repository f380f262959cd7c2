package lsp

// This file runs the generator's checks on unsaved text, and publishes what they find.

import (
	"context"
	"regexp"
	"slices"
	"sync"
	"time"
	"unicode/utf8"

	"github.com/opgen/opgen/gen/internal/diag"
	"github.com/opgen/opgen/gen/internal/model"
)

// pause is how long typing must rest before rules are checked, since that cannot be interrupted.
const pause = 400 * time.Millisecond

// job is one state of a folder.
type job struct {
	specs []model.SpecFile
	files map[string]checkedFile
	// dialects has those of the open files, the one just changed first.
	dialects []string
	serial   int
}

type checkedFile struct {
	uri, dialect    string
	isOpen, hasMark bool
}

// dialectsOf returns those that have some mistakes.
func (j job) dialectsOf(mistakes *diag.List) (names []string) {
	for _, e := range mistakes.Sorted() {
		names = append(names, j.files[e.Pos.File.Name].dialect)
	}
	return names
}

// latest holds a job until it is taken, or a newer one replaces it.
type latest chan job

// put must have one caller at a time.
func (l latest) put(j job) {
	select {
	case <-l:
	default:
	}
	l <- j
}

// checker has two workers, so that a slow check of rules never holds up the quick checks.
type checker struct {
	folder          *Folder
	publish         func(publishParams)
	quick, thorough latest

	mu     sync.Mutex
	serial int
	// shown has the diagnostics that the editor has, by URI.
	shown map[string][]diagnostic
}

func newChecker(ctx context.Context, folder *Folder, publish func(publishParams)) *checker {
	c := &checker{folder: folder, publish: publish, quick: make(latest, 1), thorough: make(latest, 1), shown: map[string][]diagnostic{}}
	go c.work(ctx, c.quick, c.checkQuickly)
	go c.work(ctx, c.thorough, c.checkThoroughly)
	return c
}

func (c *checker) start(j job) {
	c.mu.Lock()
	c.serial++
	j.serial = c.serial
	c.mu.Unlock()
	c.quick.put(j)
}

func (c *checker) isStale(j job) bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	return j.serial != c.serial
}

// caches is what a worker has read.
type caches struct{ local, shipped model.FileCache }

func (c *checker) work(ctx context.Context, jobs latest, check func(job, *caches)) {
	var read caches
	for {
		select {
		case <-ctx.Done():
			return
		case j := <-jobs:
			c.guard(j, func() { check(j, &read) })
		}
	}
}

// guard shows a panic of the generator as a diagnostic, so that the server lives on.
func (c *checker) guard(j job, check func()) {
	defer func() {
		cause := recover()
		if cause == nil {
			return
		}
		var faults diag.List
		for name, f := range j.files {
			if slices.Contains(j.dialects, f.dialect) {
				faults.Addf(diag.Pos{File: &diag.File{Name: name}, Line: 1, Column: 1}, "a fault in opgen stopped the checks: %v", cause)
			}
		}
		c.show(j, &faults, func(checkedFile) bool { return true })
	}()
	check()
}

func (c *checker) universe(j job, read *caches) *model.Universe {
	u := c.folder.Universe(j.specs)
	read.local.Prepare(u.Local)
	read.shipped.Prepare(u.Shipped)
	return u
}

func (c *checker) checkQuickly(j job, read *caches) {
	u := c.universe(j, read)
	u.SkipChecks = true
	u.InView = func(f *diag.File) bool { return j.files[f.Name].isOpen }
	u.Resolve(nil)
	// Without one of its files, a dialect would have mistakes that are none.
	incomplete := j.dialectsOf(&u.Errors)
	var resolved []string
	for _, name := range j.dialects {
		if !slices.Contains(incomplete, name) && !slices.Contains(resolved, name) {
			resolved = append(resolved, name)
			u.Resolve([]string{name})
		}
		c.show(j, &u.Errors, func(f checkedFile) bool { return f.dialect == name })
		if c.isStale(j) {
			return
		}
	}
	c.show(j, &u.Errors, func(checkedFile) bool { return true })
	j.dialects = slices.DeleteFunc(resolved, func(name string) bool { return slices.Contains(j.dialectsOf(&u.Errors), name) })
	c.thorough.put(j)
}

func (c *checker) checkThoroughly(j job, read *caches) {
	time.Sleep(pause)
	if c.isStale(j) || len(j.dialects) == 0 {
		return
	}
	u := c.universe(j, read)
	for _, name := range j.dialects {
		if c.isStale(j) {
			return
		}
		for _, d := range u.Resolve([]string{name}) {
			c.folder.CheckGo(d, &u.Errors)
		}
		c.show(j, &u.Errors, func(f checkedFile) bool { return f.dialect == name })
	}
}

// show replaces the diagnostics of some of a job's files, unless the text has changed since.
func (c *checker) show(j job, found *diag.List, isCovered func(checkedFile) bool) {
	byURI := map[string][]diagnostic{}
	all := found.Warnings(func(diag.Error) bool { return true })
	for _, e := range slices.Concat(found.Sorted(), all.Sorted()) {
		if f, isLocal := j.files[e.Pos.File.Name]; isLocal {
			byURI[f.uri] = append(byURI[f.uri], diagnosticOf(e, f.hasMark))
		}
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	if j.serial != c.serial {
		return
	}
	known := map[string]bool{}
	for _, f := range j.files {
		known[f.uri] = true
		if isCovered(f) {
			c.replace(f.uri, byURI[f.uri], slices.Contains(j.dialects, f.dialect))
		}
	}
	for uri := range c.shown {
		if !known[uri] {
			c.replace(uri, nil, false)
			delete(c.shown, uri)
		}
	}
}

// replace publishes a file's diagnostics if they are news. With confirm, a first "none" is news too.
func (c *checker) replace(uri string, diagnostics []diagnostic, confirm bool) {
	old, wasShown := c.shown[uri]
	if slices.Equal(old, diagnostics) && (wasShown || !confirm) {
		return
	}
	c.shown[uri] = diagnostics
	c.publish(publishParams{uri, append([]diagnostic{}, diagnostics...)})
}

var firstWord = regexp.MustCompile(`^(\$?[\w.-]+|.)?`)

// diagnosticOf underlines the word at which a mistake is.
func diagnosticOf(e diag.Error, hasMark bool) diagnostic {
	end := e.Pos
	if e.Pos.Line <= len(e.Pos.File.Lines) {
		_, rest := cutAt(e.Pos.File.Lines[e.Pos.Line-1], e.Pos.Column)
		end.Column += utf8.RuneCountInString(firstWord.FindString(rest))
	}
	d := diagnostic{span{positionOf(e.Pos, hasMark), positionOf(end, hasMark)}, severityError, "opgen", e.Message}
	if e.Warning {
		d.Severity = severityWarning
	}
	return d
}

// cutAt splits a line before a column.
func cutAt(line string, column int) (before, rest string) {
	for offset := range line {
		column--
		if column == 0 {
			return line[:offset], line[offset:]
		}
	}
	return line, ""
}
