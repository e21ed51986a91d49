package fumen

import (
	"slices"
	"strings"

	"github.com/sshtris/sshtris/game"
)

// Rows is the height of a Board.
const Rows = 23

// A Row has a piece's Kind, Garbage or Empty in each cell.
type Row [game.Width]game.Kind

// A Board is a stack, lowest row first. It may have full rows.
type Board [Rows]Row

// A Page is one picture of a fumen.
type Page struct {
	Board Board      // without the Piece
	Below Row        // garbage that waits under the floor
	Piece game.Block // or zero. It need neither fit nor rest on anything

	// Comment is any text, control characters included. With a Quiz, it is what follows that.
	Comment string
	Quiz    Quiz
	stored  string // the text of both as it was decoded; empty if the page inherited them
	// Quizzed is set by Decode from a quiz until the next comment, even once its pieces have run out.
	Quizzed bool

	// These say how the next page's board is reached. Unless the page is Unlocked,
	// its piece locks and full rows clear; then Below may Rise, and the board Mirror.
	Unlocked, Rise, Mirror bool
}

// letters has one for each Kind that a Board can hold.
const letters = ".IOTSZJLX"

// Letter returns a piece's letter, "X" for garbage or "." for nothing.
func Letter(kind game.Kind) string { return letters[kind : kind+1] }

// Piece returns the piece that a capital letter names, or Empty.
func Piece(letter rune) game.Kind {
	return game.Kind(strings.IndexRune(letters[game.I:game.Garbage], letter) + 1)
}

func (r Row) String() string {
	var text [game.Width]byte
	for x, kind := range r {
		text[x] = letters[kind]
	}
	return string(text[:])
}

// Lines writes the board from the top of its stack down. It is never nil.
func (b *Board) Lines() []string {
	lines := []string{}
	for _, row := range slices.Backward(b[:]) {
		if len(lines) > 0 || row != (Row{}) {
			lines = append(lines, row.String())
		}
	}
	return lines
}

// Field returns the board as a game holds it.
func (b *Board) Field() (f game.Field) {
	var cells [Rows * game.Width]byte
	for i := range cells {
		cells[i] = byte(b[i/game.Width][i%game.Width])
	}
	_ = f.UnmarshalBinary(cells[:]) // whole rows of known kinds are always read
	return f
}

// BoardOf returns the lowest Rows of a field. Classic's pieces become the nearest Modern ones.
func BoardOf(f *game.Field) (b Board) {
	for y := range min(f.Top(), Rows) {
		for x := range game.Width {
			b[y][x] = modern(f.At(x, y))
		}
	}
	return b
}

var modernKinds = map[game.Kind]game.Kind{
	game.ClassicSquare: game.O, game.ClassicCorner: game.Garbage, game.ClassicZ: game.Z, game.ClassicS: game.S,
	game.ClassicBar: game.I, game.ClassicT: game.T, game.ClassicL: game.L, game.ClassicJ: game.J,
}

func modern(kind game.Kind) game.Kind {
	if kind > game.Garbage {
		return modernKinds[kind]
	}
	return kind
}

// PageOf returns the page that shows a piece, or none, on a field. A piece that
// the format cannot name is drawn into the board, as Classic's corner must be.
// If anything is too high to show, the comment says so.
func PageOf(f *game.Field, piece game.Block) Page {
	p, top := Page{Board: BoardOf(f)}, f.Top()
	for _, y := range piece.Cells() {
		top = max(top, y+1)
	}
	if top > Rows {
		p.Comment = "The rows above the 23rd are left out."
	}
	if named, ok := asModern(piece); ok {
		p.Piece = named
		return p
	}
	for x, y := range piece.Cells() {
		if y < Rows {
			p.Board[y][x] = modern(piece.Kind)
		}
	}
	return p
}

// nextBoard returns the board, and the row under it, that the next page starts from.
func (p *Page) nextBoard() (next Board, below Row) {
	board, below := p.Board, p.Below
	if p.Unlocked {
		return board, below
	}
	for x, y := range p.Piece.Cells() {
		board[y][x] = p.Piece.Kind
	}
	copy(next[:], slices.DeleteFunc(board[:], func(r Row) bool { return !slices.Contains(r[:], game.Empty) }))
	if p.Rise {
		copy(next[1:], next[:])
		next[0], below = below, Row{}
	}
	if p.Mirror {
		for y := range next {
			slices.Reverse(next[y][:])
		}
	}
	return next, below
}

// cell returns a cell by the format's numbering, which runs from the top left of
// a board of so many rows to the right of the row under the floor.
func (p *Page) cell(number, rows int) *game.Kind {
	x, y := number%game.Width, rows-1-number/game.Width
	if y < 0 {
		return &p.Below[x]
	}
	return &p.Board[y][x]
}
