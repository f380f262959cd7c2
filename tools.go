//go:build tools

// This file pins the tools that the Makefile runs.

package opgen

import (
	_ "golang.org/x/exp/cmd/apidiff"
	_ "honnef.co/go/tools/cmd/staticcheck"
)
