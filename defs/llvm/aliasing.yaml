dialect: llvm

constraints:
  TBAANode:
    summary: A TBAA root or type descriptor.
    is: TBAARootAttr | TBAATypeDescriptorAttr

attributes:
  access_group:
    summary: A set of memory accesses that a loop annotation can refer to.
    alias: access_group
    params:
      - id: DistinctAttr

  alias_scope_domain:
    summary: A family of alias scopes.
    alias: alias_scope_domain
    params:
      - id: AnyAttr
      - description: Optional(string)

  alias_scope:
    summary: A set of memory accesses that others can be declared not to alias.
    alias: alias_scope
    params:
      - id: DistinctAttr | StringAttr
      - domain: AliasScopeDomainAttr
      - description: Optional(string)

  tbaa_root:
    summary: The top of a tree of types for type-based alias analysis.
    go_name: TBAARoot
    alias: tbaa_root
    params:
      - id: Optional(string)
    format: "(`<` struct(params)^ `>`)?"

  tbaa_member:
    summary: A part of a TBAA type, at an offset in bytes.
    go_name: TBAAMember
    params:
      - typeDesc: TBAANode
      - offset: int64
    format: "`<` params `>`"

  tbaa_type_desc:
    summary: A source type for alias analysis, with its parent or its fields.
    go_name: TBAATypeDescriptor
    alias: tbaa_type_desc
    params:
      - id: string
      - members: List(TBAAMemberAttr)
    format: "`<` struct($id, custom<TBAAMembers>($members)) `>`"

  tbaa_tag:
    summary: The type of an access, and where it lies in an enclosing type.
    go_name: TBAATag
    alias: tbaa_tag
    params:
      - base_type: TBAATypeDescriptorAttr
      - access_type: TBAATypeDescriptorAttr
      - offset: int64
      - constant: {type: bool, default: false}
