package model

// This file resolves enums, and gives their cases values.

import (
	"math/bits"
	"regexp"
	"strconv"
	"strings"

	"github.com/opgen/opgen/gen/internal/diag"
	"github.com/opgen/opgen/gen/internal/expr"
	"github.com/opgen/opgen/gen/internal/spec"
	"github.com/opgen/opgen/internal/table"
)

var (
	storageType   = regexp.MustCompile(`^[su]?i([1-9]|[1-5][0-9]|6[0-4])$`)
	flagSeparator = regexp.MustCompile(`^ ?[,|] ?$`)
)

// declareEnums resolves the enums, and returns the attributes that hold them by name.
func (r *resolver) declareEnums() (holders []pendingParametric) {
	for _, entry := range r.file.Enums {
		s := entry.Value
		e := r.resolveEnum(entry.Name, s)
		r.Enums = append(r.Enums, e)
		r.declareAll(entry.Name.Pos, e.GoName, "Parse"+e.GoName)
		r.defineConstraint(entry.Name, func() *constraint { return e.constraint() })
		if e.Storage != "" && !s.Mnemonic.IsSet() {
			if s.Format.IsSet() {
				r.errorf(s.Format.Pos, "an enum that is stored as an integer has no format; add a mnemonic, or remove this")
			}
			continue
		}
		like := func(text string) diag.Str { return diag.Str{Text: text, Pos: entry.Name.Pos} }
		holder := spec.Parametric{Format: s.Format, GoName: like(e.GoName)}
		holder.Summary = like("A " + e.GoName + " as an attribute.")
		holder.Params = spec.List[spec.Field]{{Name: like("value"), Value: spec.Field{Type: entry.Name}}}
		if !s.Format.IsSet() {
			holder.Format = like("$value")
		}
		if !s.Mnemonic.IsSet() {
			s.Mnemonic = like(snakeCase(entry.Name.Text))
		}
		holders = append(holders, r.declareParametric(s.Mnemonic, holder, false))
		e.Attr = holders[len(holders)-1].Parametric
	}
	return holders
}

func (r *resolver) resolveEnum(name diag.Str, s spec.Enum) *Enum {
	e := &Enum{Doc: docOf(s.Text), Dialect: r.Dialect, GoName: r.goName(name, s.GoName, exportedName), GoType: "uint32"}
	e.Table = &table.Enum{Name: name.Text, Quoted: s.Quoted.Value}
	switch {
	case s.Separator.IsSet() && (!s.Flags.Value || !flagSeparator.MatchString(s.Separator.Text)):
		r.errorf(s.Separator.Pos, "a separator is ',' or '|', with optional spaces, and needs 'flags: true'")
	case s.Separator.IsSet():
		e.Table.Separator = s.Separator.Text
	case s.Flags.Value:
		e.Table.Separator = "|"
	}
	width := 64
	if m := storageType.FindStringSubmatch(s.Storage.Text); m != nil {
		e.Storage = s.Storage.Text
		width, _ = strconv.Atoi(m[1])
	} else if s.Storage.IsSet() {
		r.errorf(s.Storage.Pos, "'%s' cannot store an enum; use an integer type of up to 64 bits, such as i32", s.Storage.Text)
	}
	if len(s.Cases) == 0 {
		r.errorf(name.Pos, "the enum '%s' has no cases; list them under 'cases'", name.Text)
	}
	var next uint64
	earlier := caseIndex{map[string]uint64{}, map[uint64]string{}}
	if s.Flags.Value {
		next = 1
	}
	for _, c := range s.Cases {
		value := next
		if c.Value.Value.IsSet() {
			value = r.caseValue(e, earlier, c.Value.Value, width)
		} else if bits.Len64(value) > width || value == 0 && len(e.Cases) > 0 {
			r.errorf(c.Name.Pos, "the value of '%s' does not fit in %d bits; give it one, or widen the storage", c.Name.Text, width)
		}
		if !s.Flags.Value {
			next = value + 1
		} else if value >= next {
			next = 1 << bits.Len64(value)
		}
		r.addCase(e, earlier, c, value)
	}
	return e
}

// caseIndex finds the cases so far by name, and the first of them by value.
type caseIndex struct {
	values map[string]uint64
	names  map[uint64]string
}

