package bytecode_test

import (
	"encoding/binary"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/opgen/opgen/ir"
	"github.com/opgen/opgen/ir/bytecode"
)

const frozenSample = "testdata/frozen/1.mlirbc"

func TestEveryTruncationIsRefused(t *testing.T) {
	data, ctx := contents(t, frozenSample), newContext()
	for size := range len(data) {
		_, err := bytecode.Read(ctx, "in", data[:size], bytecode.Options{})
		require.Error(t, err, size)
		require.Regexp(t, `^in:0:0: error: at byte \d+ of the bytecode, in .*: the file is cut short`, err.Error(), size)
	}
}

// checkAnyBytes requires that what is not refused can be printed, and comes back from being written.
func checkAnyBytes(t *testing.T, data string) {
	f, err := tryRead(data)
	if err != nil {
		require.NotEmpty(t, ir.Errors(err)[0].Message)
		return
	}
	want, err := f.tryText()
	var out strings.Builder
	if err == nil && bytecode.Write(&out, f.module, bytecode.Options{External: &f.external}) == nil {
		require.Equal(t, want, read(t, out.String()).text(t))
	}
}

func TestDamageIsSurvived(t *testing.T) {
	data := contents(t, frozenSample)
	for i := range len(data) {
		damaged := []byte(data)
		damaged[i] ^= 1 << (i % 8)
		checkAnyBytes(t, string(damaged))
	}
}

func FuzzRead(f *testing.F) {
	f.Add(contents(f, frozenSample))
	f.Add(parse(f, manyUses).write(f))
	f.Add(parse(f, `func.func @f(%a: i8) -> i8 { %b = arith.muli %a, %a : i8  return %b : i8 }`).write(f))
	f.Add(handmade{attrs: []string{unknownLoc}, ops: oneOp()}.file())
	f.Add(handmade{version: 1, attrs: []string{unknownLoc}, ops: oneOp()}.file())
	f.Fuzz(checkAnyBytes)
}

// ints encodes varints, in their longest form if they need more than a byte.
func ints(values ...int) string {
	var data []byte
	for _, v := range values {
		if v >= 0 && v < 128 {
			data = append(data, byte(v<<1|1))
		} else {
			data = binary.LittleEndian.AppendUint64(append(data, 0), uint64(v))
		}
	}
	return string(data)
}

func section(id byte, data string) string { return string([]byte{id}) + ints(len(data)) + data }

// handmade is a file with the op "a.b", and types and attributes in the encoding of the builtin dialect.
type handmade struct {
	version      int
	strings      []string // after "builtin", "a" and "b"
	attrs, types []string
	ops          string
}

var unknownLoc = ints(15)

// oneOp has attribute 0 as its location, and may have another as its dictionary.
func oneOp(dict ...int) string {
	return ints(1<<1, 0) + string([]byte{byte(len(dict))}) + ints(0) + ints(dict...)
}

func (h handmade) file() string {
	dialects := ints(2, 0<<1, 1<<1, 1, 1, 1, 2<<1)
	if h.version == 0 {
		h.version = 6
	} else if h.version < 4 {
		dialects = ints(2, 0<<1, 1<<1, 1, 1, 2)
	}
	all := append([]string{"builtin", "a", "b"}, h.strings...)
	lengths := ints(len(all))
	for _, s := range slices.Backward(all) {
		lengths += ints(len(s) + 1)
	}
	entries := slices.Concat(h.attrs, h.types)
	sizes := []int{len(h.attrs), len(h.types), 0, len(entries)}
	for _, entry := range entries {
		sizes = append(sizes, len(entry)<<1|1)
	}
	return "ML\xefR" + ints(h.version) + "test\x00" + section(0, lengths+strings.Join(all, "\x00")+"\x00") + section(1, dialects) +
		section(2, strings.Join(entries, "")) + section(3, ints(sizes...)) + section(4, h.ops) + section(8, ints(0))
}

// withAttr has an op whose attribute "b" is the last of these, which are numbered from 3.
func withAttr(attrs ...string) handmade {
	return handmade{attrs: append([]string{unknownLoc, ints(2, 2), ints(1, 1, 1, 2+len(attrs))}, attrs...), ops: oneOp(2)}
}

// withType has an op with the last of these types as an attribute.
func withType(types ...string) handmade {
	h := withAttr(ints(6, len(types)-1))
	h.types = types
	return h
}

