func.func private @putchar(i32) -> i32

// Writes the digits of n, read as unsigned.
func.func private @tally.digits(%n: i64) {
  %ten = arith.constant 10 : i64
  %zero = arith.constant 48 : i32
  %more = arith.cmpi uge, %n, %ten : i64
  scf.if %more {
    %leading = arith.divui %n, %ten : i64
    func.call @tally.digits(%leading) : (i64) -> ()
  }
  %last = arith.remui %n, %ten : i64
  %digit = arith.trunci %last : i64 to i32
  %char = arith.addi %digit, %zero : i32
  %0 = call @putchar(%char) : (i32) -> i32
  return
}

// Writes n, and then the character end.
func.func private @tally.write(%n: i64, %end: i32) {
  %zero = arith.constant 0 : i64
  %negative = arith.cmpi slt, %n, %zero : i64
  scf.if %negative {
    %minus = arith.constant 45 : i32
    %0 = func.call @putchar(%minus) : (i32) -> i32
  }
  %negated = arith.subi %zero, %n : i64
  %size = arith.select %negative, %negated, %n : i64
  call @tally.digits(%size) : (i64) -> ()
  %1 = call @putchar(%end) : (i32) -> i32
  return
}
