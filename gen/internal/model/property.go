package model

// This file checks the key 'property', which says that bytecode stores an
// attribute as a bare value.

import (
	"strings"

	"github.com/opgen/opgen/gen/internal/diag"
	"github.com/opgen/opgen/internal/table"
)

func (r *resolver) refuseProperty(s diag.Str) {
	if s.IsSet() {
		r.errorf(s.Pos, "only the attributes of an op can be properties; remove this")
	}
}

// property returns the key's value, having checked that it can hold what c allows.
func (r *resolver) property(s diag.Str, c *constraint, optional bool) string {
	if !s.IsSet() || c == nil || s.Text == "custom" {
		return s.Text
	}
	natural := naturalProperty(c)
	isArray := strings.HasSuffix(s.Text, ")")
	switch {
	case natural != "" && natural != s.Text:
		r.errorf(s.Pos, "'%s' does not suit the attribute's constraint; write '%s'", s.Text, natural)
	case natural == "" && (s.Text == "enum" || c.codec.Kind != table.AnyValue):
		r.errorf(s.Pos, "'%s' does not suit the attribute's constraint; change one, or write 'custom'", s.Text)
	case optional && !isArray && s.Text != "unit":
		r.errorf(s.Pos, "the property '%s' cannot be absent; replace the attribute's Optional by a default", s.Text)
	}
	return s.Text
}

// naturalProperty returns the only property that holds what c allows, or "" if c does not tell.
func naturalProperty(c *constraint) string {
	switch {
	case c.enum != nil:
		return "enum"
	case c.value.Kind == UnitValue:
		return "unit"
	case c.value.Kind == BoolValue:
		return "bool"
	case c.value.Kind == StringValue:
		return "string"
	case c.codec.Kind == table.BareValue:
		switch c.codec.Name {
		case "i8", "i16", "i32", "i64":
			return c.codec.Name
		}
	}
	return ""
}
