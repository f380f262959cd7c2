# What the ops of the other files share.
dialect: memref
summary: Allocates buffers, reads and writes them, and makes views of them.
description: >-
  A memref names memory and says how indices map to it. A view is a new memref for the same memory.
  Where an op has a static list beside a list of operands, each ir.Dynamic in the first stands for the next of the second.
constant: arith.constant

constraints:
  RankedMemRef: AnyMemRef & Ranked
  StridedMemRef:
    summary: a ranked memref whose layout is an offset and a stride for each dimension
    is: RankedMemRef
    predicate: type
  PowerOfTwo:
    summary: a positive power of two
    is: IntegerAttr
    predicate: attribute

interfaces:
  IdentityOp:
    summary: An op that may turn out to change nothing.
    methods:
      - is_identity: {type: bool, summary: "Whether the result is the first operand, provided that they have one type."}

families:
  Skippable:
    traits: [IdentityOp]
    hooks: [simplify]
  Indexed:
    requires:
      - {check: len(indices) == rank(memref), message: needs one index for each dimension}
  Measure:
    results:
      - result: Index
    traits: [Pure]
  # The verifier does not see the index, so a wrong one only keeps the op from being folded or speculated.
  Size:
    family: Measure
    operands:
      - source: AnyShaped
      - index: Index
    result_names: [dim]
    format: "attr-dict $source `,` $index `:` type($source)"
    requires:
      - 0 <= int(index) && int(index) < rank(source)
    compute: convert(shape(source)[int(index)], Index)
  Aligned:
    attributes:
      - alignment: {type: Optional(I64Attr & PowerOfTwo), summary: The address is a multiple of this many bytes.}
  # A box within an array. It comes after the family that gives an op its first operands.
  Window:
    operands:
      - offsets: Variadic(Index)
      - sizes: Variadic(Index)
      - strides: Variadic(Index)
    attributes:
      - static_offsets: DenseI64ArrayAttr
      - static_sizes: DenseI64ArrayAttr
      - static_strides: DenseI64ArrayAttr
    requires:
      - check: holes(static_offsets) == len(offsets) && holes(static_sizes) == len(sizes) && holes(static_strides) == len(strides)
        message: needs one operand for each dynamic offset, size and stride
      - check: concat(static_offsets, static_sizes).all(n, n == dynamic || n >= 0)
        message: needs offsets and sizes that are not negative
  # A window whose op names the array `whole`, and what is in the box `part`.
  Box:
    family: Window
    let:
      - is_identity: >-
          static_offsets.all(n, n == 0) && static_strides.all(n, n == 1) && static_sizes == declared(whole) && len(sizes) == 0
    requires:
      - check: len(static_offsets) == rank(whole) && len(static_sizes) == rank(whole) && len(static_strides) == rank(whole)
        message: needs an offset, a size and a stride for each dimension
      - check: reduces(static_sizes, declared(part))
        message: needs the slice's type to have its sizes, or those less some 1s
      - check: >-
          axes(whole).all(d, declared(whole)[d] == dynamic || static_offsets[d] == dynamic ||
            static_offsets[d] < declared(whole)[d] && (static_sizes[d] == dynamic || static_strides[d] == dynamic ||
              static_offsets[d] + (static_sizes[d] - 1) * static_strides[d] < declared(whole)[d]))
        message: needs a slice that is in bounds
  # The rest fit tensors too, so their ops narrow the types.
  Derived:
    operands:
      - source: AnyShaped
    results:
      - result: AnyShaped
    traits: [Pure]
  Slice:
    family: [Derived, Box]
    format: >-
      $source `` custom<DynamicIndexList>($offsets, $static_offsets) custom<DynamicIndexList>($sizes, $static_sizes)
      custom<DynamicIndexList>($strides, $static_strides) attr-dict `:` type($source) `to` type($result)
    let:
      - whole: source
      - part: result
  # Its op names the value of the higher rank `fine`, and the other `coarse`.
  Regrouping:
    operands:
      - src: AnyShaped
    attributes:
      - reassociation:
          type: ArrayOf(ArrayOf(I64Attr))
          summary: For each dimension of the lower rank, the run of dimensions of the higher rank that it stands for.
    results:
      - result: AnyShaped
    traits: [Pure, "SameElementType(src, result)"]
    format: "$src $reassociation attr-dict `:` type($src) `into` type($result)"
    requires:
      - check: len(reassociation) == 0 || reassociation.all(g, len(g) > 0) && flatten(reassociation) == axes(fine)
        message: needs groups that are not empty, and list all dimensions in order
      - check: declared(coarse) == merged(fine, reassociation)
        message: needs a dimension for each group, whose size is the product of the group's
  Collapse:
    family: Regrouping
    let:
      - fine: src
      - coarse: result
  Expansion:
    family: Regrouping
    operands:
      - output_shape: Variadic(Index)
    attributes:
      - static_output_shape: DenseI64ArrayAttr
    format: >-
      $src $reassociation `output_shape` custom<DynamicIndexList>($output_shape, $static_output_shape)
      attr-dict `:` type($src) `into` type($result)
    let:
      - fine: result
      - coarse: src
      - is_identity: rank(result) == rank(src)
    requires:
      - {check: len(static_output_shape) == rank(result), message: needs an output size for each dimension of its result}
      - {check: holes(static_output_shape) == len(output_shape), message: needs one operand for each dynamic output size}
