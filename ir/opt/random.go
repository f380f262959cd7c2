package opt

// This file takes a random program in place of the input.

import (
	"fmt"
	"slices"
	"strings"

	"github.com/opgen/opgen/ir"
	"github.com/opgen/opgen/ir/random"
	"github.com/opgen/opgen/ir/text"
)

// randomSource returns the program as text, so that errors can show their lines.
func (s *session) randomSource() (source, error) {
	ctx, names := ir.NewContext(s.Dialects...), s.randomDialects
	if names == nil {
		for _, d := range ctx.Dialects() {
			if !d.Shipped {
				names = append(names, d.Name)
			}
		}
	}
	if names == nil {
		names = slices.DeleteFunc([]string{"arith", "cf", "math", "scf"}, func(name string) bool { return ctx.Dialect(name) == nil })
	}
	generator, err := random.New(ctx, names, s.Libraries)
	if err != nil {
		return source{}, err
	}
	if missing := generator.Missing(); len(missing) > 0 {
		fmt.Fprintf(s.stderr, "%s: warning: random programs lack these ops, which could not be made or run: %s\n", s.Name, strings.Join(missing, ", "))
	}
	module, err := generator.Program(*s.seed)
	if err != nil {
		return source{}, err
	}
	return source{name: fmt.Sprintf("<random program %d>", *s.seed), text: text.Format(module), firstLine: 1}, nil
}
