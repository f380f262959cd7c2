package lsp

// This file has the few messages of the Language Server Protocol that the server uses.

import (
	"net/url"
	"path/filepath"
	"strings"
	"unicode/utf16"

	"github.com/opgen/opgen/gen/internal/diag"
)

// position counts lines and UTF-16 units from 0.
type position struct {
	Line      int `json:"line"`
	Character int `json:"character"`
}

type span struct {
	Start position `json:"start"`
	End   position `json:"end"`
}

type location struct {
	URI   string `json:"uri"`
	Range span   `json:"range"`
}

// documentParams holds the parameters of every request and notification about a document.
type documentParams struct {
	TextDocument struct {
		URI  string `json:"uri"`
		Text string `json:"text"`
	} `json:"textDocument"`
	Position       position `json:"position"`
	ContentChanges []struct {
		Text string `json:"text"`
	} `json:"contentChanges"`
	Context struct {
		IncludeDeclaration bool `json:"includeDeclaration"`
	} `json:"context"`
}

const capabilities = `{
	"serverInfo": {"name": "opgen"},
	"capabilities": {
		"textDocumentSync": {"openClose": true, "change": 1, "save": true},
		"completionProvider": {"triggerCharacters": ["$", ".", "("]},
		"hoverProvider": true,
		"definitionProvider": true,
		"referencesProvider": true
	}
}`

// The severities of a diagnostic.
const (
	severityError   = 1
	severityWarning = 2
)

type diagnostic struct {
	Range    span   `json:"range"`
	Severity int    `json:"severity"`
	Source   string `json:"source"`
	Message  string `json:"message"`
}

type publishParams struct {
	URI         string       `json:"uri"`
	Diagnostics []diagnostic `json:"diagnostics"`
}

type markup struct {
	Kind  string `json:"kind"`
	Value string `json:"value"`
}

type hoverResult struct {
	Contents markup `json:"contents"`
	Range    span   `json:"range"`
}

// itemKind chooses the icon of a completion.
type itemKind int

const (
	methodItem    itemKind = 2
	functionItem  itemKind = 3
	fieldItem     itemKind = 5
	variableItem  itemKind = 6
	classItem     itemKind = 7
	interfaceItem itemKind = 8
	moduleItem    itemKind = 9
	propertyItem  itemKind = 10
	enumItem      itemKind = 13
	keywordItem   itemKind = 14
	caseItem      itemKind = 20
)

type textEdit struct {
	Range   span   `json:"range"`
	NewText string `json:"newText"`
}

type completionItem struct {
	Label         string   `json:"label"`
	Kind          itemKind `json:"kind"`
	Detail        string   `json:"detail,omitempty"`
	Documentation string   `json:"documentation,omitempty"`
	SortText      string   `json:"sortText"`
	TextEdit      textEdit `json:"textEdit"`
}

const byteOrderMark = "\uFEFF"

// pathOf returns the file that a URI names, or "" if it names none.
func pathOf(uri string) string {
	parsed, err := url.Parse(uri)
	if err != nil || parsed.Scheme != "file" {
		return ""
	}
	name := parsed.Path
	if withDrive := strings.TrimPrefix(name, "/"); filepath.VolumeName(withDrive) != "" {
		name = withDrive
	}
	return filepath.Clean(filepath.FromSlash(name))
}

func uriOf(name string) string {
	return (&url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(name), "/")}).String()
}

// positionOf converts a place in a file. If the editor's text starts with a byte order mark, that counts too.
func positionOf(pos diag.Pos, hasMark bool) position {
	at := position{Line: pos.Line - 1}
	if hasMark && at.Line == 0 {
		at.Character++
	}
	if pos.Line > len(pos.File.Lines) {
		return at
	}
	column := 1
	for _, c := range pos.File.Lines[at.Line] {
		if column == pos.Column {
			break
		}
		at.Character += utf16.RuneLen(c)
		column++
	}
	return at
}

// columnOf returns the column, in characters from 1, that some UTF-16 units lead to.
func columnOf(line string, units int) int {
	column := 1
	for _, c := range line {
		units -= utf16.RuneLen(c)
		if units < 0 {
			break
		}
		column++
	}
	return column
}
