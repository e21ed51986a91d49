package review

import (
	"fmt"
	"slices"
	"strings"

	"github.com/sshtris/sshtris/game"
	"github.com/sshtris/sshtris/internal/bot/stack"
	"github.com/sshtris/sshtris/internal/learn/coach"
	"github.com/sshtris/sshtris/internal/learn/fumen"
	"github.com/sshtris/sshtris/ui/internal/arena"
	"github.com/sshtris/sshtris/ui/internal/play"
	"github.com/sshtris/sshtris/ui/internal/typeset"
)

// detail describes the moment under the cursor.
func (s *screen) detail(width, height, cell int) []string {
	t, m := s.app.Theme, s.move(s.cursor())
	where := fmt.Sprintf("Piece %d at %v", m.Piece, arena.Text{}.Clock(m.At))
	if s.rounds > 1 {
		where = fmt.Sprintf("Round %d, piece %d at %v", m.Round+1, m.Piece, arena.Text{}.Clock(m.At))
	}
	rows := []string{typeset.Spread(width, " "+where, t.Dim.Render(fmt.Sprintf("%d of %d ", s.cursor()+1, s.count())))}
	if s.tab() == finesseTab {
		return append(rows, s.fault(&s.job.Review.Faults[s.cursor()], width, height-1, cell)...)
	}
	return append(rows, s.mistake(&s.job.Review.Mistakes[s.cursor()], width, height-1, cell)...)
}

func (s *screen) mistake(m *coach.Mistake, width, height, cell int) []string {
	t := s.app.Theme
	above := typeset.Paragraph(width, 1, t.Strong.Render(m.Why))
	above = typeset.Exactly(max(len(above), 2), above)
	var below []string
	if m.BetterKeys != nil {
		below = typeset.CentreAll(width, typeset.Wrap(width-2, t.Dim.Render("Keys: ")+t.Good.Render(play.KeyRuns(s.app, m.BetterKeys))))
	}

	// Both pictures show the same rows: those of the two placements, and of the highest hole.
	view := fieldView{field: &m.Before.Field, cell: cell}
	view.rows.addBlock(m.Played.Block)
	view.rows.addBlock(m.Better.Block)
	for y, holes := range slices.Backward(m.Holes[:]) {
		if holes != 0 {
			view.rows[y] = true
			break
		}
	}
	room := func() int { return (height - len(above) - len(below) - frameRows) / rowHeight(cell) }
	if view.rows.height() < room() {
		below = append(below, typeset.Centre(width, s.pieces(&m.Before)))
	}
	view.rows.fit(room())

	better := "BETTER"
	switch {
	case m.Better.Hold && !m.Played.Hold:
		better = typeset.Fitting(pictureWidth(cell)+2, "BETTER, with hold", "BETTER: hold")
	case m.Played.Hold && m.Better.Block.Kind != m.Played.Block.Kind:
		better = typeset.Fitting(pictureWidth(cell)+2, "BETTER, with no hold", "BETTER:no hold")
	}
	cells, marked := stack.Of(view.field), m.Holes
	if marked.Count() == 0 {
		marked = cells.NewHoles(m.Played.Block)
	}
	pair := typeset.Beside(view.draw(t, t.Bad.Render("PLAYED"), m.Played.Block, marked), strings.Repeat(" ", pictureGap),
		view.draw(t, t.Good.Render(better), m.Better.Block, cells.NewHoles(m.Better.Block)))
	return slices.Concat(above, typeset.CentreAll(width, typeset.SplitLines(pair)), below)
}

func (s *screen) fault(f *coach.Fault, width, height, cell int) []string {
	a, t := s.app, s.app.Theme
	keys := func(label string, presses int, names string) string {
		return t.Truncate(" "+t.Dim.Render(fmt.Sprintf("%-8s%2d  ", label, presses))+names, width)
	}
	fewest, meaning := play.KeyNames(a, f.Fewest), typeset.Capital(play.KeyMeanings(f.Fewest))+", and drop."
	if len(f.Fewest) == 0 {
		meaning = "It was in place already: just drop it."
	}
	rows := append([]string{keys("Pressed", f.Presses, t.Bad.Render(play.KeyNames(a, f.Keys))), keys("Fewest", len(f.Fewest), t.Good.Render(fewest))},
		typeset.Exactly(2, typeset.Paragraph(width, 1, meaning))...)
	view := fieldView{field: &f.Before.Field, cell: max(cell, 2)}
	view.rows.addBlock(f.Played.Block)
	view.rows.fit((height - len(rows) - frameRows) / rowHeight(view.cell))
	return append(rows, typeset.CentreAll(width, typeset.SplitLines(typeset.Beside(view.draw(t, "", f.Played.Block, stack.Cells{}))))...)
}

// pieces lists what the player could see, which is all that the coach went by.
func (s *screen) pieces(view *game.Snapshot) string {
	t := s.app.Theme
	if !view.Mode.Has(game.Tetrominoes) {
		return ""
	}
	words := []string{t.Dim.Render("piece"), s.letter(view.Block.Kind)}
	if view.Mode.Has(game.HoldSlot) {
		words = append(words, t.Dim.Render(" hold"), s.letter(view.Held))
	}
	words = append(words, t.Dim.Render(" next"))
	for _, kind := range view.Next[:view.Mode.Previews()] {
		words = append(words, s.letter(kind))
	}
	return strings.Join(words, " ")
}

func (s *screen) letter(kind game.Kind) string {
	if kind == game.Empty {
		return s.app.Theme.Dim.Render("–")
	}
	return s.app.Theme.Pieces[kind].Render(fumen.Letter(kind))
}
