dialect: dlti
summary: Facts about a target, such as the sizes and alignments of its types.
hooks: [verify_attribute]

constraints:
  NamedEntry:
    summary: An entry whose key is a string.
    is: EntryAttr
    predicate: attribute

attributes:
  dl_entry:
    summary: A value under a key, which is a type or a string.
    go_name: Entry
    params:
      - key: TypeAttr | StringAttr
      - value: AnyAttr
    format: "`<` params `>`"

  dl_spec:
    summary: A data layout. A module holds it as dlti.dl_spec.
    go_name: DataLayout
    params:
      - entries: List(EntryAttr)
    format: "`<` custom<Entries>($entries) `>`"
    hooks: [verify]

  map:
    summary: Any facts about a target.
    params:
      - entries: List(EntryAttr)
    format: "`<` custom<Entries>($entries) `>`"
    hooks: [verify]

  target_device_spec:
    summary: The facts about one device.
    go_name: Device
    params:
      - entries: List(NamedEntry)
    format: "`<` custom<Entries>($entries) `>`"
    hooks: [verify]

  target_system_spec:
    summary: The devices of a system, by name.
    go_name: System
    params:
      - entries: List(NamedEntry)
    format: "`<` custom<Entries>($entries) `>`"
    hooks: [verify]

  function_pointer_alignment:
    summary: How pointers to functions are aligned, in bits.
    params:
      - alignment: uint64
      - function_dependent: {type: bool, summary: Whether the function's own alignment counts too.}
    format: "`<` $alignment `,` `function_dependent` `=` $function_dependent `>`"
