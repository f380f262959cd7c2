dialect: llvm

constraints:
  IntVector:
    summary: An LLVM vector of integers.
    is: VectorOf(SignlessInteger) & Rank(1)
  FloatVector:
    summary: An LLVM vector of floats.
    is: VectorOf(Float) & Rank(1)
  PointerVector:
    summary: An LLVM vector of pointers.
    is: VectorOf(PointerType) & Rank(1)
  Mask:
    summary: An LLVM vector of i1.
    is: VectorOf(I1) & Rank(1)

functions:
  lanes: {params: [vector], is: "points(shape(vector)).map(p, at(vector, p))"}
  # The verifier also lets lanes be moved into a vector of another element type.
  moved: {params: [from, result, value], is: "select(element(from) == element(result), value, unknown)"}
  holds: {params: [whole, part, start], is: "0 <= start && start <= shape(whole)[0] - shape(part)[0]"}
  # The verifier, as in MLIR, lets a reduction give a vector, which has no meaning.
  reduced: {params: [result, value], is: "select(rank(result) == 0, value, unknown)"}
  # The width of a pointer is up to the target. It counts as zero, and so does that of a ppc_fp128.
  bits: {params: [vector], is: "select(is(element(vector), PointerType | PPCFP128Type), 0, width(vector) * declared(vector)[0])"}

families:
  Subvector:
    summary: An op on a run of lanes. Its lets `part` and `whole` are the types of the run and of the vector around it.
    family: Intrinsic
    requires:
      - check: bits(part) <= 131072 && bits(whole) <= 131072
        message: takes vectors of at most 131072 bits
      - check: "!is(part, Scalable) || is(whole, Scalable)"
        message: can have a scalable part only in a scalable whole

  IntReduction:
    family: Intrinsic
    operands:
      - in: IntVector
    traits: [SameOperandsAndResultElementType]

  FloatReduction:
    family: [CallSyntax, Fastmath]
    operands:
      - in: FloatVector
    traits: [SameOperandsAndResultElementType]

  OrderedReduction:
    family: [Intrinsic, Fastmath]
    operands:
      - start_value: Float
      - input: FloatVector
    traits: [SameOperandsAndResultElementType]

  MatrixShape:
    attributes:
      - rows: I32Attr
      - columns: I32Attr

