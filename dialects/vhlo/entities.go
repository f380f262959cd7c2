package vhlo

// This file makes the types and attributes of stablehlo by name.

import (
	"errors"
	"fmt"
	"slices"

	"github.com/opgen/opgen/ir"
	"github.com/opgen/opgen/ir/impl"
)

var errNoDialect = errors.New("an artifact needs the dialects vhlo and stablehlo; register hlo.Dialects() of opgen's dialects/hlo")

func specOf(ctx *ir.Context, mnemonic string, isType bool) (*impl.Parametric, error) {
	dialect := ctx.Dialect("stablehlo")
	if dialect == nil {
		return nil, errNoDialect
	}
	specs := impl.TablesOf(dialect).Attrs
	if isType {
		specs = impl.TablesOf(dialect).Types
	}
	i := slices.IndexFunc(specs, func(spec *impl.Parametric) bool { return spec.Mnemonic == mnemonic })
	if i < 0 {
		return nil, fmt.Errorf("the registered dialect 'stablehlo' has no '%s'", mnemonic)
	}
	return specs[i], nil
}

func newEntity(ctx *ir.Context, mnemonic string, isType bool, params ...ir.Attribute) (ir.Entity, error) {
	spec, err := specOf(ctx, mnemonic, isType)
	if err != nil {
		return nil, err
	}
	if len(spec.Params) != len(params) {
		return nil, fmt.Errorf("'stablehlo.%s' has %d parameters here, and %d in an artifact", mnemonic, len(spec.Params), len(params))
	}
	e := impl.Instantiate(ctx, "stablehlo."+mnemonic, isType, params...)
	return e, impl.VerifyParams(e)
}

func newAttr(ctx *ir.Context, mnemonic string, params ...ir.Attribute) (ir.Attribute, error) {
	e, err := newEntity(ctx, mnemonic, false, params...)
	if err != nil {
		return nil, err
	}
	return e.(ir.Attribute), nil
}

// newCase returns the attribute that holds an enum by name. The cases have the numbers that they have in an artifact.
func newCase(ctx *ir.Context, mnemonic string, number uint64) (ir.Attribute, error) {
	spec, err := specOf(ctx, mnemonic, false)
	if err != nil {
		return nil, err
	}
	if len(spec.Params) != 1 || spec.Params[0].Codec.Enum == nil || !spec.Params[0].Codec.Enum.Has(number) {
		return nil, fmt.Errorf("in StableHLO %s, '%s' has no case %d", newest, mnemonic, number)
	}
	return newAttr(ctx, mnemonic, impl.IntAttr(ctx, spec.Params[0].Codec.Name, number))
}
