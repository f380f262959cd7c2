// A dialect with habits that none of MLIR's own has.
include "mlir/IR/EnumAttr.td"
include "mlir/IR/OpBase.td"
include "mlir/IR/Properties.td"

def Habits : Dialect { let name = "habits"; let cppNamespace = "::habits"; }
class Habit<string name> : Op<Habits, name>;

def Far : Type<CPred<"::llvm::isa<::far::ThingType>($_self)">>;
def Nice : Type<CPred<"isNice($_self)">>;
def Mode : I32Enum<"Mode", "", [I32EnumCase<"a", 0>, I32EnumCase<"b", 1>]> { let cppNamespace = "::habits"; }

def H_Class : Habit<"class"> { let arguments = (ins AnyTypeOf<[F32, Far]>:$x); }
def H_NotClass : Habit<"not_class"> { let arguments = (ins Type<Neg<Far.predicate>>:$x); }
def H_Test : Habit<"test"> { let arguments = (ins AnyTypeOf<[TensorOf<[F32]>, Nice]>:$x); }
def H_TestAlone : Habit<"test_alone"> { let arguments = (ins Nice:$x); }
def H_Element : Habit<"element"> { let arguments = (ins TensorOf<[F32, Nice]>:$x); }

def H_Plain : Habit<"plain"> {
  let arguments = (ins ArrayProp<I64Prop>:$list, IntArrayProp<I32Prop>:$ints, OptionalProp<I64Prop>:$maybe, DefaultValuedProp<I32Prop, "3">:$count,
    NamedEnumProp<Mode, "mode">:$mode, DefaultValuedProp<NamedEnumProp<Mode, "other">, "::habits::Mode::a">:$other);
  let assemblyFormat = "$list $ints (`maybe` $maybe^)? (`count` $count^)? $mode ($other^)? attr-dict";
}
