package ir

import (
	"math"
	"slices"
)

// Dynamic stands for a dimension, stride or offset that is written as "?".
const Dynamic int64 = math.MinInt64

// ShapedType is a vector, tensor or memref.
type ShapedType interface {
	Type
	// Element returns the type of each element.
	Element() Type
	// HasRank reports whether the number of dimensions is known.
	HasRank() bool
	// Shape returns the dimensions. The caller must not change the slice.
	Shape() []int64
	// NumElements returns the product of the dimensions, if all are static
	// and it fits.
	NumElements() (int64, bool)
	// WithElement returns the same type with another element type.
	WithElement(Type) ShapedType
}

type shaped struct {
	typeHeader
	element  Type
	shape    []int64
	unranked bool
}

// Element returns the type of each element.
func (s *shaped) Element() Type { return s.element }

// HasRank reports whether the number of dimensions is known.
func (s *shaped) HasRank() bool { return !s.unranked }

// Shape returns the dimensions. The caller must not change the slice.
func (s *shaped) Shape() []int64 { return slices.Clip(s.shape) }

// NumElements returns the product of the dimensions, if all are static and it fits.
func (s *shaped) NumElements() (int64, bool) {
	if s.unranked || slices.Contains(s.shape, Dynamic) {
		return 0, false
	}
	if slices.Contains(s.shape, 0) {
		return 0, true
	}
	count := int64(1)
	for _, size := range s.shape {
		if count > math.MaxInt64/size {
			return 0, false
		}
		count *= size
	}
	return count, true
}

func (s *shaped) writeShape(w *Writer) {
	if s.unranked {
		w.Text("*x")
	}
	for _, size := range s.shape {
		w.Dimension(size)
		w.Text("x")
	}
	w.Type(s.element)
}

// ElementType returns the element type of a shaped type, and any other type itself.
func ElementType(t Type) Type {
	if s, ok := t.(ShapedType); ok {
		return s.Element()
	}
	return t
}

// WithElementType returns a type of t's shape with the given element type.
// For a t that is not shaped, that is the element type itself.
func WithElementType(t, element Type) Type {
	if s, ok := t.(ShapedType); ok {
		return s.WithElement(element)
	}
	return element
}

// CompatibleShapes reports whether a and b may have the same shape at run
// time: neither is shaped, or their known dimensions agree.
func CompatibleShapes(a, b Type) bool {
	x, xShaped := a.(ShapedType)
	y, yShaped := b.(ShapedType)
	if !xShaped || !yShaped {
		return xShaped == yShaped
	}
	return !x.HasRank() || !y.HasRank() || slices.EqualFunc(x.Shape(), y.Shape(), func(m, n int64) bool {
		return m == n || m == Dynamic || n == Dynamic
	})
}

// VectorType is a SIMD vector with static dimensions, some of which may be
// scaled by a factor that is known only at run time.
type VectorType struct {
	shaped
	scalable []bool
}

// NewVectorType returns a vector of fixed size.
func NewVectorType(element Type, shape ...int64) *VectorType {
	return NewScalableVectorType(element, shape, nil)
}

// NewScalableVectorType returns a vector whose dimension i is scalable if
// scalable[i] is set.
func NewScalableVectorType(element Type, shape []int64, scalable []bool) *VectorType {
	k := newKey(kindVector).entity(element).ints(shape)
	for i := range shape {
		k = k.bool(i < len(scalable) && scalable[i])
	}
	return intern(element.Context(), k, func(string) *VectorType {
		t := &VectorType{shaped{element: element, shape: slices.Clone(shape)}, make([]bool, len(shape))}
		copy(t.scalable, scalable)
		return t
	})
}

// ScalableDims says which dimensions are scalable. The caller must not change the slice.
func (t *VectorType) ScalableDims() []bool { return slices.Clip(t.scalable) }

// IsScalable reports whether any dimension is scalable.
func (t *VectorType) IsScalable() bool { return slices.Contains(t.scalable, true) }

