// Package blame gives a panic the names of the pass, pattern or hook and of the op that it came from.
package blame

import (
	"fmt"
	"runtime/debug"
	"strings"

	"github.com/opgen/opgen/ir"
)

// Panic is a panic with its place.
type Panic struct {
	// Who is what was running, innermost first.
	Who   []string
	Op    string
	Loc   ir.Location
	Cause any
	Stack []byte
}

func (p *Panic) Error() string {
	return fmt.Sprintf("%s panicked on '%s': %v", strings.Join(p.Who, " in "), p.Op, p.Cause)
}

// Positioned returns the panic as an error at its op, with its stack as a note.
func (p *Panic) Positioned() *ir.Error {
	return ir.Errorf(p.Loc, "%v", p).Notef(p.Loc, "its stack was:\n%s", p.Stack)
}

// Wrap returns what recover has, with who added. An op that is named already stays.
func Wrap(cause any, who, op string, loc ir.Location) *Panic {
	p, wrapped := cause.(*Panic)
	if !wrapped {
		p = &Panic{Op: op, Loc: loc, Cause: cause, Stack: debug.Stack()}
	}
	p.Who = append(p.Who, who)
	return p
}

// On, when deferred, names a hook and its op in any panic.
func On(op *ir.Operation, hook string) {
	if cause := recover(); cause != nil {
		panic(Wrap(cause, "the "+hook+" hook", op.Name(), op.Loc()))
	}
}
