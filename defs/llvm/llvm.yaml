dialect: llvm
summary: The instructions, types and metadata of LLVM IR.
strip_prefixes: [intr., mlir.]
hooks: [constant, verify_attribute]
