dialect: kernel
summary: Arithmetic for compute kernels, on scalars and vectors.
description: >-
  Unlike those of arith, its integers may be signed or unsigned. An op that reads their sign says so in its name,
  and refuses the opposite kind. --kernel-unroll splits wide vectors, and --convert-kernel lowers the dialect.

constraints:
  Integers: ScalarOrVector(AnyInteger | Index)
  Signed: ScalarOrVector(SignedInteger | SignlessInteger | Index)
  Unsigned: ScalarOrVector(UnsignedInteger | SignlessInteger | Index)
  Floats: ScalarOrVector(AnyFloat)
  Lanes:
    summary: A vector with one fixed dimension.
    is: AnyVector & Rank(1) & !Scalable

families:
  Lanewise:
    traits: [Pure, SameOperandsAndResultType, TriviallyUnrollable]
  Unary:
    family: Lanewise
    format: "$input attr-dict `:` type($result)"
  Binary:
    family: Lanewise
    traits: [BinArithOp]
    format: "$lhs `,` $rhs attr-dict `:` type($result)"
  IntBinary:
    family: Binary
    operands: [lhs: Integers, rhs: Integers]
    results: [result: Integers]
  SignedBinary:
    family: Binary
    operands: [lhs: Signed, rhs: Signed]
    results: [result: Signed]
  UnsignedBinary:
    family: Binary
    operands: [lhs: Unsigned, rhs: Unsigned]
    results: [result: Unsigned]
  FloatUnary:
    family: Unary
    operands: [input: Floats]
    results: [result: Floats]
  FloatBinary:
    family: Binary
    operands: [lhs: Floats, rhs: Floats]
    results: [result: Floats]

