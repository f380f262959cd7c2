// Package kernel computes the same thing for many points at once.
//
// A kernel is straight-line code and counted loops over columns of 64-bit words,
// with a lane for each point of a batch. Both arms of a choice are computed, and a
// mask says for which lanes a fault would count. A column is computed only if it is
// needed, only once, and outside each loop that it does not depend on.
//
// A kernel does only the ordinary case. For anything else it declines, and its
// user takes the general way.
package kernel

import "slices"

const (
	// widest is the number of lanes in a batch. A few dozen columns of them stay in the cache.
	widest = 256
	// mostColumns bounds the time and the memory that making a kernel takes.
	mostColumns = 20_000
)

// The depths of what is computed once, and once for each batch. Loops are deeper.
const (
	once = iota
	eachBatch
)

// Kernel is a computation that is being put together, or run.
type Kernel struct {
	// count is the number of points, width that in a batch, and first the first of this batch.
	count, width, first int
	// scopes has the code of each depth that is open.
	scopes [][]instruction
	known  map[key]*Column
	mask   *Column
	asked  int
	// trips is how often a point gets to the current depth, and work the sum of that over all loops.
	trips, work float64
	pause       func()
	ticks       int
}

// Column is a word for each lane, or one for all of them.
type Column struct {
	words  []uint64
	varies bool
	depth  int
	// fill computes it from args. It is nil once the column has its place in the code.
	fill func(*instruction)
	args [4]*Column
	// divisor is set if Divide has made it, from the first of args.
	divisor int64
	// wide is what spread has made of it.
	wide *Column
}

// instruction fills dst from up to three arguments, of the same length, and a mask, which may be nil.
type instruction struct {
	fill               func(*instruction)
	dst, a, b, c, mask []uint64
}

// key names a column by how it is computed.
type key struct {
	name string
	m, n int64
	args [4]*Column
}

type declined struct{}

// Decline abandons the making or the running of a kernel.
func Decline() { panic(declined{}) }

// Attempt calls work, and reports whether that ended without a Decline.
func Attempt(work func()) (done bool) {
	defer func() {
		switch cause := recover().(type) {
		case nil, declined:
		default:
			panic(cause)
		}
	}()
	work()
	return true
}

// New returns an empty kernel for one or more points. It calls pause now and then while it runs.
func New(count int, pause func()) *Kernel {
	batches := (count + widest - 1) / widest
	return &Kernel{
		count: count, width: (count + batches - 1) / batches, trips: 1, pause: pause,
		scopes: make([][]instruction, eachBatch+1), known: map[key]*Column{},
	}
}

// Work returns the number of loop bodies that a run goes through, summed over the points.
func (k *Kernel) Work() float64 { return k.work * float64(k.count) }

// column returns the one that fill computes from the key's arguments. A key without a name is like no other.
func (k *Kernel) column(id key, fill func(*instruction)) *Column {
	k.asked++
	if k.asked > mostColumns {
		Decline()
	}
	if c := k.known[id]; c != nil {
		return c
	}
	c := &Column{fill: fill, args: id.args}
	for _, arg := range id.args {
		if arg != nil {
			c.varies, c.depth = c.varies || arg.varies, max(c.depth, arg.depth)
		}
	}
	if id.name != "" {
		k.known[id] = c
	}
	return c
}

// lanewise is column for a fill that needs its arguments to have one length.
func (k *Kernel) lanewise(id key, fill func(*instruction)) *Column {
	if slices.ContainsFunc(id.args[:], func(c *Column) bool { return c != nil && c.varies }) {
		for i, arg := range id.args {
			id.args[i] = k.spread(arg)
		}
	}
	return k.column(id, fill)
}

// spread returns a column, which may be nil, with a word for each lane.
func (k *Kernel) spread(c *Column) *Column {
	if c == nil || c.varies || k.width == 1 {
		return c
	}
	if c.wide != nil {
		return c.wide
	}
	c.wide = k.column(key{args: [4]*Column{c}}, func(in *instruction) {
		dst, word := in.dst, in.a[0]
		for i := range dst {
			dst[i] = word
		}
	})
	c.wide.varies = true
	return c.wide
}

// place puts a column into the code, after those that it needs, and returns its words.
func (k *Kernel) place(c *Column) []uint64 {
	if c == nil {
		return nil
	}
	if c.fill == nil {
		return c.words
	}
	length := 1
	if c.varies {
		length = k.width
	}
	in := instruction{c.fill, make([]uint64, length), k.place(c.args[0]), k.place(c.args[1]), k.place(c.args[2]), k.place(c.args[3])}
	c.words, c.fill = in.dst, nil
	if c.depth == once {
		in.fill(&in)
	} else {
		k.scopes[c.depth] = append(k.scopes[c.depth], in)
	}
	return c.words
}

// Keep has a column computed even if nothing needs it, and returns where its words will be.
func (k *Kernel) Keep(c *Column) []uint64 { return k.place(c) }

// Word returns a column that has the same word in each lane.
func (k *Kernel) Word(word uint64) *Column {
	return k.column(key{name: "word", n: int64(word)}, func(in *instruction) { in.dst[0] = word })
}

