dialect: llvm

attributes:
  undef:
    summary: Any value of a type, which may differ at each use.

  poison:
    summary: The result of an operation that broke its promises.

  zero:
    summary: The value of a type whose bits are all zero.

  address_space:
    summary: An LLVM address space.
    params:
      - addressSpace: uint32
    format: "`<` $addressSpace `>`"

  blocktag:
    summary: Names a block within its function.
    go_name: BlockTag
    params:
      - id: uint32

  blockaddress:
    summary: The address of a tagged block.
    go_name: BlockAddress
    params:
      - function: FlatSymbolRefAttr
      - tag: BlockTagAttr

  dso_local_equivalent:
    summary: A function as seen from within its own shared object.
    go_name: DSOLocalEquivalent
    params:
      - sym: FlatSymbolRefAttr
    format: "$sym"

  constant_range:
    summary: The integers from lower up to but not including upper, wrapping around.
    params:
      - lower: IntegerAttr
      - upper: IntegerAttr
    requires:
      - check: type(lower) == type(upper)
        message: needs bounds of one type
    hooks: [syntax]

  dereferenceable:
    summary: How many bytes can be read at a pointer.
    params:
      - bytes: uint64
      - mayBeNull: {type: bool, default: false}

  memory_effects:
    summary: What a function may do to each class of memory.
    params:
      - other: ModRefInfo
      - argMem: ModRefInfo
      - inaccessibleMem: ModRefInfo
      - errnoMem: ModRefInfo
      - targetMem0: ModRefInfo
      - targetMem1: ModRefInfo

  mmra_tag:
    summary: A tag that relaxes the memory model between accesses.
    go_name: MMRATag
    alias: mmra_tag
    params:
      - prefix: string
      - suffix: string
    format: "`<` $prefix `` `:` `` $suffix `>`"

  target:
    summary: The machine to compile for.
    params:
      - triple: string
      - chip: string
      - features: Optional(TargetFeaturesAttr)

  target_features:
    summary: Processor features, each switched on with + or off with -.
    params:
      - features: Optional(List(string))
    format: "`<` `[` $features `]` `>`"
    let:
      - malformed: features.filter(f, !(starts_with(f, "+") || starts_with(f, "-")) || includes(f, ","))
    requires:
      - check: "!present(features) || malformed == list()"
        message: needs each feature to start with '+' or '-' and hold no ','

  vscale_range:
    summary: The bounds on the multiplier of scalable vectors.
    go_name: VScaleRange
    params:
      - minRange: IntegerAttr
      - maxRange: IntegerAttr

  vec_type_hint:
    summary: The type that an OpenCL kernel mostly computes with.
    params:
      - hint: TypeAttr
      - is_signed: {type: bool, default: false}

  mlir.workgroup_attribution:
    go_name: WorkgroupAttribution
    summary: A buffer that a GPU workgroup shares.
    params:
      - num_elements: IntegerAttr
      - element_type: TypeAttr
    format: "`<` $num_elements `,` $element_type `>`"

  dependent_libraries:
    summary: The libraries to link a module with.
    params:
      - libs: Optional(List(string))
    format: "`<` $libs `>`"

  mlir.module_flag:
    go_name: ModuleFlag
    summary: A setting for a whole module, and how linking merges it.
    params:
      - behavior: ModFlagBehavior
      - key: string
      - value: AnyAttr
    format: "`<` $behavior `,` $key `,` $value `>`"
    hooks: [verify]

  cgprofile_entry:
    summary: How often one function called another in a profile.
    go_name: ModuleFlagCGProfileEntry
    params:
      - from: Optional(FlatSymbolRefAttr)
      - to: Optional(FlatSymbolRefAttr)
      - count: uint64

  profile_summary:
    summary: The totals of a profile.
    go_name: ModuleFlagProfileSummary
    params:
      - format: ProfileSummaryFormatKind
      - total_count: uint64
      - max_count: uint64
      - max_internal_count: uint64
      - max_function_count: uint64
      - num_counts: uint64
      - num_functions: uint64
      - is_partial_profile: Optional(uint64)
      - partial_profile_ratio: Optional(FloatAttr)
      - detailed_summary: List(ModuleFlagProfileSummaryDetailedAttr)

  profile_summary_detailed:
    summary: How many of the hottest counts make up a share of a profile.
    go_name: ModuleFlagProfileSummaryDetailed
    params:
      - cut_off: uint32
      - min_count: uint64
      - num_counts: uint32
