package ir

// This file holds errors with locations, and shows them in their source.

import (
	"errors"
	"fmt"
	"strings"

	"github.com/opgen/opgen/internal/support/caret"
)

// Error is a fault in IR, with where it is and notes that explain it.
type Error struct {
	Loc Location
	// Op is the name of the op that Message is said of, or "".
	Op      string
	Message string
	Notes   []Note
}

// Note is a remark attached to an Error.
type Note struct {
	Loc     Location
	Message string
}

// Errorf returns an error at a location.
func Errorf(loc Location, format string, args ...any) *Error {
	return &Error{Loc: loc, Message: fmt.Sprintf(format, args...)}
}

// Errorf returns an error about the op, at its location.
func (op *Operation) Errorf(format string, args ...any) *Error {
	return &Error{Loc: op.loc, Op: op.Name(), Message: fmt.Sprintf(format, args...)}
}

// Notef adds a note, and returns e.
func (e *Error) Notef(loc Location, format string, args ...any) *Error {
	e.Notes = append(e.Notes, Note{loc, fmt.Sprintf(format, args...)})
	return e
}

// Text returns the message, after the op's name if it has one.
func (e *Error) Text() string {
	if e.Op == "" {
		return e.Message
	}
	return "'" + e.Op + "' op " + e.Message
}

// Error returns "file:line:col: error: text", and a line for each note.
func (e *Error) Error() string { return strings.TrimSuffix(e.ShowIn("", ""), "\n") }

// ShowIn is Error for people: it ends in a newline, and shows each line that
// is in the named file from its source, with a caret.
func (e *Error) ShowIn(file, source string) string {
	const longest = 2000 // a type in a message can be of any size
	text := e.Text()
	if len(text) > longest {
		text = strings.ToValidUTF8(text[:longest], "") + "..."
	}
	shown := showAt(e.Loc, "error: "+text, file, source)
	for _, note := range e.Notes {
		shown += showAt(note.Loc, "note: "+note.Message, file, source)
	}
	return shown
}

func showAt(loc Location, message, sourceName, source string) string {
	file, line, column, known := loc.Position()
	if !known && sourceName == "" {
		return message + "\n"
	} else if !known {
		return sourceName + ": " + message + "\n"
	}
	shown := fmt.Sprintf("%s:%d:%d: %s\n", file, line, column, message)
	for text := range strings.Lines(source) {
		line--
		if line == 0 && file == sourceName {
			return shown + caret.Show(strings.TrimSuffix(text, "\n"), column-1)
		}
	}
	return shown
}

// Errors returns the errors that err joins, in order. One that is not an
// *Error becomes one with an unknown location.
func Errors(err error) []*Error {
	if joined, ok := err.(interface{ Unwrap() []error }); ok {
		var all []*Error
		for _, part := range joined.Unwrap() {
			all = append(all, Errors(part)...)
		}
		return all
	}
	if positioned, ok := errors.AsType[*Error](err); ok {
		return []*Error{positioned}
	}
	if err == nil {
		return nil
	}
	return []*Error{{Message: err.Error()}}
}

// blame gives a hook's plain error the op's location and name.
func (op *Operation) blame(err error) error {
	if _, positioned := errors.AsType[*Error](err); err == nil || positioned {
		return err
	}
	return op.Errorf("%v", err)
}
