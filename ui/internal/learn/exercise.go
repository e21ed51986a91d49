package learn

import (
	"fmt"
	"slices"
	"strings"
	"time"

	tea "charm.land/bubbletea/v2"

	"github.com/sshtris/sshtris/game"
	"github.com/sshtris/sshtris/internal/bot"
	"github.com/sshtris/sshtris/internal/controls"
	"github.com/sshtris/sshtris/internal/learn/lesson"
	"github.com/sshtris/sshtris/ui/internal/arena"
	"github.com/sshtris/sshtris/ui/internal/play"
	"github.com/sshtris/sshtris/ui/internal/practice"
	"github.com/sshtris/sshtris/ui/internal/shell"
)

// An exercise is the screen on which a lesson is played.
type exercise struct {
	app     *shell.App
	list    *lessonList // which opens the next
	lesson  *lesson.Lesson
	well    *practice.Well
	attempt *lesson.Attempt
	view    cardView

	passed bool
	hinted bool          // the player has asked, so places are marked from now on
	next   bot.Placement // zero if the game has left the solution
}

func newExercise(list *lessonList, l *lesson.Lesson) *exercise {
	e := &exercise{app: list.app, list: list, lesson: l}
	e.restart()
	return e
}

func (e *exercise) restart() {
	e.well, e.attempt = practice.NewWell(e.app, e.lesson.Start), e.lesson.Attempt()
	e.judge()
}

// judge looks at the game after a piece has locked, been held or been taken back.
func (e *exercise) judge() {
	e.attempt.Follow(&e.well.Snapshot)
	e.passed = e.attempt.Passed()
	if e.passed {
		e.app.NoteProgress(e.lesson.Setting(), "done")
	}
	e.next, _ = e.lesson.Next(&e.well.Snapshot)
	e.well.Target = game.Block{}
	if e.marksPlaces() {
		e.well.Target = e.next.Block
	}
	e.view.upToDate = false
}

func (e *exercise) marksPlaces() bool { return e.lesson.Guided || e.hinted }

func (e *exercise) Update(msg tea.Msg) {
	a := e.app
	if e.view.opensOnCard(a) {
		e.cover(&cardPage{a, e.card})
		return
	}
	control, hadPassed := a.Control(msg, game.Zen), e.passed
	if e.passed { // The well takes no more moves, but its keys are still released.
		a.FollowKeys(msg, game.Zen)
		e.well.LiveGame.Advance(nil)
	} else if _, locked := e.well.Advance(msg); locked || control == controls.Hold {
		e.judge()
	}
	switch key := unboundKey(a, msg); {
	case control == controls.Back:
		a.Pop()
	case control == controls.Retry:
		e.restart()
	case control == controls.Undo:
		e.well.Undo()
		e.judge()
	case hadPassed && shell.Pressed(msg) == "enter":
		e.leaveForNext()
	case key == "enter" && e.well.Stage.Over():
		e.restart()
	case slices.Contains(hintKeys, key) && !e.passed:
		e.hint()
	case slices.Contains(solutionKeys, key):
		e.showSolution()
	case key == "?" && e.view.fitsCard(a):
		e.well.Pause()
		a.ShowHelp()
	case key == "?":
		e.cover(&cardPage{a, e.card})
	}
}

func (e *exercise) cover(with shell.Screen) {
	e.well.Pause()
	e.app.Push(with)
}

func (e *exercise) hint() {
	e.hinted = true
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
	if !e.passed && e.well.Stage.Over() {
		e.restart()
	}
	e.cover(newDemo(e.app, e.lesson, solution))
}

// nextLesson returns the lesson after this one, or nil.
func (e *exercise) nextLesson() *lesson.Lesson {
	if all := lesson.All(); e.lesson.Number < len(all) {
		return all[e.lesson.Number]
	}
	return nil
}

// leaveForNext goes on to the next lesson or, after the last, back to the list.
func (e *exercise) leaveForNext() {
	e.app.Pop()
	if next := e.nextLesson(); next != nil {
		e.list.open(next)
	}
}

