package ir

import (
	"encoding/binary"
	"strconv"
	"strings"
	"sync/atomic"
)

// Resource is a named blob that is written after the operations of a file.
type Resource struct {
	attrHeader
	name string
	blob atomic.Pointer[blob]
}

type blob struct {
	data      string
	alignment uint32
}

// NewResource returns a resource without data. If the context already has
// one of that name, the new one's name gets a numeric suffix.
func NewResource(c *Context, name string) *Resource {
	c.noteIf(true)
	for n := 0; ; n++ {
		fresh := &Resource{name: strings.Clone(name)}
		if n > 0 {
			fresh.name += "_" + strconv.Itoa(n)
		}
		if intern(c, newKey(kindResourceAttr).bool(false).text(fresh.name), func(string) *Resource { return fresh }) == fresh {
			return fresh
		}
	}
}

// Name returns the key under which the resource is written.
func (r *Resource) Name() string { return r.name }

// Data returns the blob and its alignment in bytes, if it has been set.
func (r *Resource) Data() (data string, alignment uint32, ok bool) {
	if b := r.blob.Load(); b != nil {
		return b.data, b.alignment, true
	}
	return "", 0, false
}

// SetData sets the blob and its alignment in bytes.
func (r *Resource) SetData(data string, alignment uint32) { r.blob.Store(&blob{data, alignment}) }

func (r *Resource) write(w *Writer) {
	w.noteResource(r)
	w.Name(r.name)
}

// ResourceData writes a resource's alignment and data as one hex string.
func (w *Writer) ResourceData(r *Resource) {
	data, alignment, _ := r.Data()
	w.hexString(string(binary.LittleEndian.AppendUint32(nil, alignment)), data)
}

// DenseResourceAttr is a constant whose elements are in a Resource.
type DenseResourceAttr struct {
	elementsAttr
	resource *Resource
}

// NewDenseResourceAttr returns dense_resource<resource> : t.
func NewDenseResourceAttr(t ShapedType, resource *Resource) *DenseResourceAttr {
	return intern(t.Context(), newKey(kindResourceAttr).bool(true).entity(t).entity(resource), func(string) *DenseResourceAttr {
		return &DenseResourceAttr{elementsAttr{typedAttr{typ: t}}, resource}
	})
}

// Resource returns the blob that holds the elements.
func (a *DenseResourceAttr) Resource() *Resource { return a.resource }

func (a *DenseResourceAttr) write(w *Writer) {
	w.Text("dense_resource<")
	a.resource.write(w)
	w.Text(">")
}
