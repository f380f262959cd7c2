// Package complex is the complex dialect: arithmetic on values of the builtin
// type complex<T>. [CreateOp] makes one from its parts, and [ReOp] and [ImOp]
// take it apart. The ops take their fast-math flags from package arith.
//
// The package's name hides Go's function complex in a file that imports it.
// Import it under another name where both are needed.
package complex
