dialect: llvm

families:
  IntUnaryIntrinsic:
    family: Uniform
    operands:
      - in: IntOrVector

  IntBinaryIntrinsic:
    family: Uniform
    operands:
      - a: IntOrVector
      - b: IntOrVector

  FunnelShift:
    family: Uniform
    operands:
      - a: IntOrVector
      - b: IntOrVector
      - c: IntOrVector

  CountZeros:
    family: [Intrinsic, Lanewise]
    operands:
      - in: IntOrVector
    attributes:
      - is_zero_poison: BoolAttr
    traits: [SameOperandsAndResultType]
    poison: is_zero_poison && in == 0

  WithOverflow:
    family: Intrinsic
    operands:
      - a: IntOrVector
      - b: IntOrVector
    traits: [SameOperandsElementType]

  ThreeWay:
    family: [CallSyntax, Lanewise]
    operands:
      - a: IntOrVector
      - b: IntOrVector
    results:
      - res: IntOrVector
    traits: [SameOperandsType]

ops:
  intr.abs:
    summary: The magnitude of a signed integer.
    family: [Intrinsic, Lanewise]
    operands:
      - in: IntOrVector
    attributes:
      - is_int_min_poison: BoolAttr
    traits: [SameOperandsAndResultType]
    eval: abs(in)
    poison: is_int_min_poison && in == min_signed(in)
    examples: ['%r = "llvm.intr.abs"(%a) <{is_int_min_poison = true}> : (i32) -> i32']

  intr.ctlz:
    summary: The number of zeros above the highest set bit.
    go_name: CountLeadingZeros
    family: CountZeros
    eval: ctlz(in)
    examples: ['%r = "llvm.intr.ctlz"(%a) <{is_zero_poison = false}> : (i32) -> i32']

  intr.cttz:
    summary: The number of zeros below the lowest set bit.
    go_name: CountTrailingZeros
    family: CountZeros
    eval: cttz(in)
    examples: ['%r = "llvm.intr.cttz"(%a) <{is_zero_poison = true}> : (i32) -> i32']

  intr.ctpop:
    summary: The number of set bits.
    go_name: CtPop
    family: IntUnaryIntrinsic
    eval: ctpop(in)
    examples: ["%r = llvm.intr.ctpop(%a) : (i32) -> i32"]

  intr.bitreverse:
    summary: Reverses the order of the bits.
    go_name: BitReverse
    family: IntUnaryIntrinsic
    traits: [ConstFold]
    examples: ["%r = llvm.intr.bitreverse(%a) : (i32) -> i32"]

  intr.bswap:
    summary: Reverses the order of the bytes.
    go_name: ByteSwap
    family: IntUnaryIntrinsic
    traits: [ConstFold]
    examples: ["%r = llvm.intr.bswap(%a) : (i32) -> i32"]

  intr.smax:
    summary: The larger of two signed integers.
    go_name: SMax
    family: IntBinaryIntrinsic
    traits: [Commutative]
    eval: smax(a, b)
    examples: ["%r = llvm.intr.smax(%a, %b) : (i32, i32) -> i32"]

  intr.smin:
    summary: The smaller of two signed integers.
    go_name: SMin
    family: IntBinaryIntrinsic
    traits: [Commutative]
    eval: smin(a, b)
    examples: ["%r = llvm.intr.smin(%a, %b) : (i32, i32) -> i32"]

  intr.umax:
    summary: The larger of two unsigned integers.
    go_name: UMax
    family: IntBinaryIntrinsic
    traits: [Commutative]
    eval: umax(a, b)
    examples: ["%r = llvm.intr.umax(%a, %b) : (i32, i32) -> i32"]

  intr.umin:
    summary: The smaller of two unsigned integers.
    go_name: UMin
    family: IntBinaryIntrinsic
    traits: [Commutative]
    eval: umin(a, b)
    examples: ["%r = llvm.intr.umin(%a, %b) : (i32, i32) -> i32"]

  intr.sadd.sat:
    summary: Signed addition that stops at the ends of the range.
    go_name: SAddSat
    family: IntBinaryIntrinsic
    traits: [Commutative]
    eval: sadd_sat(a, b)
    examples: ["%r = llvm.intr.sadd.sat(%a, %b) : (i32, i32) -> i32"]

  intr.uadd.sat:
    summary: Unsigned addition that stops at the largest value.
    go_name: UAddSat
    family: IntBinaryIntrinsic
    traits: [Commutative]
    eval: uadd_sat(a, b)
    examples: ["%r = llvm.intr.uadd.sat(%a, %b) : (i32, i32) -> i32"]

  intr.ssub.sat:
    summary: Signed subtraction that stops at the ends of the range.
    go_name: SSubSat
    family: IntBinaryIntrinsic
    eval: ssub_sat(a, b)
    examples: ["%r = llvm.intr.ssub.sat(%a, %b) : (i32, i32) -> i32"]

  intr.usub.sat:
    summary: Unsigned subtraction that stops at zero.
    go_name: USubSat
    family: IntBinaryIntrinsic
    eval: usub_sat(a, b)
    examples: ["%r = llvm.intr.usub.sat(%a, %b) : (i32, i32) -> i32"]

  intr.sshl.sat:
    summary: A signed left shift that stops at the ends of the range.
    go_name: SSHLSat
    family: IntBinaryIntrinsic
    eval: select(ashr(shl(a, b), b) == a, shl(a, b), select(slt(a, 0), min_signed(a), max_signed(a)))
    poison: uge(b, width(a))
    examples: ["%r = llvm.intr.sshl.sat(%a, %b) : (i32, i32) -> i32"]

  intr.ushl.sat:
    summary: An unsigned left shift that stops at the largest value.
    go_name: USHLSat
    family: IntBinaryIntrinsic
    eval: select(lshr(shl(a, b), b) == a, shl(a, b), -1)
    poison: uge(b, width(a))
    examples: ["%r = llvm.intr.ushl.sat(%a, %b) : (i32, i32) -> i32"]

  intr.fshl:
    summary: The high half of a joined to b, shifted left by c modulo the width.
    family: FunnelShift
    eval: shl(a, urem(c, width(a))) | select(urem(c, width(a)) == 0, 0, lshr(b, width(a) - urem(c, width(a))))
    examples: ["%r = llvm.intr.fshl(%a, %b, %c) : (i32, i32, i32) -> i32"]

  intr.fshr:
    summary: The low half of a joined to b, shifted right by c modulo the width.
    family: FunnelShift
    eval: lshr(b, urem(c, width(a))) | select(urem(c, width(a)) == 0, 0, shl(a, width(a) - urem(c, width(a))))
    examples: ["%r = llvm.intr.fshr(%a, %b, %c) : (i32, i32, i32) -> i32"]

  intr.scmp:
    summary: -1, 0 or 1 as one signed integer is below, at or above another.
    go_name: SCmp
    family: ThreeWay
    eval: select(slt(a, b), -1, select(a == b, 0, 1))
    examples: ["%r = llvm.intr.scmp(%a, %b) : (i32, i32) -> i8"]

  intr.ucmp:
    summary: -1, 0 or 1 as one unsigned integer is below, at or above another.
    go_name: UCmp
    family: ThreeWay
    eval: select(ult(a, b), -1, select(a == b, 0, 1))
    examples: ["%r = llvm.intr.ucmp(%a, %b) : (i32, i32) -> i8"]

  intr.sadd.with.overflow:
    summary: A signed sum, and whether it wrapped.
    go_name: SAddWithOverflow
    family: WithOverflow
    examples: ['%r = "llvm.intr.sadd.with.overflow"(%a, %b) : (i32, i32) -> !llvm.struct<(i32, i1)>']

  intr.uadd.with.overflow:
    summary: An unsigned sum, and whether it wrapped.
    go_name: UAddWithOverflow
    family: WithOverflow
    examples: ['%r = "llvm.intr.uadd.with.overflow"(%a, %b) : (i32, i32) -> !llvm.struct<(i32, i1)>']

  intr.ssub.with.overflow:
    summary: A signed difference, and whether it wrapped.
    go_name: SSubWithOverflow
    family: WithOverflow
    examples: ['%r = "llvm.intr.ssub.with.overflow"(%a, %b) : (i32, i32) -> !llvm.struct<(i32, i1)>']

  intr.usub.with.overflow:
    summary: An unsigned difference, and whether it wrapped.
    go_name: USubWithOverflow
    family: WithOverflow
    examples: ['%r = "llvm.intr.usub.with.overflow"(%a, %b) : (i32, i32) -> !llvm.struct<(i32, i1)>']

  intr.smul.with.overflow:
    summary: A signed product, and whether it wrapped.
    go_name: SMulWithOverflow
    family: WithOverflow
    examples: ['%r = "llvm.intr.smul.with.overflow"(%a, %b) : (i32, i32) -> !llvm.struct<(i32, i1)>']

  intr.umul.with.overflow:
    summary: An unsigned product, and whether it wrapped.
    go_name: UMulWithOverflow
    family: WithOverflow
    examples: ['%r = "llvm.intr.umul.with.overflow"(%a, %b) : (i32, i32) -> !llvm.struct<(i32, i1)>']
