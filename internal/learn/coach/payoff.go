package coach

import (
	"slices"

	"github.com/sshtris/sshtris/game"
	"github.com/sshtris/sshtris/internal/bot/stack"
)

const (
	// Players plan a perfect clear of four lines or, from an empty well, of six.
	perfectLines, openingPerfectLines = 4, 6
	// spinPieces is how soon a spin must follow: within two bags.
	spinPieces = 15
	// comboPieces is the same for a combo, whose tower takes longer to build.
	comboPieces = 35
	// longCombo is the least combo that is worth building for.
	longCombo = 4
	// setupRows is the height of the tallest setup for a spin, which is a double under a triple.
	setupRows = 7
	// mendPieces is how soon a hole that was left on purpose is gone.
	mendPieces = 4
)

// paidOff reports whether the first of some moves was part of a spin, a perfect
// clear or a long combo that the later ones made. The search cannot see that far,
// and takes an opener's roof for a column of holes.
func paidOff(moves []Move) bool {
	first := &moves[0]
	if first.toppedOut || !first.Before.Mode.Has(game.Combos) {
		return false
	}
	moves = moves[:min(len(moves), comboPieces)]
	if end := slices.IndexFunc(moves, func(m Move) bool { return m.Round != first.Round }); end >= 0 {
		moves = moves[:end]
	}
	return endsInPerfectClear(moves) || opensWithSpin(moves) || setsUp(moves)
}

func endsInPerfectClear(moves []Move) bool {
	lines, most := 0, perfectLines
	if moves[0].opening > 0 {
		most = openingPerfectLines
	}
	for i := range moves {
		if lines += moves[i].clear.Lines; lines > most {
			break
		}
		if moves[i].clear.Perfect {
			return true
		}
	}
	return false
}

// opensWithSpin reports whether a stack that was built from an empty well, within
// two bags, first cleared with a T-spin. That is an opener, and some of those float over holes.
func opensWithSpin(moves []Move) bool {
	i := slices.IndexFunc(moves, func(m Move) bool { return m.clear.Lines > 0 })
	return i >= 0 && moves[i].opening > 0 && moves[i].opening <= spinPieces && moves[i].clear.Spin == game.FullSpin
}

// setsUp reports whether the first move built towards a spin or a long combo.
//
// A good player also spins or combos out of a misdrop, and that does not excuse
// it. So no other clear or tuck may come first to repair the stack, and the payoff must
// fill the holes that the move made. Only a double or a triple may leave some of
// them open: half, as the way in, or more if it opens the slot for another.
func setsUp(moves []Move) bool {
	first := &moves[0]
	piece := stack.OfBlock(first.Played.Block)
	holes := stack.Of(&first.Before.Field).NewHoles(first.Played.Block)
	made, filled := holes.Count(), 0
	height := first.Before.Field.Top()
	for i := range moves {
		m := &moves[i]
		risen := m.Before.Field.Top() - height
		if risen < 0 { // Zen has emptied a full well.
			return false
		}
		piece, holes = piece.Raised(risen), holes.Raised(risen)
		spun, combo := m.clear.Spin != game.NoSpin && i < spinPieces, inLongCombo(moves[i:])
		bigSpin := spun && m.clear.Spin == game.FullSpin && m.clear.Lines >= 2
		fills := holes.Intersect(stack.OfBlock(m.Played.Block)).Count()
		filled += fills
		switch {
		case i == 0 && spun:
			return true
		case (spun || combo) && inSetup(piece, m.Played.Block) && filled == made:
			return true
		case bigSpin && inSetup(piece, m.Played.Block) && (2*filled >= made || filled > 0 && slotLines(&m.Before, m.Played) >= 2):
			return true
		case (m.clear.Lines > 0 || fills > 0) && !bigSpin && !combo:
			return false
		}
		full := stack.Of(&m.Before.Field).With(m.Played.Block)
		piece, holes, height = piece.AfterClearing(full), holes.AfterClearing(full), full.Measure().Height
	}
	return false
}

// soonMended reports whether the stack soon had no more holes than before the first of some moves.
func soonMended(moves []Move) bool {
	before := stack.Of(&moves[0].Before.Field).Measure().Holes
	return slices.ContainsFunc(moves[:min(len(moves), 1+mendPieces)], func(m Move) bool {
		return m.Round == moves[0].Round && outcomeOf(&m.Before.Field, m.Played.Block).Holes <= before
	})
}

// inLongCombo reports whether the first of some moves is one of the clears of a long combo.
func inLongCombo(moves []Move) bool {
	for i := 0; i < len(moves) && moves[i].clear.Lines > 0; i++ {
		if moves[i].clear.Combo >= longCombo {
			return true
		}
	}
	return false
}

// inSetup reports whether any of some cells is level with a block, or not far above it.
func inSetup(cells stack.Cells, b game.Block) bool {
	return slices.Max(cells[bottom(b):min(bottom(b)+setupRows, game.Height)]) != 0
}
