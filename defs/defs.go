// Package defs holds the specs of the shipped dialects, so that users' specs can refer to them.
package defs

import "embed"

// FS has a file NAME.yaml, or a folder NAME of such files, for each dialect.
//
//go:embed *
var FS embed.FS
