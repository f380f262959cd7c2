package formula

// This file asks what kind of attribute a field holds, and what kind of float a type is.

import "github.com/opgen/opgen/ir"

func defineKinds() {
	forms["is_attribute"] = func(c *compiler, args []*node) code {
		slot, test := args[0].args[0].index(), c.host.Test(c.Tests[args[1].index()])
		c.attrsRead = append(c.attrsRead, slot)
		return func(f *frame) Value {
			a := f.fields.Attr(slot)
			return boolValue(a != nil && test(a))
		}
	}
	primitives["precision"] = ofType(func(t ir.Type) Value {
		float, ok := ir.ElementType(t).(*ir.FloatType)
		if !ok {
			fail("%v is not a float, so it has no precision", t)
		}
		return intValue(int64(float.Format().Precision()))
	})
}
