package vhlo

// This file reads the types, attributes and properties of an artifact.

import (
	"strings"

	"github.com/opgen/opgen/ir"
	"github.com/opgen/opgen/ir/bytecode"
	"github.com/opgen/opgen/ir/impl"
	"github.com/opgen/opgen/ir/num"
	"github.com/opgen/opgen/ir/text"
)

// Encoding returns what package bytecode needs to read an artifact. It cannot write one.
func Encoding() *bytecode.Encoding {
	return &bytecode.Encoding{Dialect: "vhlo", ReadType: readType, ReadAttr: readAttr, ReadProperties: readProperties, WriteProperties: refuse}
}

func refuse(e *bytecode.Encoder, op *ir.Operation) bool {
	if _, isOurs := op.Def().Extension.(*versionedOp); isOurs {
		e.Fail("an artifact can only be read; turn it into StableHLO first, as --stablehlo-deserialize does")
	}
	return false
}

func readProperties(d *bytecode.Decoder, state *ir.OpState) bool {
	requireDialect(d)
	v, isOurs := state.Def.Extension.(*versionedOp)
	if !isOurs {
		return false
	}
	if !v.isKnown() {
		d.Fail("the op, from %.40q, %s", d.Producer(), v.tooNew())
	}
	for i := range state.Slots {
		state.Slots[i] = d.Attr()
	}
	return true
}

func requireDialect(d *bytecode.Decoder) {
	if d.Context().Dialect("vhlo") == nil {
		d.Fail("%v", errNoDialect)
	}
}

// must returns what was made for a decoder, or abandons the read.
func must[E ir.Entity](d *bytecode.Decoder) func(E, error) E {
	return func(e E, err error) E {
		if err != nil {
			d.Fail("%s", ir.Errors(err)[0].Text())
		}
		return e
	}
}

func failTooNew(d *bytecode.Decoder, code uint64) {
	d.Fail("its code %d, from %.40q, is newer than StableHLO %s; have the artifact written for an earlier target version", code, d.Producer(), newest)
}

// simpleTypes has the text of the types without parameters, by their codes.
var simpleTypes = [...]string{
	0: "i1", 2: "bf16", 3: "f16", 4: "f32", 5: "f64", 6: "f8E4M3FN", 7: "f8E5M2", 9: "index",
	10: "i4", 11: "i8", 12: "i16", 13: "i32", 14: "i64", 15: "ui4", 16: "ui8", 17: "ui16", 18: "ui32", 19: "ui64",
	26: "!shape.witness", 27: "f8E4M3FNUZ", 28: "f8E5M2FNUZ", 29: "f8E4M3B11FNUZ", 31: "i2", 32: "ui2", 33: "none", 34: "tf32",
	35: "f8E4M3", 36: "f8E3M4", 37: "f4E2M1FN", 38: "f6E2M3FN", 39: "f6E3M2FN", 40: "f8E8M0FNU",
}

// The codes of the other types.
const (
	complexType          = 1
	functionType         = 8
	tensorType           = 20
	encodedTensorType    = 21
	tokenType            = 22
	tupleType            = 23
	quantizedType        = 24
	unrankedTensorType   = 25
	quantizedPerAxisType = 30
	bufferType           = 41
	futureType           = 42
)

func readType(d *bytecode.Decoder) ir.Type {
	requireDialect(d)
	ctx, code := d.Context(), d.Uint()
	switch code {
	case complexType:
		return ir.NewComplexType(d.ComplexElement())
	case functionType:
		inputs := bytecode.ReadList(d, d.Type)
		return ir.NewFunctionType(ctx, inputs, bytecode.ReadList(d, d.Type))
	case tensorType, encodedTensorType:
		var encoding ir.Attribute
		if code == encodedTensorType {
			encoding = d.Attr()
		}
		shape := d.Shape()
		return ir.NewTensorType(d.TensorElement(), shape...).WithEncoding(encoding)
	case unrankedTensorType:
		return ir.NewUnrankedTensorType(d.TensorElement())
	case bufferType:
		shape := d.Shape()
		return ir.NewMemRefType(d.MemRefElement(), shape, nil, nil)
	case tupleType:
		return ir.NewTupleType(ctx, bytecode.ReadList(d, d.Type)...)
	case tokenType:
		return must[ir.Entity](d)(newEntity(ctx, "token", true)).(ir.Type)
	case futureType:
		types := impl.ListAttr(ctx, bytecode.ReadList(d, d.Type), impl.TypeAttr[ir.Type])
		return must[ir.Entity](d)(newEntity(ctx, "future", true, types)).(ir.Type)
	case quantizedType, quantizedPerAxisType:
		return must[ir.Type](d)(text.ParseType(ctx, readQuantized(d, code == quantizedPerAxisType)))
	}
	if code >= uint64(len(simpleTypes)) || simpleTypes[code] == "" {
		failTooNew(d, code)
	}
	return must[ir.Type](d)(text.ParseType(ctx, simpleTypes[code]))
}

