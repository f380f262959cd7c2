# Ops that make masks, and the one that applies a mask to another op.
dialect: vector

interfaces:
  MaskableOp:
    summary: An op of any dialect that may be inside vector.mask.
    methods:
      - mask_type: {type: Type, summary: The type of the mask that the op takes. It is not known if none suits.}

families:
  # Each op has a let, sizes, with those of the box.
  BoxMask:
    results: [result: VectorOf(I1)]
    traits: [Pure]
    requires:
      - check: len(sizes) == max(rank(result), 1)
        message: needs a size for each dimension, or one for rank 0
    compute: build(shape(result), p, range(len(sizes)).all(d, select(len(p) == 0, 0, p[d]) < sizes[d]))

ops:
  constant_mask:
    summary: A mask whose set lanes are a box at the origin, with sizes known at compile time.
    description: A scalable dimension is all set or all clear. A mask of rank 0 has one size, 0 or 1.
    family: BoxMask
    attributes: [mask_dim_sizes: DenseI64ArrayAttr]
    format: "$mask_dim_sizes attr-dict `:` type($result)"
    let:
      - sizes: mask_dim_sizes
    requires:
      - check: range(len(sizes)).all(d, 0 <= sizes[d] && sizes[d] <= sizes_or_one(result)[d])
        message: needs each size to be between 0 and that of its dimension
      - check: axes(result).all(d, !scalable(result)[d] || sizes[d] == 0 || sizes[d] == declared(result)[d])
        message: needs a scalable dimension to be all set or all clear
      - check: "!contains(sizes, 0) || sizes.all(n, n == 0)"
        message: needs all sizes to be 0 if one is
    examples: ["%m = vector.constant_mask [1, 3] : vector<2x4xi1>"]
    invalid_examples:
      - {text: "%m = vector.constant_mask [5] : vector<4xi1>", error: between 0 and}
      - {text: "%m = vector.constant_mask [2] : vector<[4]xi1>", error: all set or all clear}
      - {text: "%m = vector.constant_mask [0, 3] : vector<2x4xi1>", error: if one is}

  create_mask:
    summary: A mask whose set lanes are a box at the origin, with a size for each dimension.
    description: Each size is signed, and is clamped to its dimension. A mask of rank 0 has one size.
    family: BoxMask
    operands: [operands: Variadic(Index)]
    format: "$operands attr-dict `:` type($result)"
    let:
      - sizes: operands.map(n, int(n))
    examples: ["%m = vector.create_mask %rows, %columns : vector<2x[4]xi1>"]
    invalid_examples:
      - {text: "%m = vector.create_mask %rows : vector<2x4xi1>", error: a size for each dimension}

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
