dialect: llvm

constraints:
  Storable:
    summary: An LLVM type that a global can have.
    is: Compatible & !(VoidType | TokenType | MetadataType | LabelType)
  AliasLinkage:
    summary: A linkage other than appending, common or extern_weak.
    is: Except(Linkage, appending, common, extern_weak)
  IFuncLinkage:
    summary: A linkage other than appending, common, extern_weak or available_externally.
    is: Except(Linkage, appending, common, extern_weak, available_externally)

families:
  GlobalSymbol:
    attributes:
      - sym_name: SymbolNameAttr
      - linkage: Linkage
      - visibility_: {type: Visibility, default: ""}
      - unnamed_addr: {type: UnnamedAddr, default: ""}
      - dso_local: UnitAttr
    traits: [Symbol, IsolatedFromAbove]

  ModuleLevel:
    summary: An op that must be directly inside a module.
    hooks: [verify]

  Structors:
    summary: A list of functions, with a priority and a global or a zero for each. Its let `functions` is the list.
    attributes:
      - priorities: ArrayOf(I32Attr)
      - data: ArrayOf(FlatSymbolRefAttr | ZeroAttr)
    requires:
      - check: len(priorities) == len(functions) && len(data) == len(functions)
        message: needs a priority and data for each function
    hooks: [verify_symbols]

