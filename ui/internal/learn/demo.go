package learn

import (
	"fmt"
	"time"

	tea "charm.land/bubbletea/v2"

	"github.com/sshtris/sshtris/game"
	"github.com/sshtris/sshtris/internal/learn/lesson"
	"github.com/sshtris/sshtris/ui/internal/arena"
	"github.com/sshtris/sshtris/ui/internal/play"
	"github.com/sshtris/sshtris/ui/internal/practice"
	"github.com/sshtris/sshtris/ui/internal/shell"
)

const demoBeat = 600 * time.Millisecond

// A demo plays a lesson's solution, a press at a time.
type demo struct {
	app      *shell.App
	course   course
	lesson   *lesson.Lesson
	attempt  *lesson.Attempt
	solution [][]game.Action
	well     *practice.Well
	view     cardView

	piece, pressed int       // the piece that is shown, and how many of its keys have been pressed
	due            time.Time // of the next press; zero if it waits for a key, or has ended
}

func newDemo(a *shell.App, c course, l *lesson.Lesson, solution [][]game.Action) *demo {
	d := &demo{app: a, course: c, lesson: l, solution: solution}
	d.restart()
	return d
}

func (d *demo) restart() {
	d.well, d.attempt = practice.NewWell(d.app, d.lesson.Start), d.lesson.Attempt()
	d.piece, d.pressed, d.due = 0, 0, time.Now().Add(2*demoBeat)
	d.markPlace()
}

func (d *demo) markPlace() {
	d.attempt.Follow(&d.well.Snapshot)
	next, _ := d.attempt.Next(&d.well.Snapshot)
	d.well.Target, d.view.upToDate = next.Block, false
}

func (d *demo) ended() bool {
	return d.piece == len(d.solution)-1 && d.pressed == len(d.solution[d.piece])
}

// press makes the next press of the solution.
func (d *demo) press() {
	if d.ended() {
		return
	}
	if d.pressed == len(d.solution[d.piece]) {
		d.piece, d.pressed = d.piece+1, 0
	}
	key := d.solution[d.piece][d.pressed]
	d.well.Stage.Do(time.Since(d.well.Start), key)
	d.well.TakeSnapshot()
	d.pressed, d.view.upToDate = d.pressed+1, false
	if key == game.HardDrop {
		d.markPlace()
	}
}

func (d *demo) Update(msg tea.Msg) {
	d.well.Stage.Advance(time.Since(d.well.Start))
	d.well.TakeSnapshot()
	switch key := shell.Pressed(msg); {
	case key == "enter" || key == "q":
		d.app.Pop()
	case key == "r":
		d.restart()
	case key == "right" || key == "space":
		d.due = time.Time{}
		d.press()
	case !d.due.IsZero() && !time.Now().Before(d.due):
		d.due = time.Now().Add(demoBeat)
		d.press()
		if d.ended() {
			d.due = time.Time{}
		}
	}
}

func (d *demo) NextTick() time.Time { return shell.Earliest(d.due, d.well.NextTick()) }

func (d *demo) View() shell.View { return d.view.render(d.app, d.card) }

func (d *demo) card() card {
	a, t := d.app, d.app.Theme
	keys := allAsPlayed(a, d.solution[d.piece])
	c := card{
		title:      "SOLUTION",
		paragraphs: append([]string{t.Strong.Render(fmt.Sprintf("Piece %d of %d", d.piece+1, len(d.solution))), ""}, keyRows(a, keys, d.pressed-1)...),
		brief:      t.Gold.Render("The solution"),
		hints:      a.Hints(shell.Key("enter", "your turn"), shell.Key("→", "step"), shell.Key("r", "again")),
	}
	if d.ended() {
		c.brief = t.Gold.Render("Now you try.")
		c.paragraphs = append(c.paragraphs, "", c.brief)
	} else if d.pressed > 0 {
		last := keys[d.pressed-1 : d.pressed]
		c.brief = t.Accent.Render(play.KeyNames(a, last)) + " " + play.KeyMeanings(last)
	}
	return c
}

func (d *demo) Paint(b arena.Brush) { paintLesson(b, &d.view, d.course, d.well) }
