package compat

// This file compares requires, Is and Fits, once functions and lets are expanded.

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/opgen/opgen/gen/internal/model"
	"github.com/opgen/opgen/internal/table"
)

// node is a formula. Equal ones are one node, in both versions.
type node struct {
	head string
	args []*node
	id   int
	// readsData says that it looks at an operand's data, and readsNew at a field that the old version lacks.
	readsData, readsNew bool
}

var token = regexp.MustCompile(`"(\\.|[^"\\])*"|[()]|[^\s()]+`)

// onData has the primitives to which an operand means its data, and not its type.
var onData = strings.Fields("data int at convert == != < <= > >= + - * / % & | ^ unary-")

// formulaReader reads the formulas of one version.
type formulaReader struct {
	*table.Formulas
	nodes map[string]*node
	name  func(table.Ref) string
	isNew func(table.Ref) bool
	lets  map[int]*node
}

// formulaText is what is left of one formula.
type formulaText struct {
	tokens []string
	// variables are numbered as they appear, so that other formulas do not shift them.
	variables []string
}

func (t *formulaText) next() string {
	first := t.tokens[0]
	t.tokens = t.tokens[1:]
	return first
}

func (r *formulaReader) intern(head string, args ...*node) *node {
	key := []string{head}
	for _, arg := range args {
		key = append(key, strconv.Itoa(arg.id))
	}
	joined := strings.Join(key, "\x00")
	if r.nodes[joined] == nil {
		n := &node{head: head, args: args, id: len(r.nodes)}
		for _, arg := range args {
			n.readsData, n.readsNew = n.readsData || arg.readsData, n.readsNew || arg.readsNew
		}
		n.readsData = n.readsData || slices.Contains(onData, head) && slices.ContainsFunc(args, (*node).isOperand)
		r.nodes[joined] = n
	}
	return r.nodes[joined]
}

func (n *node) isOperand() bool { return n.head == string(table.Operand) }

func (r *formulaReader) read(formula string) *node {
	return r.readNode(&formulaText{tokens: token.FindAllString(formula, -1)})
}

func (r *formulaReader) readNode(t *formulaText) *node {
	first := t.next()
	if first != "(" {
		return r.readWord(t, first)
	}
	head := t.next()
	var args []*node
	for t.tokens[0] != ")" {
		args = append(args, r.readNode(t))
	}
	t.next()
	switch {
	case slices.Contains(parts, table.Part(head)) && len(args) == 1:
		index, _ := strconv.Atoi(args[0].head)
		ref := table.Ref{Part: table.Part(head), Index: index}
		field := r.intern(head, r.intern(r.name(ref)))
		field.readsNew = r.isNew(ref)
		return field
	case head == "is":
		index, _ := strconv.Atoi(args[1].head)
		args[1] = r.intern(model.Key(r.Tests[index]))
	}
	return r.intern(head, args...)
}

func (r *formulaReader) readWord(t *formulaText, word string) *node {
	digits, isVariable := strings.CutPrefix(word, "$")
	if !isVariable {
		return r.intern(word)
	}
	index, _ := strconv.Atoi(digits)
	if index < len(r.Lets) {
		if r.lets[index] == nil {
			r.lets[index] = r.read(r.Lets[index])
		}
		return r.lets[index]
	}
	if !slices.Contains(t.variables, word) {
		t.variables = append(t.variables, word)
	}
	return r.intern("$" + strconv.Itoa(slices.Index(t.variables, word)))
}

// typeCondition returns an Is or a Fits as a condition. The first implies the second.
func (r *formulaReader) typeCondition(f table.TypeFormula, fits bool) *node {
	return r.intern("has type", r.intern(r.name(f.Target)), r.read(f.Formula), r.intern(strconv.FormatBool(fits)))
}

// knowledge is the conditions that the old version enforced.
type knowledge struct {
	facts []*node
	// verdicts keeps the work small where lets share their parts.
	verdicts map[*node]bool
}

func (k *knowledge) add(fact *node) {
	if slices.Contains(k.facts, fact) {
		return
	}
	k.facts = append(k.facts, fact)
	if fact.head == "&&" {
		k.add(fact.args[0])
		k.add(fact.args[1])
	}
}

func (k *knowledge) implies(goal *node) bool {
	verdict, known := k.verdicts[goal]
	if known {
		return verdict
	}
	verdict = slices.ContainsFunc(k.facts, func(fact *node) bool { return fact == goal || isLooserBound(fact, goal) }) ||
		goal.head == "&&" && k.implies(goal.args[0]) && k.implies(goal.args[1]) ||
		goal.head == "||" && slices.ContainsFunc(goal.args, k.implies)
	k.verdicts[goal] = verdict
	return verdict
}

// bound reads a comparison with a number as subject >= limit, or as subject <= limit.
func bound(n *node) (subject *node, limit int64, isLower bool) {
	if !slices.Contains([]string{"<", "<=", ">", ">="}, n.head) {
		return nil, 0, false
	}
	for side, arg := range n.args {
		limit, err := strconv.ParseInt(arg.head, 10, 62)
		if err != nil {
			continue
		}
		isLower = n.head[0] == '>' == (side == 1)
		if len(n.head) == 1 && isLower {
			limit++
		} else if len(n.head) == 1 {
			limit--
		}
		return n.args[1-side], limit, isLower
	}
	return nil, 0, false
}

func isLooserBound(fact, goal *node) bool {
	known, knownLimit, knownIsLower := bound(fact)
	subject, limit, isLower := bound(goal)
	return known != nil && known == subject && knownIsLower == isLower && (limit == knownLimit || limit < knownLimit == isLower)
}

func (ch *change) formulas() {
	if ch.is.Formulas == nil {
		return
	}
	nodes := map[string]*node{}
	old := &formulaReader{cmp.Or(ch.was.Formulas, &table.Formulas{}), nodes, ch.oldName, func(table.Ref) bool { return false }, map[int]*node{}}
	new := &formulaReader{ch.is.Formulas, nodes, ch.newName, ch.isNew, map[int]*node{}}
	known := &knowledge{verdicts: map[*node]bool{}}
	for _, condition := range old.Requires {
		known.add(old.read(condition.Formula))
	}
	for _, f := range old.Types {
		known.add(old.typeCondition(f, f.Fits))
		known.add(old.typeCondition(f, true))
	}
	for _, f := range new.Types {
		if !ch.isNew(f.Target) && !known.implies(new.typeCondition(f, f.Fits)) {
			field := ch.is.field(f.Target)
			ch.tighterf(field.Pos(), "the type of %s follows from a new or changed formula", ch.describe(field))
		}
	}
	for i, condition := range new.Requires {
		if goal := new.read(condition.Formula); !known.implies(goal) {
			ch.newCondition(i, goal)
		}
	}
}

func (ch *change) newCondition(i int, goal *node) {
	pos, written := ch.is.pos, ch.is.Formulas.Requires[i].Text
	if len(ch.is.conditions) == len(ch.is.Formulas.Requires) {
		check := ch.is.conditions[i].Check
		pos, written = check.Pos, strings.Join(strings.Fields(check.Text), " ")
	}
	switch {
	case goal.readsNew:
		ch.doubtf(pos, storedIR, "'%s' now requires %s, which must hold without its new fields", ch.was.Name, written)
	case goal.readsData:
		ch.doubtf(pos, storedIR, "'%s' now requires %s, which only a run can check", ch.was.Name, written)
	default:
		ch.tighterf(pos, "'%s' now requires %s", ch.was.Name, written)
	}
}
