// Package templates holds the text templates for what opgen writes that is not
// generated Go: the scaffold of opgen init, and reference pages.
package templates

import "embed"

// FS has the templates, by file name.
//
//go:embed *.tmpl
var FS embed.FS
