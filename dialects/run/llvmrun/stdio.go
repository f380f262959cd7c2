package llvmrun

// This file holds the functions of stdio.h. A program has its three standard streams, and cannot open files.

import (
	"bufio"
	"io"
	"math"
	"slices"

	"github.com/opgen/opgen/ir/interp"
)

const (
	stdin = iota
	stdout
	stderr
)

var streamNames = [...]string{stdin: "stdin", stdout: "stdout", stderr: "stderr"}

const endOfFile = math.MaxUint32

type streams struct {
	// files has the address of each stream's FILE.
	files  [len(streamNames)]uint64
	stdin  *bufio.Reader
	stderr io.Writer
	atEnd  bool
}

func (p *process) streamAddress(f *interp.Frame, stream int) uint64 {
	if p.files[stream] == 0 {
		p.files[stream] = p.allocate(f, 0, code)
	}
	return p.files[stream]
}

func stdioFunctions() cFunctions {
	putc := returning(2, func(c cCall) uint64 { return c.putByte(c.stream(1)) })
	getc := returning(1, func(c cCall) uint64 { return c.getByte(c.stream(0)) })
	functions := cFunctions{
		"putc": putc, "fputc": putc, "putchar": returning(1, func(c cCall) uint64 { return c.putByte(stdout) }),
		"getc": getc, "fgetc": getc, "getchar": returning(0, func(c cCall) uint64 { return c.getByte(stdin) }),
		"puts":  returning(1, func(c cCall) uint64 { return c.put(stdout, slices.Concat(c.text(0), []byte{'\n'})) }),
		"fputs": returning(2, func(c cCall) uint64 { return c.put(c.stream(1), c.text(0)) }),
		"fwrite": returning(4, func(c cCall) uint64 {
			return c.put(c.stream(3), c.read(c.f, c.word(0), product(c.word(1), c.word(2)))) / max(c.word(1), 1)
		}),
		"fread": returning(4, fread), "fgets": returning(3, fgets),
		"feof":   returning(1, func(c cCall) uint64 { return truth(c.stream(0) == stdin && c.atEnd).Word() }),
		"fflush": returning(1, func(cCall) uint64 { return 0 }), // nothing is buffered
	}
	// Each of these has a twin that takes a va_list.
	for name, printer := range map[string]struct {
		format int
		emit   func(c cCall, text []byte)
	}{
		"printf":  {0, func(c cCall, text []byte) { c.put(stdout, text) }},
		"fprintf": {1, func(c cCall, text []byte) { c.put(c.stream(0), text) }},
		"sprintf": {1, func(c cCall, text []byte) { c.writeText(c.word(0), text) }},
		"snprintf": {2, func(c cCall, text []byte) {
			if room := c.word(1); room > 0 {
				c.writeText(c.word(0), text[:min(uint64(len(text)), room-1)])
			}
		}},
	} {
		run := func(c cCall, next argumentSource) uint64 {
			text := c.format(c.text(printer.format), next)
			printer.emit(c, text)
			return cInt(len(text))
		}
		rest := printer.format + 1
		functions[name] = returning(rest, func(c cCall) uint64 { return run(c, c.argumentsFrom(rest)) })
		functions["v"+name] = returning(rest+1, func(c cCall) uint64 { return run(c, c.argumentsIn(c.word(rest))) })
	}
	return functions
}

func (c cCall) stream(i int) int {
	stream := slices.Index(c.files[:], c.word(i))
	if stream < 0 || c.word(i) == 0 {
		c.f.Fail("is undefined, since its argument #%d is not a stream", i)
	}
	return stream
}

func (c cCall) put(stream int, data []byte) uint64 {
	out := c.f.Output()
	if stream == stdin {
		c.f.Fail("writes to stdin")
	} else if stream == stderr && c.stderr != nil {
		out = c.stderr
	}
	_, err := out.Write(data)
	if err != nil {
		c.f.Unsupported("cannot write to %s: %v", streamNames[stream], err)
	}
	return uint64(len(data))
}

func (c cCall) putByte(stream int) uint64 {
	c.put(stream, []byte{byte(c.word(0))})
	return c.word(0) & 0xff
}

func (c cCall) getByte(stream int) uint64 {
	if stream != stdin {
		c.f.Fail("reads from %s", streamNames[stream])
	}
	c.f.Spend(1)
	if c.stdin != nil {
		b, err := c.stdin.ReadByte()
		if err == nil {
			return uint64(b)
		} else if err != io.EOF {
			c.f.Unsupported("cannot read from stdin: %v", err)
		}
	}
	c.atEnd = true
	return endOfFile
}

// receive reads at most limit bytes to the first argument, and none after stop. It returns how many.
func (c cCall) receive(stream int, limit, stop uint64) (count uint64) {
	for count < limit {
		b := c.getByte(stream)
		if b == endOfFile {
			break
		}
		c.writeWord(c.f, c.word(0)+count, 1, b)
		count++
		if b == stop {
			break
		}
	}
	return count
}

func fread(c cCall) uint64 {
	return c.receive(c.stream(3), product(c.word(1), c.word(2)), endOfFile) / max(c.word(1), 1)
}

func fgets(c cCall) uint64 {
	count := c.receive(c.stream(2), uint64(max(c.int(1)-1, 0)), '\n')
	if count == 0 && c.int(1) != 1 {
		return 0
	}
	c.writeText(c.word(0)+count, nil)
	return c.word(0)
}
