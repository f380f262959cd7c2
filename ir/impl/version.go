package impl

// This file keeps generated code from running on a runtime that is older than it needs.

import (
	"fmt"
	"reflect"

	"github.com/opgen/opgen/internal/eval"
	"github.com/opgen/opgen/internal/table"
)

// Generated code names the constant of the format that it needs, and so compiles
// only against a runtime that can run it.
const (
	SupportsGeneratedCodeVersion1 = true
	SupportsGeneratedCodeVersion2 = true
)

func survey[T any](entry *T) *table.Survey {
	s := &table.Survey{Version: 1, Primitive: eval.Since, Class: func(name string) int {
		if builtinClasses[name] == nil {
			return 0
		}
		return 1
	}}
	s.Visit(reflect.ValueOf(entry))
	return s
}

// VersionFor returns the oldest format of generated code that can hold a dialect.
func VersionFor(t *Dialect) int { return survey(t).Version }

// refuseUnknown panics if an op, type, attribute or rule holds an entry that this
// runtime lacks. Any meaning that it gave to one would be a guess.
func refuseUnknown[T any](name string, entry *T) {
	if unknown := survey(entry).Unknown; unknown != "" {
		refuse(name, unknown)
	}
}

func refuse(name, what string) {
	panic(fmt.Sprintf("the generated code of '%s' needs %s, which this version of opgen's runtime lacks; upgrade the module, or run go generate again", name, what))
}
