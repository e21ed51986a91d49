package review

import (
	"fmt"
	"slices"
	"strings"

	"github.com/sshtris/sshtris/ui/internal/shell"
	"github.com/sshtris/sshtris/ui/internal/typeset"
)

const (
	listWidth, listGap = 27, 3
	pictureGap         = 4
	// textRows is what a moment needs besides its pictures: a line on where it
	// is, one of pieces, two of reason, the captions and the floor.
	textRows = 6
	// frameRows is the caption and the floor of a picture.
	frameRows = 2
	// leastPictureRows is how many rows of the field a picture shows, before it is enlarged.
	leastPictureRows = 13
)

func (s *screen) View() shell.View {
	a, job := s.app, s.job
	switch {
	case job.Err != nil:
		return a.Dialog("REVIEW", a.Hints(shell.BackHint), "  "+a.Theme.Bad.Render(typeset.Sentence(job.Err.Error())))
	case job.Review == nil:
		return progressView(a, "Going over the game…", job.work.Progress())
	}

	// The pictures are as large as leaves room for the list, which a narrow window goes without.
	cell, listed := s.cellWidth()
	detail := min(max(pairWidth(cell), 46), a.Width)
	width := detail
	if listed {
		width += listWidth + listGap
	}
	head := s.head(width)
	height := min(a.FullHeight()-len(head), textRows+2+rowHeight(cell)*maxPictureRows)
	var body []string
	switch {
	case s.tab() == habitsTab:
		body = slices.Concat([]string{""}, habitRows(a, job.Review.Counts.Summary(), width, true))
	case s.count() == 0:
		body = slices.Concat(make([]string, height/3), typeset.CentreAll(detail, typeset.Wrap(detail-4, s.nothingFound())))
	default:
		body = s.detail(detail, height, cell)
	}
	if listed {
		body = typeset.SplitLines(typeset.Beside(typeset.JoinLines(s.sidebar(height)), typeset.JoinLines(body)))
	}
	return a.FullPage(s.hints(), width, append(head, typeset.Exactly(height, body)...))
}

func progressView(a *shell.App, doing string, progress float64) shell.View {
	width := a.DialogRoom() - 4
	done := int(progress * float64(width))
	return a.Dialog("REVIEW", a.Hints(shell.BackHint), "  "+a.Theme.Spell(doing), "",
		"  "+a.Theme.Accent.Render(strings.Repeat("━", done))+a.Theme.Frame.Render(strings.Repeat("─", width-done)))
}

// sidebar returns the habits, above the list of moments.
func (s *screen) sidebar(height int) []string {
	a := s.app
	var rows []string
	if habits := s.job.Review.Counts.Summary(); len(habits) > 0 {
		rows = append(habitRows(a, habits, listWidth+1, false), "")
	}
	rows = append(rows, s.lists[s.tab()].Lines(a, s.listRows(), listWidth, height-len(rows), true)...)
	rows = typeset.Exactly(height, rows)
	rows[0] = typeset.Pad(listWidth+listGap, rows[0])
	return rows
}

// cellWidth returns the columns that a cell of a picture takes, and whether the list fits beside them.
func (s *screen) cellWidth() (cell int, listed bool) {
	a, beside := s.app, listWidth+listGap
	switch {
	case a.Width >= beside+pairWidth(4) && a.FullHeight() >= 2*leastPictureRows+textRows+3:
		return 4, true
	case a.Width >= pairWidth(2):
		return 2, a.Width >= beside+pairWidth(2)
	default:
		return 1, false
	}
}

func pairWidth(cell int) int { return 2*pictureWidth(cell) + pictureGap }

func (s *screen) hints() string {
	var hints []shell.Hint
	if _, listed := s.cellWidth(); listed || s.tab() == habitsTab {
		hints = practiseHint(len(s.job.Review.Counts.Summary()))
	}
	if s.count() > 0 {
		hints = append(hints, shell.Key("↑ ↓", "choose"), shell.Key("enter", "play from here"))
	}
	if next := s.tabAt(1); next != s.tab() {
		hints = append(hints, shell.Key("tab", [...]string{"habits", "mistakes", "finesse"}[next]))
	}
	return s.app.Hints(append(hints, shell.HelpHint, shell.BackHint)...)
}

func (s *screen) head(width int) []string {
	t, review := s.app.Theme, s.job.Review
	pieces := typeset.Plural(review.Pieces, "piece")
	if review.Partial {
		pieces = "only the first " + pieces
	}
	about := typeset.Title(s.mode) + " · " + pieces
	if s.name != "" {
		about = typeset.Fitting(width-10, s.name+" · "+about, about, pieces)
	}
	titles := [...]string{"Habits", fmt.Sprint("Mistakes ", len(review.Mistakes)), fmt.Sprint("Finesse faults ", len(review.Faults))}
	var names []string
	for _, tab := range s.tabs() {
		names = append(names, titles[tab])
	}
	rows := []string{typeset.Spread(width, " "+t.Accent.Render("REVIEW"), t.Dim.Render(typeset.Fitting(width-10, about, pieces))+" "), s.app.TabsWithin(width, names, slices.Index(s.tabs(), s.tab()))}
	if s.app.Height > shell.MinHeight {
		rows = append(rows, "")
	}
	return rows
}

func (s *screen) nothingFound() string {
	t := s.app.Theme
	switch {
	case s.job.Review.Pieces == 0:
		return t.Dim.Render("No piece was placed, so there is nothing to review.")
	case s.tab() == finesseTab:
		return t.Good.Render("No finesse faults.") + " No piece took more presses than it needed."
	default:
		return t.Good.Render("No costly placements.") + " The coach found nothing much better."
	}
}

func (s *screen) listRows() []string {
	t, review := s.app.Theme, s.job.Review
	rows := make([]string, s.count())
	for i := range rows {
		// A long game has hundreds of faults, and only those near the cursor can show.
		if max(i-s.cursor(), s.cursor()-i) > s.app.Height {
			continue
		}
		m := s.move(i)
		where, column := fmt.Sprint("#", m.Piece), len("#100")
		if s.rounds > 1 {
			where, column = fmt.Sprint("R", m.Round+1, " ", where), len("R1 #100")
		}
		rows[i] = t.Dim.Render(typeset.Pad(column, where) + " ")
		if s.tab() == finesseTab {
			rows[i] += fmt.Sprintf("%s  %d keys for %d", s.letter(m.Played.Block.Kind), m.Presses, len(review.Faults[i].Fewest))
		} else {
			rows[i] += review.Mistakes[i].Label
		}
		rows[i] = t.Truncate(rows[i], listWidth-2)
	}
	return rows
}
