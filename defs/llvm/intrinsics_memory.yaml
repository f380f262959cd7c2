dialect: llvm

families:
  ArgumentAttrs:
    attributes:
      - arg_attrs: Optional(ArrayOf(DictionaryAttr))
      - res_attrs: Optional(ArrayOf(DictionaryAttr))

  BlockAccess:
    family: [MemoryAccess, ArgumentAttrs]
    operands:
      - dst: PointerType
    attributes:
      - isVolatile: BoolAttr
    hooks: [effects]

  BlockCopy:
    family: BlockAccess
    operands:
      - src: PointerType
    hooks: [effects]

  OnPointer:
    operands:
      - ptr: PointerType
    format: "$ptr attr-dict `:` qualified(type($ptr))"

  InvariantGroup:
    family: OnPointer
    results:
      - res: PointerType
    traits: [SameOperandsAndResultType]

  OnArgumentList:
    operands:
      - arg_list: PointerType
    format: "$arg_list attr-dict `:` qualified(type($arg_list))"

ops:
  intr.memcpy:
    summary: Copies bytes between places that do not overlap.
    family: BlockCopy
    operands:
      - len: SignlessInteger
    examples: ['"llvm.intr.memcpy"(%to, %from, %n) <{isVolatile = false}> : (!llvm.ptr, !llvm.ptr, i64) -> ()']

  intr.memcpy.inline:
    summary: A memcpy of a fixed length that never becomes a call.
    family: BlockCopy
    attributes:
      - len: IntegerAttr
    examples:
      - '"llvm.intr.memcpy.inline"(%to, %from) <{isVolatile = false, len = 16 : i64}> : (!llvm.ptr, !llvm.ptr) -> ()'

  intr.memmove:
    summary: Copies bytes between places that may overlap.
    family: BlockCopy
    operands:
      - len: SignlessInteger
    examples: ['"llvm.intr.memmove"(%to, %from, %n) <{isVolatile = false}> : (!llvm.ptr, !llvm.ptr, i64) -> ()']

  intr.memset:
    summary: Fills memory with one byte.
    family: BlockAccess
    operands:
      - val: I8
      - len: SignlessInteger
    examples: ['"llvm.intr.memset"(%to, %byte, %n) <{isVolatile = false}> : (!llvm.ptr, i8, i64) -> ()']

  intr.memset.inline:
    summary: A memset of a fixed length that never becomes a call.
    family: BlockAccess
    operands:
      - val: I8
    attributes:
      - len: IntegerAttr
    examples: ['"llvm.intr.memset.inline"(%to, %byte) <{isVolatile = true, len = 16 : i64}> : (!llvm.ptr, i8) -> ()']

  intr.prefetch:
    summary: Hints that memory will soon be used.
    operands:
      - addr: PointerType
    attributes:
      - rw: I32Attr
      - hint: I32Attr
      - cache: I32Attr
    examples: ['"llvm.intr.prefetch"(%p) <{cache = 1 : i32, hint = 3 : i32, rw = 0 : i32}> : (!llvm.ptr) -> ()']

  intr.experimental.noalias.scope.decl:
    summary: Marks where an alias scope starts.
    go_name: NoAliasScopeDecl
    attributes:
      - scope: AliasScopeAttr
    format: "$scope attr-dict"
    examples:
      - |
        #domain = #llvm.alias_scope_domain<id = distinct[0]<>>
        #scope = #llvm.alias_scope<id = distinct[1]<>, domain = #domain>
        llvm.intr.experimental.noalias.scope.decl #scope

  intr.lifetime.start:
    summary: Marks where a stack slot comes into use.
    family: OnPointer
    examples: ["llvm.intr.lifetime.start %p : !llvm.ptr"]

  intr.lifetime.end:
    summary: Marks where a stack slot goes out of use.
    family: OnPointer
    examples: ["llvm.intr.lifetime.end %p : !llvm.ptr"]

  intr.invariant.start:
    summary: Promises that some bytes stop changing.
    operands:
      - ptr: PointerType
    attributes:
      - size: I64Attr
    results:
      - res: Type("!llvm.ptr")
    format: "$size `,` $ptr attr-dict `:` qualified(type($ptr))"
    examples: ["%mark = llvm.intr.invariant.start 16, %p : !llvm.ptr"]

  intr.invariant.end:
    summary: Ends the promise of an invariant.start.
    operands:
      - start: Type("!llvm.ptr")
      - ptr: PointerType
    attributes:
      - size: I64Attr
    format: "$start `,` $size `,` $ptr attr-dict `:` qualified(type($ptr))"
    examples: ["llvm.intr.invariant.end %mark, 16, %p : !llvm.ptr"]

  intr.launder.invariant.group:
    summary: The same address, in a new invariant group.
    family: InvariantGroup
    examples: ["%q = llvm.intr.launder.invariant.group %p : !llvm.ptr"]

  intr.strip.invariant.group:
    summary: The same address, in no invariant group.
    family: InvariantGroup
    examples: ["%q = llvm.intr.strip.invariant.group %p : !llvm.ptr"]

  intr.ptrmask:
    summary: Clears bits of an address, and keeps what it points into.
    go_name: PtrMask
    family: Lanewise
    operands:
      - ptr: PointerLike
      - mask: AnyInteger | IntVector
    results:
      - res: TypeOf(ptr)
    format: "$ptr `,` $mask attr-dict `:` functional-type(operands, results)"
    examples: ["%q = llvm.intr.ptrmask %p, %mask : (!llvm.ptr, i64) -> !llvm.ptr"]

  intr.threadlocal.address:
    summary: The address of the running thread's copy of a global.
    family: Intrinsic
    operands:
      - global: PointerType
    examples: ['%p = "llvm.intr.threadlocal.address"(%global) : (!llvm.ptr) -> !llvm.ptr']

  intr.stacksave:
    summary: The present top of the stack.
    go_name: StackSave
    results:
      - res: Compatible
    format: "attr-dict `:` qualified(type($res))"
    examples: ["%top = llvm.intr.stacksave : !llvm.ptr"]

  intr.stackrestore:
    summary: Frees what was put on the stack since a stacksave.
    go_name: StackRestore
    family: OnPointer
    examples: ["llvm.intr.stackrestore %top : !llvm.ptr"]

  intr.vastart:
    summary: Starts a walk over the variadic arguments.
    go_name: VaStart
    family: OnArgumentList
    examples: ["llvm.intr.vastart %list : !llvm.ptr"]

  intr.vaend:
    summary: Ends a walk over the variadic arguments.
    go_name: VaEnd
    family: OnArgumentList
    examples: ["llvm.intr.vaend %list : !llvm.ptr"]

  intr.vacopy:
    summary: Copies the state of a walk over the variadic arguments.
    go_name: VaCopy
    operands:
      - dest_list: PointerType
      - src_list: PointerType
    format: "$src_list `to` $dest_list attr-dict `:` type(operands)"
    examples: ["llvm.intr.vacopy %from to %to : !llvm.ptr, !llvm.ptr"]
