package interp_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/opgen/opgen/ir"
	"github.com/opgen/opgen/ir/interp"
	"github.com/opgen/opgen/ir/text"
)

func TestStartAndExit(t *testing.T) {
	module, err := text.Parse(ir.NewContext(), "empty.mlir", `"builtin.module"() ({^entry:}) : () -> ()`)
	require.NoError(t, err)
	starts := 0
	library := interp.Library{Start: func(*interp.Frame, *ir.Operation) { starts++ }}
	machine := interp.New(module, interp.Options{Libraries: []interp.Library{library}})

	require.NoError(t, machine.Session(t.Context(), func(f *interp.Frame) {
		f.Exit(0)
		t.Error("the run goes on after Exit")
	}))
	var fault *interp.Fault
	require.ErrorAs(t, machine.Session(t.Context(), func(f *interp.Frame) { f.Exit(3) }), &fault)
	require.Equal(t, interp.Exited, fault.Kind)
	require.ErrorContains(t, fault, "status 3")
	require.Equal(t, 1, starts)
}
