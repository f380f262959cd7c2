package hlorun

// StableHLO leaves its generators to the target. These give the same numbers in every run, but not those of XLA.

import (
	"crypto/sha256"
	"encoding/binary"
	"math"
	"math/rand/v2"

	"github.com/opgen/opgen/dialects/stablehlo"
	"github.com/opgen/opgen/ir"
	"github.com/opgen/opgen/ir/interp"
	"github.com/opgen/opgen/ir/num"
)

func randomMeanings() map[string]interp.Meaning {
	return map[string]interp.Meaning{
		"stablehlo.rng":               interp.Simple(drawNumbers),
		"stablehlo.rng_bit_generator": interp.Simple(drawBits),
	}
}

// hiddenState is what rng draws from. It lasts as long as the machine's memory.
type hiddenState struct{ rand.PCG }

func drawNumbers(op stablehlo.RngOp, f *interp.Frame, operands []interp.Value) []interp.Value {
	f.Unsettle()
	element, sizes := ir.ElementType(op.A().Type()), op.Shape().Type()
	var shape []int64
	for _, size := range f.Elements(operands[2], sizes).Elements {
		shape = append(shape, f.Int(size, ir.ElementType(sizes)))
	}
	a, b := definedElements(f, operands[0], op.A().Type())[0], definedElements(f, operands[1], op.B().Type())[0]
	random := rand.New(interp.State[hiddenState](f))
	var draw func() num.Int
	if float, isFloat := element.(*ir.FloatType); isFloat {
		draw = floatSource(f, random, op.RngDistribution(), num.FloatFromBits(float.Format(), a), num.FloatFromBits(float.Format(), b))
	} else {
		draw = integerSource(f, random, a, b, a.Width() > 1 && element.(*ir.IntegerType).Signedness() != ir.Unsigned)
	}
	return []interp.Value{fill(f, shape, draw)}
}

func floatSource(f *interp.Frame, random *rand.Rand, distribution stablehlo.RngDistribution, a, b num.Float) func() num.Int {
	low, high := a.Float64(), b.Float64()
	if distribution == stablehlo.RngDistributionNORMAL {
		if high < 0 {
			f.Fail("is undefined, since its deviation %v is negative", high)
		}
		return func() num.Int { return num.NewFloat(a.Format(), low+high*random.NormFloat64()).Bits() }
	}
	if !(low < high) || math.IsInf(low, 0) || math.IsInf(high, 0) {
		f.Fail("is undefined, since there is no uniform distribution from %v up to %v", low, high)
	}
	return func() num.Int {
		for { // until rounding does not reach the end that is left out
			share := random.Float64()
			drawn := num.NewFloat(a.Format(), low*(1-share)+high*share)
			if low <= drawn.Float64() && drawn.Float64() < high {
				return drawn.Bits()
			}
		}
	}
}

func integerSource(f *interp.Frame, random *rand.Rand, low, high num.Int, signed bool) func() num.Int {
	if low.Compare(high, signed) >= 0 {
		f.Fail("is undefined, since there is no integer from %v up to %v", low.Big(signed), high.Big(signed))
	}
	count := high.Sub(low).Uint64()
	return func() num.Int { return low.Add(num.NewUint(low.Width(), random.Uint64N(count))) }
}

func drawBits(op stablehlo.RngBitGeneratorOp, f *interp.Frame, operands []interp.Value) []interp.Value {
	f.Unsettle()
	stateType, outputType := op.InitialState().Type(), op.Output().Type().(ir.ShapedType)
	seed := []byte{byte(op.RngAlgorithm())}
	for _, word := range definedElements(f, operands[0], stateType) {
		seed = binary.LittleEndian.AppendUint64(seed, word.Uint64())
	}
	random := rand.NewChaCha8(sha256.Sum256(seed))
	bitsOf := func(t ir.Type) func() num.Int {
		width, _ := ir.BitWidth(ir.ElementType(t))
		return func() num.Int { return num.NewUint(width, random.Uint64()>>(64-width)) }
	}
	state := fill(f, f.Elements(operands[0], stateType).Shape, bitsOf(stateType))
	return []interp.Value{state, fill(f, outputType.Shape(), bitsOf(outputType))}
}

// definedElements returns the bits of a tensor of integers or floats.
func definedElements(f *interp.Frame, tensor interp.Value, t ir.Type) (bits []num.Int) {
	for _, element := range f.Elements(tensor, t).Elements {
		if element.IsPoison() {
			f.Fail("is undefined, since it depends on poison")
		}
		bits = append(bits, element.Bits(ir.ElementType(t)))
	}
	return bits
}

func fill(f *interp.Frame, shape []int64, draw func() num.Int) interp.Value {
	elements := make([]interp.Value, f.Count(shape))
	for i := range elements {
		elements[i] = interp.Number(draw())
	}
	return interp.NewArray(shape, elements)
}