func (r *resolver) addCase(e *Enum, earlier caseIndex, c spec.Named[spec.Case], value uint64) {
	if _, repeated := earlier.values[c.Name.Text]; repeated {
		r.errorf(c.Name.Pos, "the case '%s' is listed twice; remove one", c.Name.Text)
		return
	}
	_, isSynonym := earlier.values[c.Value.Value.Text]
	if other, taken := earlier.names[value]; !taken {
		earlier.names[value] = c.Name.Text
	} else if !isSynonym || !c.Value.Value.IsSet() {
		r.errorf(c.Name.Pos, "'%s' has the value %d, as '%s' does; give it its own, or write '%[3]s' as its value", c.Name.Text, value, other)
	}
	earlier.values[c.Name.Text] = value
	r.warnOfCase(c.Name)
	if separator := strings.TrimSpace(e.Table.Separator); separator != "" && (strings.Contains(c.Name.Text, separator) || strings.TrimSpace(c.Name.Text) != c.Name.Text) {
		r.errorf(c.Name.Pos, "the flag '%s' holds the separator or outer spaces; spell it differently", c.Name.Text)
	}
	if bits.Len64(value) > 32 {
		e.GoType = "uint64"
	}
	goName := e.GoName + r.goName(c.Name, c.Value.GoName, nameSuffix)
	if goName != e.GoName {
		r.declare(goName, c.Name.Pos)
	}
	e.Cases = append(e.Cases, EnumCase{goName, c.Value.Summary.Text})
	e.Table.Cases = append(e.Table.Cases, table.Case{Text: c.Name.Text, Value: value})
}

// caseValue reads an integer, an earlier case, or earlier flags joined by "|".
// A negative number stands for its bits.
func (r *resolver) caseValue(e *Enum, earlier caseIndex, s diag.Str, width int) (value uint64) {
	for part := range strings.SplitSeq(s.Text, "|") {
		part = strings.TrimSpace(part)
		base := 10 // and not Go's reading of 010 as eight
		if strings.ContainsAny(part, "xXbB") {
			base = 0
		}
		if named, isCase := earlier.values[part]; isCase && (e.Table.Separator != "" || part == s.Text) {
			value |= named
			continue
		}
		r.warnOfLeadingZero(part, s.Pos, 10)
		if n, err := strconv.ParseUint(part, base, width); err == nil {
			value |= n
		} else if n, err := strconv.ParseInt(part, base, width); err == nil {
			value |= uint64(n) & (1<<width - 1)
		} else {
			r.errorf(s.Pos, "'%s' is not an integer of %d bits; correct it, or widen the storage", part, width)
		}
	}
	return value
}

// plain returns the enum as a parameter, or as an integer in an op.
func (e *Enum) plain() *constraint {
	scalar := e.Storage
	if scalar == "" {
		scalar = "i64"
	}
	return &constraint{
		test: allOf(integerOf(scalar), &table.Constraint{Kind: table.InEnum, Enum: e.Table}), enum: e,
		value: Value{Kind: IntValue, Go: GoType{Path: e.Dialect.ImportPath, Name: e.GoName}, Scalar: scalar, enum: e.Table},
		codec: table.Codec{Kind: table.EnumValue, Name: scalar, Enum: e.Table},
	}
}

// constraint returns the enum as an op stores it.
func (e *Enum) constraint() *constraint {
	c := e.plain()
	if e.Storage == "" {
		named := e.Attr.constraint()
		named.enum, named.value = e, Value{Kind: NamedEnumValue, Go: c.value.Go, Holder: e.Attr, enum: e.Table}
		return named
	}
	return c
}

// someCases is Only(Enum, case, ...) or Except(Enum, case, ...).
func (r *resolver) someCases(n *expr.Node) *constraint {
	if len(n.Args) < 2 {
		r.errorf(n.Pos(), "wrong arguments; write %s(Enum, case, ...)", n.Text)
		return nil
	}
	whole := r.evaluate(n.Args[0])
	if whole == nil {
		return nil
	}
	if whole.enum == nil || whole.enum.Table.Separator != "" {
		r.errorf(n.Args[0].Pos(), "'%v' is not an enum of single cases; for flags, use has(...) under 'requires'", n.Args[0])
		return nil
	}
	cases, named := whole.enum.Table, map[uint64]bool{}
	for _, arg := range n.Args[1:] {
		value, ok := cases.Parse(arg.Text)
		if !ok || len(arg.Args) > 0 {
			r.errorf(arg.Pos(), "'%v' is not a case of %s; %s", arg, cases.Name, diag.Suggest(arg.Text, cases.Spellings(), "name one"))
			return nil
		}
		named[value] = true
	}
	refused := &table.Constraint{Kind: table.NotCase}
	for _, c := range cases.Cases {
		if named[c.Value] == (n.Text == "Except") {
			refused.Ints = append(refused.Ints, int64(c.Value))
		}
	}
	if len(refused.Ints) == len(cases.Cases) {
		r.errorf(n.Pos(), "no case of %s is left; keep one", cases.Name)
	}
	some := *whole
	some.test, some.summary = allOf(whole.test, refused), ""
	return &some
}
