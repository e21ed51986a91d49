package learn

import (
	"slices"
	"strings"
	"time"

	tea "charm.land/bubbletea/v2"

	"github.com/sshtris/sshtris/game"
	"github.com/sshtris/sshtris/internal/bot"
	"github.com/sshtris/sshtris/internal/controls"
	"github.com/sshtris/sshtris/internal/learn/lesson"
	"github.com/sshtris/sshtris/internal/terminal"
	"github.com/sshtris/sshtris/ui/internal/arena"
	"github.com/sshtris/sshtris/ui/internal/practice"
	"github.com/sshtris/sshtris/ui/internal/shell"
	"github.com/sshtris/sshtris/ui/internal/typeset"
)

// hesitation is how long a player may think before a late mark shows.
const hesitation = 3 * time.Second

// An exercise is the screen on which a lesson, or one bag of an opener, is played.
type exercise struct {
	app     *shell.App
	course  course
	lesson  *lesson.Lesson
	well    *practice.Well
	attempt *lesson.Attempt
	view    cardView

	help    lesson.Help
	hinted  bool            // the player has asked for the hint
	markDue time.Time       // when a late mark is to show; zero once it does
	next    bot.Placement   // zero if the game has left the solution
	failure *lesson.Failure // nil while the attempt may yet pass
}

func newExercise(a *shell.App, c course, l *lesson.Lesson, help lesson.Help) *exercise {
	e := &exercise{app: a, course: c, lesson: l, help: help}
	e.restart()
	return e
}

func (e *exercise) restart() {
	e.well, e.attempt = practice.NewWell(e.app, e.lesson.Start), e.lesson.Attempt()
	e.follow()
}

// follow takes in a piece that has locked or been taken back.
func (e *exercise) follow() {
	e.attempt.Follow(&e.well.Snapshot)
	if e.help == lesson.LateMarks {
		e.markDue = time.Now().Add(hesitation)
	}
	e.judge()
}

// judge brings the verdict and the mark up to date.
func (e *exercise) judge() {
	e.failure = nil
	switch {
	case e.attempt.Passed():
		e.course.passed()
	case e.attempt.Failed():
		e.failure = new(e.attempt.Failure())
		e.course.slipped()
	}
	e.next, _ = e.attempt.Next(&e.well.Snapshot)
	e.well.Target = game.Block{}
	if e.marksPlaces() {
		e.well.Target = e.next.Block
	}
	e.view.upToDate = false
}

func (e *exercise) marksPlaces() bool { return e.help != lesson.NoHelp && e.markDue.IsZero() }
func (e *exercise) over() bool        { return e.failure != nil || e.attempt.Passed() }

func (e *exercise) Update(msg tea.Msg) {
	a := e.app
	if e.view.opensOnCard(a) {
		e.cover(&cardPage{a, e.card})
		return
	}
	control, hadPassed := a.Control(msg, game.Zen), e.attempt.Passed()
	if e.over() {
		e.well.Idle(msg)
	} else if _, locked := e.well.Advance(msg); locked {
		e.follow()
	} else if control == controls.Hold {
		e.judge()
	}
	tick, isTick := msg.(terminal.TickMsg)
	switch key := unboundKey(a, msg); {
	case isTick:
		e.tick(tick)
	case control == controls.Back:
		a.Pop()
	case control == controls.Retry, key == "enter" && e.failure != nil:
		e.course.slipped()
		e.restart()
	case control == controls.Undo:
		e.course.slipped()
		e.well.Undo()
		e.follow()
	case control == controls.Redo && e.well.Redo():
		e.follow()
	case hadPassed && shell.Pressed(msg) == "enter":
		_, open := e.course.next()
		a.Pop()
		open()
	case slices.Contains(hintKeys, key) && !hadPassed:
		e.hint()
	case slices.Contains(solutionKeys, key):
		e.showSolution()
	case key == "?":
		e.view.explain(a, e.well, e.card)
	}
}

func (e *exercise) tick(msg terminal.TickMsg) {
	if msg.Pooled && e.attempt.Searching() {
		if e.attempt.Search(); e.attempt.Failed() {
			e.judge()
		}
	}
	if !e.markDue.IsZero() && !time.Now().Before(e.markDue) {
		e.markDue = time.Time{}
		e.judge()
	}
}

func (e *exercise) NextTick() time.Time {
	if e.attempt.Searching() {
		return time.Now()
	}
	return shell.Earliest(e.markDue, e.well.NextTick())
}

func (e *exercise) cover(with shell.Screen) {
	e.well.Pause()
	e.app.Push(with)
}

func (e *exercise) hint() {
	e.course.slipped()
	e.hinted, e.help, e.markDue = true, lesson.MarksAndKeys, time.Time{}
	e.judge()
	if !e.view.fitsCard(e.app) {
		e.cover(&cardPage{e.app, e.card})
	}
}

