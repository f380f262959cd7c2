package gen

import "io"

// ImportConfig says what Import reads.
type ImportConfig struct {
	// Dialect is the name of the dialect to import.
	Dialect string
	// Files lists outputs of llvm-tblgen --dump-json, or .td files to run it on.
	Files []string
	// Includes lists the folders in which .td files look for others.
	Includes []string
	// TableGen is the program for .td files. The default is the newest llvm-tblgen on the PATH.
	TableGen string
}

// Import writes a spec for a dialect defined in TableGen to out, and a summary
// of what it could not translate to report.
func Import(config ImportConfig, out, report io.Writer) error { return nil }
