package learn

import (
	"slices"
	"strings"
	"time"

	tea "charm.land/bubbletea/v2"

	"github.com/sshtris/sshtris/game"
	"github.com/sshtris/sshtris/internal/bot"
	"github.com/sshtris/sshtris/internal/controls"
	"github.com/sshtris/sshtris/internal/learn/puzzle"
	"github.com/sshtris/sshtris/ui/internal/arena"
	"github.com/sshtris/sshtris/ui/internal/practice"
	"github.com/sshtris/sshtris/ui/internal/shell"
	"github.com/sshtris/sshtris/ui/internal/typeset"
)

// A puzzlePhase is how far the player is with the puzzle on the screen.
type puzzlePhase uint8

const (
	thinking puzzlePhase = iota
	solved
	missed
	shown // the answer is marked, and may be played
	copied
)

// puzzles is the screen that sets the player's own mistakes again, one move each.
type puzzles struct {
	app  *shell.App
	view cardView
	well *practice.Well

	queue   []puzzle.Puzzle // the first is on the screen
	retried []game.Position // of those that have been missed and queued again
	phase   puzzlePhase
	why     string // the move was not good enough

	tries, right int
}

// PuzzlesDue returns how many of the player's puzzles are waiting.
func PuzzlesDue(a *shell.App) int { return len(new(puzzle.Load(a.Progress)).Due(time.Now())) }

// OpenPuzzles sets the puzzles that are waiting, or says why there are none.
func OpenPuzzles(a *shell.App) {
	deck := puzzle.Load(a.Progress)
	switch due := deck.Due(time.Now()); {
	case len(due) > 0:
		s := &puzzles{app: a, queue: due}
		s.set(thinking)
		a.Push(s)
	case a.Status.Guest():
		a.Say("Puzzles come from stored games, and a guest's are not kept.")
	case deck != puzzle.Deck{}:
		a.Say("No puzzle is waiting. Those that you missed come back tomorrow.")
	default:
		a.Say("No puzzle is waiting. Play a Marathon or a Sprint to get some.")
	}
}

// set puts the first puzzle at its start.
func (s *puzzles) set(phase puzzlePhase) {
	s.phase, s.well, s.view.upToDate = phase, practice.NewWell(s.app, s.queue[0].Start), false
	if phase == shown {
		s.well.Target = s.queue[0].Answer.Block
	}
}

func (s *puzzles) inPlay() bool { return s.phase == thinking || s.phase == shown }

func (s *puzzles) Update(msg tea.Msg) {
	a := s.app
	if s.view.opensOnCard(a) {
		a.Push(&cardPage{a, s.card})
		return
	}
	control, wasInPlay, held := a.Control(msg, game.Zen), s.inPlay(), !s.well.Snapshot.CanHold
	if !wasInPlay {
		s.well.Idle(msg)
	} else if block, locked := s.well.Advance(msg); locked {
		s.judge(bot.Placement{Block: block, Hold: held, Spin: s.well.Snapshot.Last.Spin})
	} else if control == controls.Hold {
		s.view.upToDate = false
	}
	switch key := unboundKey(a, msg); {
	case control == controls.Back:
		a.Pop()
	case !wasInPlay && shell.Pressed(msg) == "enter", s.phase == shown && key == "enter":
		s.next()
	case slices.Contains(solutionKeys, key):
		s.record(false)
		s.set(shown)
	case (control == controls.Retry || control == controls.Undo) && s.phase == thinking:
		s.set(thinking)
	case control == controls.Retry, control == controls.Undo:
		s.set(shown)
	case key == "?":
		s.view.explain(a, s.well, s.card)
	}
}

func (s *puzzles) judge(played bot.Placement) {
	s.well.Target, s.view.upToDate = game.Block{}, false
	if s.phase == shown {
		s.phase = copied
		return
	}
	var good bool
	s.why, good = s.queue[0].Assess(played)
	s.record(good)
	if s.phase = missed; good {
		s.phase = solved
	}
}

// record stores the first try at the puzzle on the screen. One that is missed is set once more in this visit.
func (s *puzzles) record(good bool) {
	if s.phase != thinking {
		return
	}
	p, deck := s.queue[0], puzzle.Load(s.app.Progress)
	s.app.ChangeProgress(deck.Answer(&p, good, time.Now()))
	if s.tries++; good {
		s.right++
	} else if len(s.queue) > 1 && !slices.Contains(s.retried, p.Start) {
		s.queue, s.retried = append(s.queue, p), append(s.retried, p.Start)
	}
}

func (s *puzzles) next() {
	if len(s.queue) == 1 {
		s.app.Pop()
		s.app.Say("You solved " + typeset.Plural(s.right, "puzzle") + " in " + typeset.Plural(s.tries, "try") + ".")
		return
	}
	s.queue = s.queue[1:]
	s.set(thinking)
}

func (s *puzzles) View() shell.View { return s.view.render(s.app, s.card) }

func (s *puzzles) card() card {
	a, t, p := s.app, s.app.Theme, &s.queue[0]
	c, next := card{title: "YOUR PUZZLE"}, shell.Key("enter", "next")
	if len(s.queue) == 1 {
		next = shell.Key("enter", "finish")
	}
	hints := append([]shell.Hint{next}, spareKeyHint(a, solutionKeys, "coach's move")...)
	var more []string
	switch s.phase {
	case thinking:
		c.brief = t.Strong.Render("Find a good move.")
		more = []string{"You went wrong here in a game of " + p.Mode.Title() + ". Place one piece, with or without hold.", "", t.Dim.Render("Any move about as good as the coach's counts.")}
		hints = slices.Concat(hints[1:], steeringHints(a), []shell.Hint{a.Bound("hold", controls.Hold)})
	case solved:
		c.brief = t.Good.Render("Good move.")
	case missed:
		c.brief, more = t.Bad.Render("Not that one."), []string{s.why, "", t.Dim.Render("This puzzle will come back later.")}
	case shown:
		c.brief, hints = t.Gold.Render("The coach's move is marked."), append(hints[:1], steeringHints(a)...)
		answer := p.Answer
		answer.Hold = answer.Hold && s.well.Snapshot.CanHold
		more = keysInCard(a, bot.Keys(&s.well.Snapshot, answer))
	case copied:
		c.brief = t.Gold.Render("Ready for the next?")
	}
	c.paragraphs, c.hints = append([]string{c.brief, ""}, more...), a.Hints(append(hints, a.Bound("back", controls.Back))...)
	switch { // The smallest window has only one line, for what matters most.
	case s.phase == missed:
		first, _, _ := strings.Cut(s.why, ". ")
		c.brief = typeset.Fitting(a.Width, t.Bad.Render(s.why), t.Bad.Render(first), c.brief+" Press ? for why.")
	case s.phase == shown && len(more) > 0:
		c.brief = typeset.Fitting(a.Width, keysInLine(a, bot.Keys(new(p.Start.Start().Snapshot()), p.Answer)), c.brief)
	}
	return c
}

func (s *puzzles) NextTick() time.Time { return s.well.NextTick() }

func (s *puzzles) Paint(b arena.Brush) {
	s.well.HUD.Layout = s.view.layout
	figures := s.well.Paint(b, "PUZZLE")
	figures.Add("SOLVED", arena.Number(s.right).Say(" / ").Number(s.tries))
	figures.Add("TO GO", arena.Number(len(s.queue)-1))
	s.well.HUD.PaintLink(s.app, b)
}
