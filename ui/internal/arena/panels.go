package arena

import (
	"github.com/sshtris/sshtris/game"
	"github.com/sshtris/sshtris/ui/internal/theme"
)

// The right panel has the previews, then the callouts, then the status.
const (
	leastCallouts, mostCallouts = 2, 4
	statusRows                  = 2
)

func (l *Layout) previewWidth() int { return 4 * int(l.Well.Size) }
func (l *Layout) previewGap() int   { return max(int(l.Well.Size)/2, 1) }
func (l *Layout) previewStep() int  { return int(l.Well.Size) + l.previewGap() }

func (l *Layout) boxHeight(pieces int) int { return pieces*l.previewStep() - l.previewGap() + 2 }

// previews is how many coming pieces there is room for.
func (l *Layout) previews() int {
	n := l.mostPreviews
	for l.panelTop()+l.boxHeight(n)+leastCallouts+statusRows > l.bottom {
		n--
	}
	return n
}

// LimitPreviews shows no more than some of the coming pieces. It replaces the Frame.
func (l *Layout) LimitPreviews(t *theme.Theme, most int) {
	if most < l.mostPreviews {
		l.mostPreviews = most
		l.Frame = l.frame(t)
	}
}

// frame draws the boxes for the hold and the previews or, in tight panels, just their titles.
func (l *Layout) frame(t *theme.Theme) string {
	sheet := NewSheet(l.height)
	box := func(title string, x, width, pieces int) {
		if l.right < l.previewWidth()+2 {
			sheet.Place(x+(width-len(title))/2, l.panelTop(), t.Dim.Render(title))
		} else {
			sheet.Place(x, l.panelTop(), t.Box(title, width, l.boxHeight(pieces)))
		}
	}
	if l.Well.Mode.Has(game.HoldSlot) {
		box("HOLD", l.leftPanel(), l.left, 1)
	}
	if l.previews() > 0 {
		box("NEXT", l.rightPanel(), l.right, l.previews())
	}
	return sheet.String()
}

// Paint draws the player's well, hold, previews and callouts.
func (l *Layout) Paint(b Brush, s *game.Snapshot) {
	b.Theme = b.Theme.For(s)
	l.Well.Paint(b, s)
	b.Sounds.follow(s)
	if l.Well.Mode.Has(game.HoldSlot) {
		held := &b.Theme.Blocks[s.Held]
		if !s.CanHold {
			held = &b.Theme.Spent
		}
		l.preview(b, l.leftPanel(), l.left, 0, s.Spawn(s.Held), held)
	}
	for i, kind := range s.Next[:l.previews()] {
		l.preview(b, l.rightPanel(), l.right, i, s.Spawn(kind), &b.Theme.Blocks[kind])
	}
	l.callouts(b, s)
}

// preview centres a piece in one of a panel's slots.
func (l *Layout) preview(b Brush, panel, width, slot int, piece game.Block, tile *theme.Tile) {
	size, columns := int(l.Well.Size), 3
	left, top := panel+(width-l.previewWidth())/2, l.panelTop()+1+slot*l.previewStep()
	if piece.Kind == game.I || piece.Kind == game.O {
		columns = 4
	}
	tiles := [2][4]*theme.Tile{{&nothing, &nothing, &nothing, &nothing}, {&nothing, &nothing, &nothing, &nothing}}
	first, lowest := piece.X, game.Height // the piece's box starts at its first column
	if piece.Kind == game.O {
		first--
	}
	for x, y := range piece.Cells() {
		lowest = min(lowest, y)
		tiles[1-(y-lowest)][x-first] = tile
	}
	indent := (4 - columns) * size / 2
	b.blank(left, top, indent, size)
	b.blank(left+indent+columns*size, top, (4-columns)*size-indent, size)
	for row := range size {
		upper, lower := 2*row/size, (2*row+1)/size
		for x := range columns {
			if column := left + indent + x*size; upper == lower {
				b.tile(column, top+row, l.Well.Size, tiles[upper][x])
			} else {
				b.halves(column, top+row, l.Well.Size, tiles[upper][x], tiles[lower][x])
			}
		}
	}
}

