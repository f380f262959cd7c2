package text_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/opgen/opgen/ir"
	"github.com/opgen/opgen/ir/text"
)

func TestSlipsOfTypingAreNamed(t *testing.T) {
	for src, want := range map[string]string{
		"module\u00a0{}":                    "\"\u00a0\" (U+00A0), a no-break",
		`"a.b"() : () → ()`:                 `"→" (U+2192); write ->`,
		"“a.b”":                             `"“" (U+201C); write "`,
		"module \u200b{}":                   "U+200B, which is invisible",
		"module \xe9":                       "byte 0xE9, which is not UTF-8",
		"; a note\nmodule {}":               "a comment starts with //",
		"; a note\n\ndefine void @f() {\n}": "this is LLVM IR",
		"; ModuleID = 'a.c'\n":              "this is LLVM IR",
	} {
		_, err := text.Parse(ir.NewContext(), "in", src)
		assert.ErrorContains(t, err, want)
	}
}
