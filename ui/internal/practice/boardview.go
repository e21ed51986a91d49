package practice

import (
	"fmt"
	"strings"

	"github.com/sshtris/sshtris/game"
	"github.com/sshtris/sshtris/internal/learn/fumen"
	"github.com/sshtris/sshtris/ui/internal/arena"
	"github.com/sshtris/sshtris/ui/internal/shell"
	"github.com/sshtris/sshtris/ui/internal/theme"
	"github.com/sshtris/sshtris/ui/internal/typeset"
)

// The limits of the box beside a well.
const leastBoxWidth, mostBoxWidth = 17, 40

// roomyBoxHeight holds all that the editor has to say.
const roomyBoxHeight = 20

// A boardView is a well that holds still, with a box of text beside it. The editor
// and the viewer of fumens each have one.
type boardView struct {
	well                arena.Well
	x, y, width, height int // of the box, at its tallest
	margin              int // inside it
	room                int // the rows above the hints
	scroll              int
}

// fit lays both out in the window, and returns the width of the text.
func (v *boardView) fit(a *shell.App) int {
	room := a.Height - arena.WellHintRows(a.Width)
	v.well = arena.NewWell(a.Theme, game.Zen, a.Width-leastBoxWidth, room)
	spare := a.Width - v.well.Width()
	v.room, v.width, v.margin = room, min(spare, mostBoxWidth), 0
	if spare > mostBoxWidth {
		v.margin = 1
	}
	v.well.X, v.well.Y = (spare-v.width-v.margin)/2, (room-v.well.Height())/2
	v.x, v.y = v.well.X+v.well.Width()+v.margin, min(v.well.Y+int(v.well.Size)-1, max(room-roomyBoxHeight, 0))
	v.height = room - v.y
	return v.width - 2 - 2*v.margin
}

func (v *boardView) overflows(lines []string) bool { return len(lines) > v.height-2 }

// frame draws the box, with as many lines as it holds.
func (v *boardView) frame(t *theme.Theme, title string, lines []string) string {
	rows := v.height - 2
	v.scroll = max(min(v.scroll, len(lines)-rows), 0)
	if lines = lines[v.scroll:]; len(lines) > rows {
		lines = append(lines[:rows-1], t.Dim.Render(t.Spell("…")))
	}
	sheet := arena.NewSheet(v.room)
	sheet.Place(v.x, v.y, t.Box(title, v.width, len(lines)+2, typeset.Indent(v.margin, lines)...))
	return sheet.String()
}

// paint draws a board and its piece, with no effects.
func (v *boardView) paint(b arena.Brush, s *game.Snapshot) {
	s.Mode, b.Clock, b.Ghost = game.Zen, nil, false
	v.well.Paint(b, s)
}

// holdAndQueue writes a hold and a queue in the pieces' colours.
func holdAndQueue(t *theme.Theme, held game.Kind, queue game.Queue) string {
	var text strings.Builder
	text.WriteString(t.Dim.Render("Hold  "))
	if held == game.Empty {
		text.WriteString(t.Dim.Render("none"))
	} else {
		text.WriteString(t.Pieces[held].Render(fumen.Letter(held)))
	}
	text.WriteString("\n" + t.Dim.Render("Queue "))
	const bag, mostShown = 7, 28
	for i, letter := range queue[:min(len(queue), mostShown)] {
		if i > 0 && i%bag == 0 {
			text.WriteByte(' ')
		}
		text.WriteString(t.Pieces[fumen.Piece(letter)].Render(string(letter)))
	}
	if more := len(queue) - mostShown; more > 0 {
		text.WriteString(t.Dim.Render(fmt.Sprint(" +", more)))
	}
	return text.String()
}