// Wording returns the long wording if the right panel has room for it, or else the short.
func (l *Layout) Wording(long, short Text) Text {
	if long.width() > l.right {
		return short
	}
	return long
}

var clearNames = [...]string{"", "SINGLE", "DOUBLE", "TRIPLE", "QUAD"}

// quadName is what a mode's players call a clear of four lines.
func quadName(mode game.Mode) string {
	if mode.Has(game.TetrisStats) {
		return "TETRIS"
	}
	return clearNames[4]
}

var spinNames = [game.Kinds]string{
	game.I: "I-SPIN", game.O: "O-SPIN", game.T: "T-SPIN", game.S: "S-SPIN", game.Z: "Z-SPIN", game.J: "J-SPIN", game.L: "L-SPIN",
}

func (l *Layout) callouts(b Brush, s *game.Snapshot) {
	y := l.panelTop() + 1
	if l.previews() > 0 {
		y = l.panelTop() + l.boxHeight(l.previews())
	}
	end, t := min(y+mostCallouts, l.bottom-statusRows), b.Theme
	if s.Mode.Has(game.TetrisStats) {
		end = y + 1
		l.tally(b, s, end)
	}
	call := func(text Text, ink *theme.Ink) {
		if y < end {
			b.centre(l.rightPanel(), y, l.right, text, ink)
			y++
		}
	}
	if b.Faults && s.Mode.Has(game.Finesse) {
		call(l.faultCallout(t, s))
	}
	if s.Rules == game.League && s.B2B > 0 { // It stays, as a chain is worth keeping.
		chain, ink := Say("B2B ×").Number(s.B2B), &t.Gold
		if s.Surge() > 0 {
			chain, ink = l.Wording(chain.Say(" ★").Number(s.Surge()), chain), &t.Bad
		}
		call(chain, ink)
	}
	if c := s.Last; s.Time < c.At+calloutFor {
		if c.Perfect {
			call(l.Wording(Say("ALL CLEAR"), Say("PERFECT")), &t.Gold)
		}
		if c.Surge > 0 {
			call(Say("SURGE ").Number(c.Surge), &t.Bad)
		}
		switch {
		case c.Spin == game.MiniSpin && c.Kind == game.T:
			call(l.Wording(Say("MINI T-SPIN"), Say("MINI T")), &t.Spin)
		case c.Spin != game.NoSpin:
			call(Say(spinNames[c.Kind]), &t.Spin)
		}
		if c.Lines == 4 {
			call(Say(quadName(s.Mode)), &t.Accent)
		} else if c.Lines > 0 {
			call(Say(clearNames[c.Lines]), &t.Strong)
		}
		if s.Mode.Has(game.Combos) && s.Rules != game.League && c.BackToBack {
			call(l.Wording(Say("BACK-TO-BACK"), Say("B2B")), &t.Gold)
		}
		if s.Mode.Has(game.Combos) && c.Combo > 0 {
			call(Say("COMBO ").Number(c.Combo), &t.Good)
		}
	}
	b.blank(l.rightPanel(), y, l.right, end-y)
}

// leftIndent is the margin of the text in the left panel.
func (l *Layout) leftIndent() int { return min(max(l.left-9, 0), 1) }

// Title writes above the left panel.
func (l *Layout) Title(b Brush, text Text) {
	b.write(l.leftPanel(), l.panelTop()-1, l.left, l.leftIndent(), text, &b.Theme.Accent)
}

// Corner writes above the right panel.
func (l *Layout) Corner(b Brush, text Text) {
	b.centre(l.rightPanel(), l.panelTop()-1, l.right, text, &b.Theme.Gold)
}

// Status writes two quiet lines at the foot of the right panel.
func (l *Layout) Status(b Brush, first, second Text) {
	b.centre(l.rightPanel(), l.bottom-2, l.right, first, &b.Theme.Dim)
	b.centre(l.rightPanel(), l.bottom-1, l.right, second, &b.Theme.Dim)
}
