package ir

// This file checks the dialects' types and attributes that an op mentions.
// The parser has checked those that it read, but constructors check nothing.

import "fmt"

func verifyEntitiesOf(op *Operation) error {
	for i := range op.values() {
		if err := verifyEntity(op.Result(i).typ); err != nil {
			return err
		}
	}
	if err := verifyEach(op.slots()); err != nil || op.extra == nil {
		return err
	}
	for _, r := range op.extra.regions {
		for b := range r.Blocks() {
			for _, arg := range b.args {
				if err := verifyEntity(arg.typ); err != nil {
					return err
				}
			}
		}
	}
	if op.extra.discardable == nil {
		return nil
	}
	return verifyEntity(op.extra.discardable)
}

func verifyEach[E Entity](entities []E) error {
	for _, e := range entities {
		if err := verifyEntity(e); err != nil {
			return err
		}
	}
	return nil
}

// verifyEntity checks e, which may be nil, and its parts. Each is checked once.
func verifyEntity(e Entity) (err error) {
	if e == nil || e.header().verified.Load() {
		return nil
	}
	var room [16]Entity
	err = verifyEach(appendParts(room[:0], e))
	if p, ok := e.(Parametric); ok && err == nil && DefOf(p).Verify != nil {
		err = DefOf(p).Verify(p)
		if err != nil {
			err = fmt.Errorf("has an invalid type or attribute: %w", err)
		}
	}
	if t, ok := e.(*TensorType); ok && err == nil {
		err = verifyEncoding(t)
	}
	e.header().verified.Store(err == nil)
	return err
}

func verifyEncoding(t *TensorType) error {
	encoding, ok := t.encoding.(TensorEncoding)
	if !ok {
		return nil
	}
	if err := encoding.VerifyEncoding(t); err != nil {
		return fmt.Errorf("has an invalid type: %w", err)
	}
	return nil
}
