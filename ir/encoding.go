package ir

// TensorEncoding is an attribute that says more of the shape of the tensor
// whose encoding it is. A dialect's attribute becomes one by handwritten methods.
type TensorEncoding interface {
	Attribute
	// VerifyEncoding checks a type that has this encoding.
	VerifyEncoding(t *TensorType) error
	// AllowsShape reports whether a value of such a type may have a shape, whose sizes may be Dynamic.
	AllowsShape(shape []int64) bool
}
