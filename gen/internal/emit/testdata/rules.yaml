dialect: r
families:
  B: {operands: [a: I4, b: I4], results: [r: TypeOf(a)], traits: [Pure]}
ops:
  c: {attributes: [v: IntegerAttr], results: [r: TypeOf(v)], traits: [ConstantLike]}
  d: {family: B, eval: "udiv(a, b)", undefined: b == 0}
  s: {family: B, attributes: [w: UnitAttr], eval: "match(w, true, a + b, false, -a)", poison: "ugt(r, width(a))"}
rules:
  canonicalize:
    - r.d(x, 1) => x
    - {rule: "r.d(r.d(x, a), b) => r.d(x, a * b)", when: "!umul_overflows(a, b)"}
