package gen

// This file reads an older version of a module, from a folder or from git.

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"strings"

	"github.com/opgen/opgen/gen/internal/model"
)

// snapshot is one version of a module.
type snapshot struct {
	name  string
	specs []model.SpecFile
	// goFiles returns the handwritten files of a dialect's package, if they can be had.
	goFiles func(pkg string) [][]byte
}

func (w *workspace) present() *snapshot { return &snapshot{goFiles: goFilesUnder(w.out)} }

func goFilesUnder(folder string) func(string) [][]byte {
	return func(pkg string) (files [][]byte) {
		entries, _ := os.ReadDir(filepath.Join(folder, pkg)) // a missing folder has no hooks
		for _, entry := range entries {
			if !isHandwrittenName(entry.Name()) {
				continue
			}
			if data, err := os.ReadFile(filepath.Join(folder, pkg, entry.Name())); err == nil {
				files = append(files, data)
			}
		}
		return files
	}
}

// openPast reads the folder or the git revision that a name means.
func (w *workspace) openPast(name string) (past *snapshot, err error) {
	_, pathErr := os.Stat(w.abs(name))
	commit, gitErr := w.git("rev-parse", "--verify", "--quiet", "--end-of-options", name+"^{commit}")
	switch {
	case pathErr == nil && gitErr == nil:
		return nil, fmt.Errorf("'%s' is both a path and a git revision; write ./%[1]s or %[1]s^0", name)
	case pathErr == nil:
		past, err = w.readFolder(w.abs(name))
	case gitErr == nil:
		past, err = w.readCommit(name, string(bytes.TrimSpace(commit)))
	default:
		return nil, fmt.Errorf("'%s' is no folder, and no git revision: %w", name, gitErr)
	}
	if err != nil {
		return nil, err
	}
	if len(past.specs) == 0 {
		return nil, fmt.Errorf("%s has no specs, so there is nothing to compare with", name)
	}
	past.name = name
	return past, nil
}

// readFolder takes the specs themselves, or a copy of the module.
func (w *workspace) readFolder(folder string) (*snapshot, error) {
	root := filepath.Dir(folder)
	if info, err := os.Stat(filepath.Join(folder, "defs")); err == nil && info.IsDir() {
		root, folder = folder, filepath.Join(folder, "defs")
	}
	specs, err := w.specsIn([]string{folder})
	return &snapshot{specs: specs, goFiles: goFilesUnder(filepath.Join(root, w.inModule(w.out)))}, err
}

func (w *workspace) readCommit(revision, commit string) (*snapshot, error) {
	places := w.specs
	if len(places) == 0 {
		places = []string{w.defs}
	}
	past := &snapshot{}
	for _, place := range places {
		err := w.eachFileAt(commit, w.inModule(place), isSpec, func(name string, data []byte) {
			past.specs = append(past.specs, model.SpecFile{Name: revision + ":" + name, Source: name, Data: data})
		})
		if err != nil {
			return nil, err
		}
	}
	past.goFiles = func(pkg string) (files [][]byte) {
		// Without them hooks count as unchanged, which reports more and not less.
		_ = w.eachFileAt(commit, path.Join(w.inModule(w.out), pkg), isHandwrittenName, func(_ string, data []byte) { files = append(files, data) })
		return files
	}
	return past, nil
}

// eachFileAt visits the wanted files of a commit under a place. Names are from the module's root.
func (w *workspace) eachFileAt(commit, place string, isWanted func(string) bool, visit func(name string, data []byte)) error {
	names, err := w.git("ls-tree", "-r", "-z", "--name-only", commit, "--", place)
	if err != nil {
		return err
	}
	for name := range strings.SplitSeq(string(names), "\x00") {
		if !isWanted(name) {
			continue
		}
		data, err := w.git("cat-file", "blob", commit+":./"+name)
		if err != nil {
			return err
		}
		visit(name, data)
	}
	return nil
}

func (w *workspace) git(args ...string) ([]byte, error) {
	cmd := exec.Command("git", args...)
	cmd.Dir = w.root
	out, err := cmd.Output()
	failure, failed := errors.AsType[*exec.ExitError](err)
	switch {
	case !failed:
		return out, err
	case len(failure.Stderr) > 0:
		return nil, errors.New(string(bytes.TrimSpace(failure.Stderr)))
	}
	return nil, errors.New("the repository lacks it; a shallow clone, as in CI, needs git fetch --unshallow --tags")
}
