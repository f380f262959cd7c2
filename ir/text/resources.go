package text

// This file reads and writes the {-# ... #-} section that ends a file.

import (
	"encoding/binary"
	"math/bits"
	"slices"
	"strings"

	"github.com/opgen/opgen/ir"
)

// ExternalResources carries the resources that belong to no dialect from a
// parse to a print. The zero value is empty.
type ExternalResources struct{ groups []resourceGroup }

type resourceGroup struct {
	name    string
	entries []resourceEntry
}

type resourceEntry struct {
	key   string
	write func(*ir.Writer)
}

func (p *Parser) resource(name string) *ir.Resource {
	if p.inOrder(); p.resources[name] == nil {
		p.resources[name] = ir.NewResource(p.ctx, name)
	}
	return p.resources[name]
}

func (p *Parser) metadata(external *ExternalResources) {
	if external == nil {
		external = &ExternalResources{}
	}
	p.List("{-#", "#-}", func() {
		pos, section := p.Pos(), p.Keyword()
		p.Expect(":")
		if section != "dialect_resources" && section != "external_resources" {
			p.FailAt(pos, "unknown section '%s'; expected dialect_resources or external_resources", section)
		}
		p.List("{", "}", func() {
			pos, group := p.Pos(), p.Keyword()
			p.Expect(":")
			if section == "dialect_resources" && group != "builtin" {
				p.FailAt(pos, "the dialect '%s' has no resources", group)
			}
			p.List("{", "}", func() {
				key := p.Name()
				p.Expect(":")
				if section == "dialect_resources" {
					p.resource(key).SetData(p.blob())
				} else {
					external.add(group, resourceEntry{key, p.externalValue()})
				}
			})
		})
	})
}

// blob reads a hex string whose first four bytes are an alignment.
func (p *Parser) blob() (data string, alignment uint32) {
	s := p.take(String, "a string of hexadecimal bytes")
	raw := p.hexData(s)
	if len(raw) < 4 || bits.OnesCount32(binary.LittleEndian.Uint32(raw)) > 1 {
		p.FailAt(s.pos, "a blob must start with its alignment, a power of two in four bytes")
	}
	return string(raw[4:]), binary.LittleEndian.Uint32(raw)
}

func (p *Parser) externalValue() func(*ir.Writer) {
	switch value := p.tok.text; {
	case p.Accept("true") || p.Accept("false"):
		return func(w *ir.Writer) { w.Text(value) }
	case strings.HasPrefix(value, `"0x`):
		p.blob()
		return func(w *ir.Writer) { w.Text(`"0x` + strings.ToUpper(value[3:])) }
	}
	value := p.Quoted()
	return func(w *ir.Writer) { w.Quoted(value) }
}

func (e *ExternalResources) add(group string, entry resourceEntry) {
	i := slices.IndexFunc(e.groups, func(g resourceGroup) bool { return g.name == group })
	if i < 0 {
		i, e.groups = len(e.groups), append(e.groups, resourceGroup{name: group})
	}
	e.groups[i].entries = append(e.groups[i].entries, entry)
}

func (p *Printer) metadata() {
	var builtin ExternalResources
	for _, r := range p.file.Resources() {
		if _, _, ok := r.Data(); ok {
			builtin.add("builtin", resourceEntry{r.Name(), func(w *ir.Writer) { w.ResourceData(r) }})
		}
	}
	opening := "\n{-#\n"
	for i, section := range []*ExternalResources{&builtin, p.options.External} {
		if section == nil || len(section.groups) == 0 {
			continue
		}
		p.Text(opening + "  " + [...]string{"dialect", "external"}[i] + "_resources: {")
		opening = ",\n"
		for i, group := range section.groups {
			p.Text(",\n"[1-min(i, 1):] + "    " + group.name + ": {")
			for i, entry := range group.entries {
				p.Text(",\n"[1-min(i, 1):] + "      ")
				p.Name(entry.key)
				p.Text(": ")
				entry.write(p.Writer)
			}
			p.Text("\n    }")
		}
		p.Text("\n  }")
	}
	if opening == ",\n" {
		p.Text("\n#-}\n")
	}
}
