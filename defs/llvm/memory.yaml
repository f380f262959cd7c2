dialect: llvm

constraints:
  Loadable: {predicate: type, summary: An LLVM type that has a size}
  LoadOrdering: {is: "Except(AtomicOrdering, release, acq_rel)", summary: An ordering other than release or acq_rel}
  StoreOrdering: {is: "Except(AtomicOrdering, acquire, acq_rel)", summary: An ordering other than acquire or acq_rel}

functions:
  synchronizes: {params: [ordering], is: "ordering != not_atomic && ordering != unordered"}

families:
  MemoryAccess:
    summary: An op that tells alias analysis what it may touch.
    attributes:
      - access_groups: Optional(ArrayOf(AccessGroupAttr))
      - alias_scopes: Optional(ArrayOf(AliasScopeAttr))
      - noalias_scopes: Optional(ArrayOf(AliasScopeAttr))
      - tbaa: {type: Optional(ArrayOf(TBAATagAttr)), go_name: TBAA}

  Synchronizing:
    family: MemoryAccess
    attributes:
      - syncscope: {type: Optional(StringAttr), summary: "The threads that an atomic access concerns, if not all."}
      - alignment: {type: Optional(I64Attr), summary: In bytes.}
      - volatile_: UnitAttr

  LoadOrStore:
    family: Synchronizing
    attributes:
      - ordering: {type: AtomicOrdering, default: not_atomic}
      - nontemporal: UnitAttr
      - invariantGroup: UnitAttr
    hooks: [verify]

