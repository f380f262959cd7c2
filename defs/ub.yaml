dialect: ub
summary: Undefined behaviour, immediate and deferred.

attributes:
  poison:
    summary: The constant that is poison throughout.

ops:
  poison:
    summary: A value that may be passed around, but on which the program's behaviour must not depend.
    attributes:
      - value: {type: PoisonAttr, default: "#ub.poison"}
    results:
      - result: AnyType
    traits: [Pure, ConstantLike]
    format: "attr-dict (`<` qualified($value)^ `>`)? `:` type($result)"
    examples:
      - "%p = ub.poison : i32"
      - "%p = ub.poison <#ub.poison> : vector<4xi64>"

  unreachable:
    summary: Ends a block that is never run.
    traits: [NoReturn]
    format: attr-dict
    examples:
      - |
        "my.region"() ({
          ub.unreachable
        }) : () -> ()
