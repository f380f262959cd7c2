dialect: llvm

# Vector predication: only the lanes that are set in mask and lie below evl take part.
families:
  VPIntDivision:
    operands:
      - lhs: IntVector
      - rhs: IntVector
      - mask: Mask
      - evl: I32
    results:
      - res: Compatible
    traits: [NoMemoryEffect]

  VPIntBinary:
    family: VPIntDivision
    traits: [Speculatable]

  VPFloatBinary:
    family: Intrinsic
    operands:
      - lhs: FloatVector
      - rhs: FloatVector
      - mask: Mask
      - evl: I32

  VPFloatTernary:
    family: Intrinsic
    operands:
      - op1: FloatVector
      - op2: FloatVector
      - op3: FloatVector
      - mask: Mask
      - evl: I32

  VPFromInt:
    family: Intrinsic
    operands:
      - src: IntVector
      - mask: Mask
      - evl: I32

  VPFromFloat:
    family: Intrinsic
    operands:
      - src: FloatVector
      - mask: Mask
      - evl: I32

  VPIntReduction:
    family: Intrinsic
    operands:
      - start_value: SignlessInteger
      - val: IntVector
      - mask: Mask
      - evl: I32

  VPFloatReduction:
    family: Intrinsic
    operands:
      - start_value: Float
      - val: FloatVector
      - mask: Mask
      - evl: I32

  VPChoice:
    family: Intrinsic
    operands:
      - cond: Mask
      - true_val: Vector
      - false_val: Vector
      - evl: I32

