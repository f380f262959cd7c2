// Package docs holds the reference of the spec language, from which opgen lsp explains predefined names.
package docs

import "embed"

// FS has the pages that list constraints, traits and primitives.
//
//go:embed spec.md shapes.md semantics.md
var FS embed.FS
