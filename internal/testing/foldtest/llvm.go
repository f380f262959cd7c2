package foldtest

// This file writes LLVM modules, and reads the constants that opt-22 leaves in them.

import (
	"cmp"
	"fmt"
	"math/big"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/opgen/opgen/internal/testing/peer"
	"github.com/opgen/opgen/ir/num"
)

var parameters = []string{"%a", "%b", "%c"}

// module is a list of instructions on constants, each followed by a call that
// shows its result. Values pass as integers, so that no float goes through
// decimal text.
type module struct {
	body   strings.Builder
	widths []int
}

func literals(values []num.Int) (texts []string) {
	for _, v := range values {
		texts = append(texts, string(v.AppendText(nil, false)))
	}
	return texts
}

// ask adds an instruction, and returns a name for its result that later ones may use.
func (m *module) ask(q question, operands []string) string {
	prefix := fmt.Sprintf("%%v%d.", len(m.widths))
	for i, t := range q.operands {
		fmt.Fprintf(&m.body, "%s%c = bitcast %s %s to %s\n", prefix, 'a'+i, t.bits(), operands[i], t.llvm())
	}
	fmt.Fprintf(&m.body, "%s\ncall void (...) @answer(%s %sanswer)\n", strings.ReplaceAll(q.lines, "%", prefix), q.result.bits(), prefix)
	m.widths = append(m.widths, q.result.width)
	return prefix + "answer"
}

// question is lines that compute %answer from %a, %b and %c: the bits of an
// instruction's result, or poison if a flag is broken.
type question struct {
	operands []scalar
	result   scalar
	lines    string
}

func newQuestion(o Op, s Signature) question {
	first, result := s.operands[0], s.results[o.Result]
	lines, last := []string{instruction(o.LLVM, s)}, "%r"
	for i, condition := range promises(o.LLVM, len(s.operands), result.isFloat()) {
		condition += "\n%_kept = select i1 %_ok, $R " + last + ", $R poison"
		prefix := fmt.Sprintf("%%p%d.", i)
		lines, last = append(lines, strings.ReplaceAll(condition, "%_", prefix)), prefix+"kept"
	}
	lines = append(lines, "%answer = bitcast $R "+last+" to "+result.bits())
	types := strings.NewReplacer("$T", first.llvm(), "$R", result.llvm(), "$W", fmt.Sprintf("i%d", 2*first.width+1), "$N", fmt.Sprint(first.width))
	return question{s.operands, result, types.Replace(strings.Join(lines, "\n"))}
}

// instruction returns the lines that compute %r.
func instruction(llvm string, s Signature) string {
	typed := make([]string, len(s.operands))
	for i, t := range s.operands {
		typed[i] = t.llvm() + " " + parameters[i]
	}
	all := strings.Join(typed, ", ")
	switch {
	case len(s.operands) == 1 && s.results[0].floatName == "bfloat" && strings.Contains(llvm, "@"):
		// LLVM folds few intrinsics on bfloat. A float has over twice the
		// precision, so rounding twice does no harm.
		single := scalar{32, num.F32, "float"}
		inner := strings.NewReplacer("%", "%wide.", "$T", "float", "$R", "float").Replace(instruction(llvm, takes(single).gives(single)))
		return "%wide.a = fpext $T %a to float\n" + inner + "\n%r = fptrunc float %wide.r to $R"
	case strings.Contains(llvm, "%r"):
		return llvm
	case strings.HasPrefix(llvm, "@"):
		return "%r = call $R " + llvm + "(" + all + ")"
	case len(s.operands) == 2:
		return "%r = " + llvm + " $T %a, %b"
	case len(s.operands) == 1 && s.operands[0] != s.results[0]:
		return "%r = " + llvm + " $T %a to $R"
	}
	return "%r = " + llvm + " " + all
}

// promises returns lines for each flag of an instruction, which set %_ok if it
// is kept. LLVM's folder ignores most flags, as it may, and so has to be asked.
func promises(llvm string, operands int, givesFloat bool) (conditions []string) {
	words := strings.Fields(llvm)
	opcode := words[0]
	add := func(lines ...string) { conditions = append(conditions, strings.Join(lines, "\n")) }
	for _, word := range words {
		switch word {
		case "nsw", "nuw":
			extend := map[string]string{"nsw": "sext", "nuw": "zext"}[word]
			if opcode == "trunc" {
				add("%_back = "+extend+" $R %r to $T", "%_ok = icmp eq $T %_back, %a")
				continue
			}
			add("%_a = "+extend+" $T %a to $W", "%_b = "+extend+" $T %b to $W", "%_r = "+extend+" $T %r to $W",
				"%_wide = "+opcode+" $W %_a, %_b", "%_ok = icmp eq $W %_wide, %_r")
		case "exact":
			inverse := map[string]string{"udiv": "mul", "sdiv": "mul", "lshr": "shl", "ashr": "shl"}[opcode]
			add("%_back = "+inverse+" $T %r, %b", "%_ok = icmp eq $T %_back, %a")
		case "sdiv", "srem":
			// In one bit, LLVM takes the overflowing -1 / -1 for a division by one.
			add("%_top = sub $T $N, 1", "%_min = shl $T 1, %_top", "%_x = icmp ne $T %a, %_min", "%_y = icmp ne $T %b, -1", "%_ok = or i1 %_x, %_y")
		case "disjoint":
			add("%_both = and $T %a, %b", "%_ok = icmp eq $T %_both, 0")
		case "nneg":
			add("%_ok = icmp sge $T %a, 0")
		case "nnan", "ninf":
			// The masks of llvm.is.fpclass for all but NaNs, and all but infinities.
			allowed := map[string]string{"nnan": "1020", "ninf": "507"}[word]
			values := slices.Clone(parameters[:operands])
			if givesFloat {
				values = append(values, "%r")
			}
			for _, value := range values {
				add("%_ok = call i1 @llvm.is.fpclass($T " + value + ", i32 " + allowed + ")")
			}
		case "fptrunc":
			// A narrowing cast is to be folded only when it is exact.
			add("%_back = fpext $R %r to $T", "%_ok = fcmp ueq $T %_back, %a")
		}
	}
	return conditions
}

var answerCall = regexp.MustCompile(`(?m)@answer\(i\d+ (.*)\)$`)

// run returns the bits of each instruction's result, or nil for poison.
func (m *module) run(t testing.TB) []*num.Int {
	source := "declare void @answer(...)\ndefine void @main() {\n" + m.body.String() + "ret void\n}\n"
	calls := answerCall.FindAllStringSubmatch(peer.Run(t, source, "opt-22", "-S", "-passes=instsimplify"), -1)
	require.Len(t, calls, len(m.widths))
	answers := make([]*num.Int, len(calls))
	for i, call := range calls {
		if call[1] == "poison" {
			continue
		}
		value, ok := new(big.Int).SetString(cmp.Or(booleans[call[1]], call[1]), 10)
		require.True(t, ok, "LLVM did not fold instruction %d, but left %s", i, call[1])
		bits := num.IntFromBig(m.widths[i], value)
		answers[i] = &bits
	}
	return answers
}

var booleans = map[string]string{"false": "0", "true": "1"}
