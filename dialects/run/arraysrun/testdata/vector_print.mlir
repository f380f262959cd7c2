func.func @main() {
  %floats = arith.constant dense<[100000.0, 1000000.0, 1234567.0, 0.0001, 0.00001, -0.0, 999999.5, 1.0e+100, 120000.0]> : vector<9xf64>
  vector.print %floats : vector<9xf64>
  %odd = arith.constant dense<[0x7F800000, 0xFF800000, 0x7FC00000, 0xFFC00000]> : vector<4xf32>
  vector.print %odd : vector<4xf32>
  %bits = arith.constant dense<[[true, false], [false, true]]> : vector<2x2xi1>
  vector.print %bits : vector<2x2xi1>
  %narrow = arith.constant dense<[-8, 7]> : vector<2xi4>
  vector.print %narrow : vector<2xi4>
  %bytes = arith.constant dense<[-1, 1]> : vector<2xi8>
  %unsigned = vector.bitcast %bytes : vector<2xi8> to vector<2xui8>
  vector.print %unsigned : vector<2xui8>
  %index = arith.constant -1 : index
  vector.print punctuation <open>
  vector.print %index : index punctuation <comma>
  vector.print str "text"
  vector.print punctuation <close>
  vector.print punctuation <newline>
  %words = arith.constant dense<[[0x04030201], [-2]]> : vector<2x1xi32>
  %split = vector.bitcast %words : vector<2x1xi32> to vector<2x4xi8>
  vector.print %split : vector<2x4xi8>
  %joined = vector.bitcast %split : vector<2x4xi8> to vector<2x2xi16>
  vector.print %joined : vector<2x2xi16>
  %byte = vector.bitcast %narrow : vector<2xi4> to vector<1xi8>
  vector.print %byte : vector<1xi8>
  return
}
