package opt

// This file reads the input, and cuts it into its parts.

import (
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/opgen/opgen/internal/support/wholefile"
	"github.com/opgen/opgen/ir/bytecode"
)

// source is an input file, or a part of one.
type source struct {
	name, text string
	firstLine  int
}

func readSource(name string, stdin io.Reader) (source, error) {
	if name == "-" {
		name = "<stdin>"
	} else {
		f, err := os.Open(name)
		if err != nil {
			return source{}, err
		}
		defer f.Close()
		if info, err := f.Stat(); err == nil && info.IsDir() {
			return source{}, fmt.Errorf("%s is a folder, not a file of IR", name)
		}
		stdin = f
	}
	text, err := wholefile.Read(stdin)
	return source{name, strings.TrimPrefix(text, "\uFEFF"), 1}, err
}

// lines returns the text that messages may quote, of which bytecode has none.
func (s source) lines() string {
	if bytecode.Is(s.text) {
		return ""
	}
	return s.text
}

// split cuts the source at each marker that no further dash follows.
func (s source) split(marker string) (parts []source) {
	for from := 0; marker != "" && s.lines() != ""; {
		at := strings.Index(s.text[from:], marker)
		if at < 0 {
			break
		}
		from += at + len(marker)
		if strings.HasPrefix(s.text[from:], "-") {
			continue
		}
		part := s.text[:from-len(marker)]
		parts = append(parts, source{s.name, part, s.firstLine})
		s.text, s.firstLine, from = s.text[from:], s.firstLine+strings.Count(part, "\n"), 0
	}
	return append(parts, s)
}