// Input returns an integer that will be from low to high, and where to put it before each Step.
func (k *Kernel) Input(low, high int64) (Int, *uint64) {
	c := &Column{words: make([]uint64, 1), depth: eachBatch}
	return ranging(c, low, high), &c.words[0]
}

// Point returns the number of each point.
func (k *Kernel) Point() Int {
	c := &Column{varies: true, depth: eachBatch, fill: func(in *instruction) {
		for i := range in.dst {
			in.dst[i] = uint64(k.first + i)
		}
	}}
	return ranging(c, 0, int64(k.count-1))
}

// Source copies the word at offset+places[i] of some array into each dst[i], or reports that one is no word.
type Source func(dst, places []uint64, offset uint64) bool

// Words returns a slice as a Source.
func Words(words []uint64) Source {
	return func(dst, places []uint64, offset uint64) bool {
		for i, place := range places[:len(dst)] {
			dst[i] = words[offset+place]
		}
		return true
	}
}

// Load reads an array at a place, whose range must be within that.
func (k *Kernel) Load(from Source, place Int) *Column {
	varying, common := place.split()
	c := k.column(key{args: [4]*Column{k.Column(varying), k.Column(common)}}, func(in *instruction) {
		if !from(in.dst, in.a, in.b[0]) {
			Decline()
		}
	})
	c.depth = max(c.depth, eachBatch) // since the next run may find other words there
	return c
}

// Reload is Load for an array that the current loop stores to.
func (k *Kernel) Reload(from Source, place Int) *Column {
	c := k.Load(from, place)
	c.depth = len(k.scopes) - 1
	return c
}

// Store, in a kernel for one point, writes each column to its array if a condition holds. It must end a loop's body.
func (k *Kernel) Store(arrays [][]uint64, place Int, condition *Column, columns []*Column) {
	at, holds, words := k.place(k.Column(place)), k.place(condition), make([][]uint64, len(columns))
	for i, c := range columns {
		words[i] = k.place(c)
	}
	depth := len(k.scopes) - 1
	k.scopes[depth] = append(k.scopes[depth], instruction{fill: func(*instruction) {
		for i := 0; i < len(arrays) && holds[0] != 0; i++ {
			arrays[i][at[0]] = words[i][0]
		}
	}})
}

// Loop runs a body for each point of a shape that has no size of 0, in row-major order. The body
// gives the next state from the last. Loop returns the state at the end.
func (k *Kernel) Loop(shape []int64, start []*Column, body func(point []Int, state []*Column) []*Column) []*Column {
	outer, trips := len(k.scopes)-1, k.trips
	defer func() { k.scopes, k.trips = k.scopes[:outer+1], trips }()
	point, counters := make([]Int, len(shape)), make([]*Column, len(shape))
	for d, size := range shape {
		counters[d] = &Column{words: make([]uint64, 1), depth: len(k.scopes)}
		point[d] = ranging(counters[d], 0, size-1)
		k.scopes, k.trips = append(k.scopes, nil), k.trips*float64(size)
	}
	k.work += k.trips
	inner := len(k.scopes) - 1
	state, results := make([]*Column, len(start)), make([]*Column, len(start))
	for i, c := range start {
		words := make([]uint64, k.width)
		state[i], results[i] = &Column{words: words, varies: k.width > 1, depth: inner}, &Column{words: words, varies: k.width > 1, depth: outer}
		k.move(outer, words, k.place(k.spread(c)))
	}
	var next [][]uint64
	for _, c := range body(point, state) {
		if slices.Contains(state, c) { // which a move may overwrite before it is read
			c = k.column(key{args: [4]*Column{c}}, copyWords)
		}
		next = append(next, k.place(k.spread(c)))
	}
	for i, words := range next {
		k.move(inner, state[i].words, words)
	}
	for d, size := range slices.Backward(shape) {
		code, counter := k.scopes[outer+d+1], counters[d].words
		k.scopes[outer+d] = append(k.scopes[outer+d], instruction{fill: func(*instruction) {
			for counter[0] = 0; counter[0] < uint64(size); counter[0]++ {
				k.execute(code)
			}
		}})
	}
	return results
}

func copyWords(in *instruction) { copy(in.dst, in.a) }

func (k *Kernel) move(depth int, to, from []uint64) {
	k.scopes[depth] = append(k.scopes[depth], instruction{fill: copyWords, dst: to, a: from})
}

func (k *Kernel) execute(code []instruction) {
	k.ticks++
	if k.ticks%1024 == 0 {
		k.pause()
	}
	for i := range code {
		code[i].fill(&code[i])
	}
}

// Step runs the kernel for one batch.
func (k *Kernel) Step() { k.execute(k.scopes[eachBatch]) }

// Run returns the words of some columns for all points. They hold until the next Run.
func (k *Kernel) Run(columns []*Column) [][]uint64 {
	batch := make([][]uint64, len(columns))
	for i, c := range columns {
		batch[i] = k.place(k.spread(c))
	}
	if k.count == k.width {
		k.Step()
		return batch
	}
	all := make([][]uint64, len(columns))
	for i := range all {
		all[i] = make([]uint64, k.count)
	}
	for done := 0; done < k.count; done += k.width {
		k.first = min(done, k.count-k.width) // so that the last batch is full too
		k.Step()
		for i, words := range batch {
			copy(all[i][k.first:], words)
		}
	}
	return all
}
