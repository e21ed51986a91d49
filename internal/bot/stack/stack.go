// Package stack describes which cells of a field are filled, whatever their colour,
// and measures that shape in terms that a player can check by eye.
package stack

import (
	"math/bits"

	"github.com/sshtris/sshtris/game"
)

// FullRow is a row with every cell filled.
const FullRow = 1<<game.Width - 1

// Cells is a set of a field's cells: its rows from the floor up, with bit x for column x.
type Cells [game.Height]uint16

// Of returns the filled cells of a field.
func Of(f *game.Field) (c Cells) {
	for y := range f.Top() {
		c[y] = f.Row(y)
	}
	return c
}

// OfBlock returns the cells of a piece. The zero Block has none.
func OfBlock(b game.Block) Cells { return Cells{}.With(b) }

// With adds the cells of a piece, and clears no rows.
func (c Cells) With(b game.Block) Cells {
	for x, y := range b.Cells() {
		c[y] |= 1 << x
	}
	return c
}

// Has reports whether a cell is in the set.
func (c Cells) Has(x, y int) bool { return c[y]&(1<<x) != 0 }

// Count returns how many cells are in the set.
func (c Cells) Count() (n int) {
	for _, row := range c {
		n += bits.OnesCount16(row)
	}
	return n
}

// AfterClearing returns where the cells are once the full rows of a stack have gone.
func (c Cells) AfterClearing(stack Cells) (left Cells) {
	kept := 0
	for y, row := range c {
		if stack[y] != FullRow {
			left[kept] = row
			kept++
		}
	}
	return left
}

// Cleared returns the cells without their own full rows.
func (c Cells) Cleared() Cells { return c.AfterClearing(c) }

// Field returns a field that has garbage in each of the cells.
func (c Cells) Field() (f game.Field) {
	var kinds [game.Height * game.Width]byte
	for i := range kinds {
		if c.Has(i%game.Width, i/game.Width) {
			kinds[i] = byte(game.Garbage)
		}
	}
	_ = f.UnmarshalBinary(kinds[:]) // Whole rows of known kinds are always read.
	return f
}

// Union returns the cells that are in either set.
func (c Cells) Union(other Cells) Cells {
	for y := range c {
		c[y] |= other[y]
	}
	return c
}

// Intersect returns the cells that are in both sets.
func (c Cells) Intersect(other Cells) Cells {
	for y := range c {
		c[y] &= other[y]
	}
	return c
}

// Raised returns where the cells are once some rows have risen under them.
func (c Cells) Raised(rows int) (raised Cells) {
	copy(raised[rows:], c[:])
	return raised
}