ops:
  intr.vector.reduce.add:
    summary: The sum of all lanes.
    family: IntReduction
    compute: reduced(res, lanes(in)[1:].fold(total, lanes(in)[0], x, total + x))
    examples: ['%r = "llvm.intr.vector.reduce.add"(%a) : (vector<4xi32>) -> i32']

  intr.vector.reduce.mul:
    summary: The product of all lanes.
    family: IntReduction
    compute: reduced(res, lanes(in)[1:].fold(total, lanes(in)[0], x, total * x))
    examples: ['%r = "llvm.intr.vector.reduce.mul"(%a) : (vector<4xi32>) -> i32']

  intr.vector.reduce.and:
    summary: The bitwise and of all lanes.
    family: IntReduction
    compute: reduced(res, lanes(in)[1:].fold(total, lanes(in)[0], x, total & x))
    examples: ['%r = "llvm.intr.vector.reduce.and"(%a) : (vector<4xi32>) -> i32']

  intr.vector.reduce.or:
    summary: The bitwise or of all lanes.
    family: IntReduction
    compute: reduced(res, lanes(in)[1:].fold(total, lanes(in)[0], x, total | x))
    examples: ['%r = "llvm.intr.vector.reduce.or"(%a) : (vector<4xi32>) -> i32']

  intr.vector.reduce.xor:
    summary: The exclusive or of all lanes.
    family: IntReduction
    compute: reduced(res, lanes(in)[1:].fold(total, lanes(in)[0], x, total ^ x))
    examples: ['%r = "llvm.intr.vector.reduce.xor"(%a) : (vector<4xi32>) -> i32']

  intr.vector.reduce.smax:
    summary: The signed maximum of all lanes.
    go_name: VectorReduceSMax
    family: IntReduction
    compute: reduced(res, lanes(in)[1:].fold(total, lanes(in)[0], x, smax(total, x)))
    examples: ['%r = "llvm.intr.vector.reduce.smax"(%a) : (vector<4xi32>) -> i32']

  intr.vector.reduce.smin:
    summary: The signed minimum of all lanes.
    go_name: VectorReduceSMin
    family: IntReduction
    compute: reduced(res, lanes(in)[1:].fold(total, lanes(in)[0], x, smin(total, x)))
    examples: ['%r = "llvm.intr.vector.reduce.smin"(%a) : (vector<4xi32>) -> i32']

  intr.vector.reduce.umax:
    summary: The unsigned maximum of all lanes.
    go_name: VectorReduceUMax
    family: IntReduction
    compute: reduced(res, lanes(in)[1:].fold(total, lanes(in)[0], x, umax(total, x)))
    examples: ['%r = "llvm.intr.vector.reduce.umax"(%a) : (vector<4xi32>) -> i32']

  intr.vector.reduce.umin:
    summary: The unsigned minimum of all lanes.
    go_name: VectorReduceUMin
    family: IntReduction
    compute: reduced(res, lanes(in)[1:].fold(total, lanes(in)[0], x, umin(total, x)))
    examples: ['%r = "llvm.intr.vector.reduce.umin"(%a) : (vector<4xi32>) -> i32']

  intr.vector.reduce.fadd:
    summary: The sum of a start value and all lanes, in order unless reassoc is set.
    go_name: VectorReduceFAdd
    family: OrderedReduction
    compute: reduced(res, lanes(input).fold(total, start_value, x, total + x))
    examples: ['%r = "llvm.intr.vector.reduce.fadd"(%start, %a) : (f32, vector<4xf32>) -> f32']

  intr.vector.reduce.fmul:
    summary: The product of a start value and all lanes, in order unless reassoc is set.
    go_name: VectorReduceFMul
    family: OrderedReduction
    compute: reduced(res, lanes(input).fold(total, start_value, x, total * x))
    examples: ['%r = "llvm.intr.vector.reduce.fmul"(%start, %a) : (f32, vector<4xf32>) -> f32']

  intr.vector.reduce.fmax:
    summary: The maxnum of all lanes.
    go_name: VectorReduceFMax
    family: FloatReduction
    compute: reduced(res, lanes(in)[1:].fold(total, lanes(in)[0], x, maxnum(total, x)))
    examples: ["%r = llvm.intr.vector.reduce.fmax(%a) : (vector<4xf32>) -> f32"]

  intr.vector.reduce.fmin:
    summary: The minnum of all lanes.
    go_name: VectorReduceFMin
    family: FloatReduction
    compute: reduced(res, lanes(in)[1:].fold(total, lanes(in)[0], x, minnum(total, x)))
    examples: ["%r = llvm.intr.vector.reduce.fmin(%a) : (vector<4xf32>) -> f32"]

  intr.vector.reduce.fmaximum:
    summary: The maximum of all lanes.
    go_name: VectorReduceFMaximum
    family: FloatReduction
    compute: reduced(res, lanes(in)[1:].fold(total, lanes(in)[0], x, maximum(total, x)))
    examples: ["%r = llvm.intr.vector.reduce.fmaximum(%a) : (vector<4xf32>) -> f32"]

  intr.vector.reduce.fminimum:
    summary: The minimum of all lanes.
    go_name: VectorReduceFMinimum
    family: FloatReduction
    compute: reduced(res, lanes(in)[1:].fold(total, lanes(in)[0], x, minimum(total, x)))
    examples: ["%r = llvm.intr.vector.reduce.fminimum(%a) : (vector<4xf32>) -> f32"]

  intr.vector.insert:
    summary: Replaces a run of lanes with a shorter vector.
    family: Subvector
    operands:
      - dstvec: Vector
      - srcvec: Vector
    attributes:
      - pos: I64Attr
    results:
      - res: Vector & TypeOf(dstvec)
    format: "$srcvec `,` $dstvec `[` $pos `]` attr-dict `:` type($srcvec) `into` type($res)"
    let:
      - part: type(srcvec)
      - whole: type(dstvec)
    compute: >-
      moved(srcvec, res, build(shape(res), p, select(!holds(dstvec, srcvec, pos), poison,
        select(pos <= p[0] && p[0] < pos + shape(srcvec)[0], at(srcvec, list(p[0] - pos)), at(dstvec, p)))))
    examples: ["%r = llvm.intr.vector.insert %part, %whole[4] : vector<4xf32> into vector<[4]xf32>"]
    invalid_examples:
      - {text: "%r = llvm.intr.vector.insert %a, %b[0] : vector<[4]xf32> into vector<8xf32>", error: scalable}

  intr.vector.extract:
    summary: A run of lanes as a shorter vector.
    family: Subvector
    operands:
      - srcvec: Vector
    attributes:
      - pos: I64Attr
    results:
      - res: Vector
    format: "$srcvec `[` $pos `]` attr-dict `:` type($res) `from` type($srcvec)"
    let:
      - part: type(res)
      - whole: type(srcvec)
    compute: moved(srcvec, res, build(shape(res), p, select(holds(srcvec, res, pos), at(srcvec, list(pos + p[0])), poison)))
    examples: ["%r = llvm.intr.vector.extract %whole[4] : vector<4xf32> from vector<8xf32>"]
    invalid_examples:
      - {text: "%r = llvm.intr.vector.extract %a[0] : vector<4xf32> from vector<8192xf32>", error: bits}

  intr.vector.interleave2:
    summary: Takes lanes from two vectors in turn.
    family: Intrinsic
    operands:
      - vec1: Vector
      - vec2: Vector & TypeOf(vec1)
    results:
      - res: Vector & SameElementType(vec1)
    let:
      - doubled: builtin.Vector(list(2 * declared(vec1)[0]), element(vec1), scalable(vec1))
    requires:
      - check: type(res) == doubled
        message: must give twice the lanes of an operand
    compute: build(shape(res), p, at(select(p[0] % 2 == 0, vec1, vec2), list(p[0] / 2)))
    examples: ['%r = "llvm.intr.vector.interleave2"(%a, %b) : (vector<4xi32>, vector<4xi32>) -> vector<8xi32>']
    invalid_examples:
      - text: '%r = "llvm.intr.vector.interleave2"(%a, %a) : (vector<4xi8>, vector<4xi8>) -> vector<[8]xi8>'
        error: twice
      - {text: '%r = "llvm.intr.vector.interleave2"(%a, %a) : (vector<4xi8>, vector<4xi8>) -> vector<4xi8>', error: twice}

  intr.vector.deinterleave2:
    summary: The even lanes and the odd lanes.
    family: Intrinsic
    operands:
      - vec: Vector
    examples:
      - '%r = "llvm.intr.vector.deinterleave2"(%a) : (vector<8xi32>) -> !llvm.struct<(vector<4xi32>, vector<4xi32>)>'

  intr.vscale:
    summary: The factor by which scalable vectors are longer than their type says.
    family: Intrinsic
    examples: ['%n = "llvm.intr.vscale"() : () -> i64']

  intr.stepvector:
    summary: The vector 0, 1, 2 and so on.
    go_name: StepVector
    family: Intrinsic
    results:
      - res: IntVector
    format: "attr-dict `:` type($res)"
    examples: ["%r = llvm.intr.stepvector : vector<[4]xi32>"]

  intr.get.active.lane.mask:
    summary: The mask of the lanes i for which base + i is below n.
    family: Intrinsic
    operands:
      - base: SignlessInteger
      - n: SignlessInteger
    format: "$base `,` $n attr-dict `:` type($base) `,` type($n) `to` type($res)"
    examples: ["%mask = llvm.intr.get.active.lane.mask %base, %n : i64, i64 to vector<4xi1>"]

  intr.masked.load:
    summary: Loads the lanes that a mask selects.
    operands:
      - data: PointerType
      - mask: Mask
      - pass_thru: Optional(Vector)
    attributes:
      - alignment: I32Attr
      - nontemporal: UnitAttr
    results:
      - res: Vector
    traits: [Reads(data)]
    format: "operands attr-dict `:` functional-type(operands, results)"
    examples:
      - "%r = llvm.intr.masked.load %p, %mask {alignment = 4 : i32} : (!llvm.ptr, vector<4xi1>) -> vector<4xf32>"

  intr.masked.store:
    summary: Stores the lanes that a mask selects.
    operands:
      - value: Vector
      - data: PointerType
      - mask: Mask
    attributes:
      - alignment: I32Attr
    traits: [Writes(data)]
    format: "$value `,` $data `,` $mask attr-dict `:` type($value) `,` type($mask) `into` qualified(type($data))"
    examples:
      - "llvm.intr.masked.store %a, %p, %mask {alignment = 4 : i32} : vector<4xf32>, vector<4xi1> into !llvm.ptr"

  intr.masked.gather:
    summary: Loads each selected lane from an address of its own.
    operands:
      - ptrs: PointerVector
      - mask: Mask
      - pass_thru: Optional(Variadic(Vector))
    attributes:
      - alignment: I32Attr
    results:
      - res: Vector & SameShape(ptrs)
    traits: [Reads]
    format: "operands attr-dict `:` functional-type(operands, results)"
    examples:
      - |
        %r = llvm.intr.masked.gather %ps, %mask {alignment = 4 : i32}
          : (vector<4x!llvm.ptr>, vector<4xi1>) -> vector<4xf32>

  intr.masked.scatter:
    summary: Stores each selected lane at an address of its own.
    operands:
      - value: Vector
      - ptrs: PointerVector & SameShape(value)
      - mask: Mask
    attributes:
      - alignment: I32Attr
    traits: [Writes]
    format: "$value `,` $ptrs `,` $mask attr-dict `:` type($value) `,` type($mask) `into` type($ptrs)"
    examples:
      - |
        llvm.intr.masked.scatter %a, %ps, %mask {alignment = 4 : i32}
          : vector<4xf32>, vector<4xi1> into vector<4x!llvm.ptr>

  intr.masked.expandload:
    summary: Loads adjacent elements into the selected lanes.
    go_name: MaskedExpandLoad
    family: ArgumentAttrs
    operands:
      - ptr: PointerType
      - mask: Mask
      - passthru: Vector
    results:
      - res: Compatible
    traits: [Reads(ptr)]
    examples:
      - '%r = "llvm.intr.masked.expandload"(%p, %mask, %a) : (!llvm.ptr, vector<4xi1>, vector<4xf32>) -> vector<4xf32>'

  intr.masked.compressstore:
    summary: Stores the selected lanes as adjacent elements.
    go_name: MaskedCompressStore
    family: ArgumentAttrs
    operands:
      - value: Vector
      - ptr: PointerType
      - mask: Mask
    traits: [Writes(ptr)]
    examples: ['"llvm.intr.masked.compressstore"(%a, %p, %mask) : (vector<4xf32>, !llvm.ptr, vector<4xi1>) -> ()']

  intr.matrix.column.major.load:
    summary: Loads a matrix whose columns are a stride apart.
    family: MatrixShape
    operands:
      - data: PointerType
      - stride: SignlessInteger
    attributes:
      - isVolatile: BoolAttr
    results:
      - res: Vector
    format: >-
      $data `,` `<` `stride` `=` $stride `>` attr-dict
      `:` type($res) `from` qualified(type($data)) `stride` type($stride)
    examples:
      - |
        %m = llvm.intr.matrix.column.major.load %p, <stride = %n>
          {columns = 2 : i32, isVolatile = false, rows = 2 : i32} : vector<4xf32> from !llvm.ptr stride i64

  intr.matrix.column.major.store:
    summary: Stores a matrix with its columns a stride apart.
    family: MatrixShape
    operands:
      - matrix: Vector
      - data: PointerType
      - stride: SignlessInteger
    attributes:
      - isVolatile: BoolAttr
    format: >-
      $matrix `,` $data `,` `<` `stride` `=` $stride `>` attr-dict
      `:` type($matrix) `to` qualified(type($data)) `stride` type($stride)
    examples:
      - |
        llvm.intr.matrix.column.major.store %m, %p, <stride = %n>
          {columns = 2 : i32, isVolatile = false, rows = 2 : i32} : vector<4xf32> to !llvm.ptr stride i64

  intr.matrix.multiply:
    summary: The product of two matrices.
    family: Intrinsic
    operands:
      - lhs: Vector
      - rhs: Vector
    attributes:
      - lhs_rows: I32Attr
      - lhs_columns: I32Attr
      - rhs_columns: I32Attr
    results:
      - res: Vector
    format: "$lhs `,` $rhs attr-dict `:` `(` type($lhs) `,` type($rhs) `)` `->` type($res)"
    examples:
      - |
        %m = llvm.intr.matrix.multiply %a, %b {lhs_columns = 2 : i32, lhs_rows = 2 : i32, rhs_columns = 2 : i32}
          : (vector<4xf32>, vector<4xf32>) -> vector<4xf32>

  intr.matrix.transpose:
    summary: Swaps the rows and columns of a matrix.
    family: [Intrinsic, MatrixShape]
    operands:
      - matrix: Vector
    results:
      - res: Vector
    format: "$matrix attr-dict `:` type($matrix) `into` type($res)"
    examples:
      - "%t = llvm.intr.matrix.transpose %m {columns = 2 : i32, rows = 2 : i32} : vector<4xf32> into vector<4xf32>"
