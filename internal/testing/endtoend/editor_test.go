package endtoend_test

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/opgen/opgen/internal/testing/peer"
)

// TestNeovim gives a real editor the set-up from the docs, and has testdata/editor.lua type in it.
func TestNeovim(t *testing.T) {
	peer.Need(t, "nvim")
	_, setUp, found := strings.Cut(readFile(t, checkout, "docs", "editors.md"), "```lua\n")
	require.True(t, found)
	setUp, _, _ = strings.Cut(setUp, "```")
	const spec = "dialect: shop\ntypes:\n  cup: {summary: Holds a drink.}\nops:\n  pour:\n    operands:\n      - cup: CupType\n"
	m := newUserModule(t)
	m.write("init.lua", setUp)
	m.write("defs/shop.yaml", spec)
	m.run("go", "tool", "opgen", "version") // so that the editor need not wait for a build
	m.env = []string{"GOCACHE=" + strings.TrimSpace(m.run("go", "env", "GOCACHE"))}
	for _, folder := range []string{"CACHE", "DATA", "STATE"} {
		m.env = append(m.env, "XDG_"+folder+"_HOME="+t.TempDir())
	}
	script := filepath.Join(checkout, "internal", "testing", "endtoend", "testdata", "editor.lua")
	m.write("script.lua", readFile(t, script))
	m.run("nvim", "--headless", "-n", "-i", "NONE", "-u", "init.lua", "defs/shop.yaml", "-c", "luafile script.lua")
	assert.Equal(t, `line 8, column 17: unknown constraint 'CupTyp'; did you mean 'CupType'?
completed:       - saucer: CupType
diagnostics left: 0
definition at line 3:   cup: {summary: Holds a drink.}
`, readFile(t, m.dir, "seen.txt"))
	assert.Equal(t, spec, readFile(t, m.dir, "defs", "shop.yaml"), "nothing was saved")
}
