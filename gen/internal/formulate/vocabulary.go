package formulate

// This file lists the predefined names of formulas, for an editor.

import (
	"maps"
	"slices"
)

// Primitives returns the parameters of each primitive, other than those on data.
func Primitives() map[string]string {
	usages := map[string]string{}
	for name, p := range primitives {
		usages[name] = p.usage
	}
	return usages
}

// Methods returns the parameters of each method of lists.
func Methods() map[string]string { return maps.Clone(methods) }

// Constants returns the names that stand for a value.
func Constants() []string { return slices.Collect(maps.Keys(constants)) }

// Members returns the names of the parts of builtin types, attributes and ops.
func Members() (names []string) {
	for _, members := range builtinMembers {
		names = slices.AppendSeq(names, maps.Keys(members))
	}
	return names
}
