dialect: builtin
summary: The module that holds a file, and the cast that bridges a partial conversion.
description: Every other dialect registers this one, and can name its interfaces without a prefix.

interfaces:
  BinArithOp:
    summary: Arithmetic on two values of one type that gives a third.
    operands:
      - lhs: AnyType
      - rhs: AnyType
    traits: [SameOperandsAndResultType]

  IntBinArithOp:
    summary: A BinArithOp on signless integers, or on vectors or tensors of them.
    extends: BinArithOp
    operands:
      - lhs: SignlessIntegerOrIndexLike

ops:
  module:
    summary: A container of ops with a symbol table, such as a whole file.
    attributes:
      - sym_name: Optional(SymbolNameAttr)
      - sym_visibility: Optional(StringAttr)
    regions:
      - bodyRegion: SizedRegion(1)
    traits: [IsolatedFromAbove, NoRegionArguments, NoTerminator, SingleBlock, GraphRegions, Symbol, SymbolTable]
    format: "($sym_name^)? attr-dict-with-keyword $bodyRegion"
    default_dialect: builtin
    hooks: [verify]
    examples:
      - module @library attributes {my.version = 2} {}
    invalid_examples:
      - module attributes {version = 2} {}

  unrealized_conversion_cast:
    summary: Treats values as being of other types until both sides have been converted.
    operands:
      - inputs: Variadic(AnyType)
    results:
      - outputs: Variadic(AnyType)
    traits: [Pure]
    format: "($inputs^ `:` type($inputs))? `to` type($outputs) attr-dict"
    hooks: [verify, canonicalize]
    examples:
      - "%wide = builtin.unrealized_conversion_cast %low, %high : i32, i32 to i64"
