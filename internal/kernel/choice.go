package kernel

// This file holds conditions, which are columns of 0 and 1, and what depends on the mask.

import "slices"

// Not returns the opposite of a condition.
func (k *Kernel) Not(condition *Column) *Column {
	return k.column(key{name: "not", args: [4]*Column{condition}}, func(in *instruction) {
		for i, c := range in.a {
			in.dst[i] = c ^ 1
		}
	})
}

// Select returns a in the lanes where a condition holds, and b in the others.
func (k *Kernel) Select(condition, a, b *Column) *Column {
	if a == b {
		return a
	}
	return k.lanewise(key{name: "select", args: [4]*Column{a, b, condition}}, func(in *instruction) {
		dst, a, b, c := in.dst, in.a[:len(in.dst)], in.b[:len(in.dst)], in.c[:len(in.dst)]
		for i := range dst {
			dst[i] = b[i] ^ (a[i]^b[i])&-c[i]
		}
	})
}

// Under calls work with the mask narrowed to the lanes where a condition holds.
func (k *Kernel) Under(condition *Column, work func()) {
	outer := k.mask
	defer func() { k.mask = outer }()
	k.mask = condition
	if outer != nil {
		k.mask = k.Select(outer, condition, outer)
	}
	work()
}

// IfReached has action called for a batch in which the mask leaves some lane.
func (k *Kernel) IfReached(action func()) {
	k.place(k.column(key{args: [4]*Column{3: k.mask}}, func(in *instruction) {
		if in.mask == nil || slices.Contains(in.mask, 1) {
			action()
		}
	}))
}

// Lane is a function of up to three words. It returns false to decline.
type Lane func(a, b, c uint64) (uint64, bool)

// Call applies a function to one, two or three columns, in the lanes that the mask leaves.
func (k *Kernel) Call(lane Lane, args ...*Column) *Column { return k.call(key{}, lane, args) }

func (k *Kernel) call(id key, lane Lane, args []*Column) *Column {
	last := len(args) - 1
	id.args = [4]*Column{args[0], args[min(1, last)], args[last], k.mask}
	return k.lanewise(id, func(in *instruction) {
		dst, a, b, c, mask := in.dst, in.a[:len(in.dst)], in.b[:len(in.dst)], in.c[:len(in.dst)], in.mask
		for i := range dst {
			if mask != nil && mask[i] == 0 {
				continue // and so keeps a word of the right width
			}
			word, ok := lane(a[i], b[i], c[i])
			if !ok {
				Decline()
			}
			dst[i] = word
		}
	})
}
