// Package dot draws IR in the language of Graphviz.
//
// An op is a box, and a block argument an oval. A solid arrow is a use of a
// value, and a dashed one is a branch, labelled with its place among the
// successors. An op with regions is a cluster, as is each of several regions or blocks.
package dot

import (
	"bufio"
	"fmt"
	"io"
	"strings"

	"github.com/opgen/opgen/ir"
)

// Write draws op and all that is inside it. A value or block from outside it is a box with a dotted edge.
func Write(out io.Writer, op ir.Op) error {
	d := &drawing{
		out:    bufio.NewWriter(out),
		nodes:  map[part]int{},
		labels: labels{},
	}
	d.line("digraph {")
	d.depth++
	d.line(`graph [fontname="monospace", fontsize=10, labeljust=l, newrank=true]`)
	d.line(`node [fontname="monospace", fontsize=10, shape=box]`)
	d.line(`edge [fontname="monospace", fontsize=9]`)
	d.op(op.Operation())
	// Graphviz puts a node in the cluster that first mentions it, so the arrows come after all nodes.
	d.arrows(op.Operation())
	d.order(op.Operation())
	d.depth--
	d.line("}")
	return d.out.Flush()
}

// part is what a node stands for. One field is set.
type part struct {
	op       *ir.Operation
	argument *ir.Value
	block    *ir.Block
}

type drawing struct {
	out      *bufio.Writer // which keeps its first error for Flush
	depth    int
	clusters int
	nodes    map[part]int
	labels   labels
}

func (d *drawing) line(format string, args ...any) {
	const mostIndents = 16 // so that deep nesting does not square the size
	d.out.WriteString(strings.Repeat("  ", min(d.depth, mostIndents)))
	fmt.Fprintf(d.out, format+"\n", args...)
}

func (d *drawing) node(p part, style string, lines ...string) int {
	id := len(d.nodes)
	d.nodes[p] = id
	d.line("n%d [%slabel=%s]", id, style, quote(lines))
	return id
}

func (d *drawing) cluster(title, style string, contents func()) {
	d.line("subgraph cluster%d {", d.clusters)
	d.clusters++
	d.depth++
	d.line("graph [%s, label=%s]", style, quote([]string{title}))
	contents()
	d.depth--
	d.line("}")
}

func (d *drawing) op(op *ir.Operation) {
	if op.NumRegions() == 0 {
		d.node(part{op: op}, "", d.labels.ofOp(op)...)
		return
	}
	d.cluster("", `style=solid, color=gray40`, func() {
		d.node(part{op: op}, `style=filled, fillcolor=lightyellow, `, d.labels.ofOp(op)...)
		for i, region := range op.Regions() {
			switch {
			case op.NumRegions() == 1:
				d.region(region)
			case region.Entry() != nil:
				d.cluster(fmt.Sprint("region ", i), `style=rounded, color=gray60`, func() { d.region(region) })
			}
		}
	})
}

func (d *drawing) region(region *ir.Region) {
	if region.HasOneBlock() {
		d.contents(region.Entry())
		return
	}
	number := 0
	for block := range region.Blocks() {
		d.cluster("", `style=dashed, color=steelblue`, func() {
			d.node(part{block: block}, `shape=plaintext, fontcolor=steelblue, `, fmt.Sprint("^bb", number))
			d.contents(block)
		})
		number++
	}
}

func (d *drawing) contents(block *ir.Block) {
	for _, argument := range block.Args() {
		d.node(part{argument: argument}, "shape=ellipse, ", d.labels.ofValue(argument))
	}
	for op := range block.Ops() {
		d.op(op)
	}
}

// source returns the node that defines a value.
func (d *drawing) source(v *ir.Value) int {
	p := part{argument: v}
	if op := v.DefiningOp(); op != nil {
		p = part{op: op}
	}
	id, drawn := d.nodes[p]
	if !drawn {
		id = d.node(p, "style=dotted, ", d.labels.ofValue(v))
	}
	return id
}

func (d *drawing) arrows(op *ir.Operation) {
	id := d.nodes[part{op: op}]
	for i, v := range op.Operands() {
		if v != nil {
			d.line("n%d -> n%d [label=%s]", d.source(v), id, quote(labelOfUse(op, i)))
		}
	}
	for i := range op.NumSuccessors() {
		target, drawn := d.nodes[part{block: op.Successor(i)}]
		if !drawn {
			target = d.node(part{block: op.Successor(i)}, "style=dotted, ", "^")
		}
		d.line(`n%d -> n%d [style=dashed, color=steelblue, fontcolor=steelblue, penwidth=2, label="%d"]`, id, target, i)
	}
	for _, region := range op.Regions() {
		for block := range region.Blocks() {
			for inner := range block.Ops() {
				d.arrows(inner)
			}
		}
	}
}

// order keeps what is inside op below it, and each block's ops from top to
// bottom, since their order is control flow too. It returns the lowest nodes.
func (d *drawing) order(op *ir.Operation) (lowest []int) {
	top := []int{d.nodes[part{op: op}]}
	for _, region := range op.Regions() {
		for block := range region.Blocks() {
			lowest = append(lowest, d.orderBlock(top, block)...)
		}
	}
	if len(lowest) == 0 {
		return top
	}
	return lowest[len(lowest)-1:]
}

func (d *drawing) orderBlock(above []int, block *ir.Block) (lowest []int) {
	if heading, drawn := d.nodes[part{block: block}]; drawn {
		above = d.stack(above, heading)
	}
	var arguments []int
	for _, argument := range block.Args() {
		arguments = append(arguments, d.nodes[part{argument: argument}])
	}
	if len(arguments) > 0 {
		above = d.stack(above, arguments...)
	}
	lowest = above
	for op := range block.Ops() {
		d.stack(above, d.nodes[part{op: op}])
		lowest = d.order(op)
		// The ops of a graph, such as the functions of a module, stand side by side.
		if !block.Parent().Has(ir.GraphRegions) {
			above = lowest
		}
	}
	return lowest
}

// stack puts some nodes below others, and returns them.
func (d *drawing) stack(above []int, below ...int) []int {
	for _, upper := range above {
		for _, lower := range below {
			d.line("n%d -> n%d [style=invis, weight=4]", upper, lower)
		}
	}
	return below
}
