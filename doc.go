// Package opgen is MLIR's Operation Definition Specification for Go. The
// generator is cmd/opgen, the runtime is ir, and the dialects that it has
// generated from defs are under dialects.
package opgen

//go:generate go run ./cmd/opgen generate
//go:generate go run ./cmd/opgen doc
