package text

// This file reads a whole file, and names the formats that are mistaken for one.

import (
	"slices"
	"strings"

	"github.com/opgen/opgen/ir"
)

// ParseOptions adjusts ParseWith. The zero value is what Parse uses.
type ParseOptions struct {
	// SkipVerify returns IR that may be invalid.
	SkipVerify bool
	// FirstLine is the line on which the text starts in its file, if not 1.
	FirstLine int
	// DefineFreeValues lets the text use values that it never defines. Each
	// becomes a builtin.unrealized_conversion_cast at the start of the module.
	DefineFreeValues bool
	// External, if set, receives the file's external resources.
	External *ExternalResources
}

// Parse reads and verifies a file, and returns it as a builtin.module: the
// only op of the file if that is one, or else a new one around its ops. name
// is the file name that locations carry. [ir.Errors] takes the error apart.
func Parse(ctx *ir.Context, name, src string) (*ir.Operation, error) {
	return ParseWith(ctx, name, src, ParseOptions{})
}

// ParseWith is Parse with options.
func ParseWith(ctx *ir.Context, name, src string, options ParseOptions) (*ir.Operation, error) {
	src = strings.TrimPrefix(src, "\uFEFF")
	p := newParser(ctx, name, src, max(options.FirstLine, 1))
	if cause := foreignFormat(src); cause != "" {
		return nil, ir.Errorf(p.Loc(0), "%s", cause)
	}
	module, err := run(p, func() *ir.Operation { return p.module(options) })
	if err == nil && !options.SkipVerify {
		err = ir.Verify(module)
	}
	if err != nil {
		return nil, err
	}
	return module, nil
}

// foreignFormat names what the text is if it is recognizably not MLIR text.
func foreignFormat(src string) string {
	startsWith := func(prefixes ...string) bool {
		for _, prefix := range prefixes {
			if strings.HasPrefix(strings.TrimLeft(src, " \t\r\n"), prefix) {
				return true
			}
		}
		return false
	}
	switch {
	case startsWith("ML\xefR"):
		return "this is MLIR bytecode; read it with package ir/bytecode"
	case startsWith("BC\xc0\xde"):
		return "this is LLVM bitcode; import it with mlir-translate --import-llvm first"
	case len(src) > 3 && src[2:4] == "\x00\x00" && strings.Contains(src, "ML\xefR"):
		return "this is a container with MLIR bytecode inside, such as JAX's Exported.serialize() writes; save its mlir_module_serialized instead"
	case startsWith("\xff\xfe", "\xfe\xff") || len(src) > 3 && (src[0] == 0 && src[2] == 0 || src[1] == 0 && src[3] == 0):
		return "this is UTF-16 text; save it as UTF-8"
	case isLLVMIR(src):
		return "this is LLVM IR (a .ll file); import it with mlir-translate --import-llvm first"
	}
	return ""
}

// isLLVMIR goes by the first line that is not an ordinary comment of that language.
func isLLVMIR(src string) bool {
	starts := []string{"; ModuleID =", "source_filename", "target ", "define ", "declare ", "@"}
	for line := range strings.Lines(src) {
		line = strings.TrimSpace(line)
		if slices.ContainsFunc(starts, func(start string) bool { return strings.HasPrefix(line, start) }) {
			return true
		}
		if line != "" && line[0] != ';' {
			break
		}
	}
	return false
}

func (p *Parser) module(options ParseOptions) *ir.Operation {
	module := ir.NewModule(p.ctx, p.file)
	body := module.Region(0).Entry()
	p.opScope, p.searchesLeft = newOpScope("builtin"), maxSearches
	scope := p.openScope()
	for searched := false; p.tok.kind != EOF; {
		switch {
		case p.tok.kind == AttrName || p.tok.kind == TypeName:
			p.aliasDefinition()
		case p.At("{-#"):
			p.metadata(options.External)
		case !searched:
			p.readAhead(body)
			searched = true
		default:
			p.operation(body)
		}
	}
	p.resolveForwardValues(body, options.DefineFreeValues)
	p.closeScope(scope)
	p.resolveLocations()
	if only := body.First(); only != nil && only == body.Last() && only.Name() == ir.ModuleName {
		only.Detach()
		return only
	}
	return module
}

func (p *Parser) aliasDefinition() {
	name := p.tok
	if _, defined := p.aliases[name.text]; defined {
		p.Fail("the alias '%s' is defined twice", name.text)
	}
	if strings.Contains(name.text, ".") {
		p.Fail("an alias cannot have a '.' in its name, which would make it a dialect's")
	}
	p.advance()
	p.Expect("=")
	p.deepest = 0
	var value ir.Entity
	if name.kind == TypeName {
		value = p.Type()
	} else {
		value = p.Attr()
	}
	p.aliases[name.text] = alias{value, p.deepest}
}
