package text

// This file reads the functions of a large file in parallel. It guesses from
// the indentation where ops start, and gives a stretch of text to each of
// several parsers. Their ops are kept for as long as each stretch begins where
// the last one ended, and each op stands alone. From there on the main parser
// reads as usual, so it is the one that reports every fault.

import (
	"strings"
	"sync"

	"github.com/opgen/opgen/internal/support/parallel"
	"github.com/opgen/opgen/ir"
)

const (
	// stretchSize is the least text that is worth a task.
	stretchSize = 16 << 10
	// maxSearches is enough for a file, its module and one inside that.
	maxSearches = 3
)

// stretch is the ops that a parser has read ahead.
type stretch struct {
	ops         []*ir.Operation
	pendingLocs []pendingLoc
	end         Pos
}

// readAhead adds to a block as many of the next ops as can be read in parallel.
func (p *Parser) readAhead(block *ir.Block) {
	if p.searchesLeft == 0 || !p.atLoneOp() || !p.ctx.Threading() {
		return
	}
	p.searchesLeft--
	starts := p.guessStarts()
	if len(starts) < 2 {
		return
	}
	ends, reached := append(starts[1:], Pos(len(p.src))), p.Pos()
	forks := sync.Pool{New: func() any { return p.fork() }}
	parallel.InOrder(len(starts), func(i int, awaitTurn func() bool) func() bool {
		fork := forks.Get().(*Parser)
		fork.awaitTurn = awaitTurn
		s := fork.readStretch(starts[i], ends[i])
		whole := s.end == ends[i]
		if whole {
			forks.Put(fork)
		}
		return func() bool {
			for _, op := range s.ops {
				op.MoveTo(ir.AtEnd(block))
			}
			p.pendingLocs, reached = append(p.pendingLocs, s.pendingLocs...), s.end
			return whole
		}
	})
	p.seek(reached)
}

// atLoneOp reports whether an op without results comes next, with no value in scope or awaited.
func (p *Parser) atLoneOp() bool {
	return (p.tok.kind == Keyword || p.tok.kind == String) && p.values.Len() == 0 && len(p.forward) == 0
}

// guessStarts returns the place of the next op and of later ones like it, a stretch apart.
func (p *Parser) guessStarts() []Pos {
	next := int(p.Pos())
	lineBreak := "\n" + p.src[strings.LastIndexByte(p.src[:next], '\n')+1:next]
	starts := []Pos{Pos(next)}
	if strings.TrimSpace(lineBreak) != "" {
		return starts
	}
	next += stretchSize
	for next < len(p.src) {
		found := strings.Index(p.src[next:], lineBreak)
		if found < 0 {
			break
		}
		next += found + len(lineBreak)
		if classOf(p.byteAt(next))&letter != 0 || p.byteAt(next) == '"' {
			starts, next = append(starts, Pos(next)), next+stretchSize
		}
	}
	return starts
}

// fork returns a parser for later ops of the block that p is reading.
func (p *Parser) fork() *Parser {
	return &Parser{
		ctx: p.ctx, src: p.src, file: p.file, lastPos: p.lastPos, lineStart: p.lineStart, line: p.line,
		depth: p.depth, aliases: p.aliases, distinct: p.distinct, resources: p.resources, firstSpellings: p.firstSpellings,
		opScope: newOpScope(p.defaultDialect),
	}
}

// readStretch reads ops up to the limit, or up to one that it cannot read alone.
func (p *Parser) readStretch(start, limit Pos) (s stretch) {
	defer func() { _ = recover() }() // the main parser will meet the same, unless the guess was wrong
	s.end, p.pendingLocs = start, nil
	block := ir.NewBlock()
	p.seek(start)
	for s.end < limit && p.atLoneOp() {
		p.operation(block)
		if len(p.forward) > 0 || p.blocks.Len() > 0 {
			break
		}
		s = stretch{append(s.ops, block.Last()), p.pendingLocs, p.Pos()}
	}
	return s
}

// inOrder comes before any step that depends on earlier text, or that later
// text depends on. It waits until all that is earlier has been read.
func (p *Parser) inOrder() {
	if p.awaitTurn != nil && !p.awaitTurn() {
		panic(bailout{})
	}
}

// onlyOnce comes before a step that must not be repeated, and leaves it to the main parser.
func (p *Parser) onlyOnce() {
	if p.awaitTurn != nil {
		panic(bailout{})
	}
}
