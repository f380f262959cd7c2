# What the formulas of memref and tensor share. Sizes, strides and offsets are taken as they are written, with `dynamic` for
# a `?`. A condition on them is then never unknown, which would keep an op from being speculated.
dialect: memref

functions:
  axes: {params: [t], is: range(rank(t))}
  pick: {params: [l, ds], is: "ds.map(d, l[d])"}
  flatten: {params: [lists], is: "lists.fold(joined, list(), l, concat(joined, l))"}
  count: {params: [l, x], is: "len(l.filter(y, y == x))"}
  holes: {params: [l], is: "count(l, dynamic)"}
  agree: {params: [a, b], is: a == dynamic || b == dynamic || a == b}
  # Whether a type says no more of each number than a list does.
  follows: {params: [typed, given], is: "range(len(typed)).all(d, typed[d] == dynamic || typed[d] == given[d])"}
  total: {params: [l], is: "select(contains(l, dynamic), dynamic, sum(l))"}
  volume: {params: [l], is: "select(contains(l, dynamic), dynamic, product(l))"}
  # Unlike a volume, a distance that has a factor of 0 is known.
  distance: {params: [factors], is: "select(contains(factors, 0), 0, volume(factors))"}
  # Whether small is big less some 1s.
  reduces:
    params: [big, small]
    is: big.fold(i, 0, n, select(i < 0, i, select(i < len(small) && n == small[i], i + 1, select(n == 1, i, -1)))) == len(small)
  merged: {params: [t, groups], is: "groups.map(g, volume(pick(declared(t), g)))"}

  strides_of: {params: [m], is: or_dynamic(strides(m))}
  offset_of: {params: [m], is: or_dynamic(offset(m))}
  # As in MLIR, row-major strides that are written out count only for rank 1.
  has_identity_layout: {params: [m], is: "!present(m.layout) || m.layout == Strided(list(1), 0)"}
  layout_symbols:
    params: [m]
    is: >-
      select(!present(m.layout), 0,
        select(is_strided(m) && m.layout == Strided(strides(m), offset(m)),
          holes(concat(strides_of(m), list(offset_of(m)))), m.layout.symbols))
  # The stride of the innermost dimension of a group that is not of size 1. It is open if that dimension may yet be.
  group_stride:
    params: [m, group]
    is: >-
      let(inner, group.fold(last, group[0], d, select(declared(m)[d] == 1, last, d)),
        select(inner != group[0] && declared(m)[inner] == dynamic, dynamic, strides_of(m)[inner]))
  # The strides within a group of m's dimensions that has no gaps.
  packed: {params: [m, group, stride], is: "range(len(group)).map(i, distance(concat(list(stride), pick(declared(m), group[i+1:]))))"}
  # Whether a ranked memref and its indices start at a place in a list.
  names_element:
    params: [values, i]
    is: >-
      i < len(values) && is(values[i], RankedMemRef) && i + rank(values[i]) < len(values) &&
      values[i+1 : i+1+rank(values[i])].all(v, is(v, Index))
