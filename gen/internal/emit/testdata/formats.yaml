dialect: f
ops:
  a:
    operands: [x: Optional(I1), y: Variadic(Variadic(AnyType))]
    attributes: [u: UnitAttr, n: {type: I8Attr & Min(1), default: 2}]
    results: [r: "WithElement(x, I8)"]
    regions: [b: SizedRegion(1)]
    traits: [Reads(x), SingleBlock]
    format: "oilist(`u` $u | `n` $n) (`if` $x^):(`no`)? `[` $y `:` type($y) `]` custom<C>(ref($n), type($r)) $b attr-dict"
  j:
    operands: [v: Variadic(Index)]
    successors: [d: {operands: v}]
    traits: [Jump]
    format: "$d `(` operands `)` prop-dict attr-dict"
