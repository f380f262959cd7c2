// Package ir is the runtime that generated dialects compile against: MLIR's
// operations, values, blocks and regions, with its builtin types, attributes
// and locations.
//
// A [Context] holds the registered dialects and owns every [Type] and
// [Attribute], which are immutable and compared with ==. An [Operation] uses
// values, defines values and may hold regions of blocks of further
// operations. Make operations with a dialect's generated builders and a
// [Builder], and check them with [Verify].
//
// A Context may be shared between goroutines. Operations may be read
// concurrently, and changed concurrently within different ops that are
// isolated from above.
//
// Text is read and written by package ir/text, and ir/rewrite and ir/pass
// transform operations.
package ir

import (
	"maps"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/opgen/opgen/internal/support/stackmap"
)

// Context holds registered dialects and interned types and attributes.
type Context struct {
	internMu sync.RWMutex
	interned stackmap.Map[string, Entity]
	// named is set once anything exists that may be printed by a name or a
	// number, so that a printer can skip looking for such things.
	named atomic.Bool
	// size is the bytes of all keys in interned.
	size atomic.Int64
	// identities counts the attributes that are unique by creation.
	identities atomic.Int64

	dialectMu         sync.RWMutex
	dialects          map[string]*Dialect
	claims            map[string]claim
	hidden            map[string]*Dialect
	opDefs            map[string]*OpDef
	attached          map[string][]any
	allowUnregistered atomic.Bool
	sequential        atomic.Bool
	showsNames        atomic.Bool
	observer          Observer
}

// NewContext returns a context with the given dialects registered.
func NewContext(dialects ...*Dialect) *Context {
	c := &Context{dialects: map[string]*Dialect{}, opDefs: map[string]*OpDef{}}
	c.claims, c.hidden = map[string]claim{}, map[string]*Dialect{}
	c.Register(dialects...)
	return c
}

// claim is how strong a dialect's right to its name is.
type claim uint8

const (
	shipped claim = iota + 1
	required
	named
)

// Register adds dialects, and those they require. Of several with one name, a
// shipped one gives way to any other, and one that is only required to one that
// is named here. Among equals the first stays.
func (c *Context) Register(dialects ...*Dialect) {
	for _, d := range dialects {
		c.register(d, named)
	}
}

func (c *Context) register(d *Dialect, strength claim) {
	if d.attachment != nil {
		c.attach(d.attachment)
		return
	}
	if d.Shipped {
		strength = shipped
	}
	c.dialectMu.RLock()
	known := c.claims[d.Name] >= strength && (!d.Shipped || c.claims[d.Name] == shipped || c.hidden[d.Name] != nil)
	c.dialectMu.RUnlock()
	if known {
		return
	}
	for _, dependency := range d.Requires {
		c.register(dependency(), required)
	}
	c.dialectMu.Lock()
	defer c.dialectMu.Unlock()
	loser := d
	if old := c.dialects[d.Name]; c.claims[d.Name] < strength {
		c.claims[d.Name] = strength
		if old != nil && isSame(old, d) {
			return
		}
		loser, c.dialects[d.Name] = old, d
		maps.DeleteFunc(c.opDefs, func(name string, _ *OpDef) bool { return dialectOf(name) == d.Name })
	}
	if loser != nil && loser.Shipped && c.claims[d.Name] != shipped && c.hidden[d.Name] == nil {
		c.hidden[d.Name] = loser
	}
}

// isSame reports whether two values stand for one dialect. A generated package
// makes a new one for each call.
func isSame(a, b *Dialect) bool {
	generated, ok := a.Extension.(interface{ IsSame(Extension) bool })
	return a == b || ok && generated.IsSame(b.Extension)
}

// HiddenDialect returns the shipped dialect that another of that name hides, or
// nil. Its ops are out of reach. Those of its types and attributes that the other
// lacks can still be read, so that the shipped dialects which use them work.
func (c *Context) HiddenDialect(name string) *Dialect {
	c.dialectMu.RLock()
	defer c.dialectMu.RUnlock()
	return c.hidden[name]
}

// Dialect returns the registered dialect of that name, or nil.
func (c *Context) Dialect(name string) *Dialect {
	c.dialectMu.RLock()
	defer c.dialectMu.RUnlock()
	return c.dialects[name]
}

// Dialects returns the registered dialects, sorted by name.
func (c *Context) Dialects() []*Dialect {
	c.dialectMu.RLock()
	defer c.dialectMu.RUnlock()
	return slices.SortedFunc(maps.Values(c.dialects), func(a, b *Dialect) int { return strings.Compare(a.Name, b.Name) })
}

// AllowUnregistered sets whether ops, types and attributes of unknown
// dialects pass through parsing and verification.
func (c *Context) AllowUnregistered(allow bool) { c.allowUnregistered.Store(allow) }

// AllowsUnregistered reports the setting of AllowUnregistered.
func (c *Context) AllowsUnregistered() bool { return c.allowUnregistered.Load() }

// SetThreading sets whether verifying, printing and passes may use several
// goroutines. They may by default, and the results are the same either way.
func (c *Context) SetThreading(allow bool) { c.sequential.Store(!allow) }

// Threading reports the setting of SetThreading.
func (c *Context) Threading() bool { return !c.sequential.Load() }

// OpDef returns the definition of the op with the given full name. A name
// that no dialect defines gets an unregistered definition.
func (c *Context) OpDef(name string) *OpDef {
	c.dialectMu.RLock()
	def := c.opDefs[name]
	c.dialectMu.RUnlock()
	if def != nil {
		return def
	}
	def = c.defineOp(strings.Clone(name))
	c.dialectMu.Lock()
	defer c.dialectMu.Unlock()
	if first := c.opDefs[name]; first != nil {
		return first
	}
	if def.dialect == c.dialects[dialectOf(name)] { // else a registration overtook us
		c.opDefs[def.name], def.attached = def, c.attached[name]
	}
	return def
}

func (c *Context) defineOp(name string) *OpDef {
	var def *OpDef
	dialect := c.Dialect(dialectOf(name))
	switch {
	case dialect != nil && dialect.DefineOp != nil:
		def = dialect.DefineOp(c, name)
	case name == ModuleName:
		def = &OpDef{Traits: IsolatedFromAbove | SymbolTableTrait | NoTerminator | GraphRegions | SingleBlock}
	}
	registered := def != nil
	if !registered {
		def = &OpDef{}
	}
	def.ctx, def.name, def.dialect, def.registered = c, name, dialect, registered
	return def
}

// dialectOf returns what comes before the first dot of an op's name, or "".
func dialectOf(name string) string { return name[:max(strings.IndexByte(name, '.'), 0)] }

// Observer hears of what happens in a context beside its errors. Either function may be nil.
// They are called from several goroutines unless threading is off.
type Observer struct {
	// Warning gets what is probably wrong, but does not stop the work.
	Warning func(*Error)
	// Rewrite is called after a pattern has changed an op, which had the given name and location.
	Rewrite func(pattern, op string, loc Location)
}

// Observe sets the context's observer. Call it before any work starts.
func (c *Context) Observe(o Observer) { c.observer = o }

// Observer returns what Observe has set.
func (c *Context) Observer() Observer { return c.observer }
