// The text of a convolution's dimension numbers names each dimension by its role, as in [b, 0, 1, f].

package stablehlo

import (
	"slices"
	"strconv"

	"github.com/opgen/opgen/ir"
	"github.com/opgen/opgen/ir/text"
)

// convLayout is the dimensions of one of a convolution's three tensors.
type convLayout struct {
	// lettered has the two that are not spatial, in the order of their convRole's letters.
	lettered [2]int64
	spatial  []int64
}

// convRole is how the dimensions of one of the three are written.
type convRole struct {
	letters [2]string
	// names are those of the raw form: the lettered dimensions, and then the spatial ones.
	names [3]string
}

var convRoles = [3]convRole{
	{[2]string{"b", "f"}, [3]string{"input_batch_dimension", "input_feature_dimension", "input_spatial_dimensions"}},
	{[2]string{"i", "o"}, [3]string{"kernel_input_feature_dimension", "kernel_output_feature_dimension", "kernel_spatial_dimensions"}},
	{[2]string{"b", "f"}, [3]string{"output_batch_dimension", "output_feature_dimension", "output_spatial_dimensions"}},
}

func newConvAttr(c *ir.Context, layouts [3]convLayout) *ConvAttr {
	in, kernel, out := layouts[0], layouts[1], layouts[2]
	return NewConvAttr(c, in.lettered[0], in.lettered[1], in.spatial,
		kernel.lettered[0], kernel.lettered[1], kernel.spatial, out.lettered[0], out.lettered[1], out.spatial)
}

func (a *ConvAttr) layouts() [3]convLayout {
	return [3]convLayout{
		{[2]int64{a.InputBatchDimension(), a.InputFeatureDimension()}, a.InputSpatialDimensions()},
		{[2]int64{a.KernelInputFeatureDimension(), a.KernelOutputFeatureDimension()}, a.KernelSpatialDimensions()},
		{[2]int64{a.OutputBatchDimension(), a.OutputFeatureDimension()}, a.OutputSpatialDimensions()},
	}
}

func parseConvAttr(p *text.Parser) *ConvAttr {
	p.Expect("<")
	a := parseLayouts(p)
	p.Expect(">")
	return a
}

func printConvAttr(w *ir.Writer, a *ConvAttr) {
	w.Text("<")
	writeLayouts(w, a)
	w.Text(">")
}

func parseLayouts(p *text.Parser) *ConvAttr {
	if p.Accept("raw") {
		return parseRawLayouts(p)
	}
	input := convRoles[0].parse(p)
	p.Expect("x")
	kernel := convRoles[1].parse(p)
	p.Expect("->")
	output := convRoles[2].parse(p)
	return newConvAttr(p.Context(), [3]convLayout{input, kernel, output})
}

func (role convRole) parse(p *text.Parser) (layout convLayout) {
	start, places := p.Pos(), map[string]int64{}
	p.List("[", "]", func() {
		pos, label := p.Pos(), p.PeekName()
		switch {
		case p.AtInteger():
			label = strconv.FormatInt(p.Int64(), 10)
		case slices.Contains(role.letters[:], label):
			p.Keyword()
		default:
			p.Fail("expected '%s', '%s' or the number of a spatial dimension", role.letters[0], role.letters[1])
		}
		if _, seen := places[label]; seen {
			p.FailAt(pos, "the dimension '%s' is repeated", label)
		}
		places[label] = int64(len(places))
	})
	place := func(label string) int64 {
		d, found := places[label]
		if !found {
			p.FailAt(start, "the layout lacks the dimension '%s'", label)
		}
		return d
	}
	layout.lettered = [2]int64{place(role.letters[0]), place(role.letters[1])}
	for i := range len(places) - len(role.letters) {
		layout.spatial = append(layout.spatial, place(strconv.Itoa(i)))
	}
	return layout
}

// parseRawLayouts reads "name = value" for any of the nine parameters, in any order.
func parseRawLayouts(p *text.Parser) *ConvAttr {
	var layouts [3]convLayout
	seen := map[string]bool{}
	for more := true; more && p.Peek() == text.Keyword; more = p.Accept(",") {
		name := p.PeekName()
		role := slices.IndexFunc(convRoles[:], func(r convRole) bool { return slices.Contains(r.names[:], name) })
		if role < 0 || seen[name] {
			p.Fail("'%s' is repeated, or is not a parameter of 'stablehlo.conv'", name)
		}
		seen[name] = true
		p.Expect(name, "=")
		layout, part := &layouts[role], slices.Index(convRoles[role].names[:], name)
		if part < len(layout.lettered) {
			layout.lettered[part] = p.Int64()
		} else {
			p.List("[", "]", func() { layout.spatial = append(layout.spatial, p.Int64()) })
		}
	}
	return newConvAttr(p.Context(), layouts)
}

// labels returns what is written for each dimension, or nil unless each has exactly one role.
func (role convRole) labels(layout convLayout) []string {
	places := append(layout.lettered[:], layout.spatial...)
	labels := make([]string, len(places))
	for i, d := range places {
		switch {
		case d < 0 || d >= int64(len(labels)) || labels[d] != "":
			return nil
		case i < len(role.letters):
			labels[d] = role.letters[i]
		default:
			labels[d] = strconv.Itoa(i - len(role.letters))
		}
	}
	return labels
}

func writeLayouts(w *ir.Writer, a *ConvAttr) {
	var labels [3][]string
	for i, layout := range a.layouts() {
		labels[i] = convRoles[i].labels(layout)
		if labels[i] == nil {
			writeRawLayouts(w, a)
			return
		}
	}
	for i, opening := range []string{"[", "x[", "->["} {
		w.Text(opening)
		for d, label := range labels[i] {
			w.Comma(d)
			w.Text(label)
		}
		w.Text("]")
	}
}

func writeRawLayouts(w *ir.Writer, a *ConvAttr) {
	w.Text("raw ")
	for i, layout := range a.layouts() {
		names := convRoles[i].names
		w.Comma(i)
		for part, d := range layout.lettered {
			w.Text(names[part] + " = ")
			w.Int(d)
			w.Text(", ")
		}
		w.Text(names[2] + " = [")
		for j, d := range layout.spatial {
			w.Comma(j)
			w.Int(d)
		}
		w.Text("]")
	}
}
