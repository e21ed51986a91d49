// Package coach reviews a game from its recording alone. It finds the placements
// that cost the most and the faults of finesse, and sums them up as habits.
//
// It has no clock and no goroutines. The work comes in short steps, and the same
// recording always gets the same review.
package coach

import (
	"cmp"
	"slices"

	"github.com/sshtris/sshtris/game"
	"github.com/sshtris/sshtris/internal/bot"
)

const (
	// MaxPieces is how many of a game's pieces are reviewed, over all its rounds.
	MaxPieces = 1000
	// MaxMistakes is how many a review keeps.
	MaxMistakes = 8
	// maxChecked is how many placements get the long search.
	maxChecked = 3 * MaxMistakes
)

// A Review is what the coach found in a game.
type Review struct {
	Mistakes []Mistake // the most instructive first
	Counts   Counts    // of every mistake, including those that are not kept
	Faults   []Fault   // in the order of play
	Pieces   int       // that were reviewed
	Partial  bool      // the game went on beyond MaxPieces
}

// A Mistake is a placement that cost much.
type Mistake struct {
	Move
	Better     bot.Placement
	BetterKeys []game.Action // only if it needs a tuck or a spin
	Reason
	cost   int
	mended bool // the player soon had no more holes than before it
}

// A Fault is a piece that took more presses than it needed.
type Fault struct {
	Move
	Fewest []game.Action
}

// Work is a review that is being made. It is not safe for concurrent use.
type Work struct {
	rounds   []game.Recording
	round    int
	follower *Follower // of that round, once it has been opened
	read     int       // pieces that have locked, with any that were undone

	moves    []Move
	judged   int       // how many of the moves have had a quick look
	suspects []Mistake // yet to be checked, the most important first
	checked  int       // how many have had the long search
	review   Review
}

// Begin returns the work of reviewing one player's rounds.
func Begin(rounds []game.Recording) *Work {
	return &Work{rounds: rounds, review: Review{Counts: Counts{}}}
}

// Step does a millisecond or two of the work, and returns the Review once there is
// no more. An error means that a recording cannot be played.
func (w *Work) Step() (*Review, error) {
	switch {
	case w.round < len(w.rounds) && !w.review.Partial:
		return nil, w.readMoves()
	case w.judged < len(w.moves):
		w.judge(w.moves[w.judged:])
		w.judged++
	case len(w.suspects) > 0:
		w.check(&w.suspects[0])
		w.suspects = w.suspects[1:]
	default:
		review := w.review
		review.Pieces = len(w.moves)
		if len(review.Faults) > 0 {
			review.Counts[WastedKeys] = len(review.Faults)
		}
		if neverHeld(w.moves) {
			review.Counts[NoHold] = len(w.moves)
		}
		return &review, nil
	}
	return nil, nil
}

// Progress returns how much of the work is done, from 0 to 1.
func (w *Work) Progress() float64 {
	const longSearch = 3 // takes as long as this many quick looks
	return float64(w.judged+longSearch*w.checked) / float64(len(w.moves)+longSearch*maxChecked)
}

// Finish does all the work, with a call of pause between steps. It gives up if
// pause returns an error.
func (w *Work) Finish(pause func() error) (*Review, error) {
	for {
		if review, err := w.Step(); review != nil || err != nil {
			return review, err
		}
		if err := pause(); err != nil {
			return nil, err
		}
	}
}

// readMoves plays a little more of the rounds, and adds each piece that locks to the moves.
func (w *Work) readMoves() (err error) {
	if w.follower == nil {
		if w.follower, err = Follow(w.rounds[w.round]); err == nil {
			w.follower.onMove = w.add
		}
		return err
	}
	if w.follower.Approach(w.follower.Length()) {
		if !w.review.Partial {
			end := w.follower.Snapshot()
			if w.dropUndone(end.Pieces); end.End == game.ToppedOut {
				markLost(w.moves, w.round)
			}
		}
		w.round, w.follower = w.round+1, nil
	}
	return nil
}

func (w *Work) add(m *Move) {
	if w.read++; w.read > MaxPieces {
		w.review.Partial = true
		return
	}
	m.Round = w.round
	w.dropUndone(m.Piece - 1)
	if last := len(w.moves) - 1; m.Before.Field.Top() == 0 {
		m.opening = 1
	} else if m.Piece > 1 && last >= 0 && w.moves[last].opening > 0 && w.moves[last].clear.Lines == 0 {
		m.opening = w.moves[last].opening + 1
	}
	w.moves = append(w.moves, *m)
}

// dropUndone forgets this round's moves beyond some pieces, which were taken back.
func (w *Work) dropUndone(pieces int) {
	for n := len(w.moves); n > 0 && w.moves[n-1].Round == w.round && w.moves[n-1].Piece > pieces; n-- {
		w.moves = w.moves[:n-1]
	}
}

// judge takes a quick look at the first of the moves that remain.
func (w *Work) judge(moves []Move) {
	m := &moves[0]
	if m.fault {
		w.review.Faults = append(w.review.Faults, Fault{*m, m.fewest})
	}
	if paidOff(moves) {
		return
	}
	if s, ok := suspect(m); ok {
		s.mended = soonMended(moves)
		// Of two that are as important, the earlier stays first.
		at, _ := slices.BinarySearchFunc(w.suspects, s.importance()-1, func(other Mistake, importance int) int {
			return cmp.Compare(importance, other.importance())
		})
		w.suspects = slices.Insert(w.suspects, at, s)
	}
}

// check counts a suspect, and keeps it if it adds to the review. One that is to be
// kept must first pass the long search.
func (w *Work) check(s *Mistake) {
	review := &w.review
	keep := len(review.Mistakes) < MaxMistakes && w.checked < maxChecked && s.addsTo(review.Mistakes)
	if keep {
		if w.checked++; !confirm(s) {
			return
		}
		review.Mistakes = append(review.Mistakes, *s)
	}
	if keep || !s.lost {
		review.Counts[s.Habit]++
	}
}
