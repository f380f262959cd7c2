package ir

import (
	"slices"
	"strconv"

	"github.com/opgen/opgen/ir/num"
)

// Sharing lets a small input describe a type or attribute whose text would never
// end. So the nested text for one op is bounded by these: a fixed allowance, and
// a multiple of all that the context holds.
const allowedText, allowedGrowth = 4 << 20, 32

// briefText is how much String gives of a text that is beyond the bound.
const briefText = 200

// Writer collects the text of types and attributes. Print hooks write through
// it. The zero value is ready to use, and uses no aliases.
type Writer struct {
	buf   []byte
	names *nameTable
	// enclosing holds the entities being written, outermost first.
	enclosing []Entity
	// start is where the outermost one began, less the text of earlier deep ones for this op.
	start, spent int
	deep         bool
	overflow     bool
	brief        bool
	// texts has what was written for large dialect types, which files repeat often.
	texts map[Entity]string
}

// textOf gives only the start of a text that is beyond the bound, and tries the
// whole only once, since many errors may mention the same type.
func textOf(e Entity) string {
	w := Writer{brief: e.header().overlong.Load()}
	w.entity(e, withType)
	if w.overflow && !w.brief {
		e.header().overlong.Store(true)
		return textOf(e)
	}
	return string(w.buf)
}

func (w *Writer) allowance(c *Context) int64 {
	if w.brief {
		return briefText
	}
	return allowedText + allowedGrowth*c.size.Load()
}

// Bytes returns the text so far. It is valid until the next write.
func (w *Writer) Bytes() []byte { return w.buf }

// Text writes s as it is.
func (w *Writer) Text(s string) { w.buf = append(w.buf, s...) }

// Int writes v in decimal.
func (w *Writer) Int(v int64) { w.buf = strconv.AppendInt(w.buf, v, 10) }

// Bool writes true or false.
func (w *Writer) Bool(v bool) { w.buf = strconv.AppendBool(w.buf, v) }

// Dimension writes a size, or "?" for Dynamic.
func (w *Writer) Dimension(size int64) {
	if size == Dynamic {
		w.Text("?")
	} else {
		w.Int(size)
	}
}

// Comma writes the separator that goes before item i of a list.
func (w *Writer) Comma(i int) {
	if i > 0 {
		w.Text(", ")
	}
}

// Quoted writes s as a string literal.
func (w *Writer) Quoted(s string) {
	const digits = "0123456789ABCDEF"
	w.Text(`"`)
	for _, c := range []byte(s) {
		switch {
		case c == '\\':
			w.Text(`\\`)
		case c >= ' ' && c <= '~' && c != '"':
			w.buf = append(w.buf, c)
		default:
			w.buf = append(w.buf, '\\', digits[c>>4], digits[c&15])
		}
	}
	w.Text(`"`)
}

// Name writes s bare if it is an identifier, and quoted if not.
func (w *Writer) Name(s string) {
	bare := s != "" && (isLetter(s[0]) || s[0] == '_')
	for i := 1; bare && i < len(s); i++ {
		bare = isLetter(s[i]) || isDigit(s[i]) || s[i] == '_' || s[i] == '$' || s[i] == '.'
	}
	if bare {
		w.Text(s)
	} else {
		w.Quoted(s)
	}
}

func isLetter(c byte) bool { return c|0x20 >= 'a' && c|0x20 <= 'z' }

func isDigit(c byte) bool { return c >= '0' && c <= '9' }

// Symbol writes @name.
func (w *Writer) Symbol(name string) {
	w.Text("@")
	w.Name(name)
}

// Type writes a type.
func (w *Writer) Type(t Type) { w.entity(t, withType) }

// Types writes types separated by commas.
func (w *Writer) Types(types []Type) {
	for i, t := range types {
		w.Comma(i)
		w.Type(t)
	}
}

// ResultTypes writes what follows an arrow: one type, or a list in parentheses.
func (w *Writer) ResultTypes(types []Type) {
	if len(types) == 1 {
		if _, nested := types[0].(*FunctionType); !nested {
			w.Type(types[0])
			return
		}
	}
	w.Text("(")
	w.Types(types)
	w.Text(")")
}

// FunctionalType writes (inputs) -> results.
func (w *Writer) FunctionalType(inputs, results []Type) {
	w.Text("(")
	w.Types(inputs)
	w.Text(") -> ")
	w.ResultTypes(results)
}

// Attr writes an attribute, with its type if it has one.
func (w *Writer) Attr(a Attribute) { w.entity(a, withType) }

// AttrWithoutType writes an attribute, leaving out its type.
func (w *Writer) AttrWithoutType(a Attribute) { w.entity(a, omitType) }

// Dict writes entries in braces, in the order given.
func (w *Writer) Dict(entries []NamedAttr) {
	w.Text("{")
	for i, e := range entries {
		w.Comma(i)
		w.Name(e.Name)
		if _, unit := e.Value.(*UnitAttr); !unit {
			w.Text(" = ")
			w.Attr(e.Value)
		}
	}
	w.Text("}")
}

