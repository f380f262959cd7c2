package llvmrun

// This file holds the functions of string.h.

import (
	"bytes"
)

func stringFunctions() cFunctions {
	compareBytes := returning(3, func(c cCall) uint64 {
		return cInt(bytes.Compare(c.read(c.f, c.word(0), c.word(2)), c.read(c.f, c.word(1), c.word(2))))
	})
	return cFunctions{
		"memcpy":  intoFirst(3, func(c cCall) { c.copy(c.f, c.word(0), c.word(1), c.word(2)) }),
		"memmove": intoFirst(3, func(c cCall) { c.move(c.f, c.word(0), c.word(1), c.word(2)) }),
		"memset":  intoFirst(3, func(c cCall) { c.set(c.f, c.word(0), c.args[1], c.word(2)) }),
		"memcmp":  compareBytes, "bcmp": compareBytes,
		"memchr": returning(3, func(c cCall) uint64 {
			before := uint64(len(c.readUntil(c.f, c.word(0), byte(c.word(1)), c.word(2))))
			if before == c.word(2) {
				return 0
			}
			return c.word(0) + before
		}),
		"strlen":  returning(1, func(c cCall) uint64 { return uint64(len(c.text(0))) }),
		"strnlen": returning(2, func(c cCall) uint64 { return uint64(len(c.prefix(0, 1))) }),
		"strcmp":  returning(2, func(c cCall) uint64 { return cInt(bytes.Compare(c.text(0), c.text(1))) }),
		"strncmp": returning(3, func(c cCall) uint64 { return cInt(bytes.Compare(c.prefix(0, 2), c.prefix(1, 2))) }),
		"strcpy":  intoFirst(2, func(c cCall) { c.writeText(c.word(0), c.text(1)) }),
		"stpcpy": returning(2, func(c cCall) uint64 {
			text := c.text(1)
			c.writeText(c.word(0), text)
			return c.word(0) + uint64(len(text))
		}),
		"strncpy": intoFirst(3, func(c cCall) {
			text := c.prefix(1, 2)
			c.write(c.f, c.word(0), text)
			c.set(c.f, c.word(0)+uint64(len(text)), nothing, c.word(2)-uint64(len(text)))
		}),
		"strcat":  intoFirst(2, func(c cCall) { c.writeText(c.word(0)+uint64(len(c.text(0))), c.text(1)) }),
		"strncat": intoFirst(3, func(c cCall) { c.writeText(c.word(0)+uint64(len(c.text(0))), c.prefix(1, 2)) }),
		"strdup":  returning(1, func(c cCall) uint64 { return c.duplicate(c.text(0), onHeap) }),
		"strndup": returning(2, func(c cCall) uint64 { return c.duplicate(c.prefix(0, 1), onHeap) }),
		"strchr":  search(func(c cCall) int { return bytes.IndexByte(c.textWithEnd(0), byte(c.word(1))) }),
		"strrchr": search(func(c cCall) int { return bytes.LastIndexByte(c.textWithEnd(0), byte(c.word(1))) }),
		"strstr":  search(func(c cCall) int { return bytes.Index(c.text(0), c.text(1)) }),
		"strspn":  returning(2, func(c cCall) uint64 { return c.runLength(true) }),
		"strcspn": returning(2, func(c cCall) uint64 { return c.runLength(false) }),
	}
}

// intoFirst is for a function that returns its first argument.
func intoFirst(parameters int, run func(c cCall)) cFunction {
	return returning(parameters, func(c cCall) uint64 {
		run(c)
		return c.word(0)
	})
}

// search is for a function that returns a place in its first argument, or null.
func search(find func(c cCall) int) cFunction {
	return returning(2, func(c cCall) uint64 {
		if i := find(c); i >= 0 {
			return c.word(0) + uint64(i)
		}
		return 0
	})
}

// prefix is text for a string whose length another argument bounds.
func (c cCall) prefix(i, limit int) []byte { return c.readUntil(c.f, c.word(i), 0, c.word(limit)) }

func (c cCall) textWithEnd(i int) []byte { return c.read(c.f, c.word(i), uint64(len(c.text(i)))+1) }

// runLength counts how many bytes at the start of one string are, or are not, in another.
func (c cCall) runLength(inSet bool) (length uint64) {
	text, set := c.text(0), c.text(1)
	for length < uint64(len(text)) && bytes.IndexByte(set, text[length]) >= 0 == inSet {
		length++
	}
	return length
}
