package vhlo

// This file spells a quantized type as MLIR does, since opgen keeps such a type as text.

import (
	"fmt"
	"strings"

	"github.com/opgen/opgen/ir"
	"github.com/opgen/opgen/ir/bytecode"
	"github.com/opgen/opgen/ir/num"
)

func readQuantized(d *bytecode.Decoder, perAxis bool) string {
	isSigned := d.Uint()&1 != 0
	storage, expressed := d.Type(), d.Type()
	if _, isFloat := expressed.(*ir.FloatType); !isFloat {
		d.Fail("a quantized type cannot stand for %v", expressed)
	}
	readScale := func() num.Float { return num.FloatFromBits(num.F64, d.Bits(64)) }
	if !perAxis {
		params := scaleText(readScale(), d.Int())
		return fmt.Sprintf("!quant.uniform<%s:%v, %s>", readStorage(d, storage, isSigned), expressed, params)
	}
	axis, stored := d.Uint(), readStorage(d, storage, isSigned)
	scales, zeroPoints := bytecode.ReadList(d, readScale), bytecode.ReadList(d, d.Int)
	if len(scales) != len(zeroPoints) {
		d.Fail("a quantized type has %d scales and %d zero points", len(scales), len(zeroPoints))
	}
	params := make([]string, len(scales))
	for i, scale := range scales {
		params[i] = scaleText(scale, zeroPoints[i])
	}
	return fmt.Sprintf("!quant.uniform<%s:%v:%d, {%s}>", stored, expressed, axis, strings.Join(params, ","))
}

func scaleText(scale num.Float, zeroPoint int64) string {
	if zeroPoint == 0 {
		return scale.String()
	}
	return fmt.Sprintf("%v:%d", scale, zeroPoint)
}

// readStorage reads the least and the greatest stored value, which are written only if they narrow the type.
func readStorage(d *bytecode.Decoder, storage ir.Type, isSigned bool) string {
	const widest = 32
	integer, ok := storage.(*ir.IntegerType)
	if !ok || integer.Width() == 0 || integer.Width() > widest {
		d.Fail("a quantized type cannot be stored as %v", storage)
	}
	width := integer.Width()
	spelling, lowest, highest := fmt.Sprint("u", width), int64(0), int64(1)<<width-1
	if isSigned {
		spelling, lowest, highest = fmt.Sprint("i", width), -1<<(width-1), 1<<(width-1)-1
	}
	least, greatest := d.Int(), d.Int()
	if least == lowest && greatest == highest {
		return spelling
	}
	return fmt.Sprintf("%s<%d:%d>", spelling, least, greatest)
}
