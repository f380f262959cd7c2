package llvmrun

// This file holds the functions of stdlib.h, and the start and end of a C program.

import (
	"bufio"
	"context"
	"io"
	"math"
	"math/bits"
	"slices"
	"strings"

	"github.com/opgen/opgen/ir"
	"github.com/opgen/opgen/ir/interp"
)

// Command is what a C program is started with.
type Command struct {
	// Args is argv, which starts with the program's name.
	Args []string
	// Stdin is empty by default, and Stderr is the machine's Output.
	Stdin  io.Reader
	Stderr io.Writer
}

// Main runs the function main as that of a C program, then its exit handlers and destructors, and returns its status.
// The machine must have [Library].
func Main(ctx context.Context, machine *interp.Machine, command Command) (status int, err error) {
	main, err := machine.Function("main")
	if err != nil {
		return 0, err
	}
	var p *process
	err = machine.Session(ctx, func(f *interp.Frame) {
		p = interp.State[process](f)
		if p.module == nil {
			f.Unsupported("cannot be run as a C program without the library of the llvm dialect")
		}
		p.stderr, p.hasExited = command.Stderr, false
		if command.Stdin != nil {
			p.stdin = bufio.NewReader(command.Stdin)
		}
		c := cCall{process: p, f: f}
		results := f.Call(main.Operation(), []interp.Value{interp.Word(cInt(len(command.Args))), c.textList(command.Args), c.textList(nil)})
		c.args = append(results, nothing)
		exit(c)
	})
	if p != nil && p.hasExited {
		return p.status, nil
	}
	return 0, err
}

// textList returns an array of strings that ends with null.
func (c cCall) textList(texts []string) interp.Value {
	size := 8 * uint64(len(texts)+1)
	list := c.allocate(c.f, size, global)
	c.set(c.f, list, nothing, size)
	for i, text := range texts {
		c.writeWord(c.f, list+8*uint64(i), 8, c.duplicate([]byte(text), global))
	}
	return interp.Word(list)
}

func (c cCall) duplicate(text []byte, where storage) uint64 {
	pointer := c.allocate(c.f, uint64(len(text))+1, where)
	c.writeText(pointer, text)
	return pointer
}

func stdlibFunctions() cFunctions {
	parse := func(signed bool) cFunction {
		return returning(3, func(c cCall) uint64 { return c.parseInteger(c.word(1), int(c.int(2)), signed) })
	}
	decimal := returning(1, func(c cCall) uint64 { return c.parseInteger(0, 10, true) })
	longAbs := returning(1, func(c cCall) uint64 { return uint64(max(int64(c.word(0)), -int64(c.word(0)))) })
	return cFunctions{
		"malloc":        returning(1, func(c cCall) uint64 { return c.malloc(c.word(0)) }),
		"aligned_alloc": returning(2, func(c cCall) uint64 { return c.malloc(c.word(1)) }),
		"calloc":        returning(2, calloc), "realloc": returning(2, realloc), "free": void(1, free),
		"atoi": returning(1, func(c cCall) uint64 { return cInt(int(c.parseInteger(0, 10, true))) }),
		"atol": decimal, "atoll": decimal, "strtol": parse(true), "strtoll": parse(true), "strtoul": parse(false), "strtoull": parse(false),
		"abs":  returning(1, func(c cCall) uint64 { return cInt(int(max(c.int(0), -c.int(0)))) }),
		"labs": longAbs, "llabs": longAbs, "qsort": void(4, qsort),
		"exit": void(1, exit), "_Exit": void(1, exitAtOnce), "_exit": void(1, exitAtOnce),
		"atexit": returning(1, func(c cCall) uint64 {
			c.f.Reserve(8)
			c.atExit = append(c.atExit, c.word(0))
			return 0
		}),
		"abort": void(0, func(c cCall) { c.f.Fail("aborts") }),
		"__assert_fail": void(4, func(c cCall) {
			c.f.Fail("reports that the assertion `%s` failed at %s:%d", c.text(0), c.text(1), c.int(2))
		}),
		"__errno_location": returning(0, cCall.errnoAddress),
	}
}

func exit(c cCall) {
	for len(c.atExit) > 0 {
		last := c.atExit[len(c.atExit)-1]
		c.atExit = c.atExit[:len(c.atExit)-1]
		c.callPointer(c.f, last, nil)
	}
	exitAtOnce(c)
}

