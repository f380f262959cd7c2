dialect: llvm

# The space that ends three of these formats is one that MLIR prints.
ops:
  extractvalue:
    summary: Gives a member of a struct or an element of an array, at any depth.
    go_name: ExtractValue
    operands:
      - container: Aggregate
    attributes:
      - position: DenseI64ArrayAttr
    results:
      - res: Compatible
    traits: [Pure]
    format: "$container `` $position attr-dict `:` type($container) ` `"
    hooks: [infer, simplify]
    examples:
      - "%x = llvm.extractvalue %s[1, 0] : !llvm.struct<(i32, array<2 x f32>)>"
    invalid_examples:
      - {text: "%x = llvm.extractvalue %s[2] : !llvm.array<2 x f32>", error: outside}
      - {text: "%x = llvm.extractvalue %s[0, 0] : !llvm.array<2 x f32>", error: neither a struct nor an array}
      - {text: "%x = llvm.extractvalue %s[0] : !llvm.struct<(i32, index)>", error: not an LLVM type}

  insertvalue:
    summary: Gives a struct or an array with one part replaced.
    go_name: InsertValue
    operands:
      - container: Aggregate
      - value: Value
    attributes:
      - position: DenseI64ArrayAttr
    results:
      - res: TypeOf(container)
    traits: [Pure]
    format: >-
      $value `,` $container `` $position attr-dict `:` type($container)
      custom<PartType>(type($value), ref(type($container)), ref($position))
    hooks: [verify]
    examples:
      - "%t = llvm.insertvalue %x, %s[1] : !llvm.struct<(i32, f32)>"
    invalid_examples:
      - {text: "%t = llvm.insertvalue %x, %s[-1] : !llvm.struct<(i32, f32)>", error: outside}

  extractelement:
    summary: Gives one element of a vector, or poison if there is none at the position.
    go_name: ExtractElement
    operands:
      - vector: Vector
      - position: SignlessInteger
    results:
      - res: ElementOf(vector)
    traits: [Pure]
    format: "$vector `[` $position `:` type($position) `]` attr-dict `:` type($vector)"
    examples:
      - "%x = llvm.extractelement %v[%i : i32] : vector<4xf32>"

  insertelement:
    summary: Gives a vector with one element replaced, or poison if there is none at the position.
    go_name: InsertElement
    operands:
      - vector: Vector
      - value: ElementOf(vector)
      - position: SignlessInteger
    results:
      - res: TypeOf(vector)
    traits: [Pure]
    format: "$value `,` $vector `[` $position `:` type($position) `]` attr-dict `:` type($vector)"
    examples:
      - "%w = llvm.insertelement %x, %v[%i : i32] : vector<4xf32>"

  shufflevector:
    summary: Makes a vector from chosen elements of two others.
    go_name: ShuffleVector
    operands:
      - v1: Vector
      - v2: TypeOf(v1)
    attributes:
      - mask: {type: DenseI32ArrayAttr, summary: "For each element its position in v1 and then v2, or -1 for poison."}
    results:
      - res: Vector
    traits: [Pure]
    format: "$v1 `,` $v2 $mask attr-dict `:` type($v1) ` `"
    hooks: [infer]
    compute: >-
      moved(v1, res, build(shape(res), p, let(lane, mask[p[0]], let(n, shape(v1)[0],
        select(lane < 0 || lane >= 2 * n, poison, at(select(lane < n, v1, v2), list(lane % n)))))))
    examples:
      - "%low = llvm.shufflevector %a, %b [0, 4, 1, 5] : vector<4xi8>"
    invalid_examples:
      - {text: "%v = llvm.shufflevector %a, %b [0, 1] : vector<[2]xi8>", error: scalable}
      - {text: "%v = llvm.shufflevector %a, %b [] : vector<2xi8>", error: empty}
