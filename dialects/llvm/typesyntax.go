package llvm

// This file reads and writes the types. Inside one LLVM type, another leaves
// out its "!llvm." prefix.

import (
	"github.com/opgen/opgen/ir"
	"github.com/opgen/opgen/ir/text"
)

// parseNestedType reads any type, or one of this dialect without its prefix.
func parseNestedType(p *text.Parser) ir.Type {
	if p.AtType() || p.Peek() != text.Keyword {
		return p.Type()
	}
	return p.UnprefixedType("llvm")
}

// printNestedType writes t, without its prefix if it is an LLVM type
// throughout. A float keeps its prefix, as in MLIR.
func printNestedType(w *ir.Writer, t ir.Type) {
	_, float := t.(*PPCFP128Type)
	if own, ok := t.(ir.Parametric); ok && !float && isCompatible(t) {
		w.Unprefixed(own)
	} else {
		w.Type(t)
	}
}

func printNestedTypes(w *ir.Writer, types []ir.Type) {
	for i, t := range types {
		w.Comma(i)
		printNestedType(w, t)
	}
}

func parseArrayElement(p *text.Parser, element *ir.Attribute) {
	*element = ir.NewTypeAttr(parseNestedType(p))
}

func printArrayElement(w *ir.Writer, element ir.Attribute) {
	printNestedType(w, element.(*ir.TypeAttr).Value())
}

func parseStructType(p *text.Parser) *StructType {
	p.Expect("<")
	pos := p.Pos()
	if p.At("opaque") {
		p.Fail("only a struct with a name can be opaque")
	}
	if p.Peek() != text.String {
		packed, fields := parseStructBody(p)
		return NewStructType(p.Context(), fields).WithLiteralPacked(packed)
	}
	name := p.Quoted()
	t := NewIdentifiedStructType(p.Context(), name)
	if p.Accept(">") {
		if !p.IsInside(t) {
			p.FailAt(pos, "the struct %q needs its fields here; only inside itself is its name enough", name)
		}
		return t
	}
	p.Expect(",")
	if p.IsInside(t) {
		p.FailAt(pos, "the name %q belongs to an enclosing struct", name)
	}
	p.Inside(t, func() {
		if !p.Accept("opaque") {
			packed, fields := parseStructBody(p)
			p.Check(pos, t.SetFields(packed, fields...))
			return
		}
		p.Expect(">")
		if !ir.SetBody(t, ir.NewUnitAttr(p.Context())) {
			p.FailAt(pos, "the struct %q has fields, so it cannot be opaque", name)
		}
	})
	return t
}

func parseStructBody(p *text.Parser) (packed bool, fields []ir.Type) {
	packed = p.Accept("packed")
	p.List("(", ")", func() { fields = append(fields, parseNestedType(p)) })
	p.Expect(">")
	return packed, fields
}

func printStructType(w *ir.Writer, t *StructType) {
	w.Text("<")
	if name, identified := t.Name(); identified {
		w.Quoted(name)
		if w.IsInside(t) {
			w.Text(">")
			return
		}
		w.Text(", ")
	}
	if t.IsOpaque() {
		w.Text("opaque>")
		return
	}
	if t.IsPacked() {
		w.Text("packed ")
	}
	w.Text("(")
	printNestedTypes(w, t.Fields())
	w.Text(")>")
}

func parseFunctionType(p *text.Parser) *FunctionType {
	p.Expect("<")
	result := parseNestedType(p)
	var inputs []ir.Type
	variadic := false
	p.List("(", ")", func() {
		if variadic {
			p.Fail("nothing can follow '...'")
		}
		variadic = p.Accept("...")
		if !variadic {
			inputs = append(inputs, parseNestedType(p))
		}
	})
	p.Expect(">")
	return NewFunctionType(p.Context(), result, inputs).WithVariadic(variadic)
}

func printFunctionType(w *ir.Writer, t *FunctionType) {
	inputs := t.Inputs()
	w.Text("<")
	printNestedType(w, t.Result())
	w.Text(" (")
	printNestedTypes(w, inputs)
	if t.Variadic() {
		w.Comma(len(inputs))
		w.Text("...")
	}
	w.Text(")>")
}

func parseTargetExtType(p *text.Parser) *TargetExtType {
	p.Expect("<")
	t := NewTargetExtType(p.Context(), p.Quoted())
	var types []ir.Type
	var ints []uint32
	for p.Accept(",") {
		if len(ints) > 0 || p.AtInteger() {
			ints = append(ints, uint32(p.Integer(32).Uint64()))
		} else {
			types = append(types, parseNestedType(p))
		}
	}
	p.Expect(">")
	return t.WithTypeParams(types).WithIntParams(ints)
}

func printTargetExtType(w *ir.Writer, t *TargetExtType) {
	w.Text("<")
	w.Quoted(t.Name())
	for _, param := range t.TypeParams() {
		w.Text(", ")
		w.Type(param)
	}
	for _, param := range t.IntParams() {
		w.Text(", ")
		w.Int(int64(param))
	}
	w.Text(">")
}
