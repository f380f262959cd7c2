package llvmir

// This file escapes names and strings. All text that a user chose passes through it.

import "strings"

func appendQuoted(dst []byte, s string) []byte {
	const hex = "0123456789ABCDEF"
	dst = append(dst, '"')
	for _, c := range []byte(s) {
		if c < ' ' || c > '~' || c == '"' || c == '\\' {
			dst = append(dst, '\\', hex[c>>4], hex[c&15])
		} else {
			dst = append(dst, c)
		}
	}
	return append(dst, '"')
}

func quoted(s string) string { return string(appendQuoted(nil, s)) }

// isName reports whether LLVM can have s as a name at all.
func isName(s string) bool { return s != "" && !strings.Contains(s, "\x00") }

// identifier returns a name as it follows @, % or $.
func identifier(name string) string {
	for i, c := range []byte(name) {
		isLetter := 'a' <= c && c <= 'z' || 'A' <= c && c <= 'Z' || c == '_' || c == '.'
		isDigit := '0' <= c && c <= '9'
		if !isLetter && (!isDigit || i == 0) {
			return quoted(name)
		}
	}
	return name
}

// symbol returns the name of a global, a function or a comdat, without its sigil.
func (e *exporter) symbol(name string) string {
	if !isName(name) {
		e.fail("has the name %q, but a name in LLVM IR cannot be empty or hold a zero byte", name)
	}
	return identifier(name)
}
