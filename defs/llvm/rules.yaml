dialect: llvm

# A new op gets only the flags that a rule gives it, since keeping one can make a result poison.
rules:
  canonicalize:
    - llvm.add(x, 0) => x
    - llvm.add(llvm.add(x, a), b) => llvm.add(x, a + b)
    - llvm.add(llvm.sub(x, y), y) => x
    - llvm.sub(x, 0) => x
    - llvm.sub(x, x) => 0
    - llvm.sub(llvm.add(x, y), y) => x
    - llvm.sub(x, llvm.sub(x, y)) => y
    - llvm.mul(x, 0) => 0
    - llvm.mul(x, 1) => x
    - llvm.mul(llvm.mul(x, a), b) => llvm.mul(x, a * b)
    - llvm.udiv(x, 1) => x
    - llvm.sdiv(x, 1) => x
    - llvm.urem(x, 1) => 0
    - llvm.srem(x, 1) => 0
    - llvm.urem(llvm.urem(x, y), y) => llvm.urem(x, y)
    - rule: llvm.urem(c, _) => c
      when: c == 0

    - llvm.and(x, 0) => 0
    - llvm.and(x, -1) => x
    - llvm.and(x, x) => x
    - llvm.and(llvm.and(x, a), b) => llvm.and(x, a & b)
    - llvm.or(x, 0) => x
    - llvm.or(x, -1) => -1
    - llvm.or(x, x) => x
    - llvm.or(llvm.or(x, a), b) => llvm.or(x, a | b)
    - llvm.xor(x, 0) => x
    - llvm.xor(x, x) => 0
    - llvm.xor(llvm.xor(x, y), y) => x
    - llvm.shl(x, 0) => x
    - llvm.lshr(x, 0) => x
    - llvm.ashr(x, 0) => x

    - llvm.fadd(x, -0.0) => x
    - llvm.fadd(x, 0.0, nsz) => x
    - llvm.fsub(x, 0.0) => x
    - llvm.fsub(x, x, nnan) => 0.0
    - llvm.fmul(x, 1.0) => x
    - llvm.fdiv(x, 1.0) => x
    - llvm.fneg(llvm.fneg(x)) => x

    - llvm.icmp(x, x, eq) => true
    - llvm.icmp(x, x, sle) => true
    - llvm.icmp(x, x, sge) => true
    - llvm.icmp(x, x, ule) => true
    - llvm.icmp(x, x, uge) => true
    - llvm.icmp(x, x, ne) => false
    - llvm.icmp(x, x, slt) => false
    - llvm.icmp(x, x, sgt) => false
    - llvm.icmp(x, x, ult) => false
    - llvm.icmp(x, x, ugt) => false
    - llvm.icmp(_, 0, ult) => false
    - llvm.icmp(_, 0, uge) => true
    - llvm.icmp(llvm.zext(x), 0, ne) => llvm.icmp(x, 0, ne)
    - llvm.icmp(x, 0, ne) => x
    - llvm.fcmp(_, _, _false) => false
    - llvm.fcmp(_, _, _true) => true

    - llvm.select(true, x, _) => x
    - llvm.select(false, _, y) => y
    - llvm.select(_, x, x) => x
    - llvm.select(c, true, false) => c
    - rule: llvm.freeze(llvm.freeze(x)) => llvm.freeze(x)
      unchecked: true

    - llvm.zext(llvm.zext(x)) => llvm.zext(x)
    - llvm.sext(llvm.sext(x)) => llvm.sext(x)
    - llvm.sext(llvm.zext(x)) => llvm.zext(x)
    - llvm.trunc(llvm.zext(x)) => x
    - llvm.trunc(llvm.sext(x)) => x

    - llvm.intr.fabs(llvm.intr.fabs(x)) => llvm.intr.fabs(x)
    - llvm.intr.fabs(llvm.fneg(x)) => llvm.intr.fabs(x)
    - llvm.intr.smax(x, x) => x
    - llvm.intr.smin(x, x) => x
    - llvm.intr.umax(x, x) => x
    - llvm.intr.umin(x, x) => x
    - llvm.intr.umax(x, 0) => x
    - llvm.intr.umin(_, 0) => 0
    - llvm.intr.sadd.sat(x, 0) => x
    - llvm.intr.uadd.sat(x, 0) => x
    - llvm.intr.ssub.sat(x, 0) => x
    - llvm.intr.usub.sat(x, 0) => x
