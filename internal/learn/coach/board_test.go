package coach

import (
	"slices"

	"github.com/sshtris/sshtris/game"
)

// A board is the tests' own account of a stack, cell by cell, from the floor up.
type board [][game.Width]bool

func boardOf(f *game.Field) board {
	b := make(board, game.Height)
	for y := range b {
		for x := range game.Width {
			b[y][x] = f.At(x, y) != game.Empty
		}
	}
	return b
}

func (b board) with(block game.Block) (after board, lines int) {
	after = slices.Clone(b)
	for x, y := range block.Cells() {
		after[y][x] = true
	}
	after = slices.DeleteFunc(after, func(row [game.Width]bool) bool { return !slices.Contains(row[:], false) })
	return after, len(b) - len(after)
}

func (b board) heights() []int {
	heights := make([]int, game.Width)
	for y, row := range b {
		for x, filled := range row {
			if filled {
				heights[x] = y + 1
			}
		}
	}
	return heights
}

func (b board) holes() (n int) {
	for x, height := range b.heights() {
		for _, row := range b[:height] {
			if !row[x] {
				n++
			}
		}
	}
	return n
}

func (b board) cellsOverHoles() (n int) {
	for x := range game.Width {
		gap := false
		for _, row := range b {
			if gap = gap || !row[x]; gap && row[x] {
				n++
			}
		}
	}
	return n
}

func (b board) deepGaps() (n int) {
	walled := slices.Concat([]int{99}, b.heights(), []int{99})
	for x := 1; x <= game.Width; x++ {
		if min(walled[x-1], walled[x+1])-walled[x] >= 3 {
			n++
		}
	}
	return n
}

func (b board) steps() (n int) {
	heights := b.heights()
	well := slices.Index(heights, slices.Min(heights))
	heights = slices.Delete(heights, well, well+1)
	for x := range len(heights) - 1 {
		n += max(heights[x]-heights[x+1], heights[x+1]-heights[x])
	}
	return n
}
