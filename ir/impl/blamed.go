package impl

// This file makes a panic in a hook say whose it is.

import (
	"runtime"

	"github.com/opgen/opgen/internal/blame"
	"github.com/opgen/opgen/ir"
	"github.com/opgen/opgen/ir/text"
)

func blamed[R any](name string, hook func(*ir.Operation) R) func(*ir.Operation) R {
	if hook == nil {
		return nil
	}
	return func(op *ir.Operation) R {
		defer blame.On(op, name)
		return hook(op)
	}
}

func blamed2[A, R any](name string, hook func(*ir.Operation, A) R) func(*ir.Operation, A) R {
	if hook == nil {
		return nil
	}
	return func(op *ir.Operation, a A) R {
		defer blame.On(op, name)
		return hook(op, a)
	}
}

// blamed leaves out the hooks that run as patterns, which the rewriter names.
func (h OpHooks) blamed(op string) OpHooks {
	h.Verify, h.VerifyRegions, h.VerifySymbols = blamed("verify", h.Verify), blamed("verify_regions", h.VerifyRegions), blamed2("verify_symbols", h.VerifySymbols)
	h.Fold, h.Effects, h.Speculatable = blamed2("fold", h.Fold), blamed("effects", h.Effects), blamed("speculatable", h.Speculatable)
	h.ResultNames, h.ArgumentNames = blamed("result_names", h.ResultNames), blamed2("argument_names", h.ArgumentNames)
	h.NeedsGeneric = blamed("needs_generic", h.NeedsGeneric)
	if infer := h.Infer; infer != nil {
		h.Infer = func(op *ir.Operation) ([]ir.Type, error) {
			defer blame.On(op, "infer")
			return infer(op)
		}
	}
	if parse, print := h.Parse, h.Print; parse != nil && print != nil {
		h.Print = func(p *text.Printer, op *ir.Operation) {
			defer blame.On(op, "print")
			print(p, op)
		}
		h.Parse = func(p *text.Parser, s *ir.OpState) {
			defer func() { blameParse(recover(), op, s.Loc) }()
			parse(p, s)
		}
	}
	return h
}

// blameParse lets the parser's own way of giving up pass as it is.
func blameParse(cause any, op string, loc ir.Location) {
	switch cause.(type) {
	case nil:
	case runtime.Error, string:
		panic(blame.Wrap(cause, "the parse hook", op, loc))
	default:
		panic(cause)
	}
}
