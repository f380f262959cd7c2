package impl

// This file makes types and attributes for the packages that do not link their dialect.

import "github.com/opgen/opgen/ir"

// Instantiate returns the type or attribute of a full name, such as "llvm.di_file", or nil
// if no registered dialect has it. It takes a value or nil for each parameter, and checks none.
func Instantiate(c *ir.Context, name string, isType bool, params ...ir.Attribute) ir.Parametric {
	k := parametricNamed(c, name, isType)
	if k == nil {
		return nil
	}
	return k.instantiate(c, params)
}
