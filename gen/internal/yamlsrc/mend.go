package yamlsrc

// This file makes half-typed YAML readable, for an editor.

import (
	"regexp"
	"slices"
	"strings"

	"gopkg.in/yaml.v3"

	"github.com/opgen/opgen/gen/internal/diag"
)

// mostSuspects bounds the lines that are tried for one fault.
const mostSuspects = 8

var loneWord = regexp.MustCompile(`^ *[\w.]+ *$`)

// ReadHalfTyped is Read for a file that may have any mistakes. It reports none, and returns what it can.
func ReadHalfTyped(name string, data []byte) *Node {
	lines := Lines(data)
	var document yaml.Node
	if yaml.Unmarshal([]byte(strings.Join(lines, "\n")), &document) != nil {
		lines = mend(lines)
		_ = yaml.Unmarshal([]byte(strings.Join(lines, "\n")), &document) // which leaves it empty
	}
	if len(document.Content) == 0 {
		return &Node{Kind: Invalid}
	}
	return newReader(name, lines, &diag.List{}).convert(document.Content[0], nil)
}

// isWellFormed reports whether some lines have no syntax error.
func isWellFormed(lines []string) bool {
	message := syntaxError(lines)
	return message == "" || unknownAlias.MatchString(message) // its anchor may be in lines that are left out
}

// mend returns the lines with their syntax errors taken out: a line is finished
// or emptied, and nothing else moves. The rest of a definition is lost only if
// no change to one line helps.
func mend(lines []string) []string {
	mended := slices.Clone(lines)
	for _, section := range split(mended) {
		if isWellFormed(section) {
			continue
		}
		if !isWellFormed(section[:1]) || len(section) == 1 {
			mendPart(section)
			continue
		}
		for _, definition := range split(section[1:]) {
			mendPart(definition)
		}
		mendPart(section)
	}
	mendPart(mended)
	// An alias may have lost its anchor, or be half typed.
	for range mostSuspects {
		match := unknownAlias.FindStringSubmatch(syntaxError(mended))
		if match == nil {
			break
		}
		for i, line := range mended {
			mended[i] = strings.ReplaceAll(line, "*"+match[1], " "+match[1])
		}
	}
	return mended
}

func indentation(line string) (width int, hasText bool) {
	text := strings.TrimLeft(line, " ")
	return len(line) - len(text), strings.TrimSpace(text) != "" && text[0] != '#'
}

// split cuts lines, without copying them, before each that is indented as the first is.
func split(lines []string) (parts [][]string) {
	start, level := 0, -1
	for i, line := range lines {
		width, hasText := indentation(line)
		switch {
		case !hasText:
		case level < 0:
			start, level = i, width
		case width == level && !strings.HasPrefix(line[width:], "- "):
			parts, start = append(parts, lines[start:i]), i
		}
	}
	if level < 0 {
		return nil
	}
	return append(parts, lines[start:])
}

// mendPart changes the lines in place.
func mendPart(lines []string) {
	if isWellFormed(lines) {
		return
	}
	suspects := suspectsIn(lines)
	for _, change := range []func(string) string{finished, func(string) string { return "" }} {
		for _, i := range suspects {
			original := lines[i]
			lines[i] = change(original)
			if lines[i] != original && isWellFormed(lines) {
				return
			}
			lines[i] = original
		}
	}
	// There are several faults. Finishing all lines that look it may do.
	for _, i := range suspects {
		lines[i] = finished(lines[i])
	}
	clear(lines[readableLines(lines):])
}

// readableLines returns the length of a long start of some lines that has no error.
func readableLines(lines []string) int {
	message := syntaxError(lines)
	if isWellFormed(lines) {
		return len(lines)
	}
	end := faultyLine(lines, message) - 1
	for tries := 0; end > 0 && !isWellFormed(lines[:end]); tries++ {
		end -= 1 << (tries / mostSuspects)
	}
	return max(end, 0)
}

// suspectsIn returns the lines up to the one with an error that look unfinished, and then the last few.
func suspectsIn(lines []string) (suspects []int) {
	faulty := faultyLine(lines, syntaxError(lines)) - 1
	for i := faulty; i >= 0 && len(suspects) < mostSuspects/2; i-- {
		if finished(lines[i]) != lines[i] {
			suspects = append(suspects, i)
		}
	}
	for i := faulty; i >= 0 && len(suspects) < mostSuspects; i-- {
		if _, hasText := indentation(lines[i]); hasText && !slices.Contains(suspects, i) {
			suspects = append(suspects, i)
		}
	}
	return suspects
}

// finished returns a line with its quotes and brackets closed, or with a colon after a lone word.
func finished(line string) string {
	if loneWord.MatchString(line) {
		return strings.TrimRight(line, " ") + ":"
	}
	var closers []byte
	var quote byte
	startsValue := true
	for i := 0; i < len(line); i++ {
		switch c := line[i]; {
		case quote == '"' && c == '\\':
			i++
		case quote != 0:
			if c == quote {
				quote = 0
			}
		case startsValue && (c == '"' || c == '\''):
			quote = c
		case (startsValue || len(closers) > 0) && (c == '[' || c == '{'):
			closers = append(closers, c+2) // as in ASCII
		case len(closers) > 0 && c == closers[len(closers)-1]:
			closers, startsValue = closers[:len(closers)-1], false
		case c != ' ':
			startsValue = c == ':' || c == '-' && startsValue || c == ',' && len(closers) > 0
		}
	}
	if quote != 0 {
		closers = append(closers, quote)
	}
	slices.Reverse(closers)
	return line + string(closers)
}