func exitAtOnce(c cCall) {
	c.status = int(c.int(0))
	c.hasExited = true
	c.f.Exit(c.status)
}

// malloc gives null for what no machine has. Less than that may still be beyond the limit on memory.
func (c cCall) malloc(size uint64) uint64 {
	if size >= 1<<47 {
		return 0
	}
	return c.allocate(c.f, size, onHeap)
}

func calloc(c cCall) uint64 {
	size := product(c.word(0), c.word(1))
	pointer := c.malloc(size)
	if pointer != 0 {
		c.at(pointer).mark(written)
	}
	return pointer
}

// heapBlock returns the bytes of an allocation that is about to be freed.
func (c cCall) heapBlock(pointer uint64) span {
	if a := c.startingAt(pointer, onHeap); a != nil {
		return a.span
	}
	if a := c.at(pointer); a != nil && (a.storage == freed || a.id != idOf(pointer)) {
		c.f.Fail("frees memory that has been freed")
	}
	c.f.Fail("frees a pointer that is not from malloc")
	return span{}
}

func free(c cCall) {
	if pointer := c.word(0); pointer != 0 {
		c.heapBlock(pointer)
		c.release(c.f, pointer)
	}
}

func realloc(c cCall) uint64 {
	if c.word(0) == 0 {
		return c.malloc(c.word(1))
	}
	old, pointer := c.heapBlock(c.word(0)), c.malloc(c.word(1))
	if pointer != 0 {
		c.at(pointer).copyFrom(old)
		free(c)
	}
	return pointer
}

// qsort is stable, as glibc's is.
func qsort(c cCall) {
	base, count, size, compare := c.word(0), c.word(1), c.word(2), c.word(3)
	c.reach(c.f, base, product(count, size), writing)
	order := make([]uint64, c.f.Count([]int64{int64(min(count, math.MaxInt64))}))
	for i := range order {
		order[i] = uint64(i) * size
	}
	isInt := func(t ir.Type) bool { return t == t.Context().I(32) }
	slices.SortStableFunc(order, func(a, b uint64) int {
		sign := c.callPointer(c.f, compare, isInt, interp.Word(base+a), interp.Word(base+b))[0]
		return int(int32(known(c.f, sign, "comparison")))
	})
	items := c.reach(c.f, base, count*size, writing)
	before := span{slices.Clone(items.data), slices.Clone(items.marks)}
	for i, offset := range order {
		items.cut(uint64(i)*size, size).copyFrom(before.cut(offset, size))
	}
}

// parseInteger is strtol or strtoul of the first argument. It reads only as far as the number goes.
func (c cCall) parseInteger(endPointer uint64, base int, signed bool) uint64 {
	const rangeError = 34
	at := c.word(0)
	peek := func(ahead uint64) byte { return c.read(c.f, at+ahead, 1)[0] }
	digit := func(ahead uint64) uint64 {
		return uint64(strings.IndexRune("0123456789abcdefghijklmnopqrstuvwxyz", rune(lower(peek(ahead)))))
	}
	for strings.IndexByte(" \t\n\v\f\r", peek(0)) >= 0 {
		at++
	}
	negative := peek(0) == '-'
	if negative || peek(0) == '+' {
		at++
	}
	switch {
	case (base == 0 || base == 16) && peek(0) == '0' && lower(peek(1)) == 'x' && digit(2) < 16:
		base, at = 16, at+2
	case base == 0 && peek(0) == '0':
		base = 8
	case base == 0:
		base = 10
	}
	var value uint64
	end, overflows := c.word(0), false
	for base >= 2 && base <= 36 && digit(0) < uint64(base) {
		high, low := bits.Mul64(value, uint64(base))
		value = low + digit(0)
		overflows = overflows || high != 0 || value < low
		at++
		end = at
	}
	c.f.Spend(int64(at - c.word(0)))
	if endPointer != 0 {
		c.writeWord(c.f, endPointer, 8, end)
	}
	most := uint64(math.MaxUint64)
	if signed {
		most = math.MaxInt64 + truth(negative).Word()
	}
	switch {
	case overflows || value > most:
		c.writeWord(c.f, c.errnoAddress(), 4, rangeError)
		return most
	case negative:
		return -value
	}
	return value
}

func lower(letter byte) byte {
	if 'A' <= letter && letter <= 'Z' {
		return letter + 'a' - 'A'
	}
	return letter
}
