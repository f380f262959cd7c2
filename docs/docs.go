// Package docs holds the manual, from which opgen lsp explains predefined names.
package docs

import "embed"

// FS has the pages, whose tables list constraints, traits and primitives.
//
//go:embed *.md
var FS embed.FS
