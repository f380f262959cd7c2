package llvmir

// This file writes the hints on a loop. Each parameter of an annotation is one
// hint, which is named after it: count in #llvm.loop_unroll is llvm.loop.unroll.count.

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/opgen/opgen/ir"
	"github.com/opgen/opgen/ir/impl"
)

// hint departs from the rule for one parameter.
type hint struct {
	name string
	// A truth is said by the hint's presence, unless one of these says otherwise.
	truth func(name string, holds bool) []string
}

func asOperand(name string, holds bool) []string {
	return []string{metadataString(name), fmt.Sprint("i1 ", holds)}
}

func asOpposite(name string, holds bool) []string { return asOperand(name, !holds) }

func asNumber(name string, holds bool) []string { return []string{metadataString(name), bit(holds)} }

func orEnable(name string, holds bool) []string {
	if !holds {
		name = strings.Replace(name, "disable", "enable", 1)
	}
	return []string{metadataString(name)}
}

var irregularHints = map[string]hint{
	"llvm.loop.must_progress":              {name: "llvm.loop.mustprogress"},
	"llvm.loop.is_vectorized":              {"llvm.loop.isvectorized", asNumber},
	"llvm.loop.vectorize.disable":          {"llvm.loop.vectorize.enable", asOpposite},
	"llvm.loop.vectorize.predicate_enable": {"llvm.loop.vectorize.predicate.enable", asOperand},
	"llvm.loop.vectorize.scalable_enable":  {"llvm.loop.vectorize.scalable.enable", asOperand},
	"llvm.loop.unroll.disable":             {truth: orEnable},
	"llvm.loop.unroll.runtime_disable":     {name: "llvm.loop.unroll.runtime.disable"},
	"llvm.loop.unroll_and_jam.disable":     {truth: orEnable},
	"llvm.loop.licm.disable":               {name: "llvm.licm.disable"},
	"llvm.loop.licm.versioning_disable":    {name: "llvm.loop.licm_versioning.disable"},
	"llvm.loop.distribute.disable":         {"llvm.loop.distribute.enable", asOpposite},
	"llvm.loop.pipeline.disable":           {truth: asOperand},
	"llvm.loop.unswitch.partial_disable":   {name: "llvm.loop.unswitch.partial.disable"},
}

var capital = regexp.MustCompile("[A-Z]")

// loopHints returns the nodes for an annotation, or for one of its groups such as #llvm.loop_unroll.
func (e *exporter) loopHints(annotation ir.Parametric) []string {
	mnemonic := ir.DefOf(annotation).Mnemonic
	prefix := "llvm.loop." + strings.TrimPrefix(mnemonic+".", "loop_")
	prefix = strings.TrimSuffix(prefix, "annotation.")
	attrs := impl.TablesOf(annotation.Context().Dialect("llvm")).Attrs
	table := attrs[slices.IndexFunc(attrs, func(p *impl.Parametric) bool { return p.Mnemonic == mnemonic })]
	var nodes []string
	for i, value := range ir.ParamsOf(annotation) {
		name := prefix + strings.ToLower(capital.ReplaceAllString(table.Params[i].Name, "_$0"))
		group, isGroup := value.(ir.Parametric)
		if isGroup && !strings.Contains(name, "followup") {
			nodes = append(nodes, e.loopHints(group)...)
			continue
		}
		items := e.loopHint(name, value)
		if items != nil {
			nodes = append(nodes, e.tuple(items...))
		}
	}
	return nodes
}

func (e *exporter) loopHint(name string, value ir.Attribute) []string {
	irregular := irregularHints[name]
	name = cmp.Or(irregular.name, name)
	switch value := value.(type) {
	case nil:
	case *ir.LocationAttr:
		e.drop(debugDetails)
	case *ir.ArrayAttr:
		if len(value.Elements()) > 0 {
			return append([]string{metadataString(name)}, e.nodesFor(value)...)
		}
	case *ir.IntegerAttr:
		switch {
		case irregular.truth != nil:
			return irregular.truth(name, !value.Value().IsZero())
		case !ir.IsI(value.Type(), 1):
			return []string{metadataString(name), fmt.Sprint("i32 ", int32(value.Int64()))}
		case !value.Value().IsZero():
			return []string{metadataString(name)}
		}
	default:
		return []string{metadataString(name), e.nodeFor(value)}
	}
	return nil
}
