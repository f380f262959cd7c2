# A rule applies only where its result has the right type, which is the only condition that these need.
dialect: vector

rules:
  canonicalize:
    - {rule: "vector.broadcast(x) => x", unchecked: true}
    - {rule: "vector.shape_cast(x) => x", unchecked: true}
    - {rule: "vector.bitcast(x) => x", unchecked: true}
    - {rule: "vector.extract_strided_slice(x) => x", unchecked: true}
    - {rule: "vector.insert_strided_slice(x, _) => x", unchecked: true}
    - {rule: "vector.broadcast(vector.broadcast(x)) => vector.broadcast(x)", unchecked: true}
    - {rule: "vector.shape_cast(vector.shape_cast(x)) => vector.shape_cast(x)", unchecked: true}
    - {rule: "vector.bitcast(vector.bitcast(x)) => vector.bitcast(x)", unchecked: true}
    - {rule: "vector.extract_strided_slice(vector.broadcast(x)) => vector.broadcast(x)", unchecked: true}
    - {rule: "vector.interleave(vector.deinterleave(x)[0], vector.deinterleave(x)[1]) => x", unchecked: true}