ops:
  alloca:
    summary: Reserves room for some elements on the stack, until the function returns.
    operands:
      - arraySize: SignlessInteger
    attributes:
      - elem_type: TypeAttr
      - alignment: {type: Optional(I64Attr), summary: In bytes.}
      - inalloca: UnitAttr
    results:
      - res: PointerType
    traits: [Allocates(res)]
    format: "(`inalloca` $inalloca^)? $arraySize `x` $elem_type `` custom<AllocaAttrs>(attr-dict) `:` functional-type(operands, results)"
    requires:
      - check: is(elem_type, !TargetExtType | Loadable)
        message: needs a type that can be kept in memory
    examples:
      - "%p = llvm.alloca %n x f64 {alignment = 16 : i64} : (i32) -> !llvm.ptr"
    invalid_examples:
      - {text: '%p = llvm.alloca %n x !llvm.target<"other"> : (i32) -> !llvm.ptr', error: can be kept in memory}

  load:
    summary: Reads a value from memory.
    description: If it is volatile, or atomic with an order, passes assume that it may touch any memory.
    family: LoadOrStore
    operands:
      - addr: PointerType
    attributes:
      - ordering: {type: LoadOrdering, default: not_atomic}
      - invariant: UnitAttr
      - dereferenceable: Optional(DereferenceableAttr)
    results:
      - res: Loadable
    format: >-
      (`volatile` $volatile_^)? $addr (`atomic` (`syncscope` `(` $syncscope^ `)`)? $ordering^)?
      (`invariant` $invariant^)? (`invariant_group` $invariantGroup^)? (`dereferenceable` `` $dereferenceable^)?
      attr-dict `:` qualified(type($addr)) `->` type($res)
    hooks: [verify, effects]
    examples:
      - "%x = llvm.load %p : !llvm.ptr -> f32"
      - '%x = llvm.load volatile %p atomic syncscope("agent") acquire {alignment = 4 : i64} : !llvm.ptr -> i32'
    invalid_examples:
      - {text: "%x = llvm.load %p atomic acquire : !llvm.ptr -> i32", error: alignment}
      - {text: "%x = llvm.load %p atomic release {alignment = 4} : !llvm.ptr -> i32", error: release}
      - {text: "%x = llvm.load %p atomic acquire {alignment = 4} : !llvm.ptr -> i24", error: power of two}
      - {text: "%x = llvm.load %p dereferenceable<bytes = 4> : !llvm.ptr -> i32", error: pointer}
      - {text: '%x = llvm.load %p : !llvm.ptr -> !llvm.struct<"s", opaque>', error: has a size}

  store:
    summary: Writes a value to memory.
    description: If it is volatile, or atomic with an order, passes assume that it may touch any memory.
    family: LoadOrStore
    operands:
      - value: Loadable
      - addr: PointerType
    attributes:
      - ordering: {type: StoreOrdering, default: not_atomic}
    format: >-
      (`volatile` $volatile_^)? $value `,` $addr (`atomic` (`syncscope` `(` $syncscope^ `)`)? $ordering^)?
      (`invariant_group` $invariantGroup^)? attr-dict `:` type($value) `,` qualified(type($addr))
    hooks: [effects]
    examples:
      - "llvm.store %x, %p atomic release {alignment = 8 : i64} : i64, !llvm.ptr"
    invalid_examples:
      - {text: 'llvm.store %x, %p {syncscope = "agent"} : i64, !llvm.ptr', error: not atomic}
      - {text: "llvm.store %x, %p atomic acquire {alignment = 4} : i32, !llvm.ptr", error: acquire}

  getelementptr:
    summary: Computes the address of an element or a member.
    description: The first index counts whole elem_types from the base, and each further one goes a level inside.
    go_name: GEP
    operands:
      - base: PointerLike
      - dynamicIndices: Variadic(SignlessInteger | Vector & VectorOf(SignlessInteger))
    attributes:
      - rawConstantIndices: {type: DenseI32ArrayAttr, summary: "Each index, or DynamicIndex in the place of a value."}
      - elem_type: TypeAttr
      - noWrapFlags: {type: GEPNoWrapFlags, default: none, property: enum}
    results:
      - res: PointerLike
    traits: [Pure]
    format: >-
      ($noWrapFlags^)? $base `[` custom<GEPIndices>($dynamicIndices, $rawConstantIndices) `]` attr-dict
      `:` functional-type(operands, results) `,` $elem_type
    hooks: [verify, simplify]
    examples:
      - "%q = llvm.getelementptr inbounds|nuw %p[%i, 1] : (!llvm.ptr, i64) -> !llvm.ptr, !llvm.struct<(i32, f32)>"
    invalid_examples:
      - {text: "%q = llvm.getelementptr %p[0, %i] : (!llvm.ptr, i32) -> !llvm.ptr, !llvm.struct<(i32)>", error: constant}
      - {text: "%q = llvm.getelementptr %p[0, 1] : (!llvm.ptr) -> !llvm.ptr, !llvm.struct<(i32)>", error: outside}
      - {text: "%q = llvm.getelementptr %p[0, 0] : (!llvm.ptr) -> !llvm.ptr, i32", error: has no parts}
      - {text: "%q = llvm.getelementptr %p[4294967295] : (!llvm.ptr) -> !llvm.ptr, i32", error: 32 bits}

  atomicrmw:
    summary: Combines a value into memory in one step, and gives what was there before.
    go_name: AtomicRMW
    family: Synchronizing
    operands:
      - ptr: PointerType
      - val: Compatible
    attributes:
      - bin_op: AtomicBinOp
      - ordering: AtomicOrdering
    results:
      - res: TypeOf(val)
    format: >-
      (`volatile` $volatile_^)? $bin_op $ptr `,` $val (`syncscope` `(` $syncscope^ `)`)? $ordering
      attr-dict `:` qualified(type($ptr)) `,` type($val)
    let:
      - on_floats: contains(list(fadd, fsub, fmax, fmin, fmaximum, fminimum), bin_op)
    requires:
      - check: "!on_floats || is(type(val), Float | VectorOf(Float) & !Scalable)"
        message: needs a float or a fixed vector of floats for an update of floats
      - check: on_floats || bin_op == xchg || is(type(val), I8 | I16 | I32 | I64)
        message: needs i8, i16, i32 or i64 for an update of integers
      - check: synchronizes(ordering)
        message: cannot have the ordering not_atomic or unordered
    hooks: [verify]
    examples:
      - "%old = llvm.atomicrmw add %p, %x monotonic : !llvm.ptr, i32"
    invalid_examples:
      - {text: "%old = llvm.atomicrmw fadd %p, %x monotonic : !llvm.ptr, i32", error: float}
      - {text: "%old = llvm.atomicrmw add %p, %x unordered : !llvm.ptr, i32", error: unordered}
      - {text: "%old = llvm.atomicrmw add %p, %x monotonic : !llvm.ptr, i128", error: i32 or i64}
      - {text: "%old = llvm.atomicrmw fmax %p, %x monotonic : !llvm.ptr, vector<[2]xf32>", error: fixed vector}

  cmpxchg:
    summary: Stores a value if memory holds an expected one, and gives the old value and whether it did.
    go_name: AtomicCmpXchg
    family: Synchronizing
    operands:
      - ptr: PointerType
      - cmp: TypeOf(val)
      - val: SignlessInteger | PointerType
    attributes:
      - success_ordering: AtomicOrdering
      - failure_ordering: AtomicOrdering
      - weak: {type: UnitAttr, summary: It may fail even if the values are equal.}
    results:
      - res: StructType
    format: >-
      (`weak` $weak^)? (`volatile` $volatile_^)? $ptr `,` $cmp `,` $val (`syncscope` `(` $syncscope^ `)`)?
      $success_ordering $failure_ordering attr-dict `:` qualified(type($ptr)) `,` type($val)
    requires:
      - check: synchronizes(success_ordering)
        message: cannot have the ordering not_atomic or unordered on success
      - check: contains(list(monotonic, acquire, seq_cst), failure_ordering)
        message: cannot have the ordering not_atomic, unordered, release or acq_rel on failure
    hooks: [infer, verify]
    examples:
      - "%r = llvm.cmpxchg weak %p, %old, %new acq_rel monotonic : !llvm.ptr, i64"
    invalid_examples:
      - {text: "%r = llvm.cmpxchg %p, %old, %new acq_rel release : !llvm.ptr, i64", error: release}
      - {text: "%r = llvm.cmpxchg %p, %old, %new unordered monotonic : !llvm.ptr, i64", error: unordered}

  fence:
    summary: Orders the memory accesses around it.
    attributes:
      - ordering: AtomicOrdering
      - syncscope: Optional(StringAttr)
    format: "(`syncscope` `(` $syncscope^ `)`)? $ordering attr-dict"
    requires:
      - check: synchronizes(ordering) && ordering != monotonic
        message: cannot have the ordering not_atomic, unordered or monotonic
    examples:
      - "llvm.fence seq_cst"
    invalid_examples:
      - {text: "llvm.fence monotonic", error: monotonic}
