package review

import (
	"fmt"
	"slices"
	"strings"

	"github.com/sshtris/sshtris/game"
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
	if s.tab == finesseTab {
		return append(rows, s.fault(&s.job.Review.Faults[s.cursor()], width, height-1, cell)...)
	}
	return append(rows, s.mistake(&s.job.Review.Mistakes[s.cursor()], width, height-1, cell)...)
}

func (s *screen) mistake(m *coach.Mistake, width, height, cell int) []string {
	t, field := s.app.Theme, &m.Before.Field
	reason := typeset.Exactly(2, typeset.Paragraph(width, 1, t.Strong.Render(m.Why)))
	// The two show the same rows, unless the placements are too far apart for that.
	left := viewOf(field, cell, height-textRows+1, m.Better.Block, m.Played.Block)
	right := viewOf(field, cell, height-textRows+1, m.Played.Block, m.Better.Block)
	if left.shows(m.Better.Block) {
		right = left
	}
	better := "BETTER"
	switch {
	case m.Better.Hold && !m.Played.Hold:
		better = typeset.Fitting(pictureWidth(cell)+2, "BETTER, with hold", "BETTER: hold")
	case m.Played.Hold && m.Better.Block.Kind != m.Played.Block.Kind:
		better = typeset.Fitting(pictureWidth(cell)+2, "BETTER, with no hold", "BETTER:no hold")
	}
	pair := typeset.Beside(left.draw(t, t.Bad.Render("PLAYED"), m.Played.Block), strings.Repeat(" ", pictureGap), right.draw(t, t.Good.Render(better), m.Better.Block))
	return slices.Concat(reason, typeset.CentreAll(width, typeset.SplitLines(pair)), []string{typeset.Centre(width, s.pieces(&m.Before))})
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
	view := viewOf(&f.Before.Field, max(cell, 2), height-len(rows)-2, f.Played.Block)
	view.hidesHoles = true
	return append(rows, typeset.CentreAll(width, typeset.SplitLines(typeset.Beside(view.draw(t, "", f.Played.Block))))...)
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