func TestRefusals(t *testing.T) {
	const huge = 1 << 30
	i8, region := ints(0, 8<<2), ints(1<<1, 0)+"\x10"+ints(0, 1<<1)
	var deep, chained []string
	for i := range 20_000 {
		deep, chained = append(deep, ints(0, 1, 3+(i+19_999)%20_000)), append(chained, ints(0, 2, 0, 2+i))
	}
	deep[0], chained[0] = ints(7), ints(7)
	eachInTurn := []int{0, 5000}
	for i := range 5000 {
		eachInTurn = append(eachInTurn, 3+i)
	}
	repeated := withAttr(ints(19, 1, 0) + strings.Repeat(ints(3), 1000))
	repeated.strings, repeated.types = []string{strings.Repeat("x", 1<<20)}, []string{ints(19, 0, 2), ints(13, 1, 2000, 0), i8}
	valid := handmade{attrs: []string{unknownLoc}, ops: oneOp()}
	read(t, valid.file())

	for cause, file := range map[string]string{
		`byte 0 .* magic number`:                    "module {}",
		`byte 4 .* has version 7 .* "test", .* 6`:   handmade{version: 7}.file(),
		`byte \d+ .* has this section twice`:        valid.file() + section(4, ""),
		`no kind of section 9`:                      valid.file() + section(9, ""),
		`3 is not a valid alignment`:                valid.file() + "\x85" + ints(0, 3),
		`ends without the index of resources`:       valid.file() + section(5, ""),
		`in the ops: 1 bytes are left over`:         handmade{attrs: valid.attrs, ops: oneOp() + "x"}.file(),
		`in the ops: attribute #5 does not exist`:   handmade{attrs: valid.attrs, ops: oneOp(5)}.file(),
		`expected a location, found unit`:           handmade{attrs: []string{ints(7)}, ops: oneOp()}.file(),
		`expected a dictionary`:                     handmade{attrs: valid.attrs, ops: oneOp(0)}.file(),
		`value #0 does not exist`:                   handmade{attrs: valid.attrs, ops: ints(1<<1, 0) + "\x04" + ints(0, 1, 0)}.file(),
		`1073741824 blocks are more than`:           handmade{attrs: valid.attrs, ops: region + ints(huge)}.file(),
		`1073741824 values are more than`:           handmade{attrs: valid.attrs, ops: region + ints(1, huge, 0)}.file(),
		`announces 1 values, and defines 0`:         handmade{attrs: valid.attrs, ops: region + ints(1, 1, 0)}.file(),
		`1000 values are more than`:                 handmade{attrs: valid.attrs, ops: strings.Repeat(region+ints(1, 1000), 200)}.file(),
		`in the ops: the file nests more than 4096`: handmade{attrs: valid.attrs, ops: strings.Repeat(region+ints(1, 0), 5000) + ints(0)}.file(),
		`a list claims 1073741824 items`:            withAttr(ints(0, huge)).file(),
		`contains itself`:                           withAttr(ints(0, 1, 3)).file(),
		`attribute: a type or .* contains itself`:   handmade{attrs: []string{ints(11, 0, 1, 1)}, ops: oneOp()}.file(),
		`an attribute: the file nests more than`:    withAttr(deep...).file(),
		`the file nests more than`:                  withAttr(append(chained[:5000], ints(eachInTurn...))...).file(),
		`no attribute with the code 99`:             withAttr(ints(99)).file(),
		`a key occurs twice`:                        withAttr(ints(1, 2, 1, 0, 1, 0)).file(),
		`no type with the code 99`:                  withType(ints(99)).file(),
		`no integer type of 268435456 bits`:         withType(ints(0, huge)).file(),
		`cannot have the size -1`:                   withType(i8, ints(13, 1, 1, 0)).file(),
		`cannot have elements of type none`:         withType(ints(12), ints(13, 0, 0)).file(),
		`must be static and positive`:               withType(i8, ints(19, 1, 0, 0)).file(),
		`stands for more than \d+ MB`:               repeated.file(),
	} {
		_, err := tryRead(file)
		if assert.Error(t, err, cause) {
			assert.Regexp(t, `^in:0:0: error: at byte \d+ of the bytecode, in `, err.Error())
			assert.Regexp(t, cause, fmt.Sprintf("%.500v", err))
		}
	}
}

func TestWhatIsNotRegisteredIsNamed(t *testing.T) {
	for src, cause := range map[string]string{
		`%c = arith.constant 1`:                              "in the encoding of the dialect 'arith', which is not registered",
		`"a.b"() {a = #llvm.di_file<"a" in "b">} : () -> ()`: "of the dialect 'llvm': the dialect has an encoding of its own, and is not registered",
	} {
		ctx := ir.NewContext()
		ctx.AllowUnregistered(true)
		_, err := bytecode.Read(ctx, "in", parse(t, src).write(t), bytecode.Options{})
		assert.ErrorContains(t, err, cause)
	}
	_, err := bytecode.Read(ir.NewContext(), "in", parse(t, `"a.b"() : () -> ()`).write(t), bytecode.Options{})
	assert.ErrorContains(t, err, "'a.b' op belongs to a dialect that is not registered")
}

func TestAnOpThatWasNotRegisteredKeepsItsProperties(t *testing.T) {
	ctx := ir.NewContext()
	ctx.AllowUnregistered(true)
	op := ir.NewOperation(&ir.OpState{Def: ctx.OpDef("arith.constant"), Types: []ir.Type{ctx.I(8)}})
	op.SetOpaqueProperties(ir.NewDictAttr(ctx, ir.NamedAttr{Name: "value", Value: ir.NewIntegerAttr(ctx.I(8), 5)}))
	assert.Contains(t, read(t, (&file{module: op}).write(t)).module.String(), "arith.constant 5 : i8")
}
