// Groups of replicas may be given by the axes of a mesh, whose kinds of attribute formulas cannot tell apart.

package stablehlo

import (
	"fmt"
	"slices"

	"github.com/opgen/opgen/ir"
)

func verifyReplicaGroupMeshAxesAttr(a *ReplicaGroupMeshAxesAttr) error {
	mesh, isInline := a.Mesh().(*MeshAttr)
	if !isInline {
		return nil
	}
	for _, axis := range a.Axes().Elements() {
		var name string
		switch axis := axis.(type) {
		case *ir.StringAttr:
			name = axis.Value()
		case *AxisRefAttr:
			name = axis.Name()
		default:
			return fmt.Errorf("needs a string or an axis_ref for each axis, but has %v", axis)
		}
		if !slices.ContainsFunc(mesh.Axes(), func(known *MeshAxisAttr) bool { return known.Name() == name }) {
			return fmt.Errorf("names the axis %q, which its mesh does not have", name)
		}
	}
	return nil
}

// verifyCollectiveSymbols takes any op as a mesh, since other dialects define those.
func verifyCollectiveSymbols(op *ir.Operation, symbols *ir.SymbolTables) error {
	groups, isOnMesh := op.Attr("replica_groups").(*ReplicaGroupMeshAxesAttr)
	if !isOnMesh {
		return nil
	}
	name, isNamed := groups.Mesh().(*ir.SymbolRefAttr)
	if isNamed && symbols.Resolve(op, name) == nil {
		return fmt.Errorf("names the mesh %v, but the enclosing symbol table has no such symbol", name)
	}
	return nil
}
