dialect: grid
functions:
  windows: {params: [n, size], is: "max(n - size + 1, 0)"}
types:
  tile:
    params: [shape: List(int64), element: AnyType]
    traits: [Shaped]
    format: "`<` dimensions($shape) $element `>`"
    requires: ["shape.all(n, n % 4 == 0)"]
ops:
  smooth:
    operands: [input: TensorOf(I32) & Rank(1)]
    attributes: [size: I64Attr, order: DenseI64ArrayAttr]
    results:
      - result: Is(Tensor(list(count), element(input)))
    traits: [Pure]
    let:
      - count: windows(shape(input)[0], size)
    requires:
      - {check: size > 0, message: needs a window}
      - distinct(order) && sorted(order)[1:] == range(rank(input)).filter(d, d > 0)
    compute: build(list(count), p, range(size).fold(t, convert(0, I32), k, t + at(input, list(p[0] + k))))
  turn:
    operands: [tile: TileType]
    results:
      - result: Fits(TileType(reversed(shape(tile)), tile.element))
    format: "$tile attr-dict `:` compact-type(operands, results)"