func (e *exercise) showSolution() {
	solution, err := e.lesson.Solution()
	if !e.app.Try(err) {
		return
	}
	e.course.slipped()
	if e.failure != nil {
		e.restart()
	}
	e.cover(newDemo(e.app, e.course, e.lesson, solution))
}

func (e *exercise) View() shell.View { return e.view.render(e.app, e.card) }

func (e *exercise) card() card {
	a, t, l := e.app, e.app.Theme, e.lesson
	c := card{title: strings.ToUpper(l.Title), hints: e.hints()}
	for i, g := range l.Goals {
		row := t.Dim.Render("○ ") + t.Strong.Render(g.Words)
		if e.attempt.Met(i) {
			row = t.Good.Render("● " + g.Words)
		} else if c.brief == "" {
			c.brief = row
		}
		c.paragraphs = append(c.paragraphs, row)
	}
	key := func(move game.Action) string { return keyInProse(a, move) }
	switch {
	case e.hinted && !e.attempt.Passed():
		c.paragraphs = append(c.paragraphs, "", t.Gold.Render("Hint: ")+l.Hint.With(key))
	case e.failure == nil:
		c.paragraphs = append(c.paragraphs, "", l.Text.With(key))
	}
	switch status := e.status(); {
	case e.failure != nil:
		c.brief = typeset.Fitting(a.Width, t.Bad.Render(e.failure.Why), t.Bad.Render(e.failure.Brief))
		c.paragraphs = append(c.paragraphs, "", t.Bad.Render(e.failure.Why), "", e.undoAdvice())
	case status != "":
		c.brief, c.paragraphs = status, append(c.paragraphs, "", status)
	case e.help == lesson.MarksAndKeys:
		keys := bot.Keys(&e.well.Snapshot, e.next)
		c.brief = typeset.Fitting(a.Width, keysInLine(a, keys), c.brief)
		c.paragraphs = slices.Concat(c.paragraphs, []string{""}, keysInCard(a, keys))
	}
	return c
}

func (e *exercise) undoAdvice() string {
	return "Undo with " + controlInProse(e.app, controls.Undo) + "."
}

// status says how an attempt that has not failed stands, in a line for the smallest window, or is "".
func (e *exercise) status() string {
	a, t := e.app, e.app.Theme
	switch {
	case e.attempt.Passed():
		return t.Good.Render("Well done.") + " " + e.course.praise()
	case e.marksPlaces() && e.next == bot.Placement{}:
		return t.Gold.Render("Off the marks.") + " " + e.undoAdvice()
	case e.marksPlaces() && e.next.Hold:
		return t.Gold.Render("Hold this piece") + " with " + controlInProse(a, controls.Hold) + "."
	default:
		return ""
	}
}

func (e *exercise) hints() string {
	a, keys := e.app, &e.app.Settings.Bindings
	hint, solution := spareKeyHint(a, hintKeys, "hint"), spareKeyHint(a, solutionKeys, "solution")
	retry, undo := keys.Hint(controls.Retry), a.Bound("undo", controls.Undo)
	var hints []shell.Hint
	switch {
	case e.attempt.Passed():
		next, _ := e.course.next()
		hints = append([]shell.Hint{shell.Key("enter", next), shell.Key(retry, "again")}, solution...)
	case e.failure != nil:
		hints = slices.Concat([]shell.Hint{undo, shell.Key(retry, "try again")}, solution, hint)
	case !e.view.fitsCard(a):
		hints = slices.Concat(hint, solution, []shell.Hint{shell.Key("?", "read"), undo})
	default:
		hints = slices.Concat(hint, solution, []shell.Hint{undo}, steeringHints(a), []shell.Hint{a.Bound("hold", controls.Hold)})
	}
	return a.Hints(append(hints, a.Bound("back", controls.Back))...)
}

func (e *exercise) Paint(b arena.Brush) {
	paintLesson(b, &e.view, e.course, e.well)
	e.well.HUD.PaintLink(e.app, b)
	switch well := e.view.layout.Well; {
	case e.attempt.Passed():
		well.Banner(b, &b.Theme.Good, arena.Say("PASSED"))
	case e.failure != nil:
		well.Banner(b, &b.Theme.Gold, arena.Say("NOT YET"))
	}
}

func paintLesson(b arena.Brush, v *cardView, c course, w *practice.Well) {
	w.HUD.Layout = v.layout
	figures := w.Paint(b, "LEARN")
	figures.Add(c.figure())
	figures.Add("PIECES", arena.Number(w.Snapshot.Pieces))
	figures.Add("LINES", arena.Number(w.Snapshot.Lines))
}
