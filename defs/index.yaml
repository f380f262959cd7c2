dialect: index
summary: Arithmetic on the index type, whose width is that of the target's addresses.
description: >-
  Each op says whether it reads its operands with a sign. Constants are folded as 64 bits, as in arith.
  MLIR folds only where a 32-bit target would get the same low bits, so for such a target, canonicalize only
  programs whose values fit 32 bits. The rewrite rules hold on both targets, and index.sizeof is never folded.
constant: [constant, bool.constant]

enums:
  CmpPredicate:
    summary: A comparison of indices, read as signed (s) or unsigned (u).
    cases: [eq, ne, slt, sle, sgt, sge, ult, ule, ugt, uge]

families:
  Binary:
    operands: [lhs: Index, rhs: Index]
    results: [result: Index]
    format: "$lhs `,` $rhs attr-dict"
  Associative:
    family: Binary
    traits: [Pure, Commutative]
  UnsignedDivision:
    family: Binary
    traits: [NoMemoryEffect]
    undefined: rhs == 0
  SignedDivision:
    family: Binary
    traits: [NoMemoryEffect]
    undefined: rhs == 0 || lhs == min_signed(lhs) && rhs == -1
  Shift:
    family: Binary
    traits: [Pure]
    poison: uge(rhs, width(lhs))
  Cast:
    operands: [input: AnyInteger | Index]
    results: [output: AnyInteger | Index]
    traits: [Pure]
    format: "$input attr-dict `:` type($input) `to` type($output)"
    requires:
      - check: is(input, Index) != is(output, Index)
        message: needs an index on one side and an integer on the other
  Literal:
    traits: [Pure, ConstantLike]
    format: "attr-dict $value"

ops:
  constant:
    summary: An index known at compile time.
    family: Literal
    attributes: [value: IndexAttr]
    results: [result: Index]
    hooks: [result_names]
    examples: ["%idx12 = index.constant 12"]

  bool.constant:
    summary: A truth value known at compile time, such as a folded comparison.
    family: Literal
    attributes: [value: BoolAttr]
    results: [result: I1]
    hooks: [result_names]
    examples: ["%false = index.bool.constant false"]

  sizeof:
    summary: The number of bits in an index on the target.
    go_name: SizeOf
    results: [result: Index]
    traits: [Pure]
    format: attr-dict
    compute: inexact(true, convert(64, Index))
    examples: ["%bits = index.sizeof"]

  add:
    summary: Addition, which wraps.
    family: Associative
    eval: lhs + rhs
    examples: ["%r = index.add %a, %b"]
    invalid_examples:
      - {text: '%r = "index.add"(%a, %a) : (i64, i64) -> index', error: lhs}

  sub:
    summary: Subtraction, which wraps.
    family: Binary
    traits: [Pure]
    eval: lhs - rhs
    examples: ["%r = index.sub %a, %b"]

  mul:
    summary: Multiplication, which wraps.
    family: Associative
    eval: lhs * rhs
    examples: ["%r = index.mul %a, %b"]

  divs:
    summary: Signed division, rounded toward zero.
    go_name: DivS
    family: SignedDivision
    eval: sdiv(lhs, rhs)
    examples: ["%r = index.divs %a, %b"]

  divu:
    summary: Unsigned division, rounded down.
    go_name: DivU
    family: UnsignedDivision
    eval: udiv(lhs, rhs)
    examples: ["%r = index.divu %a, %b"]

  ceildivs:
    summary: Signed division, rounded up.
    go_name: CeilDivS
    family: SignedDivision
    eval: ceildivs(lhs, rhs)
    examples: ["%r = index.ceildivs %a, %b"]

  ceildivu:
    summary: Unsigned division, rounded up.
    go_name: CeilDivU
    family: UnsignedDivision
    eval: ceildivu(lhs, rhs)
    examples: ["%r = index.ceildivu %a, %b"]

  floordivs:
    summary: Signed division, rounded down.
    go_name: FloorDivS
    family: SignedDivision
    eval: floordivs(lhs, rhs)
    examples: ["%r = index.floordivs %a, %b"]

  rems:
    summary: The remainder of signed division, with the sign of the dividend.
    go_name: RemS
    family: SignedDivision
    eval: srem(lhs, rhs)
    examples: ["%r = index.rems %a, %b"]

  remu:
    summary: The remainder of unsigned division.
    go_name: RemU
    family: UnsignedDivision
    eval: urem(lhs, rhs)
    examples: ["%r = index.remu %a, %b"]

  maxs:
    summary: The greater of two signed indices.
    go_name: MaxS
    family: Associative
    eval: smax(lhs, rhs)
    examples: ["%r = index.maxs %a, %b"]

  maxu:
    summary: The greater of two unsigned indices.
    go_name: MaxU
    family: Associative
    eval: umax(lhs, rhs)
    examples: ["%r = index.maxu %a, %b"]

  mins:
    summary: The lesser of two signed indices.
    go_name: MinS
    family: Associative
    eval: smin(lhs, rhs)
    examples: ["%r = index.mins %a, %b"]

  minu:
    summary: The lesser of two unsigned indices.
    go_name: MinU
    family: Associative
    eval: umin(lhs, rhs)
    examples: ["%r = index.minu %a, %b"]

  shl:
    summary: A left shift. Shifting by the width or more gives poison.
    family: Shift
    eval: shl(lhs, rhs)
    examples: ["%r = index.shl %a, %b"]

  shrs:
    summary: A right shift that fills with the sign. Shifting by the width or more gives poison.
    go_name: ShrS
    family: Shift
    eval: ashr(lhs, rhs)
    examples: ["%r = index.shrs %a, %b"]

  shru:
    summary: A right shift that fills with zeros. Shifting by the width or more gives poison.
    go_name: ShrU
    family: Shift
    eval: lshr(lhs, rhs)
    examples: ["%r = index.shru %a, %b"]

  and:
    summary: The bits set in both operands.
    family: Associative
    eval: lhs & rhs
    examples: ["%r = index.and %a, %b"]

  or:
    summary: The bits set in either operand.
    family: Associative
    eval: lhs | rhs
    examples: ["%r = index.or %a, %b"]

  xor:
    summary: The bits set in exactly one operand.
    go_name: XOr
    family: Associative
    eval: lhs ^ rhs
    examples: ["%r = index.xor %a, %b"]

  casts:
    summary: Converts between an index and an integer, by truncating or by widening with the sign.
    go_name: CastS
    family: Cast
    eval: sext(input, output)
    examples: ["%r = index.casts %a : si32 to index"]
    invalid_examples:
      - {text: "%r = index.casts %a : i32 to i64", error: an index on one side}

  castu:
    summary: Converts between an index and an integer, by truncating or by widening with zeros.
    go_name: CastU
    family: Cast
    eval: zext(input, output)
    examples: ["%r = index.castu %a : index to i16"]
    invalid_examples:
      - {text: "%r = index.castu %a : index to index", error: an index on one side}

  cmp:
    summary: Compares indices.
    operands: [lhs: Index, rhs: Index]
    attributes: [pred: CmpPredicate]
    results: [result: I1]
    traits: [Pure]
    format: "`` $pred `(` $lhs `,` $rhs `)` attr-dict"
    eval: >-
      match(pred, eq, lhs == rhs, ne, lhs != rhs,
      slt, slt(lhs, rhs), sle, sle(lhs, rhs), sgt, sgt(lhs, rhs), sge, sge(lhs, rhs),
      ult, ult(lhs, rhs), ule, ule(lhs, rhs), ugt, ugt(lhs, rhs), uge, uge(lhs, rhs))
    examples: ["%r = index.cmp ult(%a, %b)"]

