package learn

import (
	"fmt"
	"math/rand/v2"

	tea "charm.land/bubbletea/v2"

	"github.com/sshtris/sshtris/internal/learn/lesson"
	"github.com/sshtris/sshtris/ui/internal/arena"
	"github.com/sshtris/sshtris/ui/internal/shell"
	"github.com/sshtris/sshtris/ui/internal/typeset"
)

var helpWords = [...]string{lesson.MarksAndKeys: "marks and keys", lesson.Marks: "marks", lesson.LateMarks: "late marks", lesson.NoHelp: "no hints"}

func skillAt(a *shell.App, o *lesson.Opener) lesson.Skill {
	return lesson.ParseSkill(a.Progress(o.Setting()))
}

// openerDrill is the course that deals one opener on bag after bag.
type openerDrill struct {
	app    *shell.App
	opener *lesson.Opener
	random *rand.Rand

	bags, clean int  // that have been dealt, and that were built without a slip
	scored      bool // the bag in play has counted, one way or the other
}

func newOpenerDrill(a *shell.App, o *lesson.Opener) *openerDrill {
	return &openerDrill{app: a, opener: o, random: newRandom()}
}

func (d *openerDrill) deal() *exercise {
	d.bags, d.scored = d.bags+1, false
	l, help := d.opener.Deal(d.random), skillAt(d.app, d.opener).Help()
	switch help {
	case lesson.MarksAndKeys, lesson.Marks:
		l.Text += " Put each piece on its outline."
	case lesson.LateMarks:
		l.Text += " A place is marked if you wait."
	case lesson.NoHelp:
	}
	e := newExercise(d.app, d, l, help)
	e.view.opened = d.bags > 1 // The text has been read.
	return e
}

func (d *openerDrill) score(change int) {
	if !d.scored {
		d.scored, d.clean = true, d.clean+max(change, 0)
		d.app.NoteProgress(d.opener.Setting(), skillAt(d.app, d.opener).Plus(change).String())
	}
}

func (d *openerDrill) passed()  { d.score(1) }
func (d *openerDrill) slipped() { d.score(-1) }

func (d *openerDrill) praise() string {
	return "Next: " + helpWords[skillAt(d.app, d.opener).Help()] + "."
}

func (d *openerDrill) next() (string, func()) { return "next bag", func() { d.app.Push(d.deal()) } }

func (d *openerDrill) figure() (string, arena.Text) {
	return "CLEAN", arena.Number(d.clean).Say(" / ").Number(d.bags)
}

// openerList is the screen on which an opener is chosen.
type openerList struct {
	app  *shell.App
	list shell.List
}

// OpenOpeners lists the openers that can be drilled.
func OpenOpeners(a *shell.App) { a.Push(&openerList{app: a}) }

func (s *openerList) Update(msg tea.Msg) {
	key := shell.Pressed(msg)
	if key == "enter" {
		OpenDrill(s.app, lesson.Openers[s.list.Cursor])
	}
	s.list.Move(key, len(lesson.Openers))
	s.app.Navigate(key)
}

func (s *openerList) View() shell.View {
	a, t, width := s.app, s.app.Theme, s.app.DialogRoom()
	var rows []string
	for _, o := range lesson.Openers {
		rows = append(rows, typeset.Spread(width-3, o.Title, t.Dim.Render(fmt.Sprintf("level %v of %v", skillAt(a, o), lesson.MaxSkill))))
	}
	chosen := lesson.Openers[s.list.Cursor]
	rows = append(s.list.Lines(a, rows, width, len(rows), true), "", " "+chosen.About,
		" "+t.Dim.Render("You will play with "+helpWords[skillAt(a, chosen).Help()]+"."))
	return a.Dialog("OPENER DRILL", a.Hints(shell.Key("↑ ↓", "choose"), shell.Key("enter", "start"), shell.BackHint), rows...)
}
