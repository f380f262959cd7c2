package tablegen

// This file says how bytecode stores a property.

import (
	"slices"
	"strings"
)

// storageOf returns the value of the key 'property', which is "custom" unless one of ODS's own
// writers does the work. isLoose says that the spec does not hold the value to its kind.
func storageOf(def *record, isLoose bool) string {
	writer := strings.Join(strings.Fields(def.text("writeToMlirBytecode")), "")
	plain := plainProperty(def)
	cpp := normalize(plain.text("interfaceType"))
	held := propertyHolder.FindStringSubmatch(cpp)
	writes := func(call string) bool { return strings.Trim(writer, ";") == "$_writer."+call }
	switch {
	case held != nil && !plain.is("IntArrayProp") && slices.Contains([]string{"int32_t", "int64_t"}, held[2]):
		if plain.is("OptionalProp") && strings.HasPrefix(writer, "$_writer.writeOwnedBool(") {
			return "Optional(" + integerNamed(held[2]) + ")"
		}
		if plain.is("ArrayProp") && strings.HasPrefix(writer, "$_writer.writeVarInt($_storage.size())") {
			return "List(" + integerNamed(held[2]) + ")"
		}
	case isLoose:
	case plain.is("UnitProp") && writes("writeOwnedBool($_storage)"):
		return "unit"
	case plain.is("BoolProp") && writes("writeOwnedBool($_storage)"):
		return "bool"
	case plain.is("StringProp") && writes("writeOwnedString($_storage)"):
		return "string"
	case plain.is("EnumProp") && writes("writeVarInt(static_cast<uint64_t>($_storage))"):
		return "enum"
	case numberAttrs[cpp] != "" && writes("writeVarInt($_storage)"):
		return integerNamed(cpp)
	}
	return "custom"
}

// integerNamed turns int32_t into i32.
func integerNamed(cpp string) string { return "i" + strings.Trim(cpp, "int_") }
