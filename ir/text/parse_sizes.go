package text

// This file reads a shape that no element type follows.

// Sizes reads one or more dimensions with an "x" between them, as in 4x?x8.
func (p *Parser) Sizes() []int64 {
	sizes := []int64{p.size(0)}
	for p.atSeparatingX() {
		p.ExpectX()
		sizes = append(sizes, p.size(len(sizes)))
	}
	return sizes
}

// atSeparatingX tells the "x" before a size from a keyword such as xor.
func (p *Parser) atSeparatingX() bool {
	word := p.tok.text
	return p.tok.kind == Keyword && word[0] == 'x' && (len(word) == 1 || word[1] >= '0' && word[1] <= '9')
}