ops:
  constant:
    summary: A number, or a vector of numbers, known at compile time.
    attributes:
      - value: IntegerAttr | FloatAttr | DenseElementsAttr
    results:
      - result: (Integers | Floats) & TypeOf(value)
    traits: [Pure, ConstantLike]
    format: "attr-dict $value"
    examples:
      - "%n = kernel.constant -3 : si8"
      - "%v = kernel.constant dense<[1.0, 2.0]> : vector<2xf32>"
    invalid_examples:
      - "%t = kernel.constant dense<1> : tensor<2xi32>"

  i_add:
    summary: Integer addition, which wraps.
    family: IntBinary
    traits: [Commutative]
    eval: lhs + rhs
    examples:
      - "%r = kernel.i_add %a, %b : ui32"
      - "%r = kernel.i_add %a, %b : vector<[4]xindex>"
    invalid_examples:
      - "%r = kernel.i_add %a, %b : f32"
      - '%r = "kernel.i_add"(%a, %b) : (si32, ui32) -> si32'

  i_sub:
    summary: Integer subtraction, which wraps.
    family: IntBinary
    eval: lhs - rhs
    examples: ["%r = kernel.i_sub %a, %b : vector<4xsi16>"]

  i_mul:
    summary: The low half of an integer product.
    family: IntBinary
    traits: [Commutative]
    eval: lhs * rhs
    examples: ["%r = kernel.i_mul %a, %b : index"]

  i_neg:
    summary: Integer negation, which wraps.
    family: Unary
    operands: [input: Integers]
    results: [result: Integers]
    eval: -input
    examples: ["%r = kernel.i_neg %a : si32"]

  s_abs:
    summary: The magnitude of a signed integer. The smallest one is its own.
    family: Unary
    operands: [input: Signed]
    results: [result: Signed]
    eval: abs(input)
    examples: ["%r = kernel.s_abs %a : si32"]

  s_div:
    summary: Signed division, rounded toward zero.
    family: SignedBinary
    eval: sdiv(lhs, rhs)
    undefined: rhs == 0 || rhs == -1 && lhs == min_signed(lhs)
    examples: ["%r = kernel.s_div %a, %b : si32"]
    invalid_examples: ["%r = kernel.s_div %a, %b : ui32"]

  u_div:
    summary: Unsigned division.
    family: UnsignedBinary
    eval: udiv(lhs, rhs)
    undefined: rhs == 0
    examples: ["%r = kernel.u_div %a, %b : ui32"]
    invalid_examples: ["%r = kernel.u_div %a, %b : si32"]

  s_rem:
    summary: The remainder of signed division, with the sign of the dividend.
    family: SignedBinary
    eval: srem(lhs, rhs)
    undefined: rhs == 0 || rhs == -1 && lhs == min_signed(lhs)
    examples: ["%r = kernel.s_rem %a, %b : si32"]

  u_rem:
    summary: The remainder of unsigned division.
    family: UnsignedBinary
    eval: urem(lhs, rhs)
    undefined: rhs == 0
    examples: ["%r = kernel.u_rem %a, %b : ui32"]

  s_mul_hi:
    summary: The high half of a signed product.
    family: SignedBinary
    traits: [Commutative]
    eval: smulh(lhs, rhs)
    examples: ["%r = kernel.s_mul_hi %a, %b : si64"]

  u_mul_hi:
    summary: The high half of an unsigned product.
    family: UnsignedBinary
    traits: [Commutative]
    eval: umulh(lhs, rhs)
    examples: ["%r = kernel.u_mul_hi %a, %b : ui64"]

  s_add_sat:
    summary: Signed addition that stops at the ends of the range.
    family: SignedBinary
    traits: [Commutative]
    eval: sadd_sat(lhs, rhs)
    examples: ["%r = kernel.s_add_sat %a, %b : vector<16xsi8>"]

  u_add_sat:
    summary: Unsigned addition that stops at the largest value.
    family: UnsignedBinary
    traits: [Commutative]
    eval: uadd_sat(lhs, rhs)
    examples: ["%r = kernel.u_add_sat %a, %b : vector<16xui8>"]

  s_sub_sat:
    summary: Signed subtraction that stops at the ends of the range.
    family: SignedBinary
    eval: ssub_sat(lhs, rhs)
    examples: ["%r = kernel.s_sub_sat %a, %b : si16"]

  u_sub_sat:
    summary: Unsigned subtraction that stops at zero.
    family: UnsignedBinary
    eval: usub_sat(lhs, rhs)
    examples: ["%r = kernel.u_sub_sat %a, %b : ui16"]

  f_add:
    summary: Float addition.
    family: FloatBinary
    traits: [Commutative]
    eval: lhs + rhs
    examples: ["%r = kernel.f_add %a, %b : vector<4xf32>"]

  f_sub:
    summary: Float subtraction.
    family: FloatBinary
    eval: lhs - rhs
    examples: ["%r = kernel.f_sub %a, %b : f16"]

  f_mul:
    summary: Float multiplication.
    family: FloatBinary
    traits: [Commutative]
    eval: lhs * rhs
    examples: ["%r = kernel.f_mul %a, %b : f64"]

  f_div:
    summary: Float division.
    family: FloatBinary
    eval: lhs / rhs
    examples: ["%r = kernel.f_div %a, %b : f32"]

  f_rem:
    summary: The remainder of float division toward zero, as C's fmod gives it.
    family: FloatBinary
    eval: rem(lhs, rhs)
    examples: ["%r = kernel.f_rem %a, %b : f32"]

  f_neg:
    summary: Flips the sign of a float.
    family: FloatUnary
    eval: -input
    examples: ["%r = kernel.f_neg %a : f32"]

  f_abs:
    summary: Clears the sign of a float.
    family: FloatUnary
    eval: abs(input)
    examples: ["%r = kernel.f_abs %a : f32"]

  sqrt:
    summary: The square root.
    family: FloatUnary
    eval: sqrt(input)
    examples: ["%r = kernel.sqrt %a : f32"]

  tanh:
    summary: The hyperbolic tangent.
    family: FloatUnary
    eval: tanh(input)
    examples: ["%r = kernel.tanh %a : vector<4xf32>"]

  fma:
    summary: a * b + c, rounded once.
    go_name: FMA
    family: Lanewise
    operands: [a: Floats, b: Floats, c: Floats]
    results: [result: Floats]
    format: "$a `,` $b `,` $c attr-dict `:` type($result)"
    eval: fma(a, b, c)
    examples: ["%r = kernel.fma %a, %b, %c : f32"]

  slice:
    summary: A run of a vector's lanes.
    operands:
      - source: Lanes
    attributes:
      - offset: {type: I64Attr & Min(0), summary: The first lane to take.}
    results:
      - result: Lanes & SameElementType(source)
    traits: [Pure, ConstFold]
    format: "$source `[` $offset `]` attr-dict `:` type($source) `to` type($result)"
    hooks: [verify, simplify]
    examples:
      - "%high = kernel.slice %v[4] : vector<6xsi8> to vector<2xsi8>"
    invalid_examples:
      - {text: "%r = kernel.slice %v[5] : vector<6xi8> to vector<2xi8>", error: past the end}
      - {text: "%r = kernel.slice %v[9223372036854775807] : vector<6xi8> to vector<2xi8>", error: past the end}
      - "%r = kernel.slice %v[-1] : vector<6xi8> to vector<2xi8>"
      - "%r = kernel.slice %v[0] : vector<6xi8> to vector<2xsi8>"

  join:
    summary: The lanes of several vectors, one after another.
    operands:
      - parts: Variadic(Lanes)
    results:
      - result: Lanes
    traits: [Pure, ConstFold]
    format: "$parts attr-dict `:` type($parts)"
    hooks: [infer, simplify]
    examples:
      - "%v = kernel.join %low, %high : vector<4xsi8>, vector<2xsi8>"
    invalid_examples:
      - {text: "%v = kernel.join %a, %b : vector<4xi8>, vector<2xf32>", error: one element type}
      - {text: '%v = "kernel.join"() : () -> vector<1xi8>', error: at least one}
      - {text: "%v = kernel.join %a, %a : vector<9223372036854775807xi8>, vector<9223372036854775807xi8>", error: too many}

