# What the ops of the other files share.
dialect: memref
summary: Allocates buffers, reads and writes them, and makes views of them.
description: >-
  A memref names memory and says how indices map to it. A view is a new memref for the same memory.
  Where an op has a static list beside a list of operands, each ir.Dynamic in the first stands for the next of the second.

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

families:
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
  # The next four fit tensors too, so their ops narrow the types.
  Derived:
    operands:
      - source: AnyShaped
    results:
      - result: AnyShaped
    traits: [Pure]
  Slice:
    family: [Derived, Window]
    format: >-
      $source `` custom<DynamicIndexList>($offsets, $static_offsets) custom<DynamicIndexList>($sizes, $static_sizes)
      custom<DynamicIndexList>($strides, $static_strides) attr-dict `:` type($source) `to` type($result)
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
  Expansion:
    family: Regrouping
    operands:
      - output_shape: Variadic(Index)
    attributes:
      - static_output_shape: DenseI64ArrayAttr
    format: >-
      $src $reassociation `output_shape` custom<DynamicIndexList>($output_shape, $static_output_shape)
      attr-dict `:` type($src) `into` type($result)
