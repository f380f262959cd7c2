// Package tally compiles a small language of reductions over ranges to machine code, or runs it.
package tally

import (
	"fmt"

	"github.com/opgen/opgen/ir"
	"github.com/opgen/opgen/ir/inline"
	"github.com/opgen/opgen/ir/licm"
	"github.com/opgen/opgen/ir/mem2reg"
	"github.com/opgen/opgen/ir/pass"
	"github.com/opgen/opgen/ir/transform"

	"example.com/tally/lower"
	"example.com/tally/syntax"
)

// Stage says how far to compile.
type Stage string

// The stages, in order.
const (
	Parsed    Stage = "parsed"
	Optimized Stage = "optimized"
	Lowered   Stage = "lowered"
)

// Compile returns the IR of a program at a stage. Errors in the program are
// located in file.
func Compile(file, src string, stage Stage) (*ir.Operation, error) {
	pipeline := pass.NewPipeline(ir.ModuleName)
	optimize := []pass.Pass{mem2reg.Pass(), inline.Pass(), transform.SCCP(), transform.Canonicalize(), licm.Pass(), transform.CSE()}
	switch stage {
	case Parsed:
	case Optimized:
		pipeline.Add(optimize...)
	case Lowered:
		pipeline.Add(optimize...).Add(lower.Pass(), transform.Canonicalize())
	default:
		return nil, fmt.Errorf("unknown stage %q: want %s, %s or %s", stage, Parsed, Optimized, Lowered)
	}
	module, err := syntax.Parse(ir.NewContext(), file, src)
	if err != nil {
		return nil, err
	}
	if err := pipeline.Run(module, pass.Options{}); err != nil {
		return nil, err
	}
	return module.Operation(), nil
}
