// Package bytecode reads and writes MLIR's binary form. It reads every version
// up to that of MLIR 22, and writes the newest.
//
// [Open] reads a file of bytecode or of text, [Read] reads bytecode in memory,
// and [Write] writes it. A generated dialect needs no code for this: its ops are
// stored as ODS would store them, and its types and attributes as text. A dialect
// that wants encodings of its own, or a version, supplies an [Encoding].
package bytecode

import (
	"os"
	"strings"

	"github.com/opgen/opgen/internal/support/wholefile"
	"github.com/opgen/opgen/ir"
	"github.com/opgen/opgen/ir/text"
)

// Options adjusts reading and writing. The zero value suits most dialects.
type Options struct {
	// Encodings are those of dialects. Of several for one dialect, the last counts.
	// Those of the builtin and llvm dialects are built in.
	Encodings []*Encoding
	// SkipVerify reads IR that may be invalid, or writes IR that is known to be valid.
	SkipVerify bool
	// External, if set, receives or supplies the resources that belong to no dialect.
	External *text.ExternalResources
}

// Encoding is what a dialect adds to the format. Any field but the name may be zero.
// The functions run on one goroutine, and report faults with the Fail of their first argument.
type Encoding struct {
	// Dialect is the dialect's name.
	Dialect string
	// Version is stored in each file that uses the dialect, as one varint for each
	// number. A file with a later version is refused.
	Version []uint64
	// Upgrade is given the module of a file with an earlier version, or with none,
	// before it is verified.
	Upgrade func(module *ir.Operation, from []uint64) error

	// ReadType and ReadAttr read all that WriteType and WriteAttr wrote.
	ReadType func(*Decoder) ir.Type
	ReadAttr func(*Decoder) ir.Attribute
	// WriteType and WriteAttr report false for what is to be stored as text.
	WriteType func(*Encoder, ir.Type) bool
	WriteAttr func(*Encoder, ir.Attribute) bool

	// ReadProperties reads the inherent attributes of an op into the state's Slots or
	// Attrs. It and WriteProperties report false to leave an op to the encoding of ODS.
	ReadProperties  func(*Decoder, *ir.OpState) bool
	WriteProperties func(*Encoder, *ir.Operation) bool
}

// encodingOf returns an empty encoding for a dialect that has none.
func (o Options) encodingOf(ctx *ir.Context, dialect string) *Encoding {
	for i := len(o.Encodings) - 1; i >= 0; i-- {
		if o.Encodings[i].Dialect == dialect {
			return o.Encodings[i]
		}
	}
	if d := ctx.Dialect(dialect); dialect == "llvm" && d != nil && d.Shipped {
		return llvmEncoding(ctx)
	}
	return &Encoding{Dialect: dialect}
}

// Is reports whether data starts as bytecode does.
func Is(data string) bool { return strings.HasPrefix(data, magic[:3]) } // which no text does, since it is not UTF-8

// Open reads and verifies a file of bytecode or of text, and returns it as a builtin.module.
func Open(ctx *ir.Context, path string, options Options) (*ir.Operation, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	data, err := wholefile.Read(file)
	if err != nil {
		return nil, err
	}
	if Is(data) {
		return Read(ctx, path, data, options)
	}
	return text.ParseWith(ctx, path, data, text.ParseOptions{SkipVerify: options.SkipVerify, External: options.External})
}

// bailout carries a fault up to Read or Write.
type bailout struct{ err error }

// catch is deferred, and turns a bailout into an error.
func catch(err *error) {
	switch cause := recover().(type) {
	case nil:
	case bailout:
		*err = cause.err
	default:
		panic(cause)
	}
}
