dialect: llvm

enums:
  DIFlags:
    summary: Properties of a declaration in the source.
    flags: true
    quoted: true
    storage: i32
    cases: [
      {Zero: 0}, Private, Protected, {Public: Private | Protected}, {Bit0: Private}, {Bit1: Protected},
      FwdDecl, AppleBlock, ReservedBit4, Virtual, Artificial, Explicit, Prototyped, ObjcClassComplete, ObjectPointer,
      Vector, StaticMember, LValueReference, RValueReference, ExportSymbols, SingleInheritance,
      {MultipleInheritance: SingleInheritance}, {VirtualInheritance: SingleInheritance},
      {IntroducedVirtual: 0x40000}, BitField, NoReturn, {TypePassByValue: 0x400000}, TypePassByReference,
      EnumClass, Thunk, NonTrivial, BigEndian, LittleEndian, AllCallsDescribed]

  DISubprogramFlags:
    summary: Properties of a function in the source.
    flags: true
    quoted: true
    storage: i32
    cases: [
      Virtual, PureVirtual, LocalToUnit, Definition, Optimized, Pure, Elemental, Recursive, MainSubprogram, Deleted,
      {ObjCDirect: 0x800}]

  DIEmissionKind:
    summary: How much debug information to emit.
    storage: i64
    cases: [None, Full, LineTablesOnly, DebugDirectivesOnly]

  DINameTableKind:
    summary: Which index of names to emit.
    storage: i64
    cases: [Default, GNU, None, Apple]

constraints:
  DIType:
    summary: A debug type.
    is: >-
      DIBasicTypeAttr | DIDerivedTypeAttr | DICompositeTypeAttr | DISubroutineTypeAttr | DIStringTypeAttr
      | DINullTypeAttr
  DILocalScope:
    summary: A debug scope within a function.
    is: DISubprogramAttr | DILexicalBlockAttr | DILexicalBlockFileAttr
  DIScope:
    summary: A debug scope.
    is: >-
      DILocalScope | DIFileAttr | DICompileUnitAttr | DICompositeTypeAttr | DIDerivedTypeAttr | DICommonBlockAttr
      | DIModuleAttr | DINamespaceAttr
  DIVariable:
    summary: A debug variable.
    is: DILocalVariableAttr | DIGlobalVariableAttr
  DINode:
    summary: A node of debug information.
    is: >-
      DIType | DIScope | DIVariable | DILabelAttr | DIImportedEntityAttr | DIAnnotationAttr | DISubrangeAttr
      | DIGenericSubrangeAttr

