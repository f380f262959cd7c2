# What the formulas of ops that rearrange or combine elements share: lists of dimensions, points, windows and regions.
dialect: stablehlo

functions:
  axes: {params: [t], is: range(rank(t))}
  pick: {params: [l, ds], is: "ds.map(d, l[d])"}
  without: {params: [l, ds], is: "l.filter(d, !contains(ds, d))"}
  within: {params: [ds, n], is: "ds.all(d, 0 <= d && d < n)"}
  rising: {params: [l], is: distinct(l) && sorted(l) == l}
  repeat: {params: [x, n], is: "range(n).map(i, x)"}
  replace: {params: [l, d, x], is: "concat(l[:d], list(x), l[d+1:])"}
  # The value that goes with the dimension d, or 0.
  lookup: {params: [ds, vs, d], is: "select(contains(ds, d), vs[position(ds, d)], 0)"}
  # Puts vs[i] at the dimension ds[i].
  place: {params: [ds, vs], is: "range(len(ds)).map(d, vs[position(ds, d)])"}
  held: {params: [x, low, high], is: "max(low, min(x, high))"}

  # The most that each size of t may be: the size itself, or else its bound.
  limits: {params: [t], is: "axes(t).map(d, least_known(list(shape(t)[d], bounds(t)[d])))"}
  # A type with the elements of t. Only if t has bounds do the limits count.
  resized:
    params: [t, sizes, most]
    is: select(is(t, Bounded), bounded(sizes, most, kept_element(t)), Tensor(sizes, kept_element(t)))
  allows: {params: [t, sizes], is: "fits(Tensor(sizes, element(t)), t)"}
  same_shapes:
    params: [ts]
    is: >-
      ts.all(t, rank(t) == rank(ts[0])) &&
      let(sizes, axes(ts[0]).map(d, least_known(ts.map(t, shape(t)[d]))), ts.all(t, shape(t) == sizes))

  inside: {params: [p, sizes], is: "range(len(sizes)).all(d, 0 <= p[d] && p[d] < sizes[d])"}
  # The place of a point in row-major order, and the point at a place.
  ravel: {params: [p, sizes], is: "range(len(sizes)).fold(n, 0, d, n * sizes[d] + p[d])"}
  unravel: {params: [n, sizes], is: "range(len(sizes)).map(d, n / product(sizes[d+1:]) % sizes[d])"}

  scalar: {params: [e], is: "Tensor(list(), e)"}
  item: {params: [t], is: "at(t, list())"}
  # An unsigned index that no plain integer holds is as far out of bounds as the largest that one does.
  index_at: {params: [t, p], is: "let(x, at(t, p), int(select(is(element(t), UI64), umin(x, max_signed(x)), x)))"}
  ints: {params: [t], is: "range(shape(t)[0]).map(i, int(at(t, list(i))))"}
  pairs: {params: [t], is: "range(shape(t)[0]).map(i, list(int(at(t, list(i, 0))), int(at(t, list(i, 1)))))"}

  # A list of a window's that is absent or empty has the usual value for each of n dimensions.
  given: {params: [l, usual, n], is: "select(present(l) && len(l) > 0, l, repeat(usual, n))"}
  margins: {params: [padding, n], is: "select(present(padding) && shape(padding)[0] > 0, pairs(padding), repeat(list(0, 0), n))"}
  is_padding: {params: [padding, n], is: "!present(padding) || shape(padding) == list(n, 2) || shape(padding) == list(0, 2)"}
  positive: {params: [l, n], is: "len(l) == n && l.all(x, x > 0)"}
  # The length of n elements that are k apart, and whether its position x holds one.
  dilated: {params: [n, k], is: "select(n == 0, 0, (n - 1) * k + 1)"}
  hits: {params: [x, k, n], is: x >= 0 && x % k == 0 && x / k < n}
  # How many windows fit along n elements.
  windows:
    params: [n, dilation, margin, window, stride]
    is: let(padded, margin[0] + dilated(n, dilation) + margin[1], select(padded == 0 || window > padded, 0, (padded - window) / stride + 1))

  # Whether an element may become one of another type on its way into a region. A float may do so at any precision.
  promotable:
    params: [a, b]
    is: >-
      is_quantized(a) || is_quantized(b) || is(element(a), AnyFloat) && is(element(b), AnyFloat) ||
      (is(element(a), AnyInteger) && is(element(b), AnyInteger) || is(element(a), AnyComplex) && is(element(b), AnyComplex)) && width(a) <= width(b)
  nearly_compatible:
    params: [a, b]
    is: compatible(a, b) || is(a, TensorOf(AnyFloat)) && is(b, TensorOf(AnyFloat)) && same_shape(a, b)
  # Whether small is big less some of its sizes.
  is_part_of:
    params: [small, big]
    is: big.fold(i, 0, n, select(i < len(small) && (n == small[i] || n == dynamic || small[i] == dynamic), i + 1, i)) == len(small)
  # What a region yields for some elements. Each is first converted to the element type in es.
  combine: {params: [region, es, xs], is: "apply(region, range(len(xs)).map(k, cast(xs[k], es[k]))).map(t, item(t))"}
  # Turns a tensor of lists into a list of tensors.
  unzip: {params: [cells, n], is: "range(n).map(k, build(shape(cells), p, at(cells, p)[k]))"}

families:
  # Its op names the region `reducer`, the tensors whose elements go into that `reduced`, what it starts from `starts`,
  # and its results `outputs`. A builder, whose regions are still empty, takes their element types to be those that go in.
  Reducing:
    traits: [RecursiveEffects, Speculatable]
    let:
      - count: len(reduced)
      - totals: yields(reducer)
      - argument_elements: arguments(reducer).map(t, element(t))
    requires:
      - check: len(arguments(reducer)) == 2 * count && len(totals) == count && totals.all(t, is(t, AnyRankedTensor))
        message: needs its region to take two tensors for each input, and to return one
      - check: range(count).all(k, compatible(totals[k], arguments(reducer)[k]) && nearly_compatible(totals[k], arguments(reducer)[count + k]))
        message: needs its region to take the types that it returns, twice over
      - check: range(count).all(k, same_shape(starts[k], totals[k]) && promotable(starts[k], totals[k]))
        message: needs its region to return what it starts from, or a wider type of that kind
      - check: range(count).all(k, promotable(reduced[k], arguments(reducer)[count + k]))
        message: needs its region to take the element type of each input, or a wider one of that kind
      - check: len(outputs) == count && range(count).all(k, same_element(outputs[k], totals[k]))
        message: needs a result for each input, with the element type that its region returns
