// Constants are named after their values in text, which a spec cannot say.

package index

import "strconv"

func nameConstantOpResults(op ConstantOp) []string {
	return []string{"idx" + strconv.FormatInt(op.Value(), 10)}
}

func nameBoolConstantOpResults(op BoolConstantOp) []string {
	return []string{strconv.FormatBool(op.Value())}
}
