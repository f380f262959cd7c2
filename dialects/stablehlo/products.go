// This file has the syntax of the dimensions, precisions and windows of products and convolutions.

package stablehlo

import (
	"slices"
	"strings"

	"github.com/opgen/opgen/ir"
	"github.com/opgen/opgen/ir/num"
	"github.com/opgen/opgen/ir/text"
)

func parseIntegers(p *text.Parser) *ir.DenseArrayAttr {
	return p.ArrayElements("[", "]", p.Context().I(64))
}

func printIntegers(p *text.Printer, integers []int64) {
	p.Text("[")
	for i, n := range integers {
		p.Comma(i)
		p.Int(n)
	}
	p.Text("]")
}

// parseSides reads "= [0] x [1]".
func parseSides(p *text.Parser) (lhs, rhs []int64) {
	p.Expect("=")
	lhs = parseIntegers(p).Int64s()
	p.Expect("x")
	return lhs, parseIntegers(p).Int64s()
}

func printSides(p *text.Printer, name string, lhs, rhs []int64) {
	p.Text(name + " = ")
	printIntegers(p, lhs)
	p.Text(" x ")
	printIntegers(p, rhs)
}

func parseDotDimensions(p *text.Parser, dimensions *ir.Attribute) {
	dot := NewDotAttr(p.Context())
	if p.Accept("batching_dims") {
		lhs, rhs := parseSides(p)
		dot = dot.WithLhsBatchingDimensions(lhs).WithRhsBatchingDimensions(rhs)
		p.Expect(",")
	}
	p.Expect("contracting_dims")
	lhs, rhs := parseSides(p)
	*dimensions = dot.WithLhsContractingDimensions(lhs).WithRhsContractingDimensions(rhs)
}

func printDotDimensions(p *text.Printer, _ *ir.Operation, dimensions ir.Attribute) {
	dot := dimensions.(*DotAttr)
	if lhs, rhs := dot.LhsBatchingDimensions(), dot.RhsBatchingDimensions(); len(lhs)+len(rhs) > 0 {
		printSides(p, "batching_dims", lhs, rhs)
		p.Text(", ")
	}
	printSides(p, "contracting_dims", dot.LhsContractingDimensions(), dot.RhsContractingDimensions())
}

func parsePrecisions(p *text.Parser) ir.Attribute {
	var precisions []ir.Attribute
	p.Expect("=")
	p.List("[", "]", func() {
		pos := p.Pos()
		precision, ok := ParsePrecision(p.Name())
		if !ok {
			p.FailAt(pos, "expected DEFAULT, HIGH or HIGHEST")
		}
		precisions = append(precisions, NewPrecisionAttr(p.Context(), precision))
	})
	return ir.NewArrayAttr(p.Context(), precisions...)
}

func parsePrecisionAndAlgorithm(p *text.Parser, precisions, algorithm *ir.Attribute) {
	more := p.Accept(",")
	if more && p.Accept("precision") {
		*precisions = parsePrecisions(p)
		more = p.Accept(",")
	}
	if more {
		p.Expect("algorithm", "=")
		*algorithm = p.StrippedAttr("stablehlo.dot_algorithm")
	}
}

func printPrecisionAndAlgorithm(p *text.Printer, _ *ir.Operation, precisions, algorithm ir.Attribute) {
	if precisions != nil {
		p.Text(", precision = [")
		for i, precision := range precisions.(*ir.ArrayAttr).Elements() {
			p.Comma(i)
			p.Text(precision.(*PrecisionAttr).Value().String())
		}
		p.Text("]")
	}
	if algorithm != nil {
		p.Text(", algorithm = ")
		p.Stripped(algorithm)
	}
}

func parseConvDimensions(p *text.Parser, dimensions *ir.Attribute) { *dimensions = parseLayouts(p) }

func printConvDimensions(p *text.Printer, _ *ir.Operation, dimensions ir.Attribute) {
	writeLayouts(p.Writer, dimensions.(*ConvAttr))
}

// windowKeys names the attributes of a window, in the order of the directive's arguments.
var windowKeys = []string{"stride", "pad", "lhs_dilate", "rhs_dilate", "reverse"}

func parseWindow(p *text.Parser, strides, padding, lhsDilation, rhsDilation, reversal *ir.Attribute) {
	attrs := []*ir.Attribute{strides, padding, lhsDilation, rhsDilation, reversal}
	for more := true; more && !p.At("}"); more = p.Accept(",") {
		pos := p.Pos()
		i := slices.Index(windowKeys, p.Keyword())
		switch {
		case i < 0:
			p.FailAt(pos, "expected one of %s", strings.Join(windowKeys, ", "))
		case *attrs[i] != nil:
			p.FailAt(pos, "the window has '%s' twice", windowKeys[i])
		}
		p.Expect("=")
		switch attrs[i] {
		case padding:
			*padding = parsePadding(p)
		case reversal:
			*reversal = parseFlags(p)
		default:
			*attrs[i] = parseIntegers(p)
		}
	}
}

func parsePadding(p *text.Parser) ir.Attribute {
	var amounts []num.Int
	p.List("[", "]", func() {
		pos := p.Pos()
		pair := parseIntegers(p)
		if pair.Len() != 2 {
			p.FailAt(pos, "expected a low and a high padding, but there are %d numbers", pair.Len())
		}
		amounts = append(amounts, pair.Bits(0), pair.Bits(1))
	})
	return ir.NewDenseAttr(ir.NewTensorType(p.Context().I(64), int64(len(amounts)/2), 2), amounts...)
}

// parseFlags reads a list in which each is true, false, 1 or 0.
func parseFlags(p *text.Parser) ir.Attribute {
	var flags []int8
	p.List("[", "]", func() {
		switch {
		case p.Accept("true") || p.Accept("1"):
			flags = append(flags, 1)
		case p.Accept("false") || p.Accept("0"):
			flags = append(flags, 0)
		default:
			p.Expected("true or false")
		}
	})
	return ir.NewDenseArrayAttr(p.Context().I(1), flags...)
}

func printWindow(p *text.Printer, _ *ir.Operation, strides, padding, lhsDilation, rhsDilation, reversal ir.Attribute) {
	written := 0
	for i, attr := range []ir.Attribute{strides, padding, lhsDilation, rhsDilation, reversal} {
		if attr == nil {
			continue
		}
		p.Comma(written)
		written++
		p.Text(windowKeys[i] + " = [")
		switch attr := attr.(type) {
		case *ir.DenseArrayAttr:
			p.ArrayElements(attr)
		case *ir.DenseAttr:
			for pair := range int(attr.Len() / 2) {
				p.Comma(pair)
				printIntegers(p, []int64{attr.Bits(2 * pair).Int64(), attr.Bits(2*pair + 1).Int64()})
			}
		}
		p.Text("]")
	}
}
