// Package lsp is a language server for specs.
//
// Requests are answered from an index of names, which is made from whatever of a
// file can be read, and never wait for the generator. That runs beside them on
// the unsaved text: first on the open files and without sampling, and then in full.
package lsp

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"log"
	"maps"
	"slices"
	"strings"

	"github.com/sourcegraph/jsonrpc2"

	"github.com/opgen/opgen/gen/internal/diag"
	"github.com/opgen/opgen/gen/internal/model"
)

// Folder is some specs that are generated together.
type Folder struct {
	// Path is that of the folder, or of a lone file.
	Path string
	// Read returns the files on disk, each named by its absolute path.
	Read func() []model.SpecFile
	// Universe returns a new one in which some files are the module's own.
	Universe func(files []model.SpecFile) *model.Universe
	// CheckGo reports what the handwritten Go of a dialect lacks.
	CheckGo func(d *model.Dialect, errs *diag.List)
	// Forget drops what is known of where imported modules are.
	Forget func()
}

// Locator returns the folder that a file belongs to, or nil if it is not named as a spec is.
type Locator func(path string) *Folder

// buffer is a file as an editor has it.
type buffer struct {
	uri, text string
	project   *project
}

type server struct {
	locate   Locator
	publish  func(publishParams)
	ctx      context.Context
	buffers  map[string]*buffer
	projects map[string]*project
	// isShutDown says that the client has announced its end.
	isShutDown bool
}

func newServer(ctx context.Context, locate Locator, publish func(publishParams)) *server {
	return &server{locate: locate, publish: publish, ctx: ctx, buffers: map[string]*buffer{}, projects: map[string]*project{}}
}

// Serve answers a client until it leaves. Faults in the protocol are logged to faults.
func Serve(client io.ReadWriteCloser, locate Locator, faults io.Writer) error {
	ctx, stop := context.WithCancel(context.Background())
	defer stop()
	var conn *jsonrpc2.Conn
	connected := make(chan struct{})
	s := newServer(ctx, locate, func(params publishParams) {
		<-connected
		_ = conn.Notify(ctx, "textDocument/publishDiagnostics", params) // a client that has gone ends the server
	})
	handler := jsonrpc2.HandlerWithError(s.handle).SuppressErrClosed()
	stream := jsonrpc2.NewBufferedStream(client, jsonrpc2.VSCodeObjectCodec{})
	conn = jsonrpc2.NewConn(ctx, stream, handler, jsonrpc2.SetLogger(log.New(faults, "", 0)))
	close(connected)
	<-conn.DisconnectNotify()
	if !s.isShutDown {
		return errors.New("the editor left without a shutdown request")
	}
	return nil
}

func (s *server) handle(_ context.Context, conn *jsonrpc2.Conn, request *jsonrpc2.Request) (result any, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("a fault in opgen: %v", cause)
		}
	}()
	method, isAboutDocument := strings.CutPrefix(request.Method, "textDocument/")
	switch {
	case method == "initialize":
		return json.RawMessage(capabilities), nil
	case method == "shutdown":
		s.isShutDown = true
		return nil, nil
	case method == "exit":
		return nil, conn.Close()
	case !isAboutDocument && request.Notif:
		return nil, nil
	case !isAboutDocument || request.Params == nil:
		return nil, unknownMethod(request.Method)
	}
	var params documentParams
	if err := json.Unmarshal(*request.Params, &params); err != nil {
		return nil, &jsonrpc2.Error{Code: jsonrpc2.CodeInvalidParams, Message: err.Error()}
	}
	if request.Notif {
		s.notice(method, params)
		return nil, nil
	}
	return s.answer(method, params)
}

func unknownMethod(method string) error {
	return &jsonrpc2.Error{Code: jsonrpc2.CodeMethodNotFound, Message: "opgen does not answer " + method}
}

