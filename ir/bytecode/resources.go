package bytecode

// This file reads and writes resources: blobs that constants refer to, and what other tools leave in a file.

import (
	"math/bits"
	"strconv"

	"github.com/opgen/opgen/ir"
	"github.com/opgen/opgen/ir/text"
)

// maxAlignment bounds the padding that one resource can ask a writer for.
const maxAlignment = 2 << 20

// readResources returns those of the builtin dialect by their keys in the file.
func (r *reader) readResources(index, data *Decoder) map[string]*ir.Resource {
	byKey := map[string]*ir.Resource{}
	if index == nil {
		return byKey
	}
	for range index.Count() {
		group := index.Text()
		if !isKeyword(group) {
			index.Fail("%.100q cannot name a group of resources", group)
		}
		for range index.Count() {
			entry, hasValue := readResource(index, data)
			if hasValue && r.options.External != nil {
				r.options.External.Add(group, entry)
			}
		}
	}
	for index.left() > 0 {
		dialect := index.dialect().Dialect
		if dialect != "builtin" {
			index.Fail("the dialect '%s' has resources of its own, which cannot be read", dialect)
		}
		for range index.Count() {
			entry, hasValue := readResource(index, data)
			if byKey[entry.Key] != nil || hasValue && entry.Kind != text.BlobResource {
				index.Fail("the resource '%s' is listed twice, or is not a blob", entry.Key)
			}
			resource := ir.NewResource(r.ctx, entry.Key)
			if hasValue {
				resource.SetData(entry.Data, entry.Alignment)
			}
			byKey[entry.Key], r.resources = resource, append(r.resources, resource)
		}
	}
	data.expectEnd()
	return byKey
}

func isKeyword(s string) bool {
	var w ir.Writer
	w.Name(s)
	return w.Bytes()[0] != '"'
}

func readResource(index, data *Decoder) (entry text.ResourceEntry, hasValue bool) {
	entry.Key = index.Text()
	d := data.part(index.Uint(), data.what)
	entry.Kind = text.ResourceKind(index.byte())
	if d.left() == 0 {
		return entry, false
	}
	switch entry.Kind {
	case text.BlobResource:
		entry.Alignment = d.alignment()
		size := d.Uint()
		d.skipPadding(entry.Alignment)
		entry.Data = d.bytes(size)
	case text.BoolResource:
		entry.Data = strconv.FormatBool(d.Bool())
	case text.StringResource:
		entry.Data = d.Text()
	default:
		index.Fail("there is no kind of resource %d", entry.Kind)
	}
	d.expectEnd()
	return entry, true
}

// resourceWriter fills the two sections. The data is placed for a section that starts at a multiple of alignment.
type resourceWriter struct {
	index, data Encoder
	alignment   int
}

func (w *writer) resourceHandle(resource *ir.Resource) uint64 {
	handle, known := w.handles[resource]
	if !known {
		handle, w.resources = uint64(len(w.resources)), append(w.resources, resource)
		w.handles[resource] = handle
	}
	return handle
}

func (w *writer) writeResources() *resourceWriter {
	out := &resourceWriter{index: Encoder{w: w}, data: Encoder{w: w}, alignment: 1}
	var groups []text.ResourceGroup
	if w.options.External != nil {
		groups = w.options.External.Groups()
	}
	out.index.count(len(groups))
	for _, group := range groups {
		out.index.Text(group.Name)
		out.index.count(len(group.Entries))
		for _, entry := range group.Entries {
			out.write(entry, true)
		}
	}
	for _, resource := range w.fragments.Resources() {
		w.resourceHandle(resource)
	}
	if len(w.resources) > 0 {
		out.index.Uint(w.dialect("builtin").index)
		out.index.count(len(w.resources))
	}
	for _, resource := range w.resources {
		data, alignment, hasValue := resource.Data()
		out.write(text.ResourceEntry{Key: resource.Name(), Data: data, Alignment: alignment}, hasValue)
	}
	return out
}

func (w *resourceWriter) write(entry text.ResourceEntry, hasValue bool) {
	start := w.data.size()
	switch {
	case !hasValue:
	case entry.Kind == text.BoolResource:
		w.data.Bool(entry.Data == "true")
	case entry.Kind == text.StringResource:
		w.data.Text(entry.Data)
	case bits.OnesCount32(entry.Alignment) > 1 || entry.Alignment > maxAlignment:
		w.data.Fail("the resource '%s' needs an alignment that is a power of two up to %d, not %d", entry.Key, maxAlignment, entry.Alignment)
	default:
		alignment := max(int(entry.Alignment), 1)
		w.alignment = max(w.alignment, alignment)
		w.data.count(alignment)
		w.data.count(len(entry.Data))
		w.data.pad(alignment)
		w.data.raw(entry.Data)
	}
	w.index.Text(entry.Key)
	w.index.Uint(uint64(w.data.size() - start))
	w.index.byte(byte(entry.Kind))
}
