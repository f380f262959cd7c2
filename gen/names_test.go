package gen_test

import (
	"regexp"
	"testing"

	"github.com/stretchr/testify/assert"
)

// TestNewMethodsGiveWay pins the exported names that cannot give way to a user's.
// To add one would break whoever has taken it, so a new method must be a model.Extra.
func TestNewMethodsGiveWay(t *testing.T) {
	files := generated(t, "d.yaml", "dialect: d\ntypes: {t: {params: [p: Optional(I32Attr)]}}\nops: {a: {operands: [x: I1]}}")
	var names []string
	for _, file := range []string{"dialect.gen.go", "ops.gen.go", "types.gen.go"} {
		for _, m := range regexp.MustCompile(`(?m)^(?:func (?:\(.*?\) )?|type |const |var )([A-Z]\w*)`).FindAllStringSubmatch(files[file], -1) {
			names = append(names, m[1])
		}
	}
	assert.Equal(t, []string{
		"Dialect", "AOpName", "AOp", "AsAOp", "Operation", "OpName", "Loc", "Verify", "String", "X", "SetX", "XUse",
		"NewAOp", "NewABuilder", "ABuilderNeedsX", "X", "ABuilder", "Build", "TType", "NewTType", "Verify", "P", "WithP",
	}, names)
}