// notice follows the editor's buffers.
func (s *server) notice(method string, params documentParams) {
	uri := params.TextDocument.URI
	path := pathOf(uri)
	if method == "didOpen" {
		s.open(path, uri, params.TextDocument.Text)
	}
	b := s.buffers[path]
	if b == nil {
		return
	}
	for _, change := range params.ContentChanges {
		b.text = change.Text
	}
	switch method {
	case "didClose":
		delete(s.buffers, path)
	case "didSave":
		b.project.forgetImports()
	}
	if !isForeignCopy(path) {
		b.project.checker.start(s.snapshot(b.project, path))
	}
}

func (s *server) open(path, uri, text string) {
	folder := s.locate(path)
	if folder == nil {
		return
	}
	if s.projects[folder.Path] == nil {
		s.projects[folder.Path] = newProject(folder, newChecker(s.ctx, folder, s.publish))
	}
	s.buffers[path] = &buffer{uri, text, s.projects[folder.Path]}
}

// refresh brings a project up to date with the disk, and then with the editor.
func (s *server) refresh(p *project) {
	files := p.Read()
	for _, path := range slices.Sorted(maps.Keys(s.buffers)) {
		b := s.buffers[path]
		if b.project != p || path == p.Path && !dialectLine.MatchString(b.text) { // which is YAML of some other kind
			files = slices.DeleteFunc(files, func(f model.SpecFile) bool { return f.Name == path })
			continue
		}
		i := slices.IndexFunc(files, func(f model.SpecFile) bool { return f.Name == path })
		if i < 0 {
			i, files = len(files), append(files, model.SpecFile{Name: path, Source: path})
		}
		files[i].Data = []byte(b.text)
	}
	p.update(files)
}

// snapshot returns what the checker needs once a file has changed.
func (s *server) snapshot(p *project, changed string) job {
	s.refresh(p)
	j := job{files: map[string]checkedFile{}}
	for _, d := range p.local.documents {
		_, isOpen := s.buffers[d.Name]
		j.specs = append(j.specs, d.SpecFile)
		j.files[d.Name] = checkedFile{s.uriOf(d.Name), d.dialectName(), isOpen, s.hasMark(d.Name)}
		switch {
		case isOpen && d.Name == changed:
			j.dialects = slices.Insert(j.dialects, 0, d.dialectName())
		case isOpen:
			j.dialects = append(j.dialects, d.dialectName())
		}
	}
	return j
}

// uriOf spells the URI of an open file as the editor does.
func (s *server) uriOf(path string) string {
	if b := s.buffers[path]; b != nil {
		return b.uri
	}
	return uriOf(path)
}

// hasMark reports whether the editor counts a byte order mark in a file. Most hide it.
func (s *server) hasMark(path string) bool {
	b := s.buffers[path]
	return b != nil && strings.HasPrefix(b.text, byteOrderMark)
}

func (s *server) answer(method string, params documentParams) (result any, err error) {
	if !slices.Contains([]string{"completion", "hover", "definition", "references"}, method) {
		return nil, unknownMethod(method)
	}
	d, at := s.cursor(params)
	if d == nil {
		return nil, nil
	}
	switch method {
	case "completion":
		return s.complete(d, at), nil
	case "hover":
		return s.hover(d, at), nil
	case "definition":
		return s.definitions(d, at)
	}
	return s.references(d, at, params.Context.IncludeDeclaration)
}

// cursor returns the document of a request and the place in it, or nil if that is in no spec.
func (s *server) cursor(params documentParams) (*document, diag.Pos) {
	path := pathOf(params.TextDocument.URI)
	b := s.buffers[path]
	if b == nil {
		return nil, diag.Pos{}
	}
	s.refresh(b.project)
	d, at := b.project.local.document(path), params.Position
	if d == nil || at.Line < 0 || at.Line >= len(d.lines()) {
		return nil, diag.Pos{}
	}
	if at.Line == 0 && s.hasMark(path) {
		at.Character--
	}
	return d, diag.Pos{Line: at.Line + 1, Column: columnOf(d.lines()[at.Line], at.Character)}
}
