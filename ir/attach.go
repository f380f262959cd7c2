package ir

// This file lets a package give an interface to the ops of another.

// attachment is an interface for one kind of op. view is a func(*Operation) (I, bool).
type attachment struct {
	op   string
	view any
}

// Attach gives the ops of the handle type H the interface I, which they may
// lack or have in another way. Register the result as if it were a dialect: [As]
// then asks adapt for an I. Of several for one op and interface, the last counts.
func Attach[H interface {
	Op
	OpName() string
}, I Op](adapt func(H) I) *Dialect {
	view := func(op *Operation) (adapted I, ok bool) {
		handle, ok := op.def.Handle(op).(H) // a user's dialect may hide H's
		if ok {
			adapted = adapt(handle)
		}
		return adapted, ok
	}
	return &Dialect{attachment: &attachment{(*new(H)).OpName(), view}}
}

func (c *Context) attach(a *attachment) {
	c.dialectMu.Lock()
	defer c.dialectMu.Unlock()
	if c.attached == nil {
		c.attached = map[string][]any{}
	}
	c.attached[a.op] = append([]any{a.view}, c.attached[a.op]...)
	if def := c.opDefs[a.op]; def != nil {
		def.attached = c.attached[a.op]
	}
}
