dialect: llvm

families:
  FixedValue:
    results:
      - res: Compatible
    traits: [Pure]
    format: "attr-dict `:` type($res)"

ops:
  mlir.constant:
    summary: A number, a string, or a vector, array or struct of numbers.
    description: An integer attribute may have another width than the result, and is then extended or cut.
    attributes:
      - value: AnyAttr
    results:
      - res: Compatible
    traits: [Pure, ConstantLike, ConstFold]
    format: "`(` $value `)` attr-dict `:` type($res)"
    hooks: [verify]
    examples:
      - "%n = llvm.mlir.constant(42 : i32) : i32"
      - "%size = llvm.mlir.constant(8 : index) : i64"
      - "%v = llvm.mlir.constant(dense<1.0> : vector<4xf32>) : vector<4xf32>"
      - '%s = llvm.mlir.constant("hi") : !llvm.array<2 x i8>'
      - "%pair = llvm.mlir.constant([1 : i32, 2.0 : f32]) : !llvm.struct<(i32, f32)>"
      - "%pairs = llvm.mlir.constant([[1 : i8], #llvm.zero]) : !llvm.array<2 x struct<(i8)>>"
    invalid_examples:
      - {text: "%x = llvm.mlir.constant(1 : i32) : f32", error: an integer}
      - {text: "%x = llvm.mlir.constant(1.0 : bf16) : f16", error: cannot hold}
      - {text: '%x = llvm.mlir.constant("hi") : !llvm.array<3 x i8>', error: 2 bytes}
      - {text: "%x = llvm.mlir.constant(dense<1> : vector<2xi8>) : vector<3xi8>", error: 2 elements}
      - {text: "%x = llvm.mlir.constant(dense<[1, 2]> : vector<2xi8>) : vector<[2]xi8>", error: splat}
      - {text: "%x = llvm.mlir.constant([1 : i8]) : !llvm.struct<(i32)>", error: "member #0"}
      - {text: "%x = llvm.mlir.constant([1, 2]) : !llvm.array<2 x i64>", error: dense}

  mlir.undef:
    summary: A value whose bits may differ at each use.
    family: FixedValue
    examples:
      - "%x = llvm.mlir.undef : !llvm.struct<(i32, f32)>"

  mlir.poison:
    summary: A value that spoils whatever is computed from it.
    family: FixedValue
    examples:
      - "%x = llvm.mlir.poison : vector<4xi32>"

  mlir.zero:
    summary: The value whose bits are all zero, such as the null pointer.
    family: FixedValue
    requires:
      - check: is(type(res), !TargetExtType | SPIRV)
        message: needs a type that has a zero
    examples:
      - "%null = llvm.mlir.zero : !llvm.ptr"
    invalid_examples:
      - {text: '%x = llvm.mlir.zero : !llvm.target<"other">', error: a type that has a zero}

  mlir.none:
    summary: The empty token.
    go_name: NoneToken
    family: FixedValue
    results:
      - res: Type("!llvm.token")
    examples:
      - "%token = llvm.mlir.none : !llvm.token"
