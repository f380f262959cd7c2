package ir

// This file holds the places that ops come from.

import (
	"math"
	"slices"
)

// Location says where an operation or block argument came from. It is a small
// comparable value, and its zero value is the unknown location.
type Location struct {
	data         *locationData
	line, column uint32
}

// LocationKind tells the forms of Location apart.
type LocationKind uint8

// The forms of Location.
const (
	UnknownLocation LocationKind = iota
	FileLocation
	NameLocation
	CallSiteLocation
	FusedLocation
)

// locationData is the interned part of a location. All the points of one file
// share it, and so do all that are inlined at one call.
type locationData struct {
	attrHeader
	kind               LocationKind
	name               string
	children           []Location
	metadata           Attribute
	isRange            bool
	endLine, endColumn uint32
}

func (*locationData) write(*Writer) {}

func (k key) location(l Location) key {
	if l.data == nil {
		return k.entity(nil)
	}
	return k.entity(l.data).int(int64(l.line)).int(int64(l.column))
}

func (d *locationData) intern(c *Context) Location {
	k := newKey(kindLocationData).len(int(d.kind)).entity(d.metadata).bool(d.isRange).int(int64(d.endLine)).int(int64(d.endColumn))
	k = k.len(len(d.children))
	for _, child := range d.children {
		k = k.location(child)
	}
	return Location{data: intern(c, k.text(d.name), func(stored string) *locationData {
		d.name = suffix(stored, len(d.name))
		return d
	})}
}

// FileLoc returns a point in a file. Lines and columns count from 1.
func FileLoc(c *Context, file string, line, column int) Location {
	return (&locationData{kind: FileLocation, name: file}).intern(c).At(line, column)
}

// RangeLoc returns a stretch of a file.
func RangeLoc(c *Context, file string, line, column, endLine, endColumn int) Location {
	if line == endLine && column == endColumn {
		return FileLoc(c, file, line, column)
	}
	d := &locationData{kind: FileLocation, name: file, isRange: true, endLine: clamp(endLine), endColumn: clamp(endColumn)}
	return d.intern(c).At(line, column)
}

// At returns another point in the file of a FileLoc, or of a CallSiteLoc whose callee is one, without any lookup.
func (l Location) At(line, column int) Location { return Location{l.data, clamp(line), clamp(column)} }

func clamp(n int) uint32 { return uint32(min(int64(n), math.MaxUint32)) }

// NameLoc returns a location with a name, such as that of a variable.
func NameLoc(c *Context, name string, child Location) Location {
	return (&locationData{kind: NameLocation, name: name, children: []Location{child}}).intern(c)
}

// CallSiteLoc returns the location of inlined code.
func CallSiteLoc(c *Context, callee, caller Location) Location {
	shared := (&locationData{kind: CallSiteLocation, children: []Location{callee.At(0, 0), caller}}).intern(c)
	return Location{shared.data, callee.line, callee.column}
}

// FusedLoc returns several locations as one, with metadata that may be nil.
// It drops unknown and repeated locations.
func FusedLoc(c *Context, metadata Attribute, locations ...Location) Location {
	var parts []Location
	seen := map[Location]bool{{}: true}
	for _, l := range locations {
		flat := []Location{l}
		if l.Kind() == FusedLocation && l.data.metadata == metadata {
			flat = l.data.children
		}
		for _, part := range flat {
			if !seen[part] {
				seen[part] = true
				parts = append(parts, part)
			}
		}
	}
	if len(parts) == 0 {
		parts = []Location{{}}
	}
	if len(parts) == 1 && metadata == nil {
		return parts[0]
	}
	return (&locationData{kind: FusedLocation, children: parts, metadata: metadata}).intern(c)
}

func (l Location) parts() *locationData {
	if l.data == nil {
		return &locationData{}
	}
	return l.data
}

// Kind returns the form of the location.
func (l Location) Kind() LocationKind { return l.parts().kind }

// Name returns the name of a NameLoc, or the file of a FileLoc.
func (l Location) Name() string { return l.parts().name }

