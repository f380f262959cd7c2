package irdl

// This file fits names to IRDL, which has lower-case letters, digits and single underscores.

import (
	"cmp"
	"regexp"
	"strconv"
	"strings"
)

var (
	validName  = regexp.MustCompile(`^([a-z0-9]+_?)+$`)
	wordStart  = regexp.MustCompile(`([a-z0-9])([A-Z])`)
	separators = regexp.MustCompile(`[^a-z0-9]+`)
)

// validNames returns a distinct valid name for each item. One that is valid already is kept.
func validNames[T any](items []T, nameOf func(T) string) []string {
	names, taken := make([]string, len(items)), map[string]bool{}
	for i, item := range items {
		name := nameOf(item)
		if validName.MatchString(name) && !taken[name] {
			names[i], taken[name] = name, true
		}
	}
	for i, item := range items {
		if names[i] != "" {
			continue
		}
		words := strings.ToLower(wordStart.ReplaceAllString(nameOf(item), "${1}_$2"))
		stem := cmp.Or(strings.Trim(separators.ReplaceAllString(words, "_"), "_"), "unnamed")
		name := stem
		for n := 2; taken[name]; n++ {
			name = stem + "_" + strconv.Itoa(n)
		}
		names[i], taken[name] = name, true
	}
	return names
}

// identifier returns a valid name as a field's, which cannot start with a digit.
func identifier(name string) string {
	if name[0] <= '9' {
		return "field_" + name
	}
	return name
}
