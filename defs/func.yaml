dialect: func
go_package: funcs
summary: Functions, and calls to them.

ops:
  func:
    summary: A function, or without a body the declaration of one.
    attributes:
      - no_inline: UnitAttr
    traits: [Function, NoInline(no_inline)]
    default_dialect: func
    examples:
      - "func.func private @sqrt(f32) -> f32"
      - |
        func.func @first(%a: i32 {my.hint}, %b: i32) -> i32 {
          return %a : i32
        }
    invalid_examples:
      - text: "func.func @declared(i32)"
        error: cannot be public
      - text: "func.func private @f(i32 {my.a}) attributes {arg_attrs = [{my.b}]}"
        error: given twice

  return:
    summary: Ends a function, and gives its results.
    operands:
      - operands: Variadic(AnyType)
    traits: [Pure, HasParent(func), ReturnsFromFunction]
    format: "attr-dict ($operands^ `:` type($operands))?"
    examples:
      - |
        func.func @swap(%a: i32, %b: f32) -> (f32, i32) {
          return %b, %a : f32, i32
        }
    invalid_examples:
      - text: "func.func @none() -> i32 { return }"
        error: its function returns 1

  call:
    summary: Calls a function by its name.
    family: Call
    operands:
      - operands: Variadic(AnyType)
    attributes:
      - callee: FlatSymbolRefAttr
      - no_inline: UnitAttr
    results:
      - results: Variadic(AnyType)
    traits: ["Call(callee, operands)", NoInline(no_inline)]
    format: "$callee `(` $operands `)` attr-dict `:` functional-type($operands, results)"
    examples:
      - |
        func.func private @sqrt(f32) -> f32
        %root = func.call @sqrt(%x) : (f32) -> f32
    invalid_examples:
      - text: "func.call @missing() : () -> ()"
        error: not a function

  call_indirect:
    summary: Calls a function value.
    family: Call
    operands:
      - callee: FunctionType
      - callee_operands: Variadic(TypeOf(callee).inputs)
    results:
      - results: Variadic(TypeOf(callee).results)
    format: "$callee `(` $callee_operands `)` attr-dict `:` type($callee)"
    hooks: [canonicalize]
    examples:
      - "%y = func.call_indirect %f(%x) : (i32) -> f32"

  constant:
    summary: A function as a value.
    attributes:
      - value: FlatSymbolRefAttr
    results:
      - result: AnyType
    traits: [Pure, ConstantLike]
    format: "attr-dict $value `:` type(results)"
    result_names: [f]
    hooks: [verify_symbols]
    examples:
      - |
        func.func private @sqrt(f32) -> f32
        %f = func.constant @sqrt : (f32) -> f32

families:
  Call:
    attributes:
      - arg_attrs: Optional(ArrayOf(DictionaryAttr))
      - res_attrs: Optional(ArrayOf(DictionaryAttr))
