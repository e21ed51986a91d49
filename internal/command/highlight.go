package command

import (
	"math/bits"

	"github.com/sshtris/sshtris/game"
)

// highlightLetters has a letter for each game.Kind. Classic's pieces take those of the nearest shapes.
const highlightLetters = ".IOTSZJLX" + "OTZSITLJ"

// highlight returns the board at the moment that is most worth a picture: just as a
// piece completes the most rows or, of several such moments, the one with the most cells.
func highlight(rec game.Recording, pause func() error) ([]string, error) {
	replay, err := game.NewReplay(rec)
	if err != nil {
		return nil, err
	}
	best, bestWorth := replay.Snapshot(), 0
	replay.OnLock(func(s game.Snapshot) {
		var rows [game.Height]uint16
		for x, y := range s.Block.Cells() {
			rows[y] |= 1 << x
		}
		worth := 0
		for y, piece := range rows {
			filled := bits.OnesCount16(piece | s.Field.Row(y))
			if worth += filled; filled == game.Width && piece != 0 {
				worth += game.Width * game.Height
			}
		}
		if worth > bestWorth {
			best, bestWorth = s, worth
		}
	})
	for !replay.Approach(replay.Length()) {
		if err := pause(); err != nil {
			return nil, err
		}
	}

	var cells [game.Height][game.Width]byte
	top := best.Field.Top()
	for y := range game.Height {
		for x := range game.Width {
			cells[y][x] = highlightLetters[best.Field.At(x, y)]
		}
	}
	for x, y := range best.Block.Cells() {
		cells[y][x], top = highlightLetters[best.Block.Kind], max(top, y+1)
	}
	board := make([]string, top)
	for y := range top {
		board[top-1-y] = string(cells[y][:])
	}
	return board, nil
}
