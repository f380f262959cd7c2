dialect: llvm

families:
  Cast:
    traits: [Pure]
    format: "$arg attr-dict `:` type($arg) `to` type($res)"

  Extension:
    family: [Cast, Lanewise]
    operands:
      - arg: IntOrVector
    results:
      - res: IntOrVector & SameShape(arg) & WiderThan(arg)

  IntToFloat:
    family: [Cast, Lanewise]
    operands:
      - arg: IntOrVector
    results:
      - res: FloatOrVector

  FloatToInt:
    family: [Cast, Lanewise]
    operands:
      - arg: FloatOrVector
    results:
      - res: IntOrVector

  FloatToFloat:
    family: [Cast, Lanewise]
    operands:
      - arg: FloatOrVector
    results:
      - res: FloatOrVector
    eval: fconvert(arg, res)

  NonNegative:
    attributes:
      - nonNeg: {type: UnitAttr, summary: Makes the result poison if the sign bit of the operand is set.}
    format: "(`nneg` $nonNeg^)? $arg attr-dict `:` type($arg) `to` type($res)"
    poison: nonNeg && slt(arg, 0)

ops:
  trunc:
    summary: Drops the high bits of an integer.
    family: [Cast, Lanewise, Overflow]
    operands:
      - arg: IntOrVector
    results:
      - res: IntOrVector
    format: "$arg (`overflow` `<` $overflowFlags^ `>`)? attr-dict `:` type($arg) `to` type($res)"
    eval: trunc(arg, res)
    poison: has(overflowFlags, nsw) && sext(res, arg) != arg || has(overflowFlags, nuw) && zext(res, arg) != arg
    examples: ["%r = llvm.trunc %a overflow<nuw> : i32 to i8"]

  zext:
    summary: Widens an integer with zeros.
    go_name: ZExt
    family: [Extension, NonNegative]
    eval: zext(arg, res)
    examples: ["%r = llvm.zext nneg %a : i8 to i32"]
    invalid_examples:
      - "%r = llvm.zext %a : i32 to i32"
      - "%r = llvm.zext %a : i32 to vector<1xi64>"

  sext:
    summary: Widens an integer with its sign bit.
    go_name: SExt
    family: Extension
    eval: sext(arg, res)
    examples: ["%r = llvm.sext %a : vector<4xi8> to vector<4xi32>"]
    invalid_examples:
      - "%r = llvm.sext %a : vector<2xi32> to vector<[2]xi64>"
      - "%r = llvm.sext %a : vector<1xi32> to i64"

  sitofp:
    summary: The float nearest to a signed integer.
    go_name: SIToFP
    family: IntToFloat
    eval: sitofp(arg, res)
    examples: ["%r = llvm.sitofp %a : i32 to f64"]

  uitofp:
    summary: The float nearest to an unsigned integer.
    go_name: UIToFP
    family: [IntToFloat, NonNegative]
    eval: uitofp(arg, res)
    examples: ["%r = llvm.uitofp nneg %a : i32 to f64"]

  fptosi:
    summary: Rounds a float toward zero, to a signed integer.
    go_name: FPToSI
    family: FloatToInt
    eval: fptosi(arg, res)
    poison: "!fits_signed(arg, res)"
    examples: ["%r = llvm.fptosi %a : f32 to i32"]

  fptoui:
    summary: Rounds a float toward zero, to an unsigned integer.
    go_name: FPToUI
    family: FloatToInt
    eval: fptoui(arg, res)
    poison: "!fits_unsigned(arg, res)"
    examples: ["%r = llvm.fptoui %a : f32 to i32"]

  fpext:
    summary: Widens a float.
    go_name: FPExt
    family: FloatToFloat
    examples: ["%r = llvm.fpext %a : f32 to f64"]

  fptrunc:
    summary: Rounds a float to a narrower format.
    go_name: FPTrunc
    family: FloatToFloat
    examples: ["%r = llvm.fptrunc %a : f64 to f16"]

  bitcast:
    summary: The same bits as another type.
    family: Cast
    operands:
      - arg: Compatible & !Aggregate
    results:
      - res: Compatible & !Aggregate
    traits: [ConstFold]
    let:
      - from: type(arg)
      - to: type(res)
    requires:
      - check: is(from, PointerLike) == is(to, PointerLike)
        message: casts pointers only to pointers (for integers, use llvm.ptrtoint or llvm.inttoptr)
      - check: "!is(from, PointerLike) || is(from, AnyVector) == is(to, AnyVector)"
        message: needs a vector of pointers on both sides or on neither
      - check: "!is(from, PointerLike) || element(from) == element(to)"
        message: must keep the address space (to change it, use llvm.addrspacecast)
    hooks: [simplify]
    examples: ["%r = llvm.bitcast %a : vector<2xf32> to i64"]
    invalid_examples:
      - {text: "%r = llvm.bitcast %p : !llvm.ptr to i64", error: pointers only to pointers}
      - {text: "%r = llvm.bitcast %p : !llvm.ptr to vector<1x!llvm.ptr>", error: vector of pointers}
      - {text: "%r = llvm.bitcast %p : !llvm.ptr to !llvm.ptr<1>", error: address space}

  addrspacecast:
    summary: A pointer to the same place in another address space.
    go_name: AddrSpaceCast
    family: [Cast, Lanewise]
    operands:
      - arg: PointerLike
    results:
      - res: PointerLike
    hooks: [simplify]
    examples: ["%r = llvm.addrspacecast %p : !llvm.ptr<3> to !llvm.ptr"]

  ptrtoint:
    summary: The address of a pointer.
    go_name: PtrToInt
    family: [Cast, Lanewise]
    operands:
      - arg: PointerLike
    results:
      - res: IntOrVector
    examples: ["%r = llvm.ptrtoint %p : !llvm.ptr to i64"]

  inttoptr:
    summary: The pointer to an address.
    go_name: IntToPtr
    family: [Cast, Lanewise]
    operands:
      - arg: IntOrVector
    attributes:
      - dereferenceable: Optional(DereferenceableAttr)
    results:
      - res: PointerLike
    format: "$arg (`dereferenceable` `` $dereferenceable^)? attr-dict `:` type($arg) `to` type($res)"
    requires:
      - check: "!present(dereferenceable) || is(type(res), PointerType)"
        message: can mark only a single pointer as dereferenceable
    examples:
      - "%p = llvm.inttoptr %a dereferenceable<bytes = 8> : i64 to !llvm.ptr"
    invalid_examples:
      - text: "%p = llvm.inttoptr %a dereferenceable<bytes = 8> : vector<2xi64> to vector<2x!llvm.ptr>"
        error: dereferenceable
