//go:build linux

package main

// This file makes a user's module, so that what is measured is what users get.

import (
	"fmt"
	"os"
	"sync"
)

const module = "github.com/opgen/opgen"

func inUser(script string) usage { return shell(fmt.Sprintf("cd %q; %s", inScratch("user"), script)) }

// userTool returns the tool that "opgen init calc" writes. The generator is built beside it.
var userTool = sync.OnceValue(func() string {
	checkout, err := os.Getwd()
	must(err)
	must(os.MkdirAll(inScratch("user"), 0o777))
	inUser(fmt.Sprintf("go mod init example.com/user; go mod edit -require %s@v0.0.0 -replace %[1]s=%q -tool %[1]s/cmd/opgen; go mod tidy", module, checkout))
	inUser("go tool opgen init calc; go build -o .. " + module + "/cmd/opgen ./cmd/calc-opt")
	return inScratch("calc-opt")
})
