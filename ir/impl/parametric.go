package impl

// This file prepares the table of a type or attribute, and makes its instances.

import (
	"fmt"
	"slices"
	"strings"
	"sync/atomic"

	"github.com/opgen/opgen/internal/table"
	"github.com/opgen/opgen/ir"
)

// parametric is one of a dialect's types or attributes.
type parametric struct {
	*Parametric
	dialect *dialect
	hooks   ParamHooks
	isType  bool
	def     ir.ParamDef
	// recent is the parameters as prepared for the context last seen.
	recent atomic.Pointer[preparedParams]
}

type preparedParams struct {
	ctx *ir.Context
	attrList
	formulas table.Evaluator
}

func (d *dialect) index(specs []*Parametric, hooks map[string]ParamHooks, isType bool) map[string]*parametric {
	index := make(map[string]*parametric, len(specs))
	for _, spec := range specs {
		k := &parametric{Parametric: spec, dialect: d, hooks: hooks[spec.Mnemonic], isType: isType}
		k.def = ir.ParamDef{
			Dialect: d.Name, Shipped: d.Shipped, Mnemonic: spec.Mnemonic, New: spec.New, Write: k.hooks.Print, Alias: k.hooks.Alias, Verify: k.verify,
			Typed: spec.Typed, VectorElement: spec.VectorElement, MemRefElement: spec.MemRefElement,
		}
		if k.def.Write == nil {
			k.def.Write = k.write
		}
		if spec.Alias != "" {
			k.def.Alias = func(ir.Parametric) string { return spec.Alias }
		}
		index[spec.Mnemonic] = k
	}
	return index
}

func (k *parametric) params(c *ir.Context) *attrList { return &k.prepared(c).attrList }

func (k *parametric) prepared(c *ir.Context) *preparedParams {
	prepared := k.recent.Load()
	if prepared == nil || prepared.ctx != c {
		refuseUnknown(k.dialect.Name+"."+k.Mnemonic, k.Parametric)
		prepared = &preparedParams{ctx: c, attrList: newAttrList(c, k.Params)}
		prepared.useCodecsOf(c, k.Format)
		if k.Formulas != nil {
			prepared.formulas = k.dialect.prepareFormulas(c, &Op{Name: k.dialect.Name + "." + k.Mnemonic, Attrs: k.Params}, k.Formulas)
		}
		k.recent.Store(prepared)
	}
	return prepared
}

// instantiate gives each value one stored form: defaults filled in, and an
// optional parameter that says nothing left out.
func (k *parametric) instantiate(c *ir.Context, params []ir.Attribute) ir.Parametric {
	list := k.params(c)
	for i, a := range params {
		switch spec := &k.Params[i]; {
		case spec.Optional && !list.isSet(i, a):
			params[i] = nil
		case a == nil && (spec.Codec.Kind == table.ListValue || spec.Codec.Kind == table.ShapeValue):
			params[i] = ir.NewArrayAttr(c)
		case a == nil:
			params[i] = list.stored[i]
		}
	}
	return ir.Instantiate(c, &k.def, k.isType, params...)
}

// New returns an instance of a type or attribute, registering its dialect if
// need be. It panics if a required parameter is nil.
func New(c *ir.Context, dialect func() *ir.Dialect, name string, isType bool, params ...ir.Attribute) ir.Parametric {
	prefix, mnemonic, _ := strings.Cut(name, ".")
	shipped := isShipped(dialect)
	if ownerOf(c, prefix, shipped) == nil {
		c.Register(dialect())
	}
	k := ownerOf(c, prefix, shipped).parametric(mnemonic, isType)
	if k == nil {
		panic(name + ": the context has another dialect of this name")
	}
	e := k.instantiate(c, params)
	for i, a := range params {
		if a == nil && !k.Params[i].Optional {
			panic(fmt.Sprintf("%s: '%s' is nil", name, k.Params[i].Name))
		}
	}
	return e
}

// With returns e with parameter i replaced.
func With(e ir.Parametric, i int, param ir.Attribute) ir.Parametric {
	params := slices.Clone(ir.ParamsOf(e))
	params[i] = param
	return parametricOf(e).instantiate(e.Context(), params)
}

// Param returns parameter i of e, or its default if it is absent.
func Param(e ir.Parametric, i int) ir.Attribute {
	if param := ir.ParamsOf(e)[i]; param != nil {
		return param
	}
	return parametricOf(e).params(e.Context()).defaults[i]
}

// VerifyParams checks the parameters of a type or attribute.
func VerifyParams(e ir.Parametric) error { return ir.DefOf(e).Verify(e) }

func (k *parametric) verify(e ir.Parametric) (err error) {
	for i, param := range ir.ParamsOf(e) {
		if err == nil {
			err = k.params(e.Context()).verify(i, param, "parameter")
		}
	}
	if err == nil && k.Formulas != nil {
		err = k.prepared(e.Context()).formulas.Verify(paramFields{e}, nil)
	}
	if err == nil && k.hooks.Verify != nil {
		err = k.hooks.Verify(e)
	}
	if err != nil {
		return fmt.Errorf("'%s.%s' %w", k.def.Dialect, k.Mnemonic, err)
	}
	return nil
}
