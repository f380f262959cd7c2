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
type ExternalResources struct {
	groups []ResourceGroup
	byName map[string]int
}

// ResourceGroup is the resources of one provider.
type ResourceGroup struct {
	Name    string
	Entries []ResourceEntry
}

// ResourceEntry is a blob, a boolean or a string.
type ResourceEntry struct {
	Key  string
	Kind ResourceKind
	// Data is the bytes of a blob or a string, or "true" or "false".
	Data string
	// Alignment is that of a blob, in bytes.
	Alignment uint32
}

// ResourceKind tells the forms of a ResourceEntry apart.
type ResourceKind uint8

// The forms of a ResourceEntry.
const (
	BlobResource ResourceKind = iota
	BoolResource
	StringResource
)

// Groups returns the resources in the order of the file. The caller must not change them.
func (e *ExternalResources) Groups() []ResourceGroup { return slices.Clip(e.groups) }

func (p *Parser) resource(name string) *ir.Resource {
	p.inOrder()
	if p.resources[name] == nil {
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
					external.Add(group, p.externalEntry(key))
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

func (p *Parser) externalEntry(key string) ResourceEntry {
	switch value := p.tok.text; {
	case p.Accept("true") || p.Accept("false"):
		return ResourceEntry{Key: key, Kind: BoolResource, Data: value}
	case strings.HasPrefix(value, `"0x`):
		data, alignment := p.blob()
		return ResourceEntry{key, BlobResource, data, alignment}
	}
	return ResourceEntry{Key: key, Kind: StringResource, Data: p.Quoted()}
}

// Add appends an entry to a group, which is made if need be.
func (e *ExternalResources) Add(group string, entry ResourceEntry) {
	if e.byName == nil {
		e.byName = map[string]int{}
	}
	i, known := e.byName[group]
	if !known {
		i, e.groups = len(e.groups), append(e.groups, ResourceGroup{Name: group})
		e.byName[group] = i
	}
	e.groups[i].Entries = append(e.groups[i].Entries, entry)
}

func (p *Printer) resourceValue(entry ResourceEntry) {
	switch entry.Kind {
	case BoolResource:
		p.Text(entry.Data)
	case StringResource:
		p.Quoted(entry.Data)
	default:
		var blob ir.Resource
		blob.SetData(entry.Data, entry.Alignment)
		p.ResourceData(&blob)
	}
}

func (p *Printer) metadata() {
	var builtin ExternalResources
	for _, r := range p.file.Resources() {
		if data, alignment, ok := r.Data(); ok {
			builtin.Add("builtin", ResourceEntry{r.Name(), BlobResource, data, alignment})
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
			p.Text(",\n"[1-min(i, 1):] + "    " + group.Name + ": {")
			for i, entry := range group.Entries {
				p.Text(",\n"[1-min(i, 1):] + "      ")
				p.Name(entry.Key)
				p.Text(": ")
				p.resourceValue(entry)
			}
			p.Text("\n    }")
		}
		p.Text("\n  }")
	}
	if opening == ",\n" {
		p.Text("\n#-}\n")
	}
}
