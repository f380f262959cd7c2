package gen

// This file compares what should be on disk with what is, and makes it so.

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"

	"github.com/rogpeppe/go-internal/diff"

	"github.com/opgen/opgen/gen/internal/emit"
	"github.com/opgen/opgen/internal/support/atomicfile"
)

// plan has the contents that each file should have, and nil for one that should not exist.
type plan struct {
	*workspace
	files map[string][]byte
}

// generatedHeader matches the start of the Go files, pages and schema that opgen writes.
var generatedHeader = regexp.MustCompile(`^\x{FEFF}?(// |<!-- |\{\s+"\$schema": "[^"]*",\s+"\$comment": ")` + emit.Marker + `[^\n]* DO NOT EDIT\.`)

func isGenerated(name string) bool { return generatedHeader.Match(startOf(name)) }

// startOf returns enough of a file for its header, or nothing if it cannot be read.
func startOf(name string) []byte {
	f, err := os.Open(name)
	if err != nil {
		return nil
	}
	defer f.Close()
	start, _ := io.ReadAll(io.LimitReader(f, 1024))
	return start
}

// generatedIn lists the generated files of a folder.
func generatedIn(folder, extension string) (names []string) {
	entries, _ := os.ReadDir(folder) // a missing folder has no files
	for _, entry := range entries {
		if name := filepath.Join(folder, entry.Name()); filepath.Ext(name) == extension && isGenerated(name) {
			names = append(names, name)
		}
	}
	return names
}

type change struct {
	name     string
	old, new []byte
	exists   bool
}

// changes lists what differs, other than in line ends.
func (p *plan) changes() (changes []change, err error) {
	for _, name := range slices.Sorted(maps.Keys(p.files)) {
		old, readErr := os.ReadFile(name)
		c := change{name, bytes.ReplaceAll(old, []byte("\r\n"), []byte("\n")), p.files[name], readErr == nil}
		switch {
		case readErr != nil && !errors.Is(readErr, fs.ErrNotExist):
			err = errors.Join(err, readErr)
		case c.exists && !generatedHeader.Match(old):
			err = errors.Join(err, fmt.Errorf("%s is in the way, and opgen did not generate it; rename or remove it", p.display(name)))
		case !bytes.Equal(c.old, c.new):
			changes = append(changes, c)
		}
	}
	return changes, err
}

func (p *plan) report(out io.Writer) error {
	changes, err := p.changes()
	if err != nil || len(changes) == 0 {
		return err
	}
	for _, c := range changes {
		state, name := "stale", p.display(c.name)
		if !c.exists {
			state = "missing"
		} else if c.new == nil {
			state = "orphaned: no spec generates it"
		}
		fmt.Fprintf(out, "%s:1:1: error: the file is %s\n%s", name, state, abridge(diff.Diff(name, c.old, name+" (generated)", c.new)))
	}
	return ErrStale
}

func abridge(text []byte) []byte {
	const longest = 60
	lines := bytes.SplitAfterN(text, []byte("\n"), longest+1)
	if len(lines) > longest && len(lines[longest]) > 0 {
		lines[longest] = fmt.Appendf(nil, "... and %d more lines\n", bytes.Count(lines[longest], []byte("\n")))
	}
	return bytes.Join(lines, nil)
}

// apply writes all new contents beside their files before it replaces any.
func (p *plan) apply() error {
	changes, err := p.changes()
	if err != nil {
		return err
	}
	for i, c := range changes {
		if c.new == nil && p.directive.willRead(c.name) {
			changes[i].new = farewell(c.old)
		}
	}
	staged := make([]atomicfile.Staged, len(changes))
	defer func() {
		for i, c := range changes {
			staged[i].Discard()
			os.Remove(filepath.Dir(c.name)) // which succeeds only if that is left empty
		}
	}()
	for i, c := range changes {
		if c.new == nil {
			continue
		}
		if err := os.MkdirAll(filepath.Dir(c.name), 0o777); err != nil {
			return err
		}
		staged[i], err = atomicfile.Stage(c.name, func(w io.Writer) error {
			_, err := w.Write(c.new)
			return err
		})
		if err != nil {
			return err
		}
	}
	for i, c := range changes {
		if c.new == nil {
			err = errors.Join(err, os.Remove(c.name))
		} else {
			err = errors.Join(err, staged[i].Commit())
		}
	}
	return err
}
