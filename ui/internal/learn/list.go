package learn

import (
	"fmt"
	"slices"
	"strings"

	tea "charm.land/bubbletea/v2"

	"github.com/sshtris/sshtris/game"
	"github.com/sshtris/sshtris/internal/learn/lesson"
	"github.com/sshtris/sshtris/ui/internal/shell"
	"github.com/sshtris/sshtris/ui/internal/typeset"
)

func done(a *shell.App, l *lesson.Lesson) bool { return a.Progress(l.Setting()) != "" }

// Done returns how many lessons the player has passed.
func Done(a *shell.App) (n int) {
	for _, l := range lesson.All() {
		if done(a, l) {
			n++
		}
	}
	return n
}

// Next returns the first lesson that the player has yet to pass, or nil.
func Next(a *shell.App) *lesson.Lesson {
	if i := slices.IndexFunc(lesson.All(), func(l *lesson.Lesson) bool { return !done(a, l) }); i >= 0 {
		return lesson.All()[i]
	}
	return nil
}

// lessonList is the screen that lists the lessons. Any of them can be opened.
type lessonList struct {
	app  *shell.App
	list shell.List
}

// Open opens the list of lessons and, unless it is nil, one of them over that.
func Open(a *shell.App, l *lesson.Lesson) {
	s := &lessonList{app: a}
	a.Push(s)
	if l != nil {
		s.open(l)
	} else if next := Next(a); next != nil {
		s.list.Cursor = next.Number - 1
	}
}

func (s *lessonList) open(l *lesson.Lesson) {
	s.list.Cursor = l.Number - 1
	openLesson(s.app, l, s)
}

func (s *lessonList) Update(msg tea.Msg) {
	all := lesson.All()
	switch key := shell.Pressed(msg); {
	case key == "enter":
		s.open(all[s.list.Cursor])
	case shell.Sideways(key) != 0:
		s.turnChapter(shell.Sideways(key))
	default:
		s.list.Move(key, len(all))
		s.app.Navigate(key)
	}
}

// turnChapter goes to the nearest first lesson of a chapter, in one direction.
func (s *lessonList) turnChapter(by int) {
	for s.list.Cursor = shell.Cycle(s.list.Cursor, by, len(lesson.All())); !beginsChapter(s.list.Cursor); {
		s.list.Cursor = shell.Cycle(s.list.Cursor, by, len(lesson.All()))
	}
}

func beginsChapter(i int) bool { return i == 0 || lesson.All()[i].Chapter != lesson.All()[i-1].Chapter }

func (s *lessonList) View() shell.View {
	const wideList = 44
	a, t := s.app, s.app.Theme
	width, height := a.PageSize()
	height -= 2 // for the heading
	listWidth := width
	if !a.Narrow() {
		listWidth = wideList
	}
	var rows []string
	for i, l := range lesson.All() {
		mark, chapter := t.Dim.Render("○"), ""
		if done(a, l) {
			mark = t.Good.Render("●")
		}
		if beginsChapter(i) {
			chapter = t.Gold.Render(l.Chapter)
		}
		rows = append(rows, typeset.Spread(listWidth-5, fmt.Sprintf("%s %2d %s", mark, l.Number, l.Title), chapter))
	}
	chosen := lesson.All()[s.list.Cursor]
	panes := t.Box(strings.ToUpper(chosen.Chapter), listWidth, height, s.list.Lines(a, rows, listWidth-2, height-2, true)...)
	if !a.Narrow() {
		panes = typeset.Beside(panes, s.preview(chosen, width-listWidth, height))
	}
	return a.Page(a.Hints(shell.Key("↑ ↓", "choose"), shell.Key("← →", "chapter"), shell.Key("enter", "start"), shell.BackHint),
		a.Heading("Lessons", t.Dim.Render(fmt.Sprintf("%d of %d done", Done(a), len(rows)))), panes)
}

// preview shows a lesson's goals above its board.
func (s *lessonList) preview(l *lesson.Lesson, width, height int) string {
	const leastRows = 6
	t, board := s.app.Theme, &l.Start.Board
	lines := []string{""}
	for _, g := range l.Goals {
		lines = append(lines, typeset.Wrap(width-4, g.Words+".")...)
	}
	var well []string
	for y := max(board.Top()+1, leastRows) - 1; y >= 0; y-- {
		var row strings.Builder
		for x := range game.Width {
			row.WriteString(t.Blocks[board.At(x, y)].Render())
		}
		well = append(well, t.Frame.Render("┃")+row.String()+t.Frame.Render("┃"))
	}
	well = append(well, t.Frame.Render("┗"+strings.Repeat("━", 2*game.Width)+"┛"))
	lines = append(typeset.Exactly(height-2-len(well), typeset.Indent(1, lines)), typeset.CentreAll(width-2, well)...)
	return t.Box(strings.ToUpper(l.Title), width, height, lines...)
}
