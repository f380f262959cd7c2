package ir

// Builder inserts new operations at a position. Without one it leaves them detached.
type Builder struct {
	ctx      *Context
	at       InsertionPoint
	inserted func(*Operation)
}

// NewBuilder returns a builder without a position.
func NewBuilder(c *Context) *Builder { return &Builder{ctx: c} }

// Context returns the builder's context.
func (b *Builder) Context() *Context { return b.ctx }

// InsertionPoint returns the builder's position.
func (b *Builder) InsertionPoint() InsertionPoint { return b.at }

// SetInsertionPoint moves the builder.
func (b *Builder) SetInsertionPoint(p InsertionPoint) { b.at = p }

// At returns a builder like b with another position, and leaves b where it is.
func (b *Builder) At(p InsertionPoint) *Builder { return &Builder{b.ctx, p, b.inserted} }

// NewBlock appends a block with arguments of the given types to a region, and
// returns it with a builder at its end.
func (b *Builder) NewBlock(r *Region, types ...Type) (*Block, *Builder) {
	block := r.Append(NewBlock())
	for _, t := range types {
		var loc Location
		if r.owner != nil {
			loc = r.owner.loc
		}
		block.AddArg(t, loc)
	}
	return block, b.At(AtEnd(block))
}

// OnInsert sets a function to call with each operation that the builder, or
// one derived from it, inserts.
func (b *Builder) OnInsert(inserted func(*Operation)) { b.inserted = inserted }

// Insert puts an operation at the builder's position, if it has one, and returns it.
func (b *Builder) Insert(op *Operation) *Operation {
	if b.at.block != nil {
		op.MoveTo(b.at)
		if b.inserted != nil {
			b.inserted(op)
		}
	}
	return op
}
