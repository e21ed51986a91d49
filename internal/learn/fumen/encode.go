package fumen

import (
	"slices"
	"strings"

	"github.com/sshtris/sshtris/game"
)

// Viewer is the address that shows a fumen when one is put after it.
const Viewer = "https://fumen.zui.jp/?"

const cells = (Rows + 1) * game.Width

// Encode writes some pages as a fumen.
func Encode(pages ...Page) string {
	var e Encoder
	for i := range pages {
		e.Add(&pages[i])
	}
	return e.String()
}

// An Encoder writes a fumen a page at a time. The zero value has no pages.
type Encoder struct {
	data   []byte // the values of its digits
	last   Page
	skipAt int // the digit that counts the unchanged pages up to the last, or 0
}

// Add adds a page, whose piece must be on its board.
func (e *Encoder) Add(p *Page) {
	var expected Page
	expected.Board, expected.Below = e.last.nextBoard()
	expected.inherit(&e.last)
	commented := p.stored != "" || p.Comment != expected.Comment || p.Quiz != expected.Quiz
	var flags int
	for flag, set := range [...]bool{p.Rise, p.Mirror, len(e.data) == 0, commented, p.Unlocked} {
		if set {
			flags |= 1 << flag
		}
	}
	e.changes(&expected, p)

	action := flags * cells * 32
	if b := p.Piece; b.Kind != game.Empty {
		at := anchorOf(b)
		action += ((Rows-1-at.y)*game.Width+at.x)*32 + slices.Index(turns[:], b.Turn)*8 + slices.Index(kinds[:], b.Kind)
	}
	e.number(action, 3)
	if commented {
		e.comment(p.Text())
	}
	e.last = *p
}

func (e *Encoder) number(n, length int) {
	for range length {
		e.data, n = append(e.data, byte(n%len(digits))), n/len(digits)
	}
}

func (e *Encoder) changes(from, to *Page) {
	same := from.Board == to.Board && from.Below == to.Below
	if same && e.skipAt > 0 && int(e.data[e.skipAt]) < len(digits)-1 {
		e.data[e.skipAt]++
		return
	}
	change := func(at int) int {
		return slices.Index(kinds[:], *to.cell(at, Rows)) - slices.Index(kinds[:], *from.cell(at, Rows)) + unchanged
	}
	for at := 0; at < cells; {
		run, length := change(at), 1
		for at+length < cells && change(at+length) == run {
			length++
		}
		e.number(run*cells+length-1, 2)
		at += length
	}
	if e.skipAt = 0; same {
		e.skipAt = len(e.data)
		e.number(0, 1)
	}
}

func (e *Encoder) comment(text string) {
	escaped := escape(text)
	e.number(len(escaped), 2)
	for four := range slices.Chunk(escaped, 4) {
		group := 0
		for _, c := range slices.Backward(four) {
			group = group*commentBase + int(c-' ')
		}
		e.number(group, 5)
	}
}

// Len returns how many digits have been written.
func (e *Encoder) Len() int { return len(e.data) }

// String returns the fumen so far, with a ? after each 47 characters as is the custom.
func (e *Encoder) String() string {
	const start, line = "v115@", 47
	var text strings.Builder
	text.WriteString(start)
	for i, value := range e.data {
		if (len(start)+i)%line == 0 {
			text.WriteByte('?')
		}
		text.WriteByte(digits[value])
	}
	return text.String()
}