ops:
  intr.vp.add:
    summary: add on the active lanes.
    go_name: VPAdd
    family: VPIntBinary
    examples:
      - '%r = "llvm.intr.vp.add"(%a, %b, %m, %n) : (vector<4xi8>, vector<4xi8>, vector<4xi1>, i32) -> vector<4xi8>'

  intr.vp.sub:
    summary: sub on the active lanes.
    go_name: VPSub
    family: VPIntBinary
    examples:
      - '%r = "llvm.intr.vp.sub"(%a, %b, %m, %n) : (vector<4xi8>, vector<4xi8>, vector<4xi1>, i32) -> vector<4xi8>'

  intr.vp.mul:
    summary: mul on the active lanes.
    go_name: VPMul
    family: VPIntBinary
    examples:
      - '%r = "llvm.intr.vp.mul"(%a, %b, %m, %n) : (vector<4xi8>, vector<4xi8>, vector<4xi1>, i32) -> vector<4xi8>'

  intr.vp.sdiv:
    summary: sdiv on the active lanes.
    go_name: VPSDiv
    family: VPIntDivision
    examples:
      - '%r = "llvm.intr.vp.sdiv"(%a, %b, %m, %n) : (vector<4xi8>, vector<4xi8>, vector<4xi1>, i32) -> vector<4xi8>'

  intr.vp.udiv:
    summary: udiv on the active lanes.
    go_name: VPUDiv
    family: VPIntDivision
    examples:
      - '%r = "llvm.intr.vp.udiv"(%a, %b, %m, %n) : (vector<4xi8>, vector<4xi8>, vector<4xi1>, i32) -> vector<4xi8>'

  intr.vp.srem:
    summary: srem on the active lanes.
    go_name: VPSRem
    family: VPIntDivision
    examples:
      - '%r = "llvm.intr.vp.srem"(%a, %b, %m, %n) : (vector<4xi8>, vector<4xi8>, vector<4xi1>, i32) -> vector<4xi8>'

  intr.vp.urem:
    summary: urem on the active lanes.
    go_name: VPURem
    family: VPIntDivision
    examples:
      - '%r = "llvm.intr.vp.urem"(%a, %b, %m, %n) : (vector<4xi8>, vector<4xi8>, vector<4xi1>, i32) -> vector<4xi8>'

  intr.vp.and:
    summary: and on the active lanes.
    go_name: VPAnd
    family: VPIntBinary
    examples:
      - '%r = "llvm.intr.vp.and"(%a, %b, %m, %n) : (vector<4xi8>, vector<4xi8>, vector<4xi1>, i32) -> vector<4xi8>'

  intr.vp.or:
    summary: or on the active lanes.
    go_name: VPOr
    family: VPIntBinary
    examples:
      - '%r = "llvm.intr.vp.or"(%a, %b, %m, %n) : (vector<4xi8>, vector<4xi8>, vector<4xi1>, i32) -> vector<4xi8>'

  intr.vp.xor:
    summary: xor on the active lanes.
    go_name: VPXor
    family: VPIntBinary
    examples:
      - '%r = "llvm.intr.vp.xor"(%a, %b, %m, %n) : (vector<4xi8>, vector<4xi8>, vector<4xi1>, i32) -> vector<4xi8>'

  intr.vp.shl:
    summary: shl on the active lanes.
    go_name: VPShl
    family: VPIntBinary
    examples:
      - '%r = "llvm.intr.vp.shl"(%a, %b, %m, %n) : (vector<4xi8>, vector<4xi8>, vector<4xi1>, i32) -> vector<4xi8>'

  intr.vp.lshr:
    summary: lshr on the active lanes.
    go_name: VPLShr
    family: VPIntBinary
    examples:
      - '%r = "llvm.intr.vp.lshr"(%a, %b, %m, %n) : (vector<4xi8>, vector<4xi8>, vector<4xi1>, i32) -> vector<4xi8>'

  intr.vp.ashr:
    summary: ashr on the active lanes.
    go_name: VPAShr
    family: VPIntBinary
    examples:
      - '%r = "llvm.intr.vp.ashr"(%a, %b, %m, %n) : (vector<4xi8>, vector<4xi8>, vector<4xi1>, i32) -> vector<4xi8>'

  intr.vp.smax:
    summary: smax on the active lanes.
    go_name: VPSMax
    family: VPIntBinary
    examples:
      - '%r = "llvm.intr.vp.smax"(%a, %b, %m, %n) : (vector<4xi8>, vector<4xi8>, vector<4xi1>, i32) -> vector<4xi8>'

  intr.vp.smin:
    summary: smin on the active lanes.
    go_name: VPSMin
    family: VPIntBinary
    examples:
      - '%r = "llvm.intr.vp.smin"(%a, %b, %m, %n) : (vector<4xi8>, vector<4xi8>, vector<4xi1>, i32) -> vector<4xi8>'

  intr.vp.umax:
    summary: umax on the active lanes.
    go_name: VPUMax
    family: VPIntBinary
    examples:
      - '%r = "llvm.intr.vp.umax"(%a, %b, %m, %n) : (vector<4xi8>, vector<4xi8>, vector<4xi1>, i32) -> vector<4xi8>'

  intr.vp.umin:
    summary: umin on the active lanes.
    go_name: VPUMin
    family: VPIntBinary
    examples:
      - '%r = "llvm.intr.vp.umin"(%a, %b, %m, %n) : (vector<4xi8>, vector<4xi8>, vector<4xi1>, i32) -> vector<4xi8>'

  intr.vp.fadd:
    summary: fadd on the active lanes.
    go_name: VPFAdd
    family: VPFloatBinary
    examples:
      - '%r = "llvm.intr.vp.fadd"(%a, %b, %m, %n) : (vector<4xf32>, vector<4xf32>, vector<4xi1>, i32) -> vector<4xf32>'

  intr.vp.fsub:
    summary: fsub on the active lanes.
    go_name: VPFSub
    family: VPFloatBinary
    examples:
      - '%r = "llvm.intr.vp.fsub"(%a, %b, %m, %n) : (vector<4xf32>, vector<4xf32>, vector<4xi1>, i32) -> vector<4xf32>'

  intr.vp.fmul:
    summary: fmul on the active lanes.
    go_name: VPFMul
    family: VPFloatBinary
    examples:
      - '%r = "llvm.intr.vp.fmul"(%a, %b, %m, %n) : (vector<4xf32>, vector<4xf32>, vector<4xi1>, i32) -> vector<4xf32>'

  intr.vp.fdiv:
    summary: fdiv on the active lanes.
    go_name: VPFDiv
    family: VPFloatBinary
    examples:
      - '%r = "llvm.intr.vp.fdiv"(%a, %b, %m, %n) : (vector<4xf32>, vector<4xf32>, vector<4xi1>, i32) -> vector<4xf32>'

  intr.vp.frem:
    summary: frem on the active lanes.
    go_name: VPFRem
    family: VPFloatBinary
    examples:
      - '%r = "llvm.intr.vp.frem"(%a, %b, %m, %n) : (vector<4xf32>, vector<4xf32>, vector<4xi1>, i32) -> vector<4xf32>'

  intr.vp.fneg:
    summary: fneg on the active lanes.
    go_name: VPFNeg
    family: VPFromFloat
    examples: ['%r = "llvm.intr.vp.fneg"(%a, %m, %n) : (vector<4xf32>, vector<4xi1>, i32) -> vector<4xf32>']

  intr.vp.fma:
    summary: fma on the active lanes.
    go_name: VPFma
    family: VPFloatTernary
    examples:
      - '%r = "llvm.intr.vp.fma"(%a, %b, %c, %m, %n) : (vector<4xf32>, vector<4xf32>, vector<4xf32>, vector<4xi1>, i32) -> vector<4xf32>'

  intr.vp.fmuladd:
    summary: fmuladd on the active lanes.
    go_name: VPFMulAdd
    family: VPFloatTernary
    examples:
      - '%r = "llvm.intr.vp.fmuladd"(%a, %b, %c, %m, %n) : (vector<4xf32>, vector<4xf32>, vector<4xf32>, vector<4xi1>, i32) -> vector<4xf32>'

  intr.vp.trunc:
    summary: trunc on the active lanes.
    go_name: VPTrunc
    family: VPFromInt
    examples: ['%r = "llvm.intr.vp.trunc"(%a, %m, %n) : (vector<4xi64>, vector<4xi1>, i32) -> vector<4xi8>']

  intr.vp.zext:
    summary: zext on the active lanes.
    go_name: VPZExt
    family: VPFromInt
    examples: ['%r = "llvm.intr.vp.zext"(%a, %m, %n) : (vector<4xi8>, vector<4xi1>, i32) -> vector<4xi64>']

  intr.vp.sext:
    summary: sext on the active lanes.
    go_name: VPSExt
    family: VPFromInt
    examples: ['%r = "llvm.intr.vp.sext"(%a, %m, %n) : (vector<4xi8>, vector<4xi1>, i32) -> vector<4xi64>']

  intr.vp.sitofp:
    summary: sitofp on the active lanes.
    go_name: VPSIToFP
    family: VPFromInt
    examples: ['%r = "llvm.intr.vp.sitofp"(%a, %m, %n) : (vector<4xi8>, vector<4xi1>, i32) -> vector<4xf32>']

  intr.vp.uitofp:
    summary: uitofp on the active lanes.
    go_name: VPUIToFP
    family: VPFromInt
    examples: ['%r = "llvm.intr.vp.uitofp"(%a, %m, %n) : (vector<4xi8>, vector<4xi1>, i32) -> vector<4xf32>']

  intr.vp.inttoptr:
    summary: inttoptr on the active lanes.
    go_name: VPIntToPtr
    family: VPFromInt
    examples:
      - '%r = "llvm.intr.vp.inttoptr"(%a, %m, %n) : (vector<4xi64>, vector<4xi1>, i32) -> vector<4x!llvm.ptr>'

  intr.vp.fptrunc:
    summary: fptrunc on the active lanes.
    go_name: VPFPTrunc
    family: VPFromFloat
    examples: ['%r = "llvm.intr.vp.fptrunc"(%a, %m, %n) : (vector<4xf32>, vector<4xi1>, i32) -> vector<4xf16>']

  intr.vp.fpext:
    summary: fpext on the active lanes.
    go_name: VPFPExt
    family: VPFromFloat
    examples: ['%r = "llvm.intr.vp.fpext"(%a, %m, %n) : (vector<4xf32>, vector<4xi1>, i32) -> vector<4xf64>']

  intr.vp.fptosi:
    summary: fptosi on the active lanes.
    go_name: VPFPToSI
    family: VPFromFloat
    examples: ['%r = "llvm.intr.vp.fptosi"(%a, %m, %n) : (vector<4xf32>, vector<4xi1>, i32) -> vector<4xi8>']

  intr.vp.fptoui:
    summary: fptoui on the active lanes.
    go_name: VPFPToUI
    family: VPFromFloat
    examples: ['%r = "llvm.intr.vp.fptoui"(%a, %m, %n) : (vector<4xf32>, vector<4xi1>, i32) -> vector<4xi8>']

  intr.vp.ptrtoint:
    summary: ptrtoint on the active lanes.
    go_name: VPPtrToInt
    family: VPFromInt
    operands:
      - src: PointerVector
    examples:
      - '%r = "llvm.intr.vp.ptrtoint"(%a, %m, %n) : (vector<4x!llvm.ptr>, vector<4xi1>, i32) -> vector<4xi64>'

  intr.vp.reduce.add:
    summary: The sum of a start value and the active lanes.
    go_name: VPReduceAdd
    family: VPIntReduction
    examples: ['%r = "llvm.intr.vp.reduce.add"(%a, %b, %m, %n) : (i8, vector<4xi8>, vector<4xi1>, i32) -> i8']

  intr.vp.reduce.mul:
    summary: The product of a start value and the active lanes.
    go_name: VPReduceMul
    family: VPIntReduction
    examples: ['%r = "llvm.intr.vp.reduce.mul"(%a, %b, %m, %n) : (i8, vector<4xi8>, vector<4xi1>, i32) -> i8']

  intr.vp.reduce.and:
    summary: The bitwise and of a start value and the active lanes.
    go_name: VPReduceAnd
    family: VPIntReduction
    examples: ['%r = "llvm.intr.vp.reduce.and"(%a, %b, %m, %n) : (i8, vector<4xi8>, vector<4xi1>, i32) -> i8']

  intr.vp.reduce.or:
    summary: The bitwise or of a start value and the active lanes.
    go_name: VPReduceOr
    family: VPIntReduction
    examples: ['%r = "llvm.intr.vp.reduce.or"(%a, %b, %m, %n) : (i8, vector<4xi8>, vector<4xi1>, i32) -> i8']

  intr.vp.reduce.xor:
    summary: The exclusive or of a start value and the active lanes.
    go_name: VPReduceXor
    family: VPIntReduction
    examples: ['%r = "llvm.intr.vp.reduce.xor"(%a, %b, %m, %n) : (i8, vector<4xi8>, vector<4xi1>, i32) -> i8']

  intr.vp.reduce.smax:
    summary: The signed maximum of a start value and the active lanes.
    go_name: VPReduceSMax
    family: VPIntReduction
    examples: ['%r = "llvm.intr.vp.reduce.smax"(%a, %b, %m, %n) : (i8, vector<4xi8>, vector<4xi1>, i32) -> i8']

  intr.vp.reduce.smin:
    summary: The signed minimum of a start value and the active lanes.
    go_name: VPReduceSMin
    family: VPIntReduction
    examples: ['%r = "llvm.intr.vp.reduce.smin"(%a, %b, %m, %n) : (i8, vector<4xi8>, vector<4xi1>, i32) -> i8']

  intr.vp.reduce.umax:
    summary: The unsigned maximum of a start value and the active lanes.
    go_name: VPReduceUMax
    family: VPIntReduction
    examples: ['%r = "llvm.intr.vp.reduce.umax"(%a, %b, %m, %n) : (i8, vector<4xi8>, vector<4xi1>, i32) -> i8']

  intr.vp.reduce.umin:
    summary: The unsigned minimum of a start value and the active lanes.
    go_name: VPReduceUMin
    family: VPIntReduction
    examples: ['%r = "llvm.intr.vp.reduce.umin"(%a, %b, %m, %n) : (i8, vector<4xi8>, vector<4xi1>, i32) -> i8']

  intr.vp.reduce.fadd:
    summary: The sum of a start value and the active lanes.
    go_name: VPReduceFAdd
    family: VPFloatReduction
    examples: ['%r = "llvm.intr.vp.reduce.fadd"(%a, %b, %m, %n) : (f32, vector<4xf32>, vector<4xi1>, i32) -> f32']

  intr.vp.reduce.fmul:
    summary: The product of a start value and the active lanes.
    go_name: VPReduceFMul
    family: VPFloatReduction
    examples: ['%r = "llvm.intr.vp.reduce.fmul"(%a, %b, %m, %n) : (f32, vector<4xf32>, vector<4xi1>, i32) -> f32']

  intr.vp.reduce.fmax:
    summary: The maxnum of a start value and the active lanes.
    go_name: VPReduceFMax
    family: VPFloatReduction
    examples: ['%r = "llvm.intr.vp.reduce.fmax"(%a, %b, %m, %n) : (f32, vector<4xf32>, vector<4xi1>, i32) -> f32']

  intr.vp.reduce.fmin:
    summary: The minnum of a start value and the active lanes.
    go_name: VPReduceFMin
    family: VPFloatReduction
    examples: ['%r = "llvm.intr.vp.reduce.fmin"(%a, %b, %m, %n) : (f32, vector<4xf32>, vector<4xi1>, i32) -> f32']

  intr.vp.select:
    summary: select on the lanes below evl.
    go_name: VPSelect
    family: VPChoice
    examples:
      - '%r = "llvm.intr.vp.select"(%m, %a, %b, %n) : (vector<4xi1>, vector<4xi8>, vector<4xi8>, i32) -> vector<4xi8>'

  intr.vp.merge:
    summary: select on the lanes below evl, and false_val on the rest.
    go_name: VPMerge
    family: VPChoice
    examples:
      - '%r = "llvm.intr.vp.merge"(%m, %a, %b, %n) : (vector<4xi1>, vector<4xi8>, vector<4xi8>, i32) -> vector<4xi8>'

  intr.vp.load:
    summary: Loads the active lanes.
    go_name: VPLoad
    operands:
      - ptr: PointerType
      - mask: Mask
      - evl: I32
    results:
      - res: Compatible
    traits: [Reads(ptr)]
    examples: ['%r = "llvm.intr.vp.load"(%a, %m, %n) : (!llvm.ptr, vector<4xi1>, i32) -> vector<4xi8>']

  intr.vp.store:
    summary: Stores the active lanes.
    go_name: VPStore
    operands:
      - val: Vector
      - ptr: PointerType
      - mask: Mask
      - evl: I32
    traits: [Writes(ptr)]
    examples: ['"llvm.intr.vp.store"(%a, %b, %m, %n) : (vector<4xi8>, !llvm.ptr, vector<4xi1>, i32) -> ()']

  intr.experimental.vp.strided.load:
    summary: Loads the active lanes from addresses a stride apart.
    go_name: VPStridedLoad
    operands:
      - ptr: PointerType
      - stride: SignlessInteger
      - mask: Mask
      - evl: I32
    results:
      - res: Compatible
    traits: [Reads(ptr)]
    examples:
      - '%r = "llvm.intr.experimental.vp.strided.load"(%a, %b, %m, %n) : (!llvm.ptr, i64, vector<4xi1>, i32) -> vector<4xi8>'

  intr.experimental.vp.strided.store:
    summary: Stores the active lanes at addresses a stride apart.
    go_name: VPStridedStore
    operands:
      - val: Vector
      - ptr: PointerType
      - stride: SignlessInteger
      - mask: Mask
      - evl: I32
    traits: [Writes(ptr)]
    examples:
      - '"llvm.intr.experimental.vp.strided.store"(%a, %b, %c, %m, %n) : (vector<4xi8>, !llvm.ptr, i64, vector<4xi1>, i32) -> ()'
