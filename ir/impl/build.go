package impl

// This file makes an op from what a generated builder has gathered.

import (
	"fmt"
	"slices"
	"sync"

	"github.com/opgen/opgen/internal/table"
	"github.com/opgen/opgen/ir"
)

// Start is where a builder begins.
type Start struct {
	Builder *ir.Builder
	Loc     ir.Location
}

// Context returns the builder's context. It panics for a zero builder, naming
// the op and what was being done.
func (s Start) Context(t *Op, step string) *ir.Context {
	if s.Builder == nil {
		panic(fmt.Sprintf("%s: %s on a builder without an *ir.Builder; start with its New function", t.Name, step))
	}
	return s.Builder.Context()
}

// buildSpace is reused, so that building allocates only the op.
type buildSpace struct {
	ir.OpState
	sizes []int
}

var buildSpaces = sync.Pool{New: func() any { return &buildSpace{} }}

// Build makes an op from the groups of its fields, and inserts it. Results
// that can be inferred are left empty; extraRegions is the length of a
// variadic region field.
func Build(start Start, dialect func() *ir.Dialect, t *Op, operands []Group[*ir.Value], attrs []ir.Attribute,
	results []Group[ir.Type], successors []Group[*ir.Block], extraRegions int) *ir.Operation {
	c := start.Context(t, "Build")
	def := c.OpDef(t.Name)
	k, ok := def.Extension.(*opKind)
	if !ok || k.Op != t {
		c.Register(dialect())
		def = c.OpDef(t.Name)
		k, ok = def.Extension.(*opKind)
	}
	if !ok || k.Op != t {
		panic(t.Name + ": the context has another dialect of this name")
	}
	s := buildSpaces.Get().(*buildSpace)
	s.Def, s.Loc = def, start.Loc
	s.Slots = append(s.Slots[:0], attrs...)
	for i, a := range attrs {
		if spec := &t.Attrs[i]; a == nil && !spec.Optional && spec.Default == "" && !k.isSizes(spec.Name) {
			panic(fmt.Sprintf("%s: '%s' is nil", t.Name, spec.Name))
		} else if spec.Optional && a == k.attrs.defaults[i] {
			s.Slots[i] = nil // as it is once the op has been written and read
		}
	}
	s.Operands = flatten(s.Operands[:0], s, k, &k.operands, operands)
	s.Successors = flatten(s.Successors[:0], s, k, &k.successors, successors)
	s.Types = k.givenResults(s, results)
	s.Regions = append(s.Regions[:0], make([]*ir.Region, len(t.Regions)-k.regions.variable+max(extraRegions, 0))...)
	op := ir.NewOperation(&s.OpState)
	clear(s.Operands)
	clear(s.Successors)
	buildSpaces.Put(s)
	k.inferResults(op)
	return start.Builder.Insert(op)
}

func (k *opKind) isSizes(name string) bool {
	return name == ir.SegmentSizesAttr || name == table.ResultSizesAttr ||
		slices.ContainsFunc(k.Operands, func(f Field) bool { return f.Sizes == name })
}

// flatten appends the items of all groups, and records their sizes in the slots.
func flatten[T comparable](dst []T, s *buildSpace, k *opKind, l *layout, groups []Group[T]) []T {
	s.sizes = s.sizes[:0]
	for i := range groups {
		before := len(dst)
		dst = appendGroup(dst, groups[i], k, l.fields[i])
		s.sizes = append(s.sizes, len(dst)-before)
		if l.fields[i].Arity == table.Nested {
			s.Slots[k.slot(l.fields[i].Sizes)] = sizesAttr(k.ctx, sizesOf(groups[i]))
		}
	}
	if l.sizes >= 0 {
		s.Slots[l.sizes] = sizesAttr(k.ctx, s.sizes)
	}
	return dst
}

// givenResults returns the result types, with none for each single result
// that is still to be inferred. If inference fails that stays, for the
// verifier to report.
func (k *opKind) givenResults(s *buildSpace, results []Group[ir.Type]) []ir.Type {
	for i, f := range k.Results {
		inferred := k.hooks.Infer != nil || slices.ContainsFunc(k.Infer, func(r Relation) bool { return r.Target.Index == i })
		if inferred && f.Arity == table.Single {
			results[i] = One[ir.Type](k.none)
		}
	}
	return flatten(s.Types[:0], s, k, &k.results, results)
}

func (k *opKind) inferResults(op *ir.Operation) {
	if k.hooks.Infer != nil {
		if types, err := k.hooks.Infer(op); err == nil && !slices.Contains(types, nil) {
			op.SetResultTypes(types...)
		}
		return
	}
	for i := range k.infer {
		var space [4]ir.Type
		r := &k.infer[i]
		start, end := k.results.span(op, r.Target.Index)
		switch types, ok := r.infer(space[:0], typeSource{op: op}, end-start); {
		case !ok:
		case len(types) == 1 && end-start == 1:
			op.Result(start).SetType(types[0])
		default:
			op.SetResultTypes(slices.Replace(ir.TypesOf(op.Results()), start, end, types...)...)
			if k.results.sizes >= 0 {
				resize(op, k.results.sizes, r.Target.Index, len(types)-(end-start))
			}
		}
	}
}
