// Package testdialect holds a dialect that uses every feature of the spec language.
package testdialect

//go:generate go run ../../../cmd/opgen generate --out . defs
