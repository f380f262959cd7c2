dialect: t
enums:
  E: {flags: true, separator: ",", cases: [{none: 0}, a, b, {all: a | b}]}
  K: {storage: i8, cases: [x, y: 5]}
constraints:
  C: &c VectorOf(F32 | I8) & !Scalable
  P: {is: *c, predicate: type}
types:
  box: {params: [e: C, k: {type: K, default: x}], format: "`<` $e (`,` $k^)? `>`"}
attributes:
  m: {params: [l: List(int64), s: Optional(string), t: SelfType(BoxType)], alias: m}
interfaces:
  I: {extends: BinArithOp, attributes: [e: E]}
