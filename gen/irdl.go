package gen

// This file lets C++ tools load a module's dialects, through IRDL.

import (
	"errors"
	"io"
	"regexp"
	"slices"

	"github.com/opgen/opgen/gen/internal/emit"
	"github.com/opgen/opgen/gen/internal/irdl"
	"github.com/opgen/opgen/gen/internal/model"
	"github.com/opgen/opgen/ir"
	"github.com/opgen/opgen/ir/text"
)

// IRDL writes the dialects to out in the form that mlir-opt --irdl-file loads.
// Each way in which that differs from the specs gets a warning.
func IRDL(config Config, out io.Writer) error {
	w, err := resolveUnsampled(config)
	if err != nil {
		return err
	}
	written := irdl.NewSet(w.dialects).Write(&w.universe.Errors)
	shipped := w.shippedNames()
	for _, d := range w.dialects {
		if slices.Contains(shipped, d.Name) {
			w.universe.Errors.Warnf(d.Pos, "mlir-opt cannot load this IRDL if it has a dialect '%s' of its own; leave it out with --dialect", d.Name)
		}
	}
	if err := w.mistakes(); err != nil {
		return err
	}
	_, err = io.WriteString(out, "// "+emit.Marker+". DO NOT EDIT.\n\n"+written)
	return err
}

// dialectPrefix matches what may name a dialect in IR text.
var dialectPrefix = regexp.MustCompile(`\b([A-Za-z]\w*)[.<]`)

// TranslateForIRDL writes the IR text src, of the file name, to out in the spelling
// that mlir-opt reads once it has loaded what IRDL writes. It runs no hooks, so an
// op whose syntax has some must be in generic form. It does not verify the IR.
func TranslateForIRDL(config Config, name, src string, out io.Writer) error {
	w, err := resolveUnsampled(config)
	if err != nil {
		return err
	}
	mentioned := map[string]bool{"builtin": true}
	for _, match := range dialectPrefix.FindAllStringSubmatch(src, -1) {
		mentioned[match[1]] = true
	}
	ctx := ir.NewContext()
	ctx.AllowUnregistered(true)
	for prefix := range mentioned {
		if d := w.universe.Lookup(prefix); d != nil {
			ctx.Register(d.StandIns()...)
		}
	}
	if err := w.mistakes(); err != nil {
		return err
	}
	module, err := text.ParseWith(ctx, name, src, text.ParseOptions{SkipVerify: true})
	if err != nil {
		return err
	}
	return irdl.NewSet(w.dialects).Translate(out, module)
}

// resolveUnsampled resolves specs for a job to which their rules do not matter.
// It leaves their warnings unreported.
func resolveUnsampled(config Config) (*workspace, error) {
	w, err := openWorkspace(config)
	if err != nil {
		return nil, err
	}
	w.skipChecks = true
	if err := w.resolve(); err != nil {
		return nil, err
	}
	if w.universe.Errors.Len() > 0 {
		return nil, w.mistakes()
	}
	if len(w.dialects) == 0 {
		return nil, errors.New("the specs define no dialect; start one with opgen init NAME")
	}
	return w, nil
}

func (w *workspace) shippedNames() []string {
	return (&model.Universe{Local: w.universe.Shipped}).LocalNames()
}
