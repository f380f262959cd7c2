// Package atomicfile replaces files so that a failure leaves the old contents.
package atomicfile

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
)

// Staged is new contents that wait beside their file.
type Staged struct{ temporary, path string }

// Stage writes the new contents of path to a temporary file. What is not a
// regular file, such as a pipe or a device, is written at once instead.
func Stage(path string, write func(io.Writer) error) (Staged, error) {
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	info, err := os.Stat(path)
	if err == nil && !info.Mode().IsRegular() {
		return Staged{}, fill(path, os.O_WRONLY, write)
	}
	s := Staged{filepath.Join(filepath.Dir(path), fmt.Sprintf(".opgen-%x.tmp", rand.Uint64())), path}
	err = fill(s.temporary, os.O_WRONLY|os.O_CREATE|os.O_EXCL, write)
	if err == nil && info != nil {
		err = os.Chmod(s.temporary, info.Mode())
	}
	if err != nil {
		s.Discard()
		if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
			pathErr.Path = path
		}
		return Staged{}, err
	}
	return s, nil
}

func fill(path string, flags int, write func(io.Writer) error) error {
	f, err := os.OpenFile(path, flags, 0o666)
	if err != nil {
		return err
	}
	if err := write(f); err != nil {
		f.Close()
		return err
	}
	return f.Close()
}

// Commit puts the new contents in place.
func (s Staged) Commit() error {
	if s.temporary == "" {
		return nil
	}
	defer s.Discard()
	return os.Rename(s.temporary, s.path)
}

// Discard drops contents that have not been committed.
func (s Staged) Discard() {
	if s.temporary != "" {
		os.Remove(s.temporary)
	}
}
