package llvmir

// This file writes the metadata that helps LLVM's optimizer: what may alias, and which way a branch tends to go.

import (
	"fmt"
	"strings"

	"github.com/opgen/opgen/dialects/llvm"
	"github.com/opgen/opgen/ir"
)

// node returns the number of a node, which is shared by all that have the same text.
func (e *exporter) node(text string) string {
	if e.nodes[text] == "" {
		e.nodes[text] = e.define(e.reserve(), text)
	}
	return e.nodes[text]
}

func (e *exporter) reserve() string {
	e.nodeCount++
	return fmt.Sprint("!", e.nodeCount-1)
}

func (e *exporter) define(id, text string) string {
	e.metadata = fmt.Appendf(e.metadata, "%s = %s\n", id, text)
	return id
}

func braces(items []string) string { return "!{" + strings.Join(items, ", ") + "}" }

func (e *exporter) tuple(items ...string) string { return e.node(braces(items)) }

// unique returns a node that is like no other, which LLVM's custom is to start with itself.
func (e *exporter) unique(items ...string) string {
	id := e.reserve()
	return e.define(id, "distinct "+braces(append([]string{id}, items...)))
}

func metadataString(s string) string { return "!" + quoted(s) }

// named adds nodes to a list of the module's. LLVM joins lists of the same name.
func (e *exporter) named(name string, nodes ...string) {
	e.define("!"+name, braces(nodes))
}

// attachments says, by an attribute's name, what it adds to the end of an instruction.
func attachments() map[string]func(e *exporter, a ir.Attribute) {
	fixed := func(text string) func(*exporter, ir.Attribute) {
		return func(e *exporter, _ ir.Attribute) { e.text(text) }
	}
	list := func(name string) func(*exporter, ir.Attribute) {
		return func(e *exporter, a ir.Attribute) {
			if len(a.(*ir.ArrayAttr).Elements()) > 0 {
				e.text(", !", name, " ", e.nodeFor(a))
			}
		}
	}
	return map[string]func(*exporter, ir.Attribute){
		"nontemporal":     fixed(", !nontemporal !{i32 1}"),
		"invariant":       fixed(", !invariant.load !{}"),
		"invariantGroup":  fixed(", !invariant.group !{}"),
		"alias_scopes":    list("alias.scope"),
		"noalias_scopes":  list("noalias"),
		"access_groups":   list("llvm.access.group"),
		"tbaa":            (*exporter).writeTBAA,
		"branch_weights":  (*exporter).writeWeights,
		"dereferenceable": (*exporter).writeDereferenceable,
		"loop_annotation": func(e *exporter, a ir.Attribute) { e.text(", !llvm.loop ", e.nodeFor(a)) },
	}
}

func (e *exporter) writeTBAA(a ir.Attribute) {
	tags := a.(*ir.ArrayAttr).Elements()
	if len(tags) == 1 {
		e.text(", !tbaa ", e.nodeFor(tags[0]))
	} else if len(tags) > 1 {
		e.drop("the TBAA tags of an access that has several")
	}
}

func (e *exporter) writeWeights(a ir.Attribute) {
	weights := a.(*ir.DenseArrayAttr).Int64s()
	if len(weights) == 0 {
		return
	}
	e.text(", !prof ", e.tuple(append([]string{`!"branch_weights"`}, int32s(weights...)...)...))
}

func (e *exporter) writeDereferenceable(a ir.Attribute) {
	promise := a.(*llvm.DereferenceableAttr)
	e.text(", !dereferenceable")
	e.textIf(promise.MayBeNull(), "_or_null")
	e.text(" ", e.tuple(fmt.Sprint("i64 ", promise.Bytes())))
}

// writeKernelMetadata writes what OpenCL wants to know of a function.
func (e *exporter) writeKernelMetadata(function llvm.FuncOp) {
	for name := range strings.FieldsSeq("vec_type_hint work_group_size_hint reqd_work_group_size intel_reqd_sub_group_size") {
		var items []string
		switch a := own(function.Operation(), name).(type) {
		case nil:
			continue
		case *llvm.VecTypeHintAttr:
			items = []string{e.typ(ir.ParamsOf(a)[0].(*ir.TypeAttr).Value()) + " undef", bit(a.IsSigned())}
		case *ir.DenseArrayAttr:
			items = int32s(a.Int64s()...)
		default:
			items = int32s(number(a))
		}
		e.text(" !", name, " ", e.tuple(items...))
	}
}

func int32s(numbers ...int64) []string {
	items := make([]string, len(numbers))
	for i, n := range numbers {
		items[i] = fmt.Sprint("i32 ", int32(n))
	}
	return items
}

func bit(set bool) string {
	if set {
		return "i32 1"
	}
	return "i32 0"
}

// nodeFor returns the node that stands for an attribute.
func (e *exporter) nodeFor(a ir.Attribute) string {
	if e.nodeOf[a] == "" {
		e.nodeOf[a] = e.newNodeFor(a)
	}
	return e.nodeOf[a]
}

func (e *exporter) nodesFor(list ir.Attribute) []string {
	var items []string
	for _, element := range list.(*ir.ArrayAttr).Elements() {
		items = append(items, e.nodeFor(element))
	}
	return items
}

func (e *exporter) newNodeFor(a ir.Attribute) string {
	switch a := a.(type) {
	case *llvm.AccessGroupAttr:
		return e.define(e.reserve(), "distinct !{}")
	case *llvm.AliasScopeDomainAttr:
		return e.identified(a.Id(), optionalString(a.Description())...)
	case *llvm.AliasScopeAttr:
		return e.identified(a.Id(), append([]string{e.nodeFor(a.Domain())}, optionalString(a.Description())...)...)
	case *llvm.TBAARootAttr:
		name, named := a.Id()
		if !named {
			return e.unique()
		}
		return e.tuple(metadataString(name))
	case *llvm.TBAATypeDescriptorAttr:
		items := []string{metadataString(a.Id())}
		for _, member := range a.Members() {
			items = append(items, e.nodeFor(member.TypeDesc()), fmt.Sprint("i64 ", member.Offset()))
		}
		return e.tuple(items...)
	case *llvm.TBAATagAttr:
		items := []string{e.nodeFor(a.BaseType()), e.nodeFor(a.AccessType()), fmt.Sprint("i64 ", a.Offset())}
		if a.Constant() {
			items = append(items, "i64 1")
		}
		return e.tuple(items...)
	case *llvm.LoopAnnotationAttr:
		return e.unique(e.loopHints(a)...)
	}
	return e.tuple(e.nodesFor(a)...)
}

func optionalString(s string, present bool) []string {
	if !present {
		return nil
	}
	return []string{metadataString(s)}
}

// identified returns a node that is known across modules if its id is a string.
func (e *exporter) identified(id ir.Attribute, items ...string) string {
	if name, ok := id.(*ir.StringAttr); ok {
		return e.tuple(append([]string{metadataString(name.Value())}, items...)...)
	}
	return e.unique(items...)
}
