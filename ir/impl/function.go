package impl

import (
	"errors"
	"fmt"
	"strings"

	"github.com/opgen/opgen/internal/table"
	"github.com/opgen/opgen/ir"
	"github.com/opgen/opgen/ir/syntax"
)

// SignatureOf returns the type of an op with the Function trait, or nil if it
// has none that is a signature.
func SignatureOf(op *ir.Operation) ir.Signature {
	return TypeIn[ir.Signature](op.Attr(syntax.FunctionTypeAttr))
}

func (k *opKind) verifyFunction(op *ir.Operation) error {
	signature := SignatureOf(op)
	if signature == nil {
		return fmt.Errorf("needs a function type as '%s'", syntax.FunctionTypeAttr)
	}
	if err := verifyAttrLists(op, syntax.ArgAttrsAttr, len(signature.Inputs())); err != nil {
		return err
	}
	if err := verifyAttrLists(op, syntax.ResultAttrsAttr, len(signature.Results())); err != nil {
		return err
	}
	if entry := op.Region(0).Entry(); entry != nil {
		return verifyMatch(entry.Args(), signature.Inputs(), "block argument", "its signature has")
	}
	if len(k.Format) > 0 && k.Format[0].Kind == table.FunctionSyntax && op.SymbolVisibility() == "public" {
		return errors.New("has no body, so it cannot be public; mark it private")
	}
	return nil
}

// verifyAttrLists checks the dictionaries of a function's arguments or results.
func verifyAttrLists(op *ir.Operation, name string, count int) error {
	list, ok := op.Attr(name).(*ir.ArrayAttr)
	if ok && len(list.Elements()) != count {
		return fmt.Errorf("needs %d dictionaries in '%s', but it has %d", count, name, len(list.Elements()))
	}
	for _, element := range list.Elements() {
		for _, attr := range As[*ir.DictAttr](element).Entries() {
			if !strings.Contains(attr.Name, ".") {
				return fmt.Errorf("has '%s' in '%s', where each name must start with a dialect's and a '.'", attr.Name, name)
			}
		}
	}
	return nil
}

func (k *opKind) verifyCall(op *ir.Operation, call *Check, symbols *ir.SymbolTables) error {
	callee, direct := op.Slot(call.Refs[0].Index).(*ir.SymbolRefAttr)
	if !direct {
		return nil
	}
	target := symbols.Resolve(op, callee)
	if _, ok := ir.As[ir.FunctionOp](target); !ok || SignatureOf(target) == nil {
		return fmt.Errorf("calls %v, which is not a function in the enclosing symbol table", callee)
	}
	if err := verifyMatch(k.values(op, call.Refs[1]), SignatureOf(target).Inputs(), "argument", "the callee takes"); err != nil {
		return err
	}
	return verifyMatch(op.Results(), SignatureOf(target).Results(), "result", "the callee returns")
}
