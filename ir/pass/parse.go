package pass

// This file reads the text of a pipeline.

import (
	"fmt"
	"slices"
	"strings"
)

// ParsePipeline reads MLIR's notation, such as
// "builtin.module(func.func(canonicalize,cse),symbol-dce)". Options go in braces
// after a pass's name.
func ParsePipeline(src string, available []Pass) (*Pipeline, error) {
	top := &Pipeline{}
	open := []*Pipeline{top}
	for rest := strings.TrimSpace(src); rest != ""; {
		end := strings.IndexAny(rest+",", ",(){")
		name, current := strings.TrimSpace(rest[:end]), open[len(open)-1]
		rest = rest[end:]
		if strings.HasPrefix(rest, "(") && name != "" {
			open, rest = append(open, current.Nest(name)), rest[1:]
			continue
		}
		options := ""
		if strings.HasPrefix(rest, "{") {
			var closed bool
			options, rest, closed = strings.Cut(rest[1:], "}")
			if !closed {
				return nil, fmt.Errorf("the options of '%s' have no closing '}'", name)
			}
		}
		if name != "" || options != "" || len(current.steps) > 0 {
			i := slices.IndexFunc(available, func(p Pass) bool { return p.Name == name && !p.Shipped })
			if i < 0 {
				i = slices.IndexFunc(available, func(p Pass) bool { return p.Name == name })
			}
			if i < 0 {
				return nil, fmt.Errorf("the pipeline names the unknown pass '%s'", name)
			}
			configured, err := available[i].WithOptions(options)
			if err != nil {
				return nil, err
			}
			current.Add(configured)
		}
		rest = strings.TrimSpace(rest)
		for strings.HasPrefix(rest, ")") && len(open) > 1 {
			open, rest = open[:len(open)-1], strings.TrimSpace(rest[1:])
		}
		if rest != "" && rest[0] != ',' {
			return nil, fmt.Errorf("the pipeline needs a ',' before '%s'", rest)
		}
		rest = strings.TrimPrefix(rest, ",")
	}
	if len(open) > 1 {
		return nil, fmt.Errorf("the pipeline for '%s' has no closing ')'", open[len(open)-1].anchor)
	}
	if len(top.steps) != 1 || top.steps[0].nested == nil {
		return nil, fmt.Errorf("a pipeline starts with the op that it runs on, as in builtin.module(%s)", src)
	}
	return top.steps[0].nested, nil
}
