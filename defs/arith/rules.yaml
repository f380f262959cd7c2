# The identities that --canonicalize applies to the ops of arith.yaml.
dialect: arith

rules:
  canonicalize:
    # Sums. Merged constants keep nsw only if adding them does not itself wrap.
    - arith.addi(x, 0) => x
    - arith.addi(arith.subi(x, y), y) => x
    - arith.addi(x, arith.muli(y, -1)) => arith.subi(x, y)
    - rule: arith.addi(arith.addi(x, a, f), b, g) => arith.addi(x, a + b, f & g)
      when: "!sadd_overflows(a, b)"
    - rule: arith.addi(arith.addi(x, a), b) => arith.addi(x, a + b)
      when: sadd_overflows(a, b)
    - arith.addi(arith.subi(x, a), b) => arith.addi(x, b - a)
    - arith.addi(arith.subi(a, x), b) => arith.subi(a + b, x)
    - arith.addui_extended(x, 0)[0] => x
    - arith.addui_extended(_, 0)[1] => false

    # Differences.
    - arith.subi(x, 0) => x
    - arith.subi(x, x) => 0
    - arith.subi(arith.addi(x, y), y) => x
    - arith.subi(x, arith.subi(x, y)) => y
    - arith.subi(arith.subi(x, y), x) => arith.subi(0, y)
    - arith.subi(arith.addi(x, a), b) => arith.addi(x, a - b)
    - arith.subi(arith.subi(x, a), b) => arith.subi(x, a + b)
    - arith.subi(arith.subi(a, x), b) => arith.subi(a - b, x)
    - arith.subi(b, arith.addi(x, a)) => arith.subi(b - a, x)
    - arith.subi(b, arith.subi(x, a)) => arith.subi(a + b, x)
    - arith.subi(b, arith.subi(a, x)) => arith.addi(x, b - a)

    # Products.
    - arith.muli(x, 0) => 0
    - arith.muli(x, 1) => x
    - arith.muli(arith.muli(x, a), b) => arith.muli(x, a * b)
    - arith.mului_extended(_, 0)[0] => 0
    - arith.mului_extended(_, 0)[1] => 0
    - arith.mului_extended(x, 1)[0] => x
    - arith.mului_extended(_, 1)[1] => 0
    - arith.mulsi_extended(_, 0)[0] => 0
    - arith.mulsi_extended(_, 0)[1] => 0
    - arith.mulsi_extended(x, 1)[0] => x
    - rule: arith.trunci(arith.shrui(arith.muli(arith.extui(x), arith.extui(y)), c)) => arith.mului_extended(x, y)[1]
      when: c == width(x) && uge(width(c), c + c)
    - rule: arith.trunci(arith.shrui(arith.muli(arith.extsi(x), arith.extsi(y)), c)) => arith.mulsi_extended(x, y)[1]
      when: c == width(x) && uge(width(c), c + c)
    - rule: arith.trunci(arith.shrsi(arith.muli(arith.extsi(x), arith.extsi(y)), c)) => arith.mulsi_extended(x, y)[1]
      when: c == width(x) && uge(width(c), c + c)

    # Quotients and remainders.
    - arith.divui(x, 1) => x
    - arith.divsi(x, 1) => x
    - arith.ceildivui(x, 1) => x
    - arith.ceildivsi(x, 1) => x
    - arith.floordivsi(x, 1) => x
    - arith.divui(arith.muli(x, y, nuw), y) => x
    - arith.divsi(arith.muli(x, y, nsw), y) => x
    - arith.remui(x, 1) => 0
    - arith.remsi(x, 1) => 0
    - arith.remui(arith.remui(x, y), y) => arith.remui(x, y)
    - arith.remsi(arith.remsi(x, y), y) => arith.remsi(x, y)

    # Bits.
    - arith.andi(x, 0) => 0
    - arith.andi(x, -1) => x
    - arith.andi(x, x) => x
    - arith.andi(x, arith.xori(x, -1)) => 0
    - arith.andi(x, arith.ori(x, _)) => x
    - arith.andi(arith.andi(x, y), y) => arith.andi(x, y)
    - arith.andi(arith.andi(x, a), b) => arith.andi(x, a & b)
    - arith.ori(x, 0) => x
    - arith.ori(x, -1) => -1
    - arith.ori(x, x) => x
    - arith.ori(x, arith.xori(x, -1)) => -1
    - arith.ori(x, arith.andi(x, _)) => x
    - arith.ori(arith.ori(x, y), y) => arith.ori(x, y)
    - arith.ori(arith.ori(x, a), b) => arith.ori(x, a | b)
    - arith.xori(x, 0) => x
    - arith.xori(x, x) => 0
    - arith.xori(arith.xori(x, y), y) => x
    - arith.xori(arith.xori(x, a), b) => arith.xori(x, a ^ b)
    - arith.shli(x, 0) => x
    - arith.shrui(x, 0) => x
    - arith.shrsi(x, 0) => x
    - arith.andi(arith.extui(x), arith.extui(y)) => arith.extui(arith.andi(x, y))
    - arith.andi(arith.extsi(x), arith.extsi(y)) => arith.extsi(arith.andi(x, y))
    - arith.ori(arith.extui(x), arith.extui(y)) => arith.extui(arith.ori(x, y))
    - arith.ori(arith.extsi(x), arith.extsi(y)) => arith.extsi(arith.ori(x, y))
    - arith.xori(arith.extui(x), arith.extui(y)) => arith.extui(arith.xori(x, y))
    - arith.xori(arith.extsi(x), arith.extsi(y)) => arith.extsi(arith.xori(x, y))

    # Extremes.
    - arith.maxsi(x, x) => x
    - arith.maxui(x, x) => x
    - arith.minsi(x, x) => x
    - arith.minui(x, x) => x
    - arith.maxui(x, 0) => x
    - arith.maxui(x, -1) => -1
    - arith.minui(x, 0) => 0
    - arith.minui(x, -1) => x
    - {rule: "arith.maxsi(x, c) => x", when: c == min_signed(x)}
    - {rule: "arith.maxsi(x, c) => c", when: c == max_signed(x)}
    - {rule: "arith.minsi(x, c) => c", when: c == min_signed(x)}
    - {rule: "arith.minsi(x, c) => x", when: c == max_signed(x)}
    - arith.maxsi(arith.maxsi(x, y), y) => arith.maxsi(x, y)
    - arith.maxui(arith.maxui(x, y), y) => arith.maxui(x, y)
    - arith.minsi(arith.minsi(x, y), y) => arith.minsi(x, y)
    - arith.minui(arith.minui(x, y), y) => arith.minui(x, y)

    # Comparisons.
    - arith.cmpi(x, x, p) => p == eq || p == sle || p == sge || p == ule || p == uge
    - arith.cmpi(x, 0, ult) => false
    - arith.cmpi(x, 0, uge) => true
    - >-
      arith.cmpi(const(c), x, p) => arith.cmpi(x, c,
      match(p, eq, eq, ne, ne, slt, sgt, sle, sge, sgt, slt, sge, sle, ult, ugt, ule, uge, ugt, ult, uge, ule))
    - >-
      arith.xori(arith.cmpi(x, y, p), 1) => arith.cmpi(x, y,
      match(p, eq, ne, ne, eq, slt, sge, sle, sgt, sgt, sle, sge, slt, ult, uge, ule, ugt, ugt, ule, uge, ult))
    - arith.cmpi(arith.extui(x), 0, ne) => x
    - arith.cmpi(arith.extsi(x), 0, ne) => x
    - arith.cmpi(x, 0, ne) => x
    - arith.cmpi(x, 1, eq) => x
    - {rule: "arith.cmpi(arith.extui(x), arith.extui(y), p) => arith.cmpi(x, y, p)", when: p == eq || p == ne}
    - arith.cmpi(arith.extsi(x), arith.extsi(y), p) => arith.cmpi(x, y, p)
    - arith.cmpf(_, _, false) => false
    - arith.cmpf(_, _, true) => true
    - rule: arith.cmpf(_, c, p) => p == ueq || p == ugt || p == uge || p == ult || p == ule || p == une || p == uno || p == true
      when: is_nan(c)
    - rule: arith.cmpf(c, _, p) => p == ueq || p == ugt || p == uge || p == ult || p == ule || p == une || p == uno || p == true
      when: is_nan(c)

    # A converted integer against a constant. Rounding keeps order, so it is
    # enough that the integers next to the constant convert exactly.
    - rule: >-
        arith.cmpf(arith.uitofp(x), c, p) => arith.cmpi(x, fptoui(c, x),
        match(p, oeq, eq, ueq, eq, one, ne, une, ne, olt, ult, ult, ult, ole, ule, ule, ule, ogt, ugt, ugt, ugt, oge, uge, uge, uge))
      when: fits_unsigned(c, x) && floor(c) == c && abs(c) + 1.0 - abs(c) == 1.0 && p != false && p != true && p != ord && p != uno
    - rule: >-
        arith.cmpf(arith.uitofp(x), c, p) => arith.cmpi(x, fptoui(floor(c), x),
        match(p, olt, ule, ult, ule, ole, ule, ule, ule, ogt, ugt, ugt, ugt, oge, ugt, uge, ugt))
      when: fits_unsigned(floor(c), x) && floor(c) < c && (p == olt || p == ult || p == ole || p == ule || p == ogt || p == ugt || p == oge || p == uge)
    - rule: arith.cmpf(arith.uitofp(x), c, p) => p == one || p == une
      when: floor(c) < c && (p == oeq || p == ueq || p == one || p == une)
    - rule: arith.cmpf(arith.uitofp(x), c, p) => p == ogt || p == ugt || p == oge || p == uge || p == one || p == une || p == ord || p == true
      when: c < 0.0
    - rule: arith.cmpf(arith.uitofp(x), c, p) => p == olt || p == ult || p == ole || p == ule || p == one || p == une || p == ord || p == true
      when: c > uitofp(min_signed(x) | max_signed(x), c)
    - rule: >-
        arith.cmpf(arith.sitofp(x), c, p) => arith.cmpi(x, fptosi(c, x),
        match(p, oeq, eq, ueq, eq, one, ne, une, ne, olt, slt, ult, slt, ole, sle, ule, sle, ogt, sgt, ugt, sgt, oge, sge, uge, sge))
      when: fits_signed(c, x) && floor(c) == c && abs(c) + 1.0 - abs(c) == 1.0 && p != false && p != true && p != ord && p != uno
    - rule: >-
        arith.cmpf(arith.sitofp(x), c, p) => arith.cmpi(x, fptosi(floor(c), x),
        match(p, olt, sle, ult, sle, ole, sle, ule, sle, ogt, sgt, ugt, sgt, oge, sgt, uge, sgt))
      when: fits_signed(floor(c), x) && floor(c) < c && (p == olt || p == ult || p == ole || p == ule || p == ogt || p == ugt || p == oge || p == uge)
    - rule: arith.cmpf(arith.sitofp(x), c, p) => p == one || p == une
      when: floor(c) < c && (p == oeq || p == ueq || p == one || p == une)
    - rule: arith.cmpf(arith.sitofp(x), c, p) => p == ogt || p == ugt || p == oge || p == uge || p == one || p == une || p == ord || p == true
      when: c < sitofp(min_signed(x), c)
    - rule: arith.cmpf(arith.sitofp(x), c, p) => p == olt || p == ult || p == ole || p == ule || p == one || p == une || p == ord || p == true
      when: c > sitofp(max_signed(x), c)

    # Choices. A select hides poison in the arm not taken, so it never becomes andi or ori.
    - arith.select(true, x, _) => x
    - arith.select(false, _, y) => y
    - arith.select(_, x, x) => x
    - arith.select(c, 1, 0) => c
    - arith.select(c, 1, 0) => arith.extui(c)
    - arith.select(c, 0, 1) => arith.xori(c, 1)
    - arith.select(c, 1, c) => c
    - arith.select(c, 0, c) => 0
    - arith.select(arith.cmpi(x, y, eq), x, y) => y
    - arith.select(arith.cmpi(x, y, eq), y, x) => x
    - arith.select(arith.cmpi(x, y, ne), x, y) => x
    - arith.select(arith.cmpi(x, y, ne), y, x) => y
    - arith.select(arith.xori(c, 1), x, y) => arith.select(c, y, x)
    - arith.select(c, arith.select(c, x, _), y) => arith.select(c, x, y)
    - arith.select(c, x, arith.select(c, _, y)) => arith.select(c, x, y)

    # Casts. A rule whose result has the wrong type or is not valid does not apply.
    - arith.extui(arith.extui(x)) => arith.extui(x)
    - arith.extsi(arith.extsi(x)) => arith.extsi(x)
    - arith.extsi(arith.extui(x)) => arith.extui(x)
    - arith.trunci(arith.trunci(x)) => arith.trunci(x)
    - arith.trunci(arith.extui(x)) => x
    - arith.trunci(arith.extsi(x)) => x
    - arith.trunci(arith.extui(x)) => arith.extui(x)
    - arith.trunci(arith.extsi(x)) => arith.extsi(x)
    - arith.trunci(arith.extui(x)) => arith.trunci(x)
    - arith.trunci(arith.extsi(x)) => arith.trunci(x)
    - arith.index_cast(arith.extsi(x)) => arith.index_cast(x)
    - arith.index_castui(arith.extui(x)) => arith.index_castui(x)
    - arith.bitcast(x) => x
    - arith.bitcast(arith.bitcast(x)) => arith.bitcast(x)
    # Widening a float of 16 bits or more is exact. A narrower one may have more range than its wider type.
    - {rule: "arith.truncf(arith.extf(x), m, f) => arith.truncf(x, m, f)", when: "uge(width(x), 16)"}
    # An integer that fits the wider float is rounded only once.
    - rule: arith.truncf(wide, mode) => arith.sitofp(x)
      let: [wide: arith.sitofp(x)]
      when: "!present(mode) && ule(width(x), precision(wide)) && uge(width(wide), 32)"
    - rule: arith.truncf(wide, mode) => arith.uitofp(x)
      let: [wide: arith.uitofp(x)]
      when: "!present(mode) && ule(width(x), precision(wide)) && uge(width(wide), 32)"

    # Floats. Adding +0.0 changes -0.0, so that needs nsz.
    - arith.negf(arith.negf(x)) => x
    - arith.addf(x, -0.0) => x
    - arith.addf(x, 0.0, nsz) => x
    - arith.subf(x, 0.0) => x
    - arith.mulf(x, 1.0) => x
    - {rule: "arith.mulf(_, c, f) => c", when: "c == 0.0 && has(f, nnan) && has(f, nsz)"}
    - arith.divf(x, 1.0) => x
    - arith.mulf(arith.negf(x), arith.negf(y), f) => arith.mulf(x, y, f)
    - arith.divf(arith.negf(x), arith.negf(y), f) => arith.divf(x, y, f)
    - arith.maximumf(x, x) => x
    - arith.minimumf(x, x) => x
    - arith.maxnumf(x, x) => x
    - arith.minnumf(x, x) => x
    - arith.maximumf(x, -inf) => x
    - arith.minimumf(x, inf) => x
    - {rule: "arith.maxnumf(x, c) => x", when: is_nan(c)}
    - {rule: "arith.minnumf(x, c) => x", when: is_nan(c)}
