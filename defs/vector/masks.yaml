# Ops that make masks, and the one that applies a mask to another op.
dialect: vector

ops:
  constant_mask:
    summary: A mask whose set lanes are a box at the origin, with sizes known at compile time.
    description: A scalable dimension is all set or all clear. A mask of rank 0 has one size, 0 or 1.
    attributes: [mask_dim_sizes: DenseI64ArrayAttr]
    results: [result: VectorOf(I1)]
    traits: [Pure]
    format: "$mask_dim_sizes attr-dict `:` type($result)"
    examples: ["%m = vector.constant_mask [1, 3] : vector<2x4xi1>"]

  create_mask:
    summary: A mask whose set lanes are a box at the origin, with a size for each dimension.
    description: Each size is signed, and is clamped to its dimension. A mask of rank 0 has one size.
    operands: [operands: Variadic(Index)]
    results: [result: VectorOf(I1)]
    traits: [Pure]
    format: "$operands attr-dict `:` type($result)"
    examples: ["%m = vector.create_mask %rows, %columns : vector<2x[4]xi1>"]

  mask:
    summary: Runs the one op in its region on the set lanes of a mask only.
    description: >-
      That op is a MaskableOp, and its results are yielded. The region may also hold nothing but the vector.yield.
    operands:
      - mask: Mask
      - passthru: {type: Optional(AnyType), summary: What the result has in the clear lanes.}
    results: [results: Variadic(AnyType)]
    regions:
      - maskRegion: {type: SizedRegion(1), terminator: yield, yields: [TypeOf(results)]}
    traits: [ImplicitTerminator(yield), RecursiveEffects, NoRegionArguments]
    hooks: [syntax, verify_regions]
    examples:
      - "%r = vector.mask %m { vector.reduction <add>, %v : vector<8xi32> into i32 } : vector<8xi1> -> i32"
      - |
        %r = vector.mask %m, %old { vector.transfer_read %from[%i], %pad : memref<?xf32>, vector<4xf32> }
          : vector<4xi1> -> vector<4xf32>
      - "vector.mask %m { vector.transfer_write %v, %to[%i] : vector<4xf32>, memref<?xf32> } : vector<4xi1>"
    invalid_examples:
      - text: "%r = vector.mask %m { vector.step : vector<4xindex> } : vector<4xi1> -> vector<4xindex>"
        error: cannot mask 'vector.step'
      - text: "vector.mask %m { vector.vscale vector.vscale } : vector<4xi1>"
        error: one op at most
      - text: "%r = vector.mask %m { vector.reduction <add>, %v : vector<8xi32> into i32 } : vector<4xi1> -> i32"
        error: mask of type vector<8xi1>
      - text: "%r = vector.mask %m, %x { vector.reduction <add>, %v : vector<8xi32> into i32 } : vector<8xi1> -> i32"
        error: takes no passthru
      - text: "%r = vector.mask %m { %s = vector.reduction <add>, %v : vector<8xi32> into i32 vector.yield %x : i32 } : vector<8xi1> -> i32"
        error: yield the results

  yield:
    summary: Ends a region, and hands values to the op that owns it.
    operands: [operands: Variadic(AnyType)]
    traits: [Pure, ReturnLike]
    format: "attr-dict ($operands^ `:` type($operands))?"
    examples:
      - "%same = vector.mask %m { vector.yield %v : vector<4xf32> } : vector<4xi1> -> vector<4xf32>"
