// Package filetext is the part of an ir.Writer that only the printer of whole
// files needs, kept out of the public API.
package filetext

// Key opens ir.NewFileWriter to the packages under ir.
type Key struct{ _ struct{} }

// Writer writes one file. Its parameters stand for ir's Writer, Attribute and
// Resource, which this package cannot name.
type Writer[Text, Attribute, Resource any] interface {
	// Writer returns what the text is written to.
	Writer() *Text
	// Truncate keeps the first n bytes of the text.
	Truncate(n int)
	// EndOp starts a new allowance of text, and reports whether any type or
	// attribute so far was too long, and was cut short.
	EndOp() (overflowed bool)

	// MayNeedNames reports whether anything in the context could be written
	// by an alias or a number. If not, CollectAliases can be skipped.
	MayNeedNames() bool
	// CollectAliases runs visit, which writes everything that the file will
	// hold, and discards the text. If choose is set it picks aliases for the
	// later, real writing; either way it learns what Fork needs to know.
	CollectAliases(choose bool, visit func())
	// Unaliased tells CollectAliases of an attribute that gives rise to no alias.
	Unaliased(Attribute)
	// Deferred runs write, marking the aliases that it alone mentions as ones
	// whose definitions may follow the operations.
	Deferred(write func())
	// DefineAliases writes a line for each alias that is deferred, or each that is not.
	DefineAliases(deferred bool)
	// Resources returns the resources written so far, in order of first mention.
	Resources() []*Resource

	// Fork returns an empty Writer with the same aliases, for another goroutine.
	// It returns nil if the text depends on the order in which it is written.
	Fork() Writer[Text, Attribute, Resource]
	// Join takes over what a fork has written or collected, and empties it.
	Join(fork Writer[Text, Attribute, Resource])
}
