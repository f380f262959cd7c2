package endtoend_test

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
	"github.com/stretchr/testify/require"
)

const modulePath = "github.com/opgen/opgen"

// checkout is the root of this module, and binaries the folder of its built commands.
var checkout, binaries string

func TestMain(m *testing.M) {
	if err := setUp(); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
	status := m.Run()
	os.RemoveAll(binaries)
	os.Exit(status)
}

func setUp() (err error) {
	checkout, err = filepath.Abs("../../..")
	if err != nil {
		return err
	}
	binaries, err = os.MkdirTemp("", "opgen")
	if err != nil {
		return err
	}
	install := exec.Command("go", "install", "./cmd/...")
	install.Dir, install.Env = checkout, append(os.Environ(), "GOBIN="+binaries)
	if out, err := install.CombinedOutput(); err != nil {
		return fmt.Errorf("%w\n%s", err, out)
	}
	return nil
}

// userModule is a module that depends on this checkout.
type userModule struct {
	t   *testing.T
	dir string
	env []string
}

func newUserModule(t *testing.T) userModule {
	m := userModule{t: t, dir: t.TempDir()}
	m.write("go.mod", userGoMod(t))
	m.write("go.sum", readFile(t, checkout, "go.sum"))
	return m
}

// userGoMod requires what this module does, so that no command needs the network.
func userGoMod(t *testing.T) string {
	own := strings.Replace(readFile(t, checkout, "go.mod"), modulePath, "example.com/user", 1)
	return fmt.Sprintf("%s\nrequire %s v0.0.0\nreplace %[2]s => %q\ntool %[2]s/cmd/opgen\n", own, modulePath, checkout)
}

func readFile(t *testing.T, path ...string) string {
	data, err := os.ReadFile(filepath.Join(path...))
	require.NoError(t, err)
	return strings.ReplaceAll(string(data), "\r\n", "\n")
}

func (m userModule) write(name, text string) {
	path := filepath.Join(m.dir, name)
	require.NoError(m.t, os.MkdirAll(filepath.Dir(path), 0o777))
	require.NoError(m.t, os.WriteFile(path, []byte(text), 0o666))
}

// try runs a program in the module, and returns all that it prints.
func (m userModule) try(program string, args ...string) (string, error) {
	if strings.HasPrefix(program, "opgen") {
		program = filepath.Join(binaries, program)
	}
	cmd := exec.Command(program, args...)
	cmd.Dir, cmd.Env = m.dir, append(os.Environ(), m.env...)
	out, err := cmd.CombinedOutput()
	return string(out), err
}

func (m userModule) run(program string, args ...string) string {
	m.t.Helper()
	out, err := m.try(program, args...)
	require.NoError(m.t, err, "%s %v:\n%s", program, args, out)
	return out
}

// fail runs a program that must find a fault in its input.
func (m userModule) fail(program string, args ...string) string {
	m.t.Helper()
	out, err := m.try(program, args...)
	require.EqualError(m.t, err, "exit status 1", "%s %v:\n%s", program, args, out)
	return out
}

func TestScripts(t *testing.T) {
	testscript.Run(t, testscript.Params{Dir: "testdata/script", Setup: func(env *testscript.Env) error {
		env.Setenv("PATH", binaries+string(filepath.ListSeparator)+env.Getenv("PATH"))
		return nil
	}, Cmds: map[string]func(*testscript.TestScript, bool, []string){
		// status N PROGRAM ARGS... runs a program that must exit with that status.
		"status": func(ts *testscript.TestScript, _ bool, args []string) {
			if err := ts.Exec(args[1], args[2:]...); err == nil || err.Error() != "exit status "+args[0] {
				ts.Fatalf("got %v", err)
			}
		},
	}})
}
