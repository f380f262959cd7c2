version: 1
dialect: every
summary: "Every feature, and text that must stay text: `x` \"y\" 100% */ <b>|</b>"
description: |
  //go:generate false

  +build ignore
strip_prefixes: [long.]
constant: [constant, arith.constant]
pass_through: true
hooks: [verify_attribute]

enums:
  Mode:
    cases: [on, no, "null", {"+": {go_name: Plus, summary: Spelt with punctuation.}}]
  Access:
    flags: true
    separator: ", "
    mnemonic: access
    format: "`<` $value `>`"
    cases: [{none: 0}, read, write, lock, {all: read | write}]
  Wide:
    storage: i64
    flags: true
    quoted: true
    cases: [low, {top: 0x8000000000000000}]

constraints:
  Small: {is: "AnyInteger & Width(1, 8)", summary: An integer of one bit or one byte.}
  Even: {is: AnyInteger, predicate: type}
  Names: ArrayOf(StringAttr) & MinLength(1)

types:
  token: {}
  box:
    params:
      - element: AnyType
      - size: {type: uint32, default: 1}
    format: "`<` $element (`,` $size^)? `>`"
    traits: [MemRefElement, VectorElement]
    hooks: [verify]
  row:
    params:
      - mode: Mode
      - columns: List(AnyType)
    format: "`<` params `>`"
  grid:
    params:
      - shape: DenseI64ArrayAttr
      - element: AnyFloat
    format: "`<` custom<Shape>($shape) `` $element `>`"
  tile:
    params: [width: int32, element: AnyType]
    format: "`<` $width `` `x` `` $element `>`"
  port:
    params: [access: Access, lanes: List(AnyType), index: int32]
  word:
    params:
      - text: string
    hooks: [syntax, alias]

attributes:
  note:
    params:
      - text: string
      - weight: Optional(float64)
      - urgent: {type: bool, default: false}
      - count: Optional(IntegerAttr)
    alias: note
  literal:
    params:
      - digits: int64
      - type: SelfType(AnyType)
    format: "`<` $digits `>`"

interfaces:
  Moded:
    attributes:
      - mode: Mode
  ModedArith:
    extends: [Moded, IntBinArithOp]