rules:
  canonicalize:
    - index.add(x, 0) => x
    - index.sub(x, 0) => x
    - index.mul(x, 0) => 0
    - index.mul(x, 1) => x

    # The low bits of these depend only on the low bits of the operands, so any constants may be merged.
    - index.add(index.add(x, a), b) => index.add(x, a + b)
    - index.mul(index.mul(x, a), b) => index.mul(x, a * b)
    - index.and(index.and(x, a), b) => index.and(x, a & b)
    - index.or(index.or(x, a), b) => index.or(x, a | b)
    - index.xor(index.xor(x, a), b) => index.xor(x, a ^ b)

    # Two constants may be ordered differently at 32 bits, which are the top ones after a shift by 32.
    - rule: index.maxs(index.maxs(x, a), b) => index.maxs(x, smax(a, b))
      when: &signed_order_agrees slt(a, b) == slt(shl(a, 32), shl(b, 32))
    - rule: index.mins(index.mins(x, a), b) => index.mins(x, smin(a, b))
      when: *signed_order_agrees
    - rule: index.maxu(index.maxu(x, a), b) => index.maxu(x, umax(a, b))
      when: &unsigned_order_agrees ult(a, b) == ult(shl(a, 32), shl(b, 32))
    - rule: index.minu(index.minu(x, a), b) => index.minu(x, umin(a, b))
      when: *unsigned_order_agrees

    - index.cmp(x, x, p) => p == eq || p == sle || p == sge || p == ule || p == uge
    # A difference can wrap, so it tells only whether its operands are equal.
    - {rule: "index.cmp(index.sub(x, y), 0, p) => index.cmp(x, y, p)", when: p == eq || p == ne}
    - {rule: "index.cmp(0, index.sub(x, y), p) => index.cmp(y, x, p)", when: p == eq || p == ne}

    # An extreme with a constant is bounded by it, which may settle a comparison at both widths.
    - rule: index.cmp(index.maxs(_, a), b, p) => p == ne || p == sgt || p == sge
      when: >-
        (p == slt || p == sge) && sge(a, b) && sge(shl(a, 32), shl(b, 32)) ||
        (p == eq || p == ne || p == sle || p == sgt) && sgt(a, b) && sgt(shl(a, 32), shl(b, 32))
    - rule: index.cmp(index.mins(_, a), b, p) => p == ne || p == slt || p == sle
      when: >-
        (p == sgt || p == sle) && sle(a, b) && sle(shl(a, 32), shl(b, 32)) ||
        (p == eq || p == ne || p == sge || p == slt) && slt(a, b) && slt(shl(a, 32), shl(b, 32))
    - rule: index.cmp(index.maxu(_, a), b, p) => p == ne || p == ugt || p == uge
      when: >-
        (p == ult || p == uge) && uge(a, b) && uge(shl(a, 32), shl(b, 32)) ||
        (p == eq || p == ne || p == ule || p == ugt) && ugt(a, b) && ugt(shl(a, 32), shl(b, 32))
    - rule: index.cmp(index.minu(_, a), b, p) => p == ne || p == ult || p == ule
      when: >-
        (p == ugt || p == ule) && ule(a, b) && ule(shl(a, 32), shl(b, 32)) ||
        (p == eq || p == ne || p == uge || p == ult) && ult(a, b) && ult(shl(a, 32), shl(b, 32))
