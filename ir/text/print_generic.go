package text

import "github.com/opgen/opgen/ir"

// generic writes an op in the form that needs no definition.
func (p *Printer) generic(op *ir.Operation) {
	p.Quoted(op.Name())
	p.Text("(")
	for i := range op.NumOperands() {
		p.Comma(i)
		p.Operand(op.Operand(i))
	}
	p.Text(")")
	if op.NumSuccessors() > 0 {
		p.Text("[")
		for i := range op.NumSuccessors() {
			p.Comma(i)
			p.Successor(op.Successor(i))
		}
		p.Text("]")
	}
	p.attrs = p.appendInherent(p.attrs[:0], op, nil)
	if opaque := op.OpaqueProperties(); opaque != nil {
		p.Text(" <")
		p.Attr(opaque)
		p.Text(">")
	} else if len(p.attrs) > 0 {
		p.dict(" <", p.attrs)
		p.Text(">")
	}
	if op.NumRegions() > 0 {
		p.Text(" (")
		for i, r := range op.Regions() {
			p.Comma(i)
			p.region(r, LabelEmptyBlock, "") // the generic form is read without the op's default dialect
		}
		p.Text(")")
	}
	p.dict(" ", op.DiscardableAttrs())
	p.Text(" : ")
	p.OpType(op)
}

// OpType writes the types of an op's operands and results as a function type.
func (p *Printer) OpType(op *ir.Operation) {
	var inputSpace, resultSpace [8]ir.Type
	inputs, results := inputSpace[:0], resultSpace[:0]
	for i := range op.NumOperands() {
		if v := op.Operand(i); v != nil {
			inputs = append(inputs, v.Type())
		} else {
			inputs = append(inputs, nil)
		}
	}
	for i := range op.NumResults() {
		results = append(results, op.Result(i).Type())
	}
	p.FunctionalType(inputs, results)
}

// collectGeneric stands in for generic during the dry run. MLIR numbers
// aliases in this order, which is not that of the text, and it does not look
// into the properties of an unregistered op.
func (p *Printer) collectGeneric(op *ir.Operation) {
	for _, r := range op.Regions() {
		p.Region(r, 0)
	}
	p.OpType(op)
	for _, attr := range op.Attrs() {
		p.Attr(attr.Value)
	}
	if op.OpaqueProperties() != nil {
		p.file.Unaliased(op.OpaqueProperties())
	}
}
