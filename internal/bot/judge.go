package bot

import (
	"math/bits"

	"github.com/sshtris/sshtris/game"
)

// A style is what a bot values: the score of one unit of each feature. Landing
// height, row transitions, holes and pits are Pierre Dellacherie's features.
type style struct {
	// Of a stack. Its well is its lowest column.
	holes       int // empty cells under a filled one
	holedRows   int
	buried      int // filled cells above a hole
	lid         int // filled cells above the highest hole
	transitions int // filled cells beside an empty one
	bumps       int // steps between neighbouring columns, the well left out
	cliffs      int // the same steps, squared
	pits        int // 1 + 2 + … + depth, for each narrow pit but the well
	sides       int // height of the two outer columns
	peril       int // height above safeHeight, with waiting garbage, squared
	ready       int // rows, up to four, that lack only the well
	sideWell    int // the well is beside a wall

	// Of the pieces that led to it.
	landing int    // the row on which one locked
	clears  [4]int // one cleared 1 to 4 lines
	chain   int    // the next quad is back-to-back
	heldI   int
}

const safeHeight = 10

var (
	// attacking stacks flat beside an open well, and waits for quads.
	attacking = style{
		holes: -200, holedRows: -400, buried: -15, lid: -20, transitions: -30, bumps: -20, cliffs: -5, pits: -20,
		sides: 5, peril: -15, ready: 60, sideWell: 100,
		landing: -15, clears: [4]int{-300, -300, -250, 700}, chain: 100, heldI: 80,
	}
	// digging takes any line that lowers the stack or uncovers a hole.
	digging = style{
		holes: -200, holedRows: -400, buried: -15, lid: -50, transitions: -50, bumps: -20, cliffs: -5, pits: -30,
		sides: 20, peril: -20, ready: 10, sideWell: 20,
		landing: -40, clears: [4]int{30, 100, 200, 600}, chain: 10, heldI: 30,
	}
)

// judge scores a stack under which some rows of garbage wait to rise.
func (s *style) judge(b *board, waiting int) int {
	var heights [game.Width]int
	well, top := 0, 0
	for x, column := range b {
		heights[x] = bits.Len64(column)
		top = max(top, heights[x])
		if heights[x] < heights[well] {
			well = x
		}
	}
	if last := game.Width - 1; heights[last] == heights[well] {
		well = last
	}
	peril := max(top+waiting-safeHeight, 0)
	return s.peril*peril*peril + s.judgeInside(b, &heights) + s.judgeSurface(&heights, well) + s.judgeWell(b, well)
}

func (s *style) judgeInside(b *board, heights *[game.Width]int) int {
	var holedRows uint64
	var holes, buried, transitions, lid int
	left := b[0]
	for x, column := range b {
		transitions += bits.OnesCount64(column ^ left)
		left = column
		gaps := below(heights[x]) &^ column
		if gaps == 0 {
			continue
		}
		if bits.Len64(gaps) > bits.Len64(holedRows) {
			lid = heights[x] - bits.Len64(gaps)
		}
		holedRows |= gaps
		holes += bits.OnesCount64(gaps)
		buried += bits.OnesCount64(column &^ below(bits.TrailingZeros64(gaps)))
	}
	return s.holes*holes + s.holedRows*bits.OnesCount64(holedRows) + s.buried*buried + s.lid*lid + s.transitions*transitions
}

func (s *style) judgeSurface(heights *[game.Width]int, well int) int {
	const last = game.Width - 1
	var bumps, cliffs, pits int
	previous := heights[0]
	if well == 0 {
		previous = heights[1]
	}
	for x, height := range heights {
		if x == well {
			continue
		}
		left, right := game.Height, game.Height
		if x > 0 {
			left = heights[x-1]
		}
		if x < last {
			right = heights[x+1]
		}
		step := height - previous
		previous = height
		bumps += max(step, -step)
		cliffs += step * step
		depth := max(min(left, right)-height, 0)
		pits += depth * (depth + 1) / 2
	}
	return s.bumps*bumps + s.cliffs*cliffs + s.pits*pits + s.sides*(heights[0]+heights[last])
}

func (s *style) judgeWell(b *board, well int) int {
	ready := ^below(bits.Len64(b[well]))
	for x, column := range b {
		if x != well {
			ready &= column
		}
	}
	score := s.ready * min(bits.OnesCount64(ready), 4)
	if well == 0 || well == game.Width-1 {
		score += s.sideWell
	}
	return score
}