// Stripped writes a dialect's type or attribute without its dialect and
// mnemonic, for places where the reader knows what to expect. It writes
// anything else in full, as it does one that would leave no text.
func (w *Writer) Stripped(e Entity) { w.entity(e, stripped) }

// Unprefixed writes a dialect's type or attribute from its mnemonic on.
func (w *Writer) Unprefixed(e Parametric) { w.entity(e, unprefixed) }

// IsInside reports whether e is being written as a part of itself. The print
// hook of a recursive type asks this to know when to stop.
func (w *Writer) IsInside(e Parametric) bool {
	return slices.Contains(w.enclosing[:max(len(w.enclosing)-1, 0)], Entity(e))
}

// style is how much of an entity to write.
type style uint8

const (
	withType style = iota
	omitDefaultType
	omitType
	stripped
	unprefixed
	innerLocation
)

// entity writes e, or its alias.
func (w *Writer) entity(e Entity, s style) {
	switch e := e.(type) {
	case nil:
		w.Text("<<NULL>>")
	case *IntegerType, *FloatType, *IndexType:
		e.write(w)
	default:
		if w.names != nil && w.substitute(e, s) {
			return
		}
		if len(w.enclosing) == 0 && s == withType && isDialectType(e) {
			w.expandOnce(e)
		} else {
			w.expand(e, s)
		}
	}
}

// isDialectType reports whether e is a dialect's type, or an attribute that holds one.
func isDialectType(e Entity) bool {
	if a, ok := e.(*TypeAttr); ok {
		e = a.value
	}
	_, ok := e.(interface {
		Type
		Parametric
	})
	return ok
}

// expandOnce is expand for an outermost entity, whose text does not depend on its place.
func (w *Writer) expandOnce(e Entity) {
	const shortest, longest, most = 16, 16 << 10, 1 << 10
	if text, ok := w.texts[e]; ok {
		w.Text(text)
		return
	}
	start := len(w.buf)
	w.expand(e, withType)
	if n := len(w.buf) - start; n >= shortest && n <= longest && len(w.texts) < most {
		if w.texts == nil {
			w.texts = map[Entity]string{}
		}
		w.texts[e] = string(w.buf[start:])
	}
}

// expand writes e itself, though its parts may be aliases.
func (w *Writer) expand(e Entity, s style) {
	if len(w.enclosing) == 0 {
		w.start, w.deep = len(w.buf)-w.spent, false
	} else if len(w.enclosing) > 2 {
		w.deep = true
		w.overflow = w.overflow || int64(len(w.buf)-w.start) > w.allowance(e.Context())
		if w.overflow {
			w.Text("...")
			return
		}
	}
	w.enclosing = append(w.enclosing, e)
	parametric, _ := e.(Parametric)
	switch {
	case s == innerLocation:
		e.(*LocationAttr).writeInner(w)
	case s == unprefixed:
		w.unprefixed(parametric)
	case s == stripped && parametric != nil && w.stripped(parametric):
	default:
		e.write(w)
		if a, ok := e.(Attribute); ok && s != omitType {
			w.typeSuffix(a, s == omitDefaultType)
		}
	}
	w.enclosing = w.enclosing[:len(w.enclosing)-1]
	if len(w.enclosing) == 0 && w.deep {
		w.spent = len(w.buf) - w.start
	}
}

func (w *Writer) typeSuffix(a Attribute, omitDefault bool) {
	t := TypeOf(a)
	if _, none := t.(*NoneType); t == nil || none {
		return
	}
	switch a := a.(type) {
	case *IntegerAttr:
		if IsI(t, 1) || omitDefault && IsI(t, 64) {
			return
		}
	case *FloatAttr:
		// Hexadecimal bits without a type would read back as an integer.
		if omitDefault && a.value.Format() == num.F64 && a.value.String()[1] != 'x' {
			return
		}
	}
	w.Text(" : ")
	w.Type(t)
}

func (w *Writer) unprefixed(e Parametric) {
	def := DefOf(e)
	w.Text(def.Mnemonic)
	if def.Write != nil {
		def.Write(w, e)
	}
}

// stripped writes the text after e's mnemonic, and reports whether there was any.
func (w *Writer) stripped(e Parametric) bool {
	start := len(w.buf)
	if write := DefOf(e).Write; write != nil {
		write(w, e)
	}
	if len(w.buf) > start && w.buf[start] == ' ' {
		w.buf = slices.Delete(w.buf, start, start+1)
	}
	return len(w.buf) > start
}

// dialectSymbol writes !dialect.body if the body is an identifier with
// optional angle brackets, and !dialect<body> if not.
func (w *Writer) dialectSymbol(sigil, dialect string, body func()) {
	w.Text(sigil)
	w.Text(dialect)
	w.Text(".")
	start := len(w.buf)
	body()
	text := w.buf[start:]
	end := 0
	for end < len(text) && (isLetter(text[end]) || end > 0 && (isDigit(text[end]) || text[end] == '.' || text[end] == '_')) {
		end++
	}
	if end == 0 || end < len(text) && (text[end] != '<' || text[len(text)-1] != '>') {
		w.buf[start-1] = '<'
		w.Text(">")
	}
}