func (e *exercise) NextTick() time.Time { return e.well.NextTick() }

func (e *exercise) View() shell.View { return e.view.render(e.app, e.card) }

func (e *exercise) card() card {
	a, t, l := e.app, e.app.Theme, e.lesson
	c := card{title: strings.ToUpper(l.Title), hints: e.hints()}
	for _, g := range l.Goals {
		row := t.Dim.Render("○ ") + t.Strong.Render(g.Words)
		if e.attempt.Met(g) {
			row = t.Good.Render("● " + g.Words)
		} else if c.brief == "" {
			c.brief = row
		}
		c.paragraphs = append(c.paragraphs, row)
	}
	key := func(move game.Action) string { return keyInProse(a, move) }
	text := l.Text.With(key)
	if e.hinted && !e.passed {
		text = t.Gold.Render("Hint: ") + l.Hint.With(key)
	}
	c.paragraphs = append(c.paragraphs, "", text)
	if status := e.status(); status != "" {
		c.brief, c.paragraphs = status, append(c.paragraphs, "", status)
	} else if e.hinted {
		c.paragraphs = append(append(c.paragraphs, ""), e.keysToNext()...)
	}
	return c
}

// keysToNext lists the presses that take the piece to its place: in words, if they are few.
func (e *exercise) keysToNext() []string {
	const few = 5
	a := e.app
	keys := allAsPlayed(a, bot.Keys(&e.well.Snapshot, e.next))
	if len(keys) <= few {
		return keyRows(a, keys, -1)
	}
	return []string{a.Theme.Dim.Render("Keys: ") + a.Theme.Accent.Render(play.KeyNames(a, keys))}
}

// status says how the attempt stands, in a line for the smallest window, or is "".
func (e *exercise) status() string {
	a, t := e.app, e.app.Theme
	undo := " Undo with " + controlInProse(a, controls.Undo) + "."
	switch {
	case e.passed && Next(a) == nil:
		return t.Good.Render("Well done. You have passed them all!")
	case e.passed:
		return t.Good.Render("Well done.") + fmt.Sprintf(" %d of %d passed.", Done(a), len(lesson.All()))
	case e.well.Stage.Over():
		return t.Bad.Render("Not yet.") + undo
	case e.marksPlaces() && e.next == bot.Placement{}:
		return t.Gold.Render("Off the marks.") + undo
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
	case e.passed && e.nextLesson() == nil:
		hints = append([]shell.Hint{shell.Key("enter", "the list"), shell.Key(retry, "again")}, solution...)
	case e.passed:
		hints = append([]shell.Hint{shell.Key("enter", "next lesson"), shell.Key(retry, "again")}, solution...)
	case e.well.Stage.Over():
		hints = slices.Concat([]shell.Hint{shell.Key(retry, "try again")}, solution, hint)
	case !e.view.fitsCard(a):
		hints = slices.Concat(hint, solution, []shell.Hint{shell.Key("?", "read"), undo})
	default:
		hints = slices.Concat(hint, solution, []shell.Hint{undo}, steeringHints(a), []shell.Hint{a.Bound("hold", controls.Hold)})
	}
	return a.Hints(append(hints, a.Bound("back", controls.Back))...)
}

func (e *exercise) Paint(b arena.Brush) {
	paintLesson(b, &e.view, e.lesson, e.well)
	e.well.HUD.PaintLink(e.app, b)
	switch well := e.view.layout.Well; {
	case e.passed:
		well.Banner(b, &b.Theme.Good, arena.Say("PASSED"))
	case e.well.Stage.Over():
		well.Banner(b, &b.Theme.Gold, arena.Say("NOT YET"))
	}
}

func paintLesson(b arena.Brush, v *cardView, l *lesson.Lesson, w *practice.Well) {
	w.HUD.Layout = v.layout
	figures := w.Paint(b, "LEARN")
	figures.Add("LESSON", arena.Number(l.Number).Say(" / ").Number(len(lesson.All())))
	figures.Add("PIECES", arena.Number(w.Snapshot.Pieces))
	figures.Add("LINES", arena.Number(w.Snapshot.Lines))
}
