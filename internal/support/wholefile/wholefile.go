// Package wholefile reads an input into one string, so that a large file is in memory only once.
package wholefile

import (
	"io"
	"io/fs"
	"strings"
)

// Read returns all that is left of in.
func Read(in io.Reader) (string, error) {
	var text strings.Builder
	if file, isFile := in.(fs.File); isFile {
		info, err := file.Stat()
		if err == nil && info.Mode().IsRegular() && int64(int(info.Size())) == info.Size() {
			text.Grow(int(info.Size()))
		}
	}
	_, err := io.Copy(&text, in)
	return text.String(), err
}
