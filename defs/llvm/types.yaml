dialect: llvm

constraints:
  Float:
    summary: An LLVM float.
    is: BF16 | F16 | F32 | F64 | F80 | F128 | PPCFP128Type
  Vector:
    summary: An LLVM vector.
    is: VectorOf(SignlessInteger | Float | PointerType) & Rank(1)
  Aggregate:
    summary: An LLVM struct or array.
    is: StructType | ArrayType
  PointerLike:
    summary: An LLVM pointer, or a vector of them.
    is: PointerType | VectorOf(PointerType) & Rank(1)
  Value:
    summary: An LLVM type that values can have.
    is: >-
      SignlessInteger | PointerType | Float | Aggregate | AnyVector & Rank(1)
      | TokenType | LabelType | MetadataType | TargetExtType | X86AMXType
  Compatible:
    summary: An LLVM type.
    is: Value | VoidType | FunctionType
  SPIRV: {predicate: type, summary: A target type of SPIR-V}
  Member:
    summary: A type that a struct or array can hold.
    is: "!(VoidType | LabelType | MetadataType | FunctionType | TokenType)"

types:
  ptr:
    summary: An address. It does not say what it points to.
    go_name: Pointer
    params:
      - addressSpace: {type: uint32, default: 0}
    traits: [VectorElement]
    format: "(`<` $addressSpace^ `>`)?"

  array:
    summary: A fixed number of elements of one type.
    params:
      - element: Member
      - length: uint64
    format: "`<` $length `x` custom<ArrayElement>($element) `>`"

  struct:
    summary: A sequence of fields.
    description: >-
      A literal struct is known by its fields. An identified struct is known by its name alone,
      and gets its fields afterwards, so they may refer to it.
    params:
      - literalFields: {type: List(Member), summary: Empty in an identified struct.}
      - literalPacked: {type: bool, default: false}
      - name: Optional(string)
    hooks: [syntax]

  func:
    summary: The signature of a function.
    go_name: Function
    params:
      - result: {type: "!(FunctionType | MetadataType | LabelType)", summary: Void if there is none.}
      - inputs: List(!(VoidType | FunctionType))
      - variadic: {type: bool, default: false}
    hooks: [syntax]

  target:
    summary: A type that only one target understands.
    go_name: TargetExt
    params:
      - name: string
      - typeParams: Optional(List(AnyType))
      - intParams: Optional(List(uint32))
    hooks: [syntax]

  void:
    summary: The result of a function that returns nothing.
  token:
    summary: A value whose origin must stay visible, so it cannot be stored or selected.
  label:
    summary: The type of a block.
  metadata:
    summary: The type of metadata passed to an intrinsic.
  ppc_fp128:
    summary: The PowerPC float that is the sum of two doubles.
    go_name: PPCFP128
    traits: [VectorElement, MemRefElement]
  x86_amx:
    summary: An x86 tile register.
    go_name: X86AMX
