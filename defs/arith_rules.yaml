dialect: arith

rules:
  canonicalize:
    - arith.select(true, x, _) => x
    - arith.select(false, _, y) => y
