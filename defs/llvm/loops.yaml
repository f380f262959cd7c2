dialect: llvm

constraints:
  FusedLocation:
    summary: A fused location.
    is: LocationAttr
    predicate: attribute

attributes:
  loop_annotation:
    summary: The hints and facts about a loop, placed on its back edge.
    alias: loop_annotation
    params:
      - disableNonforced: Optional(bool)
      - vectorize: Optional(LoopVectorizeAttr)
      - interleave: Optional(LoopInterleaveAttr)
      - unroll: Optional(LoopUnrollAttr)
      - unrollAndJam: Optional(LoopUnrollAndJamAttr)
      - licm: Optional(LoopLICMAttr)
      - distribute: Optional(LoopDistributeAttr)
      - pipeline: Optional(LoopPipelineAttr)
      - peeled: Optional(LoopPeeledAttr)
      - unswitch: Optional(LoopUnswitchAttr)
      - mustProgress: Optional(bool)
      - isVectorized: Optional(bool)
      - startLoc: Optional(FusedLocation)
      - endLoc: Optional(FusedLocation)
      - parallelAccesses: Optional(List(AccessGroupAttr))

  loop_vectorize:
    summary: Whether and how to vectorize a loop.
    alias: loop_vectorize
    params:
      - disable: Optional(bool)
      - predicateEnable: Optional(bool)
      - scalableEnable: Optional(bool)
      - width: Optional(IntegerAttr)
      - followupVectorized: Optional(LoopAnnotationAttr)
      - followupEpilogue: Optional(LoopAnnotationAttr)
      - followupAll: Optional(LoopAnnotationAttr)

  loop_interleave:
    summary: How many iterations to interleave.
    alias: loop_interleave
    params:
      - count: IntegerAttr

  loop_unroll:
    summary: Whether and how far to unroll a loop.
    alias: loop_unroll
    params:
      - disable: Optional(bool)
      - count: Optional(IntegerAttr)
      - runtimeDisable: Optional(bool)
      - full: Optional(bool)
      - followupUnrolled: Optional(LoopAnnotationAttr)
      - followupRemainder: Optional(LoopAnnotationAttr)
      - followupAll: Optional(LoopAnnotationAttr)

  loop_unroll_and_jam:
    summary: Whether to unroll an outer loop and merge the copies of its inner one.
    alias: loop_unroll_and_jam
    params:
      - disable: Optional(bool)
      - count: Optional(IntegerAttr)
      - followupOuter: Optional(LoopAnnotationAttr)
      - followupInner: Optional(LoopAnnotationAttr)
      - followupRemainderOuter: Optional(LoopAnnotationAttr)
      - followupRemainderInner: Optional(LoopAnnotationAttr)
      - followupAll: Optional(LoopAnnotationAttr)

  loop_licm:
    summary: Whether to hoist invariant code from a loop.
    go_name: LoopLICM
    alias: loop_licm
    params:
      - disable: Optional(bool)
      - versioningDisable: Optional(bool)

  loop_distribute:
    summary: Whether to split a loop into several.
    alias: loop_distribute
    params:
      - disable: Optional(bool)
      - followupCoincident: Optional(LoopAnnotationAttr)
      - followupSequential: Optional(LoopAnnotationAttr)
      - followupFallback: Optional(LoopAnnotationAttr)
      - followupAll: Optional(LoopAnnotationAttr)

  loop_pipeline:
    summary: Whether and how to overlap iterations.
    alias: loop_pipeline
    params:
      - disable: Optional(bool)
      - initiationinterval: Optional(IntegerAttr)

  loop_peeled:
    summary: How many iterations have been peeled off a loop.
    alias: loop_peeled
    params:
      - count: Optional(IntegerAttr)

  loop_unswitch:
    summary: Whether to hoist a condition that is invariant on some paths only.
    alias: loop_unswitch
    params:
      - partialDisable: Optional(bool)