// enums has the mnemonics of the attributes that hold one, by their codes.
var enums = map[uint64]string{
	3: "comparison_direction", 4: "comparison_type", 7: "fft_type", 11: "precision", 12: "rng_algorithm",
	13: "rng_distribution", 16: "transpose", 19: "result_accuracy_mode",
}

// The codes of the other attributes.
const (
	arrayAttr      = 1
	booleanAttr    = 2
	apiVersionAttr = 5
	dictionaryAttr = 6
	floatAttr      = 8
	integerAttr    = 9
	aliasAttr      = 10
	stringAttr     = 14
	tensorAttr     = 15
	typeAttr       = 17
	boundsAttr     = 18
	accuracyAttr   = 20
	subAxisAttr    = 21
	axisRefAttr    = 22
	meshGroupsAttr = 23
	meshAxisAttr   = 24
	meshAttr       = 25
)

// lastAPIVersion is the last way of calling that a custom_call can ask for.
const lastAPIVersion = 4

func readAttr(d *bytecode.Decoder) ir.Attribute {
	requireDialect(d)
	ctx, code := d.Context(), d.Uint()
	switch code {
	case arrayAttr:
		return ir.NewArrayAttr(ctx, bytecode.ReadList(d, d.Attr)...)
	case booleanAttr:
		return ir.NewBoolAttr(ctx, upTo(d, 1) == 1)
	case apiVersionAttr:
		return ir.NewIntegerAttr(ctx.I(32), upTo(d, lastAPIVersion))
	case dictionaryAttr:
		return d.Dict()
	case floatAttr, integerAttr:
		return d.Number(d.Type())
	case stringAttr:
		return ir.NewStringAttr(ctx, d.Text())
	case tensorAttr:
		return readTensor(d)
	case typeAttr:
		return ir.NewTypeAttr(d.Type())
	}
	if mnemonic := enums[code]; mnemonic != "" {
		return must[ir.Attribute](d)(newCase(ctx, mnemonic, d.Uint()))
	}
	mnemonic, params := readParams(d, code)
	return must[ir.Attribute](d)(newAttr(ctx, mnemonic, params...))
}

func upTo(d *bytecode.Decoder, last uint64) int64 {
	v := d.Uint()
	if v > last {
		d.Fail("in StableHLO %s its value is at most %d, not %d", newest, last, v)
	}
	return int64(v)
}

// readParams reads an attribute that stablehlo has too. Go calls the functions in a list from left to right.
func readParams(d *bytecode.Decoder, code uint64) (mnemonic string, params []ir.Attribute) {
	ctx := d.Context()
	integer := func() ir.Attribute { return ir.NewIntegerAttr(ctx.I(64), d.Int()) }
	integers := func() ir.Attribute { return ir.NewDenseArrayAttr(ctx.I(64), bytecode.ReadList(d, d.Int)...) }
	float := func() ir.Attribute { return d.Number(ctx.Float(num.F64)) }
	switch code {
	case aliasAttr:
		return "output_operand_alias", []ir.Attribute{integers(), integer(), integers()}
	case boundsAttr:
		return "bounds", []ir.Attribute{ir.NewArrayAttr(ctx, bytecode.ReadList(d, integer)...)}
	case accuracyAttr:
		return "result_accuracy", []ir.Attribute{float(), float(), integer(), d.Attr()}
	case subAxisAttr:
		return "sub_axis_info", []ir.Attribute{integer(), integer()}
	case axisRefAttr:
		params = []ir.Attribute{d.Attr(), nil}
		hasSubAxis := d.Uint() != 0
		if hasSubAxis {
			params[1] = d.Attr()
		}
		return "axis_ref", params
	case meshGroupsAttr:
		return "replica_group_mesh_axes", []ir.Attribute{symbol(d.Attr()), d.Attr()}
	case meshAxisAttr:
		return "mesh_axis", []ir.Attribute{d.Attr(), integer()}
	case meshAttr:
		return "mesh", []ir.Attribute{d.Attr(), d.OptionalAttr()}
	}
	failTooNew(d, code)
	return "", nil
}

// readTensor also takes a byte for each boolean, which some versions of StableHLO wrote.
func readTensor(d *bytecode.Decoder) ir.Attribute {
	t, blob := d.Type(), d.Blob()
	tensor, ok := t.(*ir.TensorType)
	if !ok || !ir.IsI(tensor.Element(), 1) || strings.Trim(blob, "\x00\x01") != "" {
		return d.Dense(t, blob)
	}
	if count, _ := tensor.NumElements(); uint64(len(blob)) == (uint64(count)+7)/8 {
		return d.Dense(t, blob)
	}
	return must[*ir.DenseAttr](d)(ir.DenseFromString(tensor, blob))
}
