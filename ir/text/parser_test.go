package text_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/opgen/opgen/ir"
	"github.com/opgen/opgen/ir/text"
)

func TestSyntaxErrorsPointWhereMLIRsDo(t *testing.T) {
	for src, want := range map[string]string{
		"[1\n2]":                        ":1:3: ",
		"strided<[\nx]>":                ":2:1: ",
		"strided<[1],\nstart: 0>":       ":1:13: ",
		"sparse<\n[[0]], [1]>\n: i32":   ":1:1: ",
		"loc(callsite(unknown\nunknown": ":1:21: ",
	} {
		_, err := text.ParseAttr(ir.NewContext(), src)
		assert.ErrorContains(t, err, want, src)
	}
}

func TestRepeatedDialectTypesStayApart(t *testing.T) {
	ctx := ir.NewContext()
	ctx.AllowUnregistered(true)
	types := `!my.t<1>, !my.t<2>, !my.u<1>, !my.t<">", 1>, !my.t<">", 2>, !my.t<"\">", 1>, !my.t<() -> i1>, !my.t<() -> i2>, !my.t<<1>, 1>, !my.t<<1>, 2>`
	src := "tuple<" + types + ", " + types + ">"
	got, err := text.ParseType(ctx, src)
	require.NoError(t, err)
	assert.Equal(t, src, got.String())
}