// WithElement returns the same type with another element type.
func (t *VectorType) WithElement(element Type) ShapedType {
	return NewScalableVectorType(element, t.shape, t.scalable)
}

func (t *VectorType) write(w *Writer) {
	w.Text("vector<")
	for i, size := range t.shape {
		if t.scalable[i] {
			w.Text("[")
			w.Int(size)
			w.Text("]x")
		} else {
			w.Int(size)
			w.Text("x")
		}
	}
	w.Type(t.element)
	w.Text(">")
}

// TensorType is an immutable array, ranked or not.
type TensorType struct {
	shaped
	encoding Attribute
}

// NewTensorType returns a ranked tensor without an encoding.
func NewTensorType(element Type, shape ...int64) *TensorType {
	return newTensorType(element, shape, false, nil)
}

// NewUnrankedTensorType returns tensor<*xelement>.
func NewUnrankedTensorType(element Type) *TensorType { return newTensorType(element, nil, true, nil) }

func newTensorType(element Type, shape []int64, unranked bool, encoding Attribute) *TensorType {
	k := newKey(kindTensor).entity(element).ints(shape).bool(unranked).entity(encoding)
	return intern(element.Context(), k, func(string) *TensorType {
		return &TensorType{shaped{element: element, shape: slices.Clone(shape), unranked: unranked}, encoding}
	})
}

// Encoding returns the tensor's encoding, or nil.
func (t *TensorType) Encoding() Attribute { return t.encoding }

// WithEncoding returns the same ranked tensor with another encoding, or none.
func (t *TensorType) WithEncoding(encoding Attribute) *TensorType {
	return newTensorType(t.element, t.shape, t.unranked, encoding)
}

// WithElement returns the same type with another element type.
func (t *TensorType) WithElement(element Type) ShapedType {
	return newTensorType(element, t.shape, t.unranked, t.encoding)
}

func (t *TensorType) write(w *Writer) {
	w.Text("tensor<")
	t.writeShape(w)
	if t.encoding != nil {
		w.Text(", ")
		w.Attr(t.encoding)
	}
	w.Text(">")
}

// MemRefType refers to an array in memory, ranked or not.
type MemRefType struct {
	shaped
	layout, space Attribute
}

// NewMemRefType returns a ranked memref. The layout and the memory space may be nil.
func NewMemRefType(element Type, shape []int64, layout, space Attribute) *MemRefType {
	return newMemRefType(element, shape, false, layout, space)
}

// NewUnrankedMemRefType returns memref<*xelement, space>. The space may be nil.
func NewUnrankedMemRefType(element Type, space Attribute) *MemRefType {
	return newMemRefType(element, nil, true, nil, space)
}

func newMemRefType(element Type, shape []int64, unranked bool, layout, space Attribute) *MemRefType {
	// The defaults are stored as nil, so that each type has one form.
	if m, ok := layout.(*AffineMapAttr); ok && m.IsIdentity() {
		layout = nil
	}
	if n, ok := space.(*IntegerAttr); ok && n.value.IsZero() {
		space = nil
	}
	k := newKey(kindMemRef).entity(element).ints(shape).bool(unranked).entity(layout).entity(space)
	return intern(element.Context(), k, func(string) *MemRefType {
		return &MemRefType{shaped{element: element, shape: slices.Clone(shape), unranked: unranked}, layout, space}
	})
}

// Layout returns the layout, or nil for the identity.
func (t *MemRefType) Layout() Attribute { return t.layout }

// MemorySpace returns the memory space, or nil for the default.
func (t *MemRefType) MemorySpace() Attribute { return t.space }

// WithElement returns the same type with another element type.
func (t *MemRefType) WithElement(element Type) ShapedType {
	return newMemRefType(element, t.shape, t.unranked, t.layout, t.space)
}

func (t *MemRefType) write(w *Writer) {
	w.Text("memref<")
	t.writeShape(w)
	for _, extra := range [...]Attribute{t.layout, t.space} {
		if extra != nil {
			w.Text(", ")
			w.entity(extra, omitDefaultType)
		}
	}
	w.Text(">")
}
