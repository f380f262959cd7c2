dialect: tollvm
summary: The rules by which --convert-to-llvm lowers single ops.
description: >-
  This dialect has no ops. Its rules are applied once the types are LLVM's, and in turn,
  so the ops of index are said in those of arith, where they can be checked at their own type.
rules:
  to_llvm:
    - arith.addi => llvm.add
    - arith.subi => llvm.sub
    - arith.muli => llvm.mul
    - arith.divui => llvm.udiv
    - arith.divsi => llvm.sdiv
    - arith.remui => llvm.urem
    - arith.remsi => llvm.srem
    - arith.andi => llvm.and
    - arith.ori => llvm.or
    - arith.xori => llvm.xor
    - arith.shli => llvm.shl
    - arith.shrui => llvm.lshr
    - arith.shrsi => llvm.ashr
    - arith.maxsi => llvm.intr.smax
    - arith.maxui => llvm.intr.umax
    - arith.minsi => llvm.intr.smin
    - arith.minui => llvm.intr.umin
    - arith.cmpi => llvm.icmp
    - arith.select => llvm.select
    - arith.extui => llvm.zext
    - arith.extsi => llvm.sext
    - arith.trunci => llvm.trunc
    - arith.addui_extended(x, y)[0] => llvm.add(x, y)
    - arith.addui_extended(x, y)[1] => llvm.icmp(llvm.add(x, y), x, ult)
    - arith.ceildivui(x, y) => llvm.add(llvm.udiv(x, y), llvm.select(llvm.icmp(llvm.urem(x, y), as(0, x), eq), as(0, x), 1))
    - rule: arith.ceildivsi(x, y) => llvm.add(llvm.sdiv(x, y), llvm.select(llvm.and(inexact, positive), as(1, x), 0))
      let:
        - inexact: llvm.icmp(llvm.srem(x, y), 0, ne)
        - positive: llvm.icmp(llvm.xor(x, y), 0, sge)
    - rule: arith.floordivsi(x, y) => llvm.sub(llvm.sdiv(x, y), llvm.select(llvm.and(inexact, negative), as(1, x), 0))
      let:
        - inexact: llvm.icmp(llvm.srem(x, y), 0, ne)
        - negative: llvm.icmp(llvm.xor(x, y), 0, slt)
    - arith.negf => llvm.fneg
    - arith.addf => llvm.fadd
    - arith.subf => llvm.fsub
    - arith.mulf => llvm.fmul
    - arith.divf => llvm.fdiv
    - arith.remf => llvm.frem
    - arith.maximumf => llvm.intr.maximum
    - arith.minimumf => llvm.intr.minimum
    - arith.maxnumf => llvm.intr.maxnum
    - arith.minnumf => llvm.intr.minnum
    - arith.cmpf => llvm.fcmp
    - arith.extf(x) => llvm.fpext(x)
    - {rule: "arith.truncf(x, mode) => llvm.fptrunc(x)", when: "!present(mode)"}
    - arith.uitofp => llvm.uitofp
    - arith.sitofp => llvm.sitofp
    - arith.fptoui => llvm.fptoui
    - arith.fptosi => llvm.fptosi

    - math.absi(x) => llvm.intr.abs(x, false)
    - math.ctlz(x) => llvm.intr.ctlz(x, false)
    - math.cttz(x) => llvm.intr.cttz(x, false)
    - math.ctpop => llvm.intr.ctpop
    - math.absf => llvm.intr.fabs
    - math.copysign => llvm.intr.copysign
    - math.ceil => llvm.intr.ceil
    - math.floor => llvm.intr.floor
    - math.round => llvm.intr.round
    - math.roundeven => llvm.intr.roundeven
    - math.trunc => llvm.intr.trunc
    - math.sqrt => llvm.intr.sqrt
    - math.fma => llvm.intr.fma
    - math.powf => llvm.intr.pow
    - math.exp => llvm.intr.exp
    - math.exp2 => llvm.intr.exp2
    - math.log => llvm.intr.log
    - math.log2 => llvm.intr.log2
    - math.log10 => llvm.intr.log10
    - math.sin => llvm.intr.sin
    - math.cos => llvm.intr.cos
    - math.tan => llvm.intr.tan
    - math.asin => llvm.intr.asin
    - math.acos => llvm.intr.acos
    - math.atan => llvm.intr.atan
    - math.atan2 => llvm.intr.atan2
    - math.sinh => llvm.intr.sinh
    - math.cosh => llvm.intr.cosh
    - math.tanh => llvm.intr.tanh
    - math.sincos(x)[0] => llvm.intr.sin(x)
    - math.sincos(x)[1] => llvm.intr.cos(x)
    - math.clampf(x, low, high) => llvm.intr.maximum(llvm.intr.minimum(x, high), low)
    - math.isnan(x) => llvm.fcmp(x, x, uno)
    - math.isinf(x) => llvm.fcmp(llvm.intr.fabs(x), inf, oeq)
    - math.isfinite(x) => llvm.fcmp(llvm.intr.fabs(x), inf, olt)
    - vector.fma => llvm.intr.fma

    - index.add => arith.addi
    - index.sub => arith.subi
    - index.mul => arith.muli
    - index.divs => arith.divsi
    - index.divu => arith.divui
    - index.ceildivs => arith.ceildivsi
    - index.ceildivu => arith.ceildivui
    - index.floordivs => arith.floordivsi
    - index.rems => arith.remsi
    - index.remu => arith.remui
    - index.maxs => arith.maxsi
    - index.maxu => arith.maxui
    - index.mins => arith.minsi
    - index.minu => arith.minui
    - index.shl => arith.shli
    - index.shrs => arith.shrsi
    - index.shru => arith.shrui
    - index.and => arith.andi
    - index.or => arith.ori
    - index.xor => arith.xori
    - index.cmp => arith.cmpi

    # These ops compute nothing that could be compared.
    - {rule: cf.br => llvm.br, unchecked: true}
    - {rule: cf.cond_br => llvm.cond_br, unchecked: true}
    - {rule: cf.switch => llvm.switch, unchecked: true}
    - {rule: ub.unreachable => llvm.unreachable, unchecked: true}
