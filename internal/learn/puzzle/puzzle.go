// Package puzzle turns a player's own mistakes into puzzles, and decides when each comes back.
package puzzle

import (
	"slices"
	"time"

	"github.com/sshtris/sshtris/game"
	"github.com/sshtris/sshtris/internal/bot"
	"github.com/sshtris/sshtris/internal/bot/stack"
	"github.com/sshtris/sshtris/internal/learn/coach"
	"github.com/sshtris/sshtris/internal/learn/fumen"
)

// maxRows is the highest stack that makes a puzzle. It also keeps one within the size of a setting.
const maxRows = 16

// A Puzzle is a position from a game, in which the player made a mistake.
type Puzzle struct {
	Mode   game.Mode // which decides what a good move is
	Start  game.Position
	Answer bot.Placement // the coach's

	Missed bool      // at the last try
	Repeat bool      // it was missed and then solved, and will be shown once more
	Due    time.Time // when it may next be set
}

// FromMistake returns the puzzle of a mistake. It returns false for one that would
// make a poor puzzle, or is from rules that the practice well does not have.
func FromMistake(m *coach.Mistake, now time.Time) (Puzzle, bool) {
	view := &m.Before
	if !view.Mode.Has(game.Kicks|game.HoldSlot) || view.Field.Top() > maxRows {
		return Puzzle{}, false
	}
	p := Puzzle{Mode: view.Mode, Start: VisiblePosition(view), Answer: m.Better, Due: now}
	p.Start.Board, p.Start.Closed = stack.Of(&view.Field).Field(), true
	// Without the garbage that was waiting, the move may be no mistake.
	_, good := p.Assess(m.Played)
	return p, !good
}

// VisiblePosition returns as much of a position as its player could see. The mode must have Tetrominoes.
func VisiblePosition(s *game.Snapshot) game.Position {
	p := game.Position{Rules: s.Rules, Board: s.Field, Held: s.Held}
	for _, kind := range slices.Concat([]game.Kind{s.Block.Kind}, s.Next[:]) {
		if kind != game.Empty {
			p.Queue += game.Queue(fumen.Letter(kind))
		}
	}
	if s.Chain {
		p.Chain = s.B2B + 1
	}
	if s.InCombo {
		p.Combo = s.Last.Combo + 1
	}
	return p
}

func (p *Puzzle) view() *game.Snapshot {
	view := p.Start.Start().Snapshot()
	view.Mode = p.Mode
	return &view
}

// Assess reports whether a move is about as good as the Answer, and otherwise says why not.
func (p *Puzzle) Assess(played bot.Placement) (why string, good bool) {
	return coach.Assess(p.view(), played, p.Answer)
}
