dialect: every
enums:
  Care: {cases: [low, high]}
  Hints: {flags: true, cases: [{none: 0}, bias, lod]}
attributes:
  bounds:
    params: [upper: List(int64), lower: Optional(DenseI64ArrayAttr)]
    format: "`<` struct(dimension-list($upper), dimension-list($lower)) `>`"
ops:
  compact:
    operands: [first: AnyType, rest: Variadic(AnyType)]
    results: [result: AnyType]
    format: "operands attr-dict `:` compact-type(operands, results)"
  either:
    operands: [condition: AnyType, a: AnyType, b: AnyType]
    results: [result: AnyType]
    format: "operands attr-dict `:` select-type($condition, $a, $b, $result)"
  pair:
    operands: [re: AnyType, im: AnyType]
    results: [result: AnyType]
    format: "operands attr-dict `:` complex-type(operands, results)"
  bundle:
    operands: [members: Variadic(AnyType)]
    results: [result: AnyType]
    format: "$members attr-dict `:` tuple-type($members, $result)"
  barrier:
    operands: [inputs: Variadic(AnyType)]
    results: [outputs: Variadic(AnyType)]
    format: "attr-dict `(` $inputs `)` (`:` pairwise-type($inputs, $outputs)^)?"
  probe:
    operands: [input: AnyType]
    results: [output: Optional(AnyType)]
    format: "$input attr-dict `:` semi-functional-type($input, $output)"
  literal:
    attributes: [value: AnyAttr]
    results: [result: AnyType]
    format: "`is` typed-value($value, $result) attr-dict"
  window:
    operands: [inputs: Variadic(I32)]
    attributes: [starts: DenseI64ArrayAttr, limits: DenseI64ArrayAttr, strides: DenseI64ArrayAttr]
    results: [done: Optional(I1)]
    format: "keyword-if(`async`, $done) comma-after($inputs) slice-ranges($starts, $limits, $strides) attr-dict"
  tiled:
    attributes: [m: I32Attr, n: I32Attr, grid: DenseI64ArrayAttr, exponent: I8Attr, mantissa: I32Attr]
    format: "dimensions($m, $n) `on` dimensions($grid) `as` float-format($exponent, $mantissa) attr-dict"
  noted:
    attributes:
      - target: StringAttr
      - care: Care
      - hints: Hints
      - cares: Optional(ArrayOf(Care))
      - align: {type: ArrayOf(I64Attr), default: "[]"}
      - limit: Optional(BoundsAttr)
    format: >-
      symbol($target) keyword($care) quoted($hints) (`cares` `[` keyword($cares)^ `]`)? (`align` elements($align)^)?
      (`within` $limit^)? attr-dict
  picked:
    operands: [values: Variadic(I32)]
    attributes: [names: ArrayOf(StringAttr), list: DenseI64ArrayAttr, except: UnitAttr, all: UnitAttr, care: Optional(Care)]
    format: "`(` named-operands($values, $names, `:`) `)` `[` selection($list, $except, $all) `]` keyword(attr-dict)"
  cased:
    attributes: [cases: DenseI64ArrayAttr]
    regions: [bodies: Variadic(AnyRegion)]
    format: "attr-dict case-regions($cases, $bodies)"
  deref:
    operands: [pointer: 'OpaqueType("far.ptr")', token: 'OpaqueType("!far.token<1>")']
    results: [result: TypeOf(pointer).element]
    format: "$pointer `,` $token attr-dict `:` type($pointer)"
