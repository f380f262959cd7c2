package dot_test

import (
	"encoding/json"
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/opgen/opgen/internal/testing/peer"
	"github.com/opgen/opgen/ir"
	"github.com/opgen/opgen/ir/dot"
	"github.com/opgen/opgen/ir/text"
)

func parse(src string) *ir.Operation {
	ctx := ir.NewContext()
	ctx.AllowUnregistered(true)
	module, err := text.Parse(ctx, "in.mlir", src)
	if err != nil {
		panic(err)
	}
	return module
}

func ExampleWrite() {
	module := parse(`%x = "my.read"() : () -> i32   "my.write"(%x) {port = 2} : (i32) -> ()`)
	dot.Write(os.Stdout, module.Region(0).Entry().Last())
	// Output:
	// digraph {
	//   graph [fontname="monospace", fontsize=10, labeljust=l, newrank=true]
	//   node [fontname="monospace", fontsize=10, shape=box]
	//   edge [fontname="monospace", fontsize=9]
	//   n0 [label="my.write\lport = 2 : i64\l"]
	//   n1 [style=dotted, label="i32\l"]
	//   n1 -> n0 [label=""]
	// }
}

// layout is what Graphviz makes of a drawing. Its objects are the clusters, and then the nodes.
type layout struct {
	Objects []struct {
		Name  string
		Nodes []int
		Text  []struct{ Text string } `json:"_ldraw_"`
	}
	Edges []struct {
		Tail, Head int
		Style      string
	}
}

func render(t *testing.T, op ir.Op) (l layout) {
	var drawing strings.Builder
	require.NoError(t, dot.Write(&drawing, op))
	require.NoError(t, json.Unmarshal([]byte(peer.Run(t, drawing.String(), "dot", "-Tjson")), &l))
	return l
}

func (l layout) lines(object int) (lines []string) {
	for _, step := range l.Objects[object].Text {
		if step.Text != "" {
			lines = append(lines, step.Text)
		}
	}
	return lines
}

func (l layout) arrows(style string) (arrows []string) {
	for _, e := range l.Edges {
		if e.Style == style {
			arrows = append(arrows, l.lines(e.Tail)[0]+" > "+l.lines(e.Head)[0])
		}
	}
	return arrows
}

func TestFlowsAndClusters(t *testing.T) {
	l := render(t, parse(`"a.f"() ({
		^entry(%n: i8):
			"a.branch"(%n)[^later, ^later] : (i8) -> ()
		^end:
			"a.if"() ({ "a.use"(%late) : (i8) -> () }, {}) : () -> ()
		^later:
			%late = "a.late"() : () -> i8
			"a.jump"()[^end] : () -> ()
		}) : () -> ()`))
	assert.ElementsMatch(t, []string{"argument 0: i8 > a.branch", "a.late > a.use"}, l.arrows(""))
	assert.ElementsMatch(t, []string{"a.branch > ^bb2", "a.branch > ^bb2", "a.jump > ^bb1"}, l.arrows("dashed"))
	var clusters []string
	for _, object := range l.Objects {
		var members []string
		for _, node := range object.Nodes {
			members = append(members, l.lines(node)[0])
		}
		clusters = append(clusters, strings.Join(members, " "))
	}
	assert.Subset(t, clusters, []string{"a.use", "a.if a.use", "^bb1 a.if a.use", "^bb2 a.late a.jump"})
}

func TestUsersTextStaysText(t *testing.T) {
	for name, shown := range map[string]string{
		`"]; evil [x="`:         `"]; evil [x="`,
		`a\`:                    `a\`,
		`\N\G\n`:                `\N\G\n`,
		"&amp; &#65; <b>{|}%d":  "&amp; &#65; <b>{|}%d",
		"größe":                 "größe",
		"two\nlines\x00\xff":    `two\nlines\x00\xff`,
		strings.Repeat("é", 99): strings.Repeat("é", 64) + "…",
	} {
		op := parse(`%x = "a.b"() : () -> i1`).Region(0).Entry().First()
		op.Result(0).SetName(name)
		op.SetAttr(name, ir.NewUnitAttr(op.Context()))
		l := render(t, op)
		require.Len(t, l.Objects, 1)
		assert.Equal(t, []string{"a.b", shown + " = unit", "→ %" + shown + ": i1"}, l.lines(0))
	}
}
