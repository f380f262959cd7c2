package ir

// This file gives values, blocks and regions a text, for messages and debuggers.

import (
	"fmt"
	"strings"
)

// String returns the op that defines the value, or says which argument it is.
func (v *Value) String() string {
	switch {
	case v == nil:
		return "no value"
	case v.DefiningOp() == nil:
		return fmt.Sprintf("argument #%d of type %v of %s", v.Index(), v.Type(), v.Block().label())
	case v.DefiningOp().NumResults() > 1:
		return fmt.Sprintf("result #%d of %s", v.Index(), strings.TrimSpace(v.DefiningOp().String()))
	}
	return strings.TrimSpace(v.DefiningOp().String())
}

func (b *Block) label() string {
	if b == nil || b.region == nil {
		return "^detached"
	}
	position := 0
	for other := b.region.Entry(); other != b; other = other.Next() {
		position++
	}
	return fmt.Sprint("^bb", position)
}

// String returns the block's label, the types of its arguments, and its first hundred ops.
func (b *Block) String() string {
	const mostOps = 100 // since the text of each takes time in the size of its function
	if b == nil {
		return "no block"
	}
	var types []string
	for _, t := range TypesOf(b.Args()) {
		types = append(types, t.String())
	}
	lines := []string{b.label() + "(" + strings.Join(types, ", ") + "):"}
	for op := range b.Ops() {
		if len(lines) > mostOps {
			lines = append(lines, "...")
			break
		}
		lines = append(lines, strings.Split(strings.TrimSpace(op.String()), "\n")...)
	}
	return strings.Join(lines, "\n  ")
}

// String returns the region's blocks, as they give themselves.
func (r *Region) String() string {
	if r == nil {
		return "no region"
	}
	var text strings.Builder
	for b := range r.Blocks() {
		text.WriteString("\n" + b.String())
	}
	return "{" + text.String() + "\n}"
}
