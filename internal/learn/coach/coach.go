// Package coach reviews a game from its recording alone. It finds the placements
// that cost the most, and the faults of finesse.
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
	// maxSuspects is how many placements get the long search.
	maxSuspects = 2 * MaxMistakes
)

// A Review is what the coach found in a game.
type Review struct {
	Mistakes []Mistake // the costliest first
	Faults   []Fault   // in the order of play
	Pieces   int       // that were reviewed
	Partial  bool      // the game went on beyond MaxPieces
}

// A Mistake is a placement that cost much.
type Mistake struct {
	Move
	Better bot.Placement
	Label  string // a word or two, such as "two holes"
	Why    string // a sentence that is true of the board
	cost   int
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
	suspects []Mistake // the costliest first
	checked  int       // how many of the suspects have had the long search
	review   Review
}

// Begin returns the work of reviewing one player's rounds.
func Begin(rounds []game.Recording) *Work { return &Work{rounds: rounds} }

// Step does a millisecond or two of the work, and returns the Review once there is
// no more. An error means that a recording cannot be played.
func (w *Work) Step() (*Review, error) {
	switch {
	case w.round < len(w.rounds) && !w.review.Partial:
		return nil, w.readMoves()
	case w.judged < len(w.moves):
		w.judge(&w.moves[w.judged])
		w.judged++
	case w.checked < len(w.suspects):
		if m, ok := confirm(&w.suspects[w.checked]); ok {
			w.review.Mistakes = keepCostliest(w.review.Mistakes, m, MaxMistakes)
		}
		w.checked++
	default:
		review := w.review
		review.Pieces = len(w.moves)
		return &review, nil
	}
	return nil, nil
}

// Progress returns how much of the work is done, from 0 to 1.
func (w *Work) Progress() float64 {
	const longSearch = 3 // takes as long as this many quick looks
	return float64(w.judged+longSearch*w.checked) / float64(len(w.moves)+longSearch*maxSuspects)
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
			w.dropUndone(w.follower.Snapshot().Pieces)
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
	w.moves = append(w.moves, *m)
}

// dropUndone forgets this round's moves beyond some pieces, which were taken back.
func (w *Work) dropUndone(pieces int) {
	for n := len(w.moves); n > 0 && w.moves[n-1].Round == w.round && w.moves[n-1].Piece > pieces; n-- {
		w.moves = w.moves[:n-1]
	}
}

func (w *Work) judge(m *Move) {
	if m.fault {
		// As in the game's own count, half turns are asked only of those who use them.
		fewest := FewestKeys(m.Before.Rules, m.Played.Block, slices.Contains(m.Keys, game.TurnHalf), m.heldKeys)
		w.review.Faults = append(w.review.Faults, Fault{*m, fewest})
	}
	if s, ok := suspect(m); ok {
		w.suspects = keepCostliest(w.suspects, s, maxSuspects)
	}
}

func keepCostliest(list []Mistake, m Mistake, most int) []Mistake {
	list = append(list, m)
	slices.SortStableFunc(list, func(a, b Mistake) int { return cmp.Compare(b.cost, a.cost) })
	return list[:min(len(list), most)]
}
