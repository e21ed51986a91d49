package lesson

import (
	"github.com/sshtris/sshtris/game"
	"github.com/sshtris/sshtris/internal/bot"
)

const (
	// searchPieces is the most pieces for which every way to play them is tried.
	searchPieces = 4
	// searchStates bounds that search. Past it, the attempt gets the benefit of the doubt.
	searchStates = 4000
	// statesInStep takes about two milliseconds.
	statesInStep = 20
)

// An Attempt judges one game of a lesson.
type Attempt struct {
	lesson *Lesson
	states []state // at the start, and after each piece
	moves  []bot.Placement
	spins  int // that the game had counted at the last Follow

	failed bool
	open   []state // that the search for a way to pass has yet to try
	seen   map[stateKey]bool
}

// Attempt begins an attempt, at the Start.
func (l *Lesson) Attempt() *Attempt { return &Attempt{lesson: l, states: []state{l.startState()}} }

func (a *Attempt) now() *state { return &a.states[len(a.states)-1] }

// Follow must be given the game after each piece that locks or is taken back.
func (a *Attempt) Follow(now *game.Snapshot) {
	switch {
	case now.Pieces == len(a.moves):
		return
	case now.Pieces < len(a.moves):
		a.states, a.moves = a.states[:now.Pieces+1], a.moves[:now.Pieces]
	default:
		move := bot.Placement{Block: now.Drop.Block} // With no gravity, every piece is dropped.
		if now.Spins > a.spins {
			move.Spin = now.Last.Spin
		}
		next, _ := a.lesson.after(a.now(), move)
		next.faults = now.Faults
		a.states, a.moves = append(a.states, next), append(a.moves, move)
	}
	a.spins = now.Spins

	s := a.now()
	hopeless, _ := a.lesson.ruledOut(s)
	a.failed, a.open = hopeless != nil || now.End == game.ToppedOut && !a.Passed(), nil
	if !a.failed && !a.Passed() && len(s.pieces) <= searchPieces && len(a.lesson.stepsFrom(s)) == 0 {
		a.open, a.seen = []state{*s}, map[stateKey]bool{}
	}
}

// Met reports whether the lesson's goal i is met.
func (a *Attempt) Met(i int) bool { return a.lesson.met(i, a.now()) }

// Passed reports whether all of them are.
func (a *Attempt) Passed() bool { return a.lesson.unmet(a.now()) == nil }

// Failed reports whether the attempt is known to have no way left to pass.
func (a *Attempt) Failed() bool { return a.failed }

// Searching reports whether Search has work to do, which may show that the attempt has Failed.
func (a *Attempt) Searching() bool { return len(a.open) > 0 }

// Search does a short step of looking for a way to pass, depth first.
func (a *Attempt) Search() {
	for i := 0; i < statesInStep && a.Searching(); i++ {
		from := a.open[len(a.open)-1]
		a.open = a.open[:len(a.open)-1]
		for p := range from.placements() {
			next, _ := a.lesson.after(&from, p)
			if a.lesson.unmet(&next) == nil || len(a.seen) == searchStates {
				a.open, a.seen = nil, nil
				return
			}
			if hopeless, _ := a.lesson.ruledOut(&next); hopeless == nil && !a.seen[next.key()] {
				a.open, a.seen[next.key()] = append(a.open, next), true
			}
		}
		a.failed = !a.Searching()
	}
}
