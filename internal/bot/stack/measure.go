package stack

import (
	"math/bits"
	"slices"

	"github.com/sshtris/sshtris/game"
)

// shaftDepth is the depth from which a gap one cell wide needs an I.
const shaftDepth = 3

// Measures describes a stack once its full rows have cleared.
type Measures struct {
	Lines  int // that cleared
	Height int
	Holes  int // empty cells under a filled one
	Buried int // filled cells over a hole
	Shafts int // gaps one cell wide, and at least three deep
	Steps  int // the rows by which neighbouring columns differ, the lowest left out
}

// Measure clears the full rows of a stack, and describes what is left.
func (c Cells) Measure() (m Measures) {
	var columns [game.Width]uint64
	for y, row := range c {
		if row == FullRow {
			m.Lines++
			continue
		}
		for ; row != 0; row &= row - 1 {
			columns[bits.TrailingZeros16(row)] |= 1 << (y - m.Lines)
		}
	}
	heights := make([]int, game.Width)
	for x, column := range columns {
		heights[x] = bits.Len64(column)
		m.Holes += heights[x] - bits.OnesCount64(column)
		m.Buried += bits.OnesCount64(column & (column + 1))
	}
	m.Height = slices.Max(heights)
	for x, height := range heights {
		if (x == 0 || heights[x-1] >= height+shaftDepth) && (x == game.Width-1 || heights[x+1] >= height+shaftDepth) {
			m.Shafts++
		}
	}
	lowest := slices.Index(heights, slices.Min(heights))
	heights = slices.Delete(heights, lowest, lowest+1)
	for x := 1; x < len(heights); x++ {
		m.Steps += max(heights[x]-heights[x-1], heights[x-1]-heights[x])
	}
	return m
}

// NewHoles returns the empty cells of a stack that a piece would be the first to
// cover. A cell of the piece that clears with its row covers nothing.
func (c Cells) NewHoles(b game.Block) (holes Cells) {
	piece := OfBlock(b)
	var coveredBefore, coveredNow uint16
	for y := game.Height - 1; y >= 0; y-- {
		row := c[y] | piece[y]
		holes[y] = coveredNow &^ coveredBefore &^ row
		coveredBefore |= c[y]
		if row != FullRow {
			coveredNow |= piece[y]
		}
	}
	return holes
}

// HolesUnder returns the highest hole of a stack in each column of a piece that rests above it.
func (c Cells) HolesUnder(b game.Block) (holes Cells) {
	filled := c.With(b)
	for x, y := range b.Cells() {
		for y >= 0 && filled.Has(x, y) {
			y--
		}
		if y >= 0 {
			holes[y] |= 1 << x
		}
	}
	return holes
}
