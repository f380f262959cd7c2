// Package shipped lets a pass make sure of the dialects whose ops it builds.
package shipped

import "github.com/opgen/opgen/ir"

// Need fails if a user's dialect hides one of those named.
func Need(root *ir.Operation, dialects ...string) error {
	for _, name := range dialects {
		if d := root.Context().Dialect(name); d != nil && !d.Shipped {
			return root.Errorf("cannot be given to this pass, which needs opgen's own '%s' dialect, because another of that name hides it", name)
		}
	}
	return nil
}

// DialectOf returns the name of op's dialect, or "" if that is not opgen's own.
func DialectOf(op *ir.Operation) string {
	if d := op.Def().Dialect(); d != nil && d.Shipped {
		return d.Name
	}
	return ""
}