// Children returns the child of a NameLoc, the callee and caller of a
// CallSiteLoc, or the parts of a FusedLoc. The caller must not change the slice.
func (l Location) Children() []Location {
	if l.Kind() == CallSiteLocation {
		return []Location{{l.data.children[0].data, l.line, l.column}, l.data.children[1]}
	}
	return slices.Clip(l.parts().children)
}

// Metadata returns the metadata of a FusedLoc, or nil.
func (l Location) Metadata() Attribute { return l.parts().metadata }

// Span returns where a FileLoc or a RangeLoc starts and ends, and zeros for any other location.
func (l Location) Span() (line, column, endLine, endColumn int) {
	if l.Kind() != FileLocation {
		return 0, 0, 0, 0
	}
	if !l.data.isRange {
		return int(l.line), int(l.column), int(l.line), int(l.column)
	}
	return int(l.line), int(l.column), int(l.data.endLine), int(l.data.endColumn)
}

// Position returns the first file position within the location.
func (l Location) Position() (file string, line, column int, ok bool) {
	point := l.find(func(part Location) bool { return part.Kind() == FileLocation })
	return point.Name(), int(point.line), int(point.column), point.data != nil
}

// find returns the first location within l that matches, or the unknown one.
func (l Location) find(matches func(Location) bool) Location {
	seen := map[Location]bool{}
	for stack := []Location{l}; len(stack) > 0; {
		l, stack = stack[len(stack)-1], stack[:len(stack)-1]
		if matches(l) {
			return l
		}
		if !seen[l] && len(l.Children()) > 0 {
			seen[l] = true
			for _, child := range slices.Backward(l.Children()) {
				stack = append(stack, child)
			}
		}
	}
	return Location{}
}

// String returns the location as MLIR text.
func (l Location) String() string {
	if l.data == nil {
		return "loc(unknown)"
	}
	return NewLocationAttr(l.data.ctx, l).String()
}

// LocationAttr holds a location.
type LocationAttr struct {
	attrHeader
	value Location
}

// NewLocationAttr returns l as an attribute.
func NewLocationAttr(c *Context, l Location) *LocationAttr {
	return intern(c, newKey(kindLocationAttr).location(l), func(string) *LocationAttr {
		c.noteIf(true)
		return &LocationAttr{value: l}
	})
}

// Value returns the location.
func (a *LocationAttr) Value() Location { return a.value }

func (a *LocationAttr) write(w *Writer) {
	w.Text("loc(")
	a.writeInner(w)
	w.Text(")")
}

// Location writes loc(...). The location itself is written by its alias only
// if allowAlias is set.
func (w *Writer) Location(c *Context, l Location, allowAlias bool) {
	a := NewLocationAttr(c, l)
	if !allowAlias && !w.collecting() {
		w.expand(a, withType)
		return
	}
	w.Text("loc(")
	w.entity(a, innerLocation)
	w.Text(")")
}

func (a *LocationAttr) writeInner(w *Writer) {
	l := a.value
	child := func(i int) { w.entity(NewLocationAttr(a.ctx, l.Children()[i]), innerLocation) }
	switch l.Kind() {
	case UnknownLocation:
		w.Text("unknown")
	case FileLocation:
		l.writePosition(w)
	case NameLocation:
		w.Quoted(l.data.name)
		if l.data.children[0].data != nil {
			w.Text("(")
			child(0)
			w.Text(")")
		}
	case CallSiteLocation:
		w.Text("callsite(")
		child(0)
		w.Text(" at ")
		child(1)
		w.Text(")")
	case FusedLocation:
		w.Text("fused")
		if l.data.metadata != nil {
			w.Text("<")
			w.Attr(l.data.metadata)
			w.Text(">")
		}
		w.Text("[")
		for i := range l.data.children {
			w.Comma(i)
			child(i)
		}
		w.Text("]")
	}
}

func (l Location) writePosition(w *Writer) {
	w.Quoted(l.data.name)
	w.Text(":")
	w.Int(int64(l.line))
	w.Text(":")
	w.Int(int64(l.column))
	if l.data.isRange {
		w.Text(" to ")
		if l.data.endLine != l.line {
			w.Int(int64(l.data.endLine))
		}
		w.Text(":")
		w.Int(int64(l.data.endColumn))
	}
}
