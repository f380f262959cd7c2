package gen_test

// This file measures the sampling check on rules that have been damaged.

import (
	"bytes"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/opgen/opgen/defs"
	"github.com/opgen/opgen/gen"
	"github.com/opgen/opgen/gen/internal/diag"
	"github.com/opgen/opgen/gen/internal/spec"
	"github.com/opgen/opgen/internal/testing/peer"
)

type mutant struct {
	rule, when, lets string
	noPoison         bool
}

// kindred lists the words that a slip may put in each other's place.
var kindred = [][]string{
	{"addi", "subi", "muli"}, {"andi", "ori", "xori"}, {"shli", "shrui", "shrsi"}, {"divui", "divsi", "remui", "remsi"}, {"maxsi", "maxui", "minsi", "minui"},
	{"extui", "extsi"}, {"uitofp", "sitofp"}, {"fptoui", "fptosi"}, {"addf", "subf", "mulf", "divf"}, {"maximumf", "minimumf", "maxnumf", "minnumf"},
	{"mului_extended", "mulsi_extended"}, {"index_cast", "index_castui"}, {"ceildivsi", "floordivsi", "remsi"},
	{"add", "sub", "mul"}, {"and", "or", "xor"}, {"shl", "lshr", "ashr"}, {"udiv", "sdiv", "urem", "srem"}, {"zext", "sext"}, {"fadd", "fsub", "fmul", "fdiv"},
	{"eq", "ne"}, {"slt", "sle", "ult"}, {"sgt", "sge", "ugt"}, {"ule", "ult"}, {"uge", "ugt"}, {"olt", "ole"}, {"ogt", "oge"}, {"oeq", "ueq", "one", "une"},
	{"true", "false"}, {"nsw", "nuw", "_"}, {"nsz", "nnan", "_"}, {"min_signed", "max_signed"}, {"sadd_overflows", "uadd_overflows"},
	{"+", "-", "*"}, {"&", "|", "^"}, {"==", "!="}, {"<", "<="}, {">", ">="}, {"&&", "||"},
}

var token = regexp.MustCompile(`=>|\[\d\]|-?\d+(\.\d+)?|\w+|[-+*&|^=!<>]+`)

// slips returns a text with each of its words damaged in turn.
func slips(text string) (damaged []string) {
	for _, at := range token.FindAllStringIndex(text, -1) {
		word, others := text[at[0]:at[1]], []string(nil)
		if n, err := strconv.Atoi(word); err == nil {
			others = []string{strconv.Itoa(n + 1), strconv.Itoa(n - 1)}
		} else if x, err := strconv.ParseFloat(word, 64); err == nil && strings.Contains(word, ".") {
			others = []string{fmt.Sprintf("%.1f", x+1), fmt.Sprintf("%.1f", -x)}
		}
		if i := slices.IndexFunc(kindred, func(group []string) bool { return word != "_" && slices.Contains(group, word) }); i >= 0 {
			others = kindred[i]
		}
		for _, other := range others {
			if other != word {
				damaged = append(damaged, text[:at[0]]+other+text[at[1]:])
			}
		}
	}
	return damaged
}

func mutantsOf(rule spec.Rule) (mutants []mutant) {
	m := mutant{rule: strings.Join(strings.Fields(rule.Rule.Text), " "), when: rule.When.Text, noPoison: rule.AssumeNoPoison.Value}
	for _, let := range rule.Let {
		m.lets += fmt.Sprintf("%s: %q, ", let.Name.Text, let.Value.Text)
	}
	for _, text := range slips(m.rule) {
		mutants = append(mutants, mutant{text, m.when, m.lets, m.noPoison})
	}
	conditions, parts := slips(m.when), strings.Split(m.when, " && ")
	for i := 0; i < len(parts) && m.when != ""; i++ {
		conditions = append(conditions, strings.Join(slices.Delete(slices.Clone(parts), i, i+1), " && "))
	}
	for _, when := range conditions {
		mutants = append(mutants, mutant{m.rule, when, m.lets, m.noPoison})
	}
	// A long rule must not outweigh the others.
	rand.New(rand.NewPCG(1, 2)).Shuffle(len(mutants), func(i, j int) { mutants[i], mutants[j] = mutants[j], mutants[i] })
	return mutants[:min(len(mutants), 10)]
}

func shippedMutants(t *testing.T) (mutants []mutant) {
	require.NoError(t, fs.WalkDir(defs.FS, ".", func(name string, _ fs.DirEntry, err error) error {
		if data, _ := fs.ReadFile(defs.FS, name); strings.HasSuffix(name, ".yaml") {
			for _, set := range spec.Read(name, data, &diag.List{}).Rules {
				for _, rule := range slices.DeleteFunc(set.Value, func(r spec.Rule) bool { return r.Unchecked.Value }) {
					mutants = append(mutants, mutantsOf(rule)...)
				}
			}
		}
		return err
	}))
	return mutants
}

// moduleOf writes a spec in which mutant i is on line firstLine+i.
func moduleOf(t *testing.T, mutants []mutant) gen.Config {
	dir, text := t.TempDir(), "dialect: my\nrules:\n  damaged:\n"
	for _, m := range mutants {
		text += fmt.Sprintf("    - {rule: %q, let: [%s], assume_no_poison: %v", m.rule, m.lets, m.noPoison)
		if m.when != "" {
			text += fmt.Sprintf(", when: %q", m.when)
		}
		text += "}\n"
	}
	require.NoError(t, os.WriteFile(filepath.Join(dir, "go.mod"), []byte("module example.com/my\n"), 0o666))
	require.NoError(t, os.WriteFile(filepath.Join(dir, "my.yaml"), []byte(text), 0o666))
	return gen.Config{Dir: dir, Specs: []string{"my.yaml"}, Strict: true, Warnings: io.Discard}
}

const firstLine = 4

func TestSamplingKillsMutants(t *testing.T) {
	if os.Getenv("OPGEN_PROOFS") == "" {
		t.Skip("this takes minutes; run make proofs")
	}
	peer.Need(t, "z3")
	mutants := shippedMutants(t)
	refused, killed := map[int]bool{}, 0
	for _, e := range gen.Generate(moduleOf(t, mutants)).(*diag.List).Sorted() {
		refused[e.Pos.Line-firstLine] = true
		if strings.Contains(e.Message, "Counterexample") {
			killed++
		}
	}
	var accepted []mutant
	for i, m := range mutants {
		if !refused[i] {
			accepted = append(accepted, m)
		}
	}
	var report bytes.Buffer
	gen.Prove(gen.ProveConfig{Config: moduleOf(t, accepted), Timeout: 2 * time.Second}, &report)
	outcomes := map[string]int{}
	for _, line := range regexp.MustCompile(`(?m)^my.yaml:\d+:\d+: (\w+): .*`).FindAllStringSubmatch(report.String(), -1) {
		outcomes[line[1]]++
		if line[1] == "refuted" {
			t.Log("survived:", line[0])
		}
	}
	require.Equal(t, len(accepted), outcomes["proved"]+outcomes["refuted"]+outcomes["undecided"], slices.Collect(maps.Keys(outcomes)))
	wrong := killed + outcomes["refuted"]
	t.Logf("%d mutants: %d killed, %d refused as ill-formed or never applying, and of the rest %v", len(mutants), killed, len(refused)-killed, outcomes)
	assert.GreaterOrEqual(t, wrong, 1000)
	assert.GreaterOrEqual(t, 100*killed, 99*wrong)
}
