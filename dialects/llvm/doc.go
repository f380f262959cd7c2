// Package llvm is the llvm dialect: the instructions, intrinsics, types and
// metadata of LLVM IR. mlir-translate turns a module of these ops into LLVM IR,
// and so into machine code.
//
// Integers, floats and vectors are the builtin types of package ir. A struct
// that has a name, or that contains itself, starts with [NewIdentifiedStructType].
// [Define], [DefineString], [Call], [Int], [AddressOf] and [GEP] build the usual ops.
package llvm
