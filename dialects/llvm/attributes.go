package llvm

// This file holds the hooks of the few attributes that a format cannot describe.

import (
	"errors"
	"fmt"
	"slices"
	"strconv"

	"github.com/opgen/opgen/ir"
	"github.com/opgen/opgen/ir/text"
)

func isFusedLocation(a ir.Attribute) bool {
	location, ok := a.(*ir.LocationAttr)
	return ok && location.Value().Kind() == ir.FusedLocation
}

func parseTBAAMembers(p *text.Parser, members *ir.Attribute) {
	var list []ir.Attribute
	p.List("{", "}", func() { list = append(list, p.StrippedAttr("llvm.tbaa_member")) })
	*members = ir.NewArrayAttr(p.Context(), list...)
}

func printTBAAMembers(w *ir.Writer, members ir.Attribute) {
	w.Text("{")
	for i, member := range members.(*ir.ArrayAttr).Elements() {
		w.Comma(i)
		w.Stripped(member)
	}
	w.Text("}")
}

// parseDwarfOperands reads numbers. A conversion may name its encoding instead.
func parseDwarfOperands(p *text.Parser, opcode ir.Attribute, arguments *ir.Attribute) {
	ui64 := ir.NewIntegerType(p.Context(), 64, ir.Unsigned)
	var list []ir.Attribute
	p.Commas(func() {
		encoding, named := ParseDwarfEncoding(p.PeekName())
		if named && isDwarfConvert(opcode) {
			p.Keyword()
			list = append(list, ir.NewIntegerAttr(ui64, int64(encoding)))
		} else {
			list = append(list, ir.NewWideIntegerAttr(ui64, p.Integer(64)))
		}
	})
	*arguments = ir.NewArrayAttr(p.Context(), list...)
}

func printDwarfOperands(w *ir.Writer, opcode, arguments ir.Attribute) {
	list := arguments.(*ir.ArrayAttr).Elements()
	for i, argument := range list {
		v := argument.(*ir.IntegerAttr).Value().Uint64()
		spelling := strconv.FormatUint(v, 10)
		if i == 1 && len(list) == 2 && isDwarfConvert(opcode) {
			if encoding, known := ParseDwarfEncoding(DwarfEncoding(v).String()); known && uint64(encoding) == v {
				spelling = encoding.String()
			}
		}
		w.Comma(i)
		w.Text(spelling)
	}
}

func isDwarfConvert(opcode ir.Attribute) bool {
	return DwarfOp(opcode.(*ir.IntegerAttr).Int64()) == DwarfOpLLVMConvert
}

func parseConstantRangeAttr(p *text.Parser) *ConstantRangeAttr {
	p.Expect("<")
	pos := p.Pos()
	written, ok := p.Type().(*ir.IntegerType)
	if !ok {
		p.FailAt(pos, "expected an integer type")
	}
	bound := func() *ir.IntegerAttr {
		p.Expect(",")
		return ir.NewWideIntegerAttr(p.Context().I(written.Width()), p.Integer(written.Width()))
	}
	lower, upper := bound(), bound()
	p.Expect(">")
	return NewConstantRangeAttr(p.Context(), lower, upper)
}

func printConstantRangeAttr(w *ir.Writer, a *ConstantRangeAttr) {
	w.Text("<")
	w.Type(a.Lower().Type())
	w.Text(", " + a.Lower().Value().String() + ", " + a.Upper().Value().String() + ">")
}

func verifyModuleFlagAttr(a *ModuleFlagAttr) error {
	switch a.Key() {
	case "CG Profile":
		isOther := func(a ir.Attribute) bool {
			_, ok := a.(*ModuleFlagCGProfileEntryAttr)
			return !ok
		}
		if list, ok := a.Value().(*ir.ArrayAttr); !ok || slices.ContainsFunc(list.Elements(), isOther) {
			return errors.New(`needs an array of #llvm.cgprofile_entry for "CG Profile"`)
		}
		return nil
	case "ProfileSummary":
		if _, ok := a.Value().(*ModuleFlagProfileSummaryAttr); !ok {
			return errors.New(`needs a #llvm.profile_summary for "ProfileSummary"`)
		}
		return nil
	}
	switch a.Value().(type) {
	case *ir.IntegerAttr, *ir.StringAttr:
		return nil
	}
	return fmt.Errorf("needs an integer or a string for %q", a.Key())
}
