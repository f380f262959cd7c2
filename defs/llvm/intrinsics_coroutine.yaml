dialect: llvm

families:
  Coroutine:
    results:
      - res: Compatible
    traits: [NoInline]
    format: "operands attr-dict `:` functional-type(operands, results)"

  FrameQuery:
    results:
      - res: Compatible
    traits: [NoInline]
    format: "attr-dict `:` type($res)"

ops:
  intr.coro.id:
    summary: Identifies a coroutine.
    family: Coroutine
    operands:
      - align: I32
      - promise: PointerType
      - coroaddr: PointerType
      - fnaddrs: PointerType
    examples:
      - "%id = llvm.intr.coro.id %align, %promise, %self, %parts : (i32, !llvm.ptr, !llvm.ptr, !llvm.ptr) -> !llvm.token"

  intr.coro.begin:
    summary: Sets up the frame of a coroutine, and gives its handle.
    family: Coroutine
    operands:
      - token: TokenType
      - mem: PointerType
    examples: ["%handle = llvm.intr.coro.begin %id, %memory : (!llvm.token, !llvm.ptr) -> !llvm.ptr"]

  intr.coro.size:
    summary: The size of the frame in bytes.
    family: FrameQuery
    examples: ["%n = llvm.intr.coro.size : i64"]

  intr.coro.align:
    summary: The alignment of the frame in bytes.
    family: FrameQuery
    examples: ["%n = llvm.intr.coro.align : i64"]

  intr.coro.save:
    summary: Marks where a coroutine becomes ready to be resumed.
    family: Coroutine
    operands:
      - handle: PointerType
    examples: ["%saved = llvm.intr.coro.save %handle : (!llvm.ptr) -> !llvm.token"]

  intr.coro.suspend:
    summary: Suspends a coroutine, and says how it goes on.
    family: Coroutine
    operands:
      - save: TokenType
      - final: I1
    format: "$save `,` $final attr-dict `:` type($res)"
    examples: ["%how = llvm.intr.coro.suspend %saved, %final : i8"]

  intr.coro.end:
    summary: Marks where a coroutine stops using its frame.
    family: Coroutine
    operands:
      - handle: PointerType
      - unwind: I1
      - retvals: TokenType
    examples: ["%r = llvm.intr.coro.end %handle, %unwind, %values : (!llvm.ptr, i1, !llvm.token) -> i1"]

  intr.coro.free:
    summary: The memory of the frame, or null if none has to be freed.
    family: Coroutine
    operands:
      - id: TokenType
      - handle: PointerType
    examples: ["%memory = llvm.intr.coro.free %id, %handle : (!llvm.token, !llvm.ptr) -> !llvm.ptr"]

  intr.coro.resume:
    summary: Resumes a suspended coroutine.
    operands:
      - handle: PointerType
    format: "$handle attr-dict `:` qualified(type($handle))"
    examples: ["llvm.intr.coro.resume %handle : !llvm.ptr"]

  intr.coro.promise:
    summary: Goes from a coroutine's handle to its promise, or back.
    family: Coroutine
    operands:
      - handle: PointerType
      - align: I32
      - from: I1
    results:
      - res: PointerType
    examples: ["%p = llvm.intr.coro.promise %handle, %align, %back : (!llvm.ptr, i32, i1) -> !llvm.ptr"]