ops:
  mlir.global:
    summary: A variable or constant that lasts as long as the program.
    description: It starts as its value or as what its initializer returns. With neither, it is defined elsewhere.
    family: [GlobalSymbol, ModuleLevel]
    attributes:
      - global_type: TypeAttr
      - constant: UnitAttr
      - value: Optional(AnyAttr)
      - thread_local_: UnitAttr
      - externally_initialized: UnitAttr
      - alignment: {type: Optional(I64Attr), summary: In bytes.}
      - addr_space: {type: I32Attr & Min(0), default: 0}
      - section: Optional(StringAttr)
      - comdat: Optional(SymbolRefAttr)
      - dbg_exprs: Optional(ArrayOf(DIGlobalVariableExpressionAttr))
      - target_specific_attrs: Optional(ArrayAttr)
    regions:
      - initializer: AnyRegion
    traits: [ImplicitTerminator(return), "RefersTo(comdat, comdat_selector)"]
    requires:
      - check: is(global_type, Storable & (!TargetExtType | SPIRV))
        message: needs a type that a global can have
      - check: linkage != appending || is(global_type, ArrayType)
        message: must be an array if its linkage is appending
    hooks: [syntax, verify, verify_regions]
    examples:
      - "llvm.mlir.global internal thread_local @count(0 : i32) {alignment = 4 : i64} : i32"
      - 'llvm.mlir.global private unnamed_addr constant @greeting("hello\00")'
      - |
        llvm.mlir.global @self() : !llvm.ptr {
          %p = llvm.mlir.addressof @self : !llvm.ptr
          llvm.return %p : !llvm.ptr
        }
    invalid_examples:
      - {text: "llvm.mlir.global @g(1 : i32)", error: only a string}
      - {text: "llvm.mlir.global @g() : !llvm.void", error: a type that a global can have}
      - {text: "llvm.mlir.global @g() {alignment = 3} : i32", error: power of two}
      - {text: "llvm.mlir.global common @g(1 : i32) : i32", error: zero}
      - {text: "llvm.mlir.global appending @g() : i32", error: array}
      - {text: "llvm.mlir.global @g() : i32 { llvm.return }", error: must return i32}
      - text: |
          llvm.mlir.global @g() : i32 {
            %p = llvm.mlir.zero : !llvm.ptr
            %x = llvm.load %p : !llvm.ptr -> i32
            llvm.return %x : i32
          }
        error: memory
      - {text: 'llvm.mlir.global @g() : !llvm.target<"other">', error: a type that a global can have}
      - {text: "llvm.mlir.global @g() comdat(@g) : i32", error: llvm.comdat_selector}

  mlir.alias:
    summary: Another name for the address that its initializer returns.
    family: GlobalSymbol
    attributes:
      - linkage: AliasLinkage
      - alias_type: TypeAttr
      - thread_local_: UnitAttr
    regions:
      - initializer: SizedRegion(1)
    traits: [ImplicitTerminator(return)]
    requires:
      - check: is(alias_type, Storable)
        message: needs a type that a global can have
    hooks: [syntax, verify_regions]
    examples:
      - |
        llvm.mlir.global @count(0 : i32) : i32
        llvm.mlir.alias weak @total : i32 {
          %p = llvm.mlir.addressof @count : !llvm.ptr
          llvm.return %p : !llvm.ptr
        }
    invalid_examples:
      - {text: "llvm.mlir.alias @a : i32 { llvm.return }", error: must return a pointer}
      - {text: "llvm.mlir.alias common @a : i32 { llvm.return }", error: linkage}
      - {text: "llvm.mlir.alias @a : !llvm.token { llvm.return }", error: a type that a global can have}

  mlir.ifunc:
    summary: A function whose address a resolver gives when the program is loaded.
    go_name: IFunc
    family: GlobalSymbol
    attributes:
      - linkage: IFuncLinkage
      - i_func_type: TypeAttr
      - resolver: FlatSymbolRefAttr
      - resolver_type: TypeAttr
      - address_space: {type: I32Attr & Min(0), default: 0}
    format: >-
      custom<LinkageOrExternal>($linkage) ($visibility_^)? ($unnamed_addr^)? $sym_name
      `:` $i_func_type `,` $resolver_type $resolver attr-dict
    requires:
      - check: is(resolver_type, PointerType) && resolver_type.addressSpace == address_space
        message: needs a pointer in its own address space as its resolver's type
    hooks: [verify_symbols]
    examples:
      - |
        llvm.func @plain()
        llvm.func @choose() -> !llvm.ptr {
          %f = llvm.mlir.addressof @plain : !llvm.ptr
          llvm.return %f : !llvm.ptr
        }
        llvm.mlir.ifunc weak hidden @best : !llvm.func<void ()>, !llvm.ptr @choose
    invalid_examples:
      - text: |
          llvm.func @choose() -> !llvm.ptr
          llvm.mlir.ifunc @best : !llvm.func<void ()>, !llvm.ptr @choose
        error: defined
      - text: |
          llvm.mlir.alias @loop : i8 {
            %p = llvm.mlir.addressof @loop : !llvm.ptr
            llvm.return %p : !llvm.ptr
          }
          llvm.mlir.ifunc @best : !llvm.func<void ()>, !llvm.ptr @loop
        error: not a function
      - {text: "llvm.mlir.ifunc @f : !llvm.func<void ()>, !llvm.ptr<1> @choose", error: address space}
      - {text: "llvm.mlir.ifunc @f : !llvm.func<void ()>, i64 @choose", error: needs a pointer}
      - {text: "llvm.mlir.ifunc available_externally @f : !llvm.func<void ()>, !llvm.ptr @choose", error: linkage}

  mlir.addressof:
    summary: The address of a global, a function, an alias or an ifunc.
    go_name: AddressOf
    attributes:
      - global_name: FlatSymbolRefAttr
    results:
      - res: PointerType
    traits: [Pure]
    format: "$global_name attr-dict `:` qualified(type($res))"
    hooks: [verify_symbols]
    examples:
      - |
        llvm.mlir.global @count() {addr_space = 3 : i32} : i32
        %p = llvm.mlir.addressof @count : !llvm.ptr<3>
    invalid_examples:
      - {text: "%p = llvm.mlir.addressof @missing : !llvm.ptr", error: not a global}
      - {text: "llvm.mlir.global @g() : i32\n%p = llvm.mlir.addressof @g : !llvm.ptr<3>", error: address space}

  dso_local_equivalent:
    summary: The address of a function that acts as the named one, and is in this linkage unit.
    go_name: DSOLocalEquivalent
    attributes:
      - function_name: FlatSymbolRefAttr
    results:
      - res: PointerType
    traits: [Pure]
    format: "$function_name attr-dict `:` qualified(type($res))"
    hooks: [verify_symbols]
    examples:
      - |
        llvm.func @far()
        %near = llvm.dso_local_equivalent @far : !llvm.ptr
    invalid_examples:
      - {text: "llvm.func extern_weak @f()\n%p = llvm.dso_local_equivalent @f : !llvm.ptr", error: extern_weak}

  mlir.global_ctors:
    summary: Functions to run before main, those of lower priority first.
    family: Structors
    attributes:
      - ctors: ArrayOf(FlatSymbolRefAttr)
    format: "`ctors` `=` $ctors `,` `priorities` `=` $priorities `,` `data` `=` $data attr-dict"
    let:
      - functions: ctors
    examples:
      - |
        llvm.func @start() { llvm.return }
        llvm.mlir.global_ctors ctors = [@start], priorities = [0 : i32], data = [#llvm.zero]
    invalid_examples:
      - {text: "llvm.mlir.global_ctors ctors = [], priorities = [0 : i32], data = []", error: for each function}

  mlir.global_dtors:
    summary: Functions to run at exit, those of higher priority first.
    family: Structors
    attributes:
      - dtors: ArrayOf(FlatSymbolRefAttr)
    format: "`dtors` `=` $dtors `,` `priorities` `=` $priorities `,` `data` `=` $data attr-dict"
    let:
      - functions: dtors
    examples:
      - |
        llvm.func @stop() { llvm.return }
        llvm.mlir.global_dtors dtors = [@stop], priorities = [0 : i32], data = [#llvm.zero]
    invalid_examples:
      - text: |
          llvm.func @stop()
          llvm.mlir.global_dtors dtors = [@stop], priorities = [0 : i32], data = [#llvm.zero]
        error: with a body
      - {text: "llvm.mlir.global_dtors dtors = [], priorities = [], data = [#llvm.zero]", error: for each function}

  comdat:
    summary: A table of comdat selectors.
    attributes:
      - sym_name: SymbolNameAttr
    regions:
      - body: SizedRegion(1)
    traits: [Symbol, SymbolTable, NoTerminator, NoRegionArguments]
    format: "$sym_name $body attr-dict"
    hooks: [verify]
    examples:
      - &comdat |
        llvm.comdat @groups {
          llvm.comdat_selector @count any
        }
        llvm.mlir.global linkonce_odr @count(0 : i32) comdat(@groups::@count) : i32
    invalid_examples:
      - {text: "llvm.comdat @groups { llvm.func @f() }", error: only llvm.comdat_selector}

  comdat_selector:
    summary: Says how the linker chooses among the copies of a group of symbols.
    attributes:
      - sym_name: SymbolNameAttr
      - comdat: Comdat
    traits: [Symbol]
    format: "$sym_name $comdat attr-dict"
    examples: [*comdat]

  module_flags:
    summary: Settings of the whole module, with how to merge each when linking.
    family: ModuleLevel
    attributes:
      - flags: ArrayOf(ModuleFlagAttr)
    format: "$flags attr-dict"
    examples:
      - 'llvm.module_flags [#llvm.mlir.module_flag<error, "wchar_size", 4 : i32>]'

  linker_options:
    summary: Options for the linker.
    family: ModuleLevel
    attributes:
      - options: ArrayOf(StringAttr)
    format: "$options attr-dict"
    examples:
      - 'llvm.linker_options ["-lm"]'
    invalid_examples:
      - {text: "llvm.func @f() {\nllvm.linker_options []\nllvm.return\n}", error: inside a module}
