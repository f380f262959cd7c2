package num

// Format is a floating-point encoding.
type Format uint8

// The formats of MLIR's builtin float types.
const (
	F16 Format = iota
	BF16
	TF32
	F32
	F64
	F80
	F128
	F4E2M1FN
	F6E2M3FN
	F6E3M2FN
	F8E3M4
	F8E4M3
	F8E4M3FN
	F8E4M3FNUZ
	F8E4M3B11FNUZ
	F8E5M2
	F8E5M2FNUZ
	F8E8M0FNU
)

// specials says which bit patterns a format gives up for non-finite values.
type specials uint8

const (
	ieee         specials = iota // the top exponent holds infinities and NaNs
	nanAllOnes                   // no infinity; only the all-ones magnitude is NaN
	nanMinusZero                 // no infinity; the pattern of -0 is NaN
	finiteOnly
)

type layout struct {
	name     string
	width    int
	exponent int // bits
	fraction int // bits, not counting the leading one
	bias     int
	specials specials
}

var layouts = [...]layout{
	F16:           {"f16", 16, 5, 10, 15, ieee},
	BF16:          {"bf16", 16, 8, 7, 127, ieee},
	TF32:          {"tf32", 19, 8, 10, 127, ieee},
	F32:           {"f32", 32, 8, 23, 127, ieee},
	F64:           {"f64", 64, 11, 52, 1023, ieee},
	F80:           {"f80", 80, 15, 63, 16383, ieee},
	F128:          {"f128", 128, 15, 112, 16383, ieee},
	F4E2M1FN:      {"f4E2M1FN", 4, 2, 1, 1, finiteOnly},
	F6E2M3FN:      {"f6E2M3FN", 6, 2, 3, 1, finiteOnly},
	F6E3M2FN:      {"f6E3M2FN", 6, 3, 2, 3, finiteOnly},
	F8E3M4:        {"f8E3M4", 8, 3, 4, 3, ieee},
	F8E4M3:        {"f8E4M3", 8, 4, 3, 7, ieee},
	F8E4M3FN:      {"f8E4M3FN", 8, 4, 3, 7, nanAllOnes},
	F8E4M3FNUZ:    {"f8E4M3FNUZ", 8, 4, 3, 8, nanMinusZero},
	F8E4M3B11FNUZ: {"f8E4M3B11FNUZ", 8, 4, 3, 11, nanMinusZero},
	F8E5M2:        {"f8E5M2", 8, 5, 2, 15, ieee},
	F8E5M2FNUZ:    {"f8E5M2FNUZ", 8, 5, 2, 16, nanMinusZero},
	F8E8M0FNU:     {"f8E8M0FNU", 8, 8, 0, 127, nanAllOnes},
}

// FormatNamed returns the format that MLIR spells as name, such as "bf16".
func FormatNamed(name string) (Format, bool) {
	for f := range layouts {
		if layouts[f].name == name {
			return Format(f), true
		}
	}
	return 0, false
}

// String returns MLIR's spelling of the format.
func (f Format) String() string { return layouts[f].name }

// Width returns the number of bits in a value.
func (f Format) Width() int { return layouts[f].width }

// Precision returns the number of significant bits, the leading one included.
func (f Format) Precision() int { return layouts[f].fraction + 1 }

// IsIEEE reports whether the format has infinities, NaNs and two zeros.
func (f Format) IsIEEE() bool { return layouts[f].specials == ieee }

// significandBits is the size of the field below the exponent. Only f80
// stores its leading one.
func (f Format) significandBits() int {
	if f == F80 {
		return 64
	}
	return layouts[f].fraction
}

// topExponent is the all-ones value of the exponent field.
func (f Format) topExponent() int { return 1<<layouts[f].exponent - 1 }

// minExponent is the power of two of the smallest normal value.
func (f Format) minExponent() int {
	if f == F8E8M0FNU { // it has neither zero nor subnormals
		return -layouts[f].bias
	}
	return 1 - layouts[f].bias
}
