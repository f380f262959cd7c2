package ir

import (
	"errors"
	"fmt"
	"strings"
)

// Error is a fault in IR, with where it is and notes that explain it.
type Error struct {
	Loc     Location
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

// Errorf returns an error at the op's location that starts with its name.
func (op *Operation) Errorf(format string, args ...any) *Error {
	return Errorf(op.loc, "'%s' op %s", op.Name(), fmt.Sprintf(format, args...))
}

// Notef adds a note, and returns e.
func (e *Error) Notef(loc Location, format string, args ...any) *Error {
	e.Notes = append(e.Notes, Note{loc, fmt.Sprintf(format, args...)})
	return e
}

// Error returns "file:line:col: error: message", and a line for each note.
func (e *Error) Error() string {
	lines := []string{e.Loc.Prefix() + "error: " + e.Message}
	for _, note := range e.Notes {
		lines = append(lines, note.Loc.Prefix()+"note: "+note.Message)
	}
	return strings.Join(lines, "\n")
}

// Prefix returns "file:line:col: " to start a message with, or "" if the
// location has no position.
func (l Location) Prefix() string {
	if file, line, column, ok := l.Position(); ok {
		return fmt.Sprintf("%s:%d:%d: ", file, line, column)
	}
	return ""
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