rules:
  canonicalize:
    - kernel.i_add(x, 0) => x
    - kernel.i_add(kernel.i_add(x, a), b) => kernel.i_add(x, a + b)
    - kernel.i_add(kernel.i_sub(x, y), y) => x
    - kernel.i_add(x, kernel.i_neg(y)) => kernel.i_sub(x, y)
    - kernel.i_sub(x, 0) => x
    - kernel.i_sub(x, x) => 0
    - kernel.i_sub(0, x) => kernel.i_neg(x)
    - kernel.i_sub(kernel.i_add(x, y), y) => x
    - kernel.i_mul(x, 0) => 0
    - kernel.i_mul(x, 1) => x
    - kernel.i_mul(kernel.i_mul(x, a), b) => kernel.i_mul(x, a * b)
    - kernel.i_neg(kernel.i_neg(x)) => x
    - kernel.s_abs(kernel.s_abs(x)) => kernel.s_abs(x)
    - kernel.s_abs(kernel.i_neg(x)) => kernel.s_abs(x)
    - kernel.s_div(x, 1) => x
    - kernel.u_div(x, 1) => x
    - kernel.s_rem(x, 1) => 0
    - kernel.u_rem(x, 1) => 0
    - kernel.s_mul_hi(x, 0) => 0
    - kernel.u_mul_hi(x, 0) => 0
    - kernel.u_mul_hi(x, 1) => 0
    - kernel.s_add_sat(x, 0) => x
    - kernel.u_add_sat(x, 0) => x
    - kernel.s_sub_sat(x, 0) => x
    - kernel.u_sub_sat(x, 0) => x
    - kernel.s_sub_sat(x, x) => 0
    - kernel.u_sub_sat(x, x) => 0
    - kernel.f_add(x, -0.0) => x
    - kernel.f_sub(x, 0.0) => x
    - kernel.f_mul(x, 1.0) => x
    - kernel.f_div(x, 1.0) => x
    - kernel.f_neg(kernel.f_neg(x)) => x
    - kernel.f_abs(kernel.f_abs(x)) => kernel.f_abs(x)
    - kernel.f_abs(kernel.f_neg(x)) => kernel.f_abs(x)
    - kernel.fma(x, 1.0, y) => kernel.f_add(x, y)
    - kernel.fma(1.0, x, y) => kernel.f_add(x, y)

  # These apply once the types are signless. The saturating ops clamp x to where the plain op cannot wrap.
  lower:
    - kernel.i_add(x, y) => arith.addi(x, y)
    - kernel.i_sub(x, y) => arith.subi(x, y)
    - kernel.i_mul(x, y) => arith.muli(x, y)
    - kernel.i_neg(x) => arith.subi(0, x)
    - kernel.s_abs(x) => math.absi(x)
    - kernel.s_div(x, y) => arith.divsi(x, y)
    - kernel.u_div(x, y) => arith.divui(x, y)
    - kernel.s_rem(x, y) => arith.remsi(x, y)
    - kernel.u_rem(x, y) => arith.remui(x, y)
    - kernel.s_mul_hi(x, y) => arith.mulsi_extended(x, y)[1]
    - kernel.u_mul_hi(x, y) => arith.mului_extended(x, y)[1]
    - kernel.u_add_sat(x, y) => arith.addi(arith.minui(x, arith.xori(y, -1)), y)
    - kernel.u_sub_sat(x, y) => arith.subi(arith.maxui(x, y), y)
    - kernel.s_add_sat(x, y) => arith.addi(arith.minsi(
      arith.maxsi(x, arith.subi(min_signed(x), arith.minsi(y, 0))), arith.subi(max_signed(x), arith.maxsi(y, 0))), y)
    - kernel.s_sub_sat(x, y) => arith.subi(arith.minsi(
      arith.maxsi(x, arith.addi(arith.maxsi(y, 0), min_signed(x))), arith.addi(arith.minsi(y, 0), max_signed(x))), y)
    - kernel.f_add(x, y) => arith.addf(x, y)
    - kernel.f_sub(x, y) => arith.subf(x, y)
    - kernel.f_mul(x, y) => arith.mulf(x, y)
    - kernel.f_div(x, y) => arith.divf(x, y)
    - kernel.f_rem(x, y) => arith.remf(x, y)
    - kernel.f_neg(x) => arith.negf(x)
    - kernel.f_abs(x) => math.absf(x)
    - kernel.sqrt(x) => math.sqrt(x)
    - kernel.tanh(x) => math.tanh(x)
    - kernel.fma(a, b, c) => math.fma(a, b, c)
