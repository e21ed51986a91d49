package arena

import (
	"github.com/sshtris/sshtris/game"
	"github.com/sshtris/sshtris/ui/internal/theme"
)

// longDrought is the wait for an I from which NES players speak of a drought.
const longDrought = 13

// countedPieces are in the order of the original's statistics.
var countedPieces = [...]struct {
	kind          game.Kind
	letter, shape string
}{
	{game.T, "T", "▀█▀"}, {game.J, "J", "▀▀█"}, {game.Z, "Z", "▀█▄"}, {game.O, "O", "██"},
	{game.S, "S", "▄█▀"}, {game.L, "L", "█▀▀"}, {game.I, "I", "▀▀▀▀"},
}

// tally fills the right panel from a row down with the drought, the burn and
// the count of each piece. A tall panel draws the pieces, and a short one names them.
func (l *Layout) tally(b Brush, s *game.Snapshot, y int) {
	t, margin := b.Theme, min(max(l.right-8, 0)/2, 1)
	// The last column stays empty, since another player's figures may follow it.
	x, width := l.rightPanel()+margin, l.right-margin-1
	row := func(label Text, labelInk *theme.Ink, n int, ink *theme.Ink) {
		value := Number(n)
		b.write(x, y, width-value.width(), 0, label, labelInk)
		b.write(x+width-value.width(), y, value.width(), 0, value, ink)
		y++
	}
	drought, droughtInk := Say("DROUGHT"), &t.Strong
	if drought.width()+3 > width {
		drought = Say("DRT")
	}
	if s.Tally.Drought >= longDrought {
		droughtInk = &t.Bad
	}
	row(drought, &t.Dim, s.Tally.Drought, droughtInk)
	row(Say("BURN"), &t.Dim, s.Tally.Burn, &t.Strong)

	spare := l.bottom - statusRows - y - len(countedPieces)
	if spare > 0 {
		y++
	}
	for _, piece := range countedPieces {
		if spare > len(countedPieces) && !t.ASCII {
			row(Say(piece.shape), &t.Pieces[piece.kind], s.Tally.Dealt[piece.kind], &t.Text)
			y++
		} else {
			row(Say(piece.letter), &t.Pieces[piece.kind], s.Tally.Dealt[piece.kind], &t.Text)
		}
	}
}
