package interp

// This file lets a program end its own run, as C's exit does.

// exited is the panic that ends a run with the status zero.
type exited struct{}

// Exit ends the run at once. With the status zero that is no error, and [Machine.Call]
// has no results. With any other it is a Fault of the kind Exited.
func (f *Frame) Exit(status int) {
	if status != 0 {
		f.m.fail(Exited, "exits with the status %d", status)
	}
	panic(exited{})
}
