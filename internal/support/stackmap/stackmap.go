// Package stackmap is a hash map whose newest entries can be dropped at once.
//
// It is for the names of a million values. Go's map spends most of its time
// there on cache misses, since it scatters neighbouring keys; the hashes here
// keep them together, which halves the time to read and print one huge block.
package stackmap

import (
	"hash/maphash"
	"math/rand/v2"
	"reflect"
)

// Map maps keys to values. The caller hashes each key. The zero value is empty.
type Map[K comparable, V any] struct {
	// The entries are in chunks, so that growing neither copies them nor leaves garbage.
	chunks [][]entry[K, V]
	len    int
	// A slot is 0, or a hash above one more than an entry's position.
	slots []uint64
}

type entry[K comparable, V any] struct {
	key   K
	value V
	hash  uint32
}

// Len returns the number of entries.
func (m *Map[K, V]) Len() int { return m.len }

// At returns entry i, counting from the oldest.
func (m *Map[K, V]) At(i int) (K, V) { return m.entry(i).key, m.entry(i).value }

const chunkSize = 1 << 10

func (m *Map[K, V]) entry(i int) *entry[K, V] { return &m.chunks[uint(i)/chunkSize][uint(i)%chunkSize] }

func (m *Map[K, V]) find(key K, hash uint32) *V {
	mask := uint32(len(m.slots) - 1)
	for i := hash & mask; len(m.slots) > 0 && m.slots[i] != 0; i = (i + 1) & mask {
		if slot := m.slots[i]; uint32(slot>>32) == hash && m.entry(int(uint32(slot))-1).key == key {
			return &m.entry(int(uint32(slot)) - 1).value
		}
	}
	return nil
}

// Get returns the value of a key, and whether it has one.
func (m *Map[K, V]) Get(key K, hash uint32) (value V, ok bool) {
	if found := m.find(key, hash); found != nil {
		return *found, true
	}
	return value, false
}

// Add adds a key that the map does not have.
func (m *Map[K, V]) Add(key K, hash uint32, value V) {
	if 2*m.len == len(m.slots) {
		m.slots = make([]uint64, max(4*m.len, 32))
		for i := range m.len {
			m.place(i)
		}
	}
	switch last := len(m.chunks) - 1; {
	case last < 0:
		m.chunks = append(m.chunks, make([]entry[K, V], 16))
	case m.len < last*chunkSize+len(m.chunks[last]):
	case m.len < chunkSize:
		m.chunks[0] = append(m.chunks[0], make([]entry[K, V], m.len)...)
	default:
		m.chunks = append(m.chunks, make([]entry[K, V], chunkSize))
	}
	*m.entry(m.len) = entry[K, V]{key, value, hash}
	m.place(m.len)
	m.len++
}

func (m *Map[K, V]) set(key K, hash uint32, value V) {
	if found := m.find(key, hash); found != nil {
		*found = value
	} else {
		m.Add(key, hash, value)
	}
}

func (m *Map[K, V]) place(position int) {
	hash, mask := m.entry(position).hash, uint32(len(m.slots)-1)
	i := hash & mask
	for m.slots[i] != 0 {
		i = (i + 1) & mask
	}
	m.slots[i] = uint64(hash)<<32 | uint64(position+1)
}

// Truncate keeps the oldest n entries.
func (m *Map[K, V]) Truncate(n int) {
	if n == 0 && len(m.slots) <= 8*m.len {
		clear(m.slots)
		m.len = 0
	}
	// No later entry has probed past the newest, so its slot can simply be freed.
	for mask := uint32(len(m.slots) - 1); m.len > n; m.len-- {
		i := m.entry(m.len-1).hash & mask
		for uint32(m.slots[i]) != uint32(m.len) {
			i = (i + 1) & mask
		}
		m.slots[i] = 0
	}
}

// seed keeps an input from being made to collide.
var seed = rand.Uint64()

// HashName hashes a name that is not empty. Those that differ only in their last byte are close.
func HashName(name string) uint32 {
	h := seed
	for _, c := range []byte(name[:len(name)-1]) {
		h = (h ^ h>>29 ^ uint64(c)) * 0x9E3779B97F4A7C15
	}
	return uint32(h>>32) + uint32(name[len(name)-1])
}

// Pointers maps pointers to the heap to values. The zero value is empty.
type Pointers[T, V any] struct{ m Map[*T, V] }

// hashPointer keeps pointers within a few kilobytes close.
func hashPointer[T any](p *T) uint32 {
	address := uint64(reflect.ValueOf(p).Pointer())
	return uint32((address>>11)*0x9E3779B97F4A7C15>>32) + uint32(address>>6&31)
}

// Lookup returns the value of a key, and whether it has one.
func (p *Pointers[T, V]) Lookup(key *T) (V, bool) { return p.m.Get(key, hashPointer(key)) }

// Get returns the value of a key, or the zero value.
func (p *Pointers[T, V]) Get(key *T) V {
	value, _ := p.Lookup(key)
	return value
}

// Set gives a key a value.
func (p *Pointers[T, V]) Set(key *T, value V) { p.m.set(key, hashPointer(key), value) }

// Clear removes all keys, in time that depends only on their number.
func (p *Pointers[T, V]) Clear() { p.m.Truncate(0) }

// Keys maps any keys to values. It grows more cheaply than Go's map, since it
// neither moves its entries nor hashes them again. The zero value is empty.
type Keys[K comparable, V any] struct{ m Map[K, V] }

var keySeed = maphash.MakeSeed()

// Lookup returns the value of a key, and whether it has one.
func (k *Keys[K, V]) Lookup(key K) (V, bool) {
	return k.m.Get(key, uint32(maphash.Comparable(keySeed, key)))
}

// Set gives a key a value.
func (k *Keys[K, V]) Set(key K, value V) {
	k.m.set(key, uint32(maphash.Comparable(keySeed, key)), value)
}
