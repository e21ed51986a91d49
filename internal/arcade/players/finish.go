package players

import (
	"cmp"
	"fmt"
	"time"

	"github.com/sshtris/sshtris/game"
	"github.com/sshtris/sshtris/internal/arcade/follow"
	"github.com/sshtris/sshtris/internal/wire"
	"github.com/sshtris/sshtris/store"
)

// Close gives the game up as it was last reported. One that is over is saved, as
// is a Daily. Any other is suspended, if a key was pressed in it.
func (s *Solo) Close() {
	p := s.login.players
	p.mu.Lock()
	defer p.mu.Unlock()
	s.closeLocked()
}

func (s *Solo) closeLocked() {
	if s.state != open {
		return
	}
	frame, _ := s.Frame()
	switch {
	case !frame.Played && (s.mode == game.Daily || !frame.Over()):
		s.letGoLocked()
		if frame.Over() {
			s.login.session.Receipt(&wire.Receipt{Game: s.ID(), Outcome: wire.NotSaved, Why: "no key was pressed"})
		}
	case s.hasTry && !frame.Over() && s.login.players.stopping:
		s.lastWriteLocked(ending, s.returningTry(s.saving(frame)))
	case s.mode == game.Daily || frame.Over():
		s.lastWriteLocked(ending, s.saving(frame))
	default:
		s.lastWriteLocked(suspending, s.suspension(frame))
	}
}

// Discard gives the game up and records nothing, except in the Daily.
func (s *Solo) Discard() {
	l, p := s.login, s.login.players
	p.mu.Lock()
	defer p.mu.Unlock()
	switch {
	case s.state != open || s.mode == game.Daily:
		s.closeLocked()
	case s.resumed && !l.Guest():
		s.lastWriteLocked(ending, &Write{
			run:    func() error { return p.store.Discard(l.account.Key, s.mode, s.serial) },
			report: func(error, bool) { s.release() },
		})
	default:
		s.noteEndLocked(ending)
		s.letGoLocked()
	}
}

// Void gives the game up and records nothing, even in the Daily.
func (s *Solo) Void() {
	p := s.login.players
	p.mu.Lock()
	defer p.mu.Unlock()
	if s.state == open {
		s.letGoLocked()
	}
}

// letGoLocked ends the game with no write.
func (s *Solo) letGoLocked() {
	s.stopLocked(ending)
	s.releaseLocked()
}

// stopLocked takes the game out of play.
func (s *Solo) stopLocked(state soloState) {
	s.state = state
	s.stopHoldingLocked()
	s.login.solo.CompareAndSwap(s, nil)
	for _, sibling := range s.login.siblingsLocked() {
		sibling.session.Changed()
	}
}

// lastWriteLocked takes the game out of play, and puts the write that ends it in line.
func (s *Solo) lastWriteLocked(state soloState, w *Write) {
	l, p := s.login, s.login.players
	s.stopLocked(state)
	// The store still has a resumed game as it was suspended. If a full line turned
	// this write away, the player could resume that copy and so take back a bad game.
	// These writes cannot pile up, since each resume had to wait for a turn of its own.
	w.unlimited = s.resumed
	if !p.enqueueLocked(w, l) {
		s.releaseLocked()
		s.notSaved(errBusy, false)
		return
	}
	s.noteEndLocked(state)
}

func (s *Solo) release() {
	p := s.login.players
	p.mu.Lock()
	defer p.mu.Unlock()
	s.releaseLocked()
}

func (s *Solo) releaseLocked() {
	s.login.solos = without(s.login.solos, s)
	s.login.releaseLocked()
}

// saving returns the write that stores the game's result.
func (s *Solo) saving(frame follow.Frame) *Write {
	l, p, at := s.login, s.login.players, cmp.Or(s.ended, time.Now())
	var (
		solo  *store.Solo
		saved store.Saved
	)
	w := &Write{result: result{what: fmt.Sprintf("a %s game of %s with %d points", s.mode, l.Player().Name, frame.Result.Score)}}
	w.run = s.unlessErased(func() error {
		if solo == nil {
			solo = s.finalForm(frame, at)
			w.result.bytes = len(solo.Recording)
		}
		if l.Guest() {
			saved = l.remember(*solo)
			return nil
		}
		return p.timed(func() (err error) {
			saved, err = p.store.Save(l.account, *solo)
			return err
		})
	})
	w.report = func(err error, retrying bool) {
		if !retrying {
			s.release()
		}
		switch {
		case err == nil && l.Guest():
			l.session.Receipt(&wire.Receipt{Game: s.ID(), Outcome: wire.GuestGame, Saved: saved})
		case err == nil:
			l.unsaved.Store(false)
			l.session.Receipt(&wire.Receipt{Game: s.ID(), Outcome: wire.Saved, Saved: saved})
		case !retrying || w.result.tries == 1:
			s.notSaved(err, retrying)
		}
	}
	return w
}

// finalForm returns the game as it is to be stored. A Daily that was left ends
// where it stood, and belongs to the day on which it began.
func (s *Solo) finalForm(frame follow.Frame, at time.Time) *store.Solo {
	if s.mode == game.Daily {
		at = s.began
	}
	if !frame.Over() {
		stage := follow.Rebuild(frame.Bookmark)
		stage.Do(stage.Now(), game.Stop)
		frame.Capture(stage)
	}
	if frame.Result.Ranked() {
		_, frame.Result.Reason = s.timing()
	}
	if !s.login.Guest() && s.login.players.needsReview(frame.Result) {
		frame.Result.Reason = game.HeldForReview
	}
	return &store.Solo{Serial: s.serial, Result: frame.Result, Recording: frame.Bookmark.Recording(), At: at}
}

// reviewedPieces is the length of the shortest game that can be held. Anyone can
// drop a few pieces quickly.
const reviewedPieces = 40

// needsReview reports whether a result must wait for an admin before it is ranked.
func (p *Players) needsReview(result game.Result) bool {
	limit := p.config.ReviewAbove
	return limit > 0 && result.Ranked() && result.Pieces >= reviewedPieces && float64(result.Pieces) > limit*result.Time.Seconds()
}

func (s *Solo) notSaved(why error, retrying bool) {
	l, receipt := s.login, &wire.Receipt{Game: s.ID(), Outcome: wire.NotSaved, Why: why.Error()}
	if retrying {
		receipt.Outcome = wire.Retrying
	}
	l.unsaved.Store(true)
	l.session.Receipt(receipt)
	l.session.Tell("Your score was not saved: " + why.Error() + ".")
}
