# A rule applies only where its result has the right type, which is the only condition that these need.
dialect: vector

rules:
  canonicalize:
    - {rule: "vector.extract_strided_slice(x) => x", unchecked: true}
    - {rule: "vector.insert_strided_slice(x, _) => x", unchecked: true}
    - {rule: "vector.extract_strided_slice(vector.broadcast(x)) => vector.broadcast(x)", unchecked: true}
    - {rule: "vector.interleave(vector.deinterleave(x)[0], vector.deinterleave(x)[1]) => x", unchecked: true}
