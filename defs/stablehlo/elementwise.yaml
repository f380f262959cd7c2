dialect: stablehlo

ops:
  add:
    summary: The sum of each pair of elements, or for booleans their "or".
    family: Binary
    traits: [Commutative]
    compute: build(shape(lhs), p, plus(at(lhs, p), at(rhs, p), element(lhs)))
    examples: ["%r = stablehlo.add %a, %b : tensor<2xf32>"]