attributes:
  di_file:
    summary: A source file.
    go_name: DIFile
    alias: di_file
    params:
      - name: string
      - directory: string
    format: "`<` $name `in` $directory `>`"

  di_compile_unit:
    summary: One run of a compiler on a source file.
    go_name: DICompileUnit
    alias: di_compile_unit
    params:
      - id: DistinctAttr
      - sourceLanguage: DwarfLanguage
      - file: DIFileAttr
      - producer: Optional(string)
      - isOptimized: bool
      - emissionKind: DIEmissionKind
      - nameTableKind: {type: DINameTableKind, default: Default}
      - splitDebugFilename: Optional(string)

  di_module:
    summary: A module of the source language.
    go_name: DIModule
    alias: di_module
    params:
      - file: Optional(DIFileAttr)
      - scope: Optional(DIScope)
      - name: Optional(string)
      - configMacros: Optional(string)
      - includePath: Optional(string)
      - apinotes: Optional(string)
      - line: {type: uint32, default: 0}
      - isDecl: {type: bool, default: false}

  di_namespace:
    summary: A namespace.
    go_name: DINamespace
    alias: di_namespace
    params:
      - name: Optional(string)
      - scope: Optional(DIScope)
      - exportSymbols: bool

  di_common_block:
    summary: A Fortran common block.
    go_name: DICommonBlock
    alias: di_common_block
    params:
      - scope: DIScope
      - decl: Optional(DIGlobalVariableAttr)
      - name: string
      - file: Optional(DIFileAttr)
      - line: {type: uint32, default: 0}

  di_subprogram:
    summary: A function in the source. Its parts refer back to it by a copy with only recId and isRecSelf.
    go_name: DISubprogram
    alias: di_subprogram
    params:
      - recId: Optional(DistinctAttr)
      - isRecSelf: {type: bool, default: false}
      - id: Optional(DistinctAttr)
      - compileUnit: Optional(DICompileUnitAttr)
      - scope: Optional(DIScope)
      - name: Optional(string)
      - linkageName: Optional(string)
      - file: Optional(DIFileAttr)
      - line: {type: uint32, default: 0}
      - scopeLine: {type: uint32, default: 0}
      - subprogramFlags: Optional(DISubprogramFlags)
      - type: Optional(DISubroutineTypeAttr)
      - retainedNodes: Optional(List(DINode))
      - annotations: Optional(List(DINode))

  di_lexical_block:
    summary: A nested scope in a function.
    go_name: DILexicalBlock
    alias: di_lexical_block
    params:
      - scope: DIScope
      - file: Optional(DIFileAttr)
      - line: {type: uint32, default: 0}
      - column: {type: uint32, default: 0}

  di_lexical_block_file:
    summary: A part of a scope that comes from another file, or needs telling apart.
    go_name: DILexicalBlockFile
    alias: di_lexical_block_file
    params:
      - scope: DIScope
      - file: Optional(DIFileAttr)
      - discriminator: uint32

  di_null_type:
    summary: The absence of a type, such as a void result.
    go_name: DINullType
    alias: di_null_type

  di_basic_type:
    summary: A type that is built into the source language.
    go_name: DIBasicType
    alias: di_basic_type
    params:
      - tag: {type: DwarfTag, default: DW_TAG_null}
      - name: string
      - sizeInBits: {type: uint64, default: 0}
      - encoding: Optional(DwarfEncoding)

  di_derived_type:
    summary: A pointer, qualifier, typedef or member, made from another type.
    go_name: DIDerivedType
    alias: di_derived_type
    params:
      - tag: {type: DwarfTag, default: DW_TAG_null}
      - name: Optional(string)
      - baseType: Optional(DIType)
      - sizeInBits: {type: uint64, default: 0}
      - alignInBits: {type: uint32, default: 0}
      - offsetInBits: {type: uint64, default: 0}
      - dwarfAddressSpace: Optional(uint32)
      - extraData: Optional(DINode)

  di_composite_type:
    summary: A struct, union, enum or array. Its parts refer back to it by a copy with only recId and isRecSelf.
    go_name: DICompositeType
    alias: di_composite_type
    params:
      - recId: Optional(DistinctAttr)
      - isRecSelf: {type: bool, default: false}
      - tag: {type: DwarfTag, default: DW_TAG_null}
      - name: Optional(string)
      - file: Optional(DIFileAttr)
      - line: {type: uint32, default: 0}
      - scope: Optional(DIScope)
      - baseType: Optional(DIType)
      - flags: {type: DIFlags, default: Zero}
      - sizeInBits: {type: uint64, default: 0}
      - alignInBits: {type: uint64, default: 0}
      - dataLocation: Optional(DIExpressionAttr)
      - rank: Optional(DIExpressionAttr)
      - allocated: Optional(DIExpressionAttr)
      - associated: Optional(DIExpressionAttr)
      - elements: Optional(List(DINode))

  di_subroutine_type:
    summary: The type of a function, with its result first.
    go_name: DISubroutineType
    alias: di_subroutine_type
    params:
      - callingConvention: Optional(DwarfCallingConvention)
      - types: Optional(List(DIType))

  di_string_type:
    summary: A Fortran character type.
    go_name: DIStringType
    alias: di_string_type
    params:
      - tag: {type: DwarfTag, default: DW_TAG_null}
      - name: string
      - sizeInBits: {type: uint64, default: 0}
      - alignInBits: {type: uint32, default: 0}
      - stringLength: Optional(DIVariable)
      - stringLengthExp: Optional(DIExpressionAttr)
      - stringLocationExp: Optional(DIExpressionAttr)
      - encoding: Optional(DwarfEncoding)

  di_subrange:
    summary: One dimension of an array.
    go_name: DISubrange
    params:
      - count: Optional(AnyAttr)
      - lowerBound: Optional(AnyAttr)
      - upperBound: Optional(AnyAttr)
      - stride: Optional(AnyAttr)

  di_generic_subrange:
    summary: The dimensions of an array whose rank is known only at run time.
    go_name: DIGenericSubrange
    params:
      - count: Optional(AnyAttr)
      - lowerBound: AnyAttr
      - upperBound: Optional(AnyAttr)
      - stride: AnyAttr

  di_local_variable:
    summary: A local variable or a parameter.
    go_name: DILocalVariable
    alias: di_local_variable
    params:
      - scope: DIScope
      - name: Optional(string)
      - file: Optional(DIFileAttr)
      - line: {type: uint32, default: 0}
      - arg: {type: uint32, default: 0}
      - alignInBits: {type: uint32, default: 0}
      - type: Optional(DIType)
      - flags: {type: DIFlags, default: Zero}

  di_global_variable:
    summary: A global variable.
    go_name: DIGlobalVariable
    alias: di_global_variable
    params:
      - scope: Optional(DIScope)
      - name: Optional(string)
      - linkageName: Optional(string)
      - file: DIFileAttr
      - line: uint32
      - type: DIType
      - isLocalToUnit: {type: bool, default: false}
      - isDefined: {type: bool, default: false}
      - alignInBits: {type: uint32, default: 0}

  di_global_variable_expression:
    summary: A global variable, and how to find its value.
    go_name: DIGlobalVariableExpression
    alias: di_global_variable_expression
    params:
      - var: DIGlobalVariableAttr
      - expr: Optional(DIExpressionAttr)

  di_label:
    summary: A label in the source.
    go_name: DILabel
    alias: di_label
    params:
      - scope: DIScope
      - name: Optional(string)
      - file: Optional(DIFileAttr)
      - line: {type: uint32, default: 0}

  di_imported_entity:
    summary: A name brought in from another scope.
    go_name: DIImportedEntity
    alias: di_imported_entity
    params:
      - tag: {type: DwarfTag, default: DW_TAG_null}
      - scope: DIScope
      - entity: DINode
      - file: Optional(DIFileAttr)
      - line: {type: uint32, default: 0}
      - name: Optional(string)
      - elements: Optional(List(DINode))

  di_annotation:
    summary: A key and a value attached to a declaration.
    go_name: DIAnnotation
    params:
      - name: string
      - value: string

  di_expression:
    summary: A DWARF program that computes where a variable is, or its value.
    go_name: DIExpression
    params:
      - operations: Optional(List(DIExpressionElemAttr))
    format: "`<` (`[` $operations^ `]`)? `>`"

  di_expression_elem:
    summary: One step of a DWARF program.
    go_name: DIExpressionElem
    params:
      - opcode: DwarfOp
      - arguments: Optional(List(uint64))
    format: "$opcode (`(` custom<DwarfOperands>(ref($opcode), $arguments)^ `)`)?"
