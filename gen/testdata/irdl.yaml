# Each way of saying something in IRDL, for TestIRDLAgreesWithTheVerifier.
dialect: Lab

enums:
  Mode: {cases: [fast, slow, {quick: fast}]}
  Level: {storage: i32, cases: [low, high, {top: -1}]}
  Access: {flags: true, mnemonic: access, format: "`<` $value `>`", cases: [{none: 0}, read, write]}

types:
  token: {}
  box:
    params: [element: AnyType]
    format: "`<` $element `>`"
  Grid.Cell:
    params: [element: F32 | I32, size: Optional(int64), mode: {type: Mode, default: fast}]

attributes:
  box:
    params: [text: string]

ops:
  same:
    operands: [lhs: AnyInteger, rhs: AnyInteger]
    results: [result: AnyInteger]
    traits: [SameOperandsAndResultType]
  compatible:
    operands: [lhs: AnyType]
    results: [result: AnyType]
    traits: [SameOperandsAndResultType]
  token:
    results: [result: TokenType]
  unbox:
    operands: [box: BoxType]
    results: [result: AnyFloat & TypeOf(box).element]
  maybe_unbox:
    operands: [box: BoxType]
    results: [result: Optional(I32 & TypeOf(box).element)]
  through_optional:
    operands: [middle: Optional(AnyInteger)]
    results: [first: TypeOf(middle), second: TypeOf(middle)]
  Choose.One:
    operands: [theChoice: I1 | Index | BoxType | GridCellType, _rest: Variadic(I32)]
  narrow:
    operands: [in: "SignlessInteger & Width(1, 32)", ranked: AnyRankedTensor]
  lists:
    operands: [first: Variadic(I32), one: I1, second: Variadic(Index)]
    traits: [SameVariadicOperandSize]
  spread:
    operands: [like: AnyType, more: Variadic(TypeOf(like))]
  typed:
    attributes: [type: TypeAttrOf(AnyInteger)]
    results: [result: TypeOf(type)]
  modes:
    attributes: [mode: Mode, level: "Except(Level, high)"]
  plain:
    attributes: [name: StringAttr, flag: BoolAttr]
  boxed:
    attributes: [box: BoxAttr, access: Access]
  defaults:
    attributes: [size: {type: I64Attr, default: 1}, name: Optional(StringAttr), fast: UnitAttr]
  constant:
    attributes: [value: IntegerAttr | FloatAttr]
    results: [result: TypeOf(value)]
  lanes:
    operands: [in: VectorOf(I32) | TensorOf(I32), others: Optional(!AnyFloat)]
    results: [result: ElementOf(in)]
