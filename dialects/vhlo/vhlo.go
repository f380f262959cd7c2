// Package vhlo reads StableHLO's portable artifacts, such as jax.export writes.
//
// An artifact is bytecode whose ops are of the dialect vhlo, in which each op of
// StableHLO has a name for each of its versions. [Open] does all that is needed.
// Its parts are [Dialect] and [Encoding], with which package bytecode reads the
// file, and [Deserialize], which turns the ops into those of stablehlo and func.
//
// Types and attributes become builtin or stablehlo ones as they are read. This
// package makes them, and the ops, by name, so it does not link those dialects.
package vhlo

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/opgen/opgen/ir"
	"github.com/opgen/opgen/ir/bytecode"
)

// newest is the last version of StableHLO whose ops, types and attributes the tables have.
const newest = "1.20.0"

// Open reads an artifact and returns it as a verified module of StableHLO. It reads any other
// file of bytecode or text too. The context needs the dialects stablehlo and func.
func Open(ctx *ir.Context, path string) (*ir.Operation, error) {
	ctx.Register(Dialect())
	module, err := bytecode.Open(ctx, path, bytecode.Options{Encodings: []*bytecode.Encoding{Encoding()}})
	if err == nil {
		err = Deserialize(module)
	}
	if err == nil {
		err = ir.Verify(module)
	}
	if err != nil {
		return nil, err
	}
	return module, nil
}

// Dialect returns the dialect of an artifact's ops. They have only the generic syntax.
func Dialect() *ir.Dialect { return &ir.Dialect{Name: "vhlo", Shipped: true, DefineOp: defineOp} }

// versionedOp is the Extension of an op's definition.
type versionedOp struct {
	name string
	// base is the name without its dialect and version.
	base    string
	version int
	mapping
}

func (v *versionedOp) Extends() string { return v.name }

func (v *versionedOp) isKnown() bool { return v.version <= v.versions }

// tooNew is said of an op that is not known.
func (v *versionedOp) tooNew() string {
	const remedy = "have the artifact written for an earlier target version"
	if v.versions == 0 {
		return fmt.Sprintf("is newer than StableHLO %s, which has no such op; %s", newest, remedy)
	}
	return fmt.Sprintf("is newer than StableHLO %s, which has up to 'vhlo.%s_v%d'; %s", newest, v.base, v.versions, remedy)
}

var versionedName = regexp.MustCompile(`^vhlo\.([\w-]+)_v([1-9]\d{0,5})$`)

// defineOp also defines the ops that are too new, so that their error can say so.
func defineOp(_ *ir.Context, name string) *ir.OpDef {
	parts := versionedName.FindStringSubmatch(name)
	if parts == nil {
		return nil
	}
	version, _ := strconv.Atoi(parts[2])
	v := &versionedOp{name, parts[1], version, mappingOf(parts[1])}
	def := &ir.OpDef{Extension: v, Traits: v.traits, Verify: v.verify}
	for _, rule := range v.rules {
		for _, attr := range rule.from {
			if v.isKnown() && attr.isIn(version) {
				def.Slots = append(def.Slots, attr.name)
			}
		}
	}
	slices.SortFunc(def.Slots, strings.Compare) // which is the order in bytecode
	return def
}

func (v *versionedOp) verify(op *ir.Operation) error {
	if !v.isKnown() {
		return op.Errorf("%s", v.tooNew())
	}
	for i, name := range op.Def().Slots {
		if op.Slot(i) == nil {
			return op.Errorf("needs the attribute '%s'", name)
		}
	}
	return nil
}
