// Package endtoend tests opgen as its users meet it: through its commands, in
// modules of their own.
package endtoend
