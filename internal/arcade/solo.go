package arcade

import (
	"errors"
	"maps"
	"math/rand/v2"
	"sync"
	"sync/atomic"
	"time"

	"github.com/sshtris/sshtris/game"
	"github.com/sshtris/sshtris/store"
)

const guestHistory = 20 // games

// ErrGuest is why a guest's game is not saved.
var ErrGuest = errors.New("guests' games are not kept")

// Solo is a one-player game, from its start until it is saved or suspended.
type Solo struct {
	// Stage belongs to the visitor's session, which calls Publish after each change.
	Stage *game.Stage

	visitor *Visitor
	setup   game.Setup
	serial  uint64
	began   time.Time
	stored  bool // a suspended copy may be in the store
	closed  bool
	played  atomic.Bool
	paused  atomic.Bool
	receipt atomic.Pointer[Receipt]

	mu    sync.Mutex // not the arcade's, so that a key never waits for that
	frame frame
}

// Receipt says what became of a Solo.
type Receipt struct {
	store.Saved
	Suspended bool
	Err       error // why it is not on the disk, in words for the player
	Retrying  bool  // and that it may yet be: the receipt will then be replaced
}

// Start begins a game, in place of any that the visitor has open. Unless the
// setup's seed is Chosen, the arcade picks it.
func (v *Visitor) Start(setup game.Setup) *Solo {
	now := time.Now()
	switch {
	case setup.Chosen:
	case setup.Mode == game.Daily:
		setup.Seed = v.arcade.store.DailySeed(now)
	default:
		setup.Seed = rand.Uint64()
	}
	s := newSolo(v, game.New(setup), rand.Uint64())
	s.began = now
	v.arcade.locked(s.open)
	return s
}

func newSolo(v *Visitor, stage *game.Stage, serial uint64) *Solo {
	s := &Solo{Stage: stage, visitor: v, setup: stage.Setup(), serial: serial}
	s.played.Store(stage.Played())
	s.frame.capture(stage)
	return s
}

func (s *Solo) open() {
	v := s.visitor
	if earlier := v.solo(); earlier != nil {
		earlier.close()
	}
	v.solos = append(v.solos, s)
}

// solo returns the game that the visitor has open, or nil.
func (v *Visitor) solo() *Solo {
	if n := len(v.solos); n > 0 && !v.solos[n-1].closed {
		return v.solos[n-1]
	}
	return nil
}

// Publish shares the Stage as it stands, and saves it if it is over.
func (s *Solo) Publish() {
	s.mu.Lock()
	s.frame.capture(s.Stage)
	s.mu.Unlock()
	if s.Stage.Played() && !s.played.Swap(true) && s.spendsTry() {
		s.visitor.arcade.locked(s.claimTry)
	}
	if s.Stage.Over() {
		s.Close()
	}
}

// SetPaused hides the well from viewers, one of whom could be the player, or shows it.
func (s *Solo) SetPaused(paused bool) { s.paused.Store(paused) }

func (s *Solo) published() frame {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.frame
}

func (s *Solo) spendsTry() bool {
	return s.setup.Mode == game.Daily && !s.setup.Chosen && !s.visitor.Guest()
}

// claimTry spends the Daily's try, so that not even a crash gives another.
func (s *Solo) claimTry() {
	v := s.visitor
	v.write(func() error {
		_, err := v.arcade.store.ClaimDaily(v.session.Account, s.serial, s.began)
		return err
	}, func(error) {}) // if this failed, saving the result claims it
}

// Receipt returns nil until the game is closed and its fate is known. The
// session is woken then.
func (s *Solo) Receipt() *Receipt { return s.receipt.Load() }

// Close gives the game up as it was last published. One that is over is saved,
// as is a Daily; any other is suspended, if a key was pressed in it.
func (s *Solo) Close() { s.visitor.arcade.locked(s.close) }

// Retry gives the game up and records nothing, except in the Daily.
func (s *Solo) Retry() {
	v := s.visitor
	v.arcade.locked(func() {
		if s.closed || s.setup.Mode == game.Daily {
			s.close()
			return
		}
		if !s.stored || v.Guest() {
			s.discard()
			return
		}
		s.finish(func() error {
			defer v.arcade.Refresh(v.Key())
			return v.arcade.store.Discard(v.Key(), s.setup.Mode, s.serial)
		})
	})
}

var errUnplayed = errors.New("no key was pressed")

func (s *Solo) close() {
	if s.closed {
		return
	}
	f, daily, played := s.published(), s.setup.Mode == game.Daily, s.played.Load()
	over := f.result.End != game.Playing
	if !played && (daily || !over) {
		s.discard()
		s.report(Receipt{Err: errUnplayed})
		return
	}
	s.finish(func() error {
		finished := store.Solo{Serial: s.serial, Result: f.result, Recording: f.bookmark.Recording(), At: time.Now()}
		switch {
		case daily:
			stage := rebuild(f.bookmark, game.Stop)
			finished.Result, finished.Recording, finished.At = stage.Result(), stage.Recording(), s.began
			s.save(finished)
		case over:
			s.save(finished)
		default:
			s.suspend(finished)
		}
		return nil
	})
}

// discard closes the game with nothing to write.
func (s *Solo) discard() {
	s.closed = true
	s.visitor.solos = without(s.visitor.solos, s)
}

// finish closes the game with its last write.
func (s *Solo) finish(job func() error) {
	s.closed = true
	write := s.visitor.write
	if s.stored { // or its old copy could be played again; each resume has waited its turn
		write = s.visitor.mustWrite
	}
	write(job, func(err error) {
		s.discard()
		if err != nil {
			s.report(Receipt{Err: err})
		}
	})
}

func (s *Solo) report(receipt Receipt) {
	s.receipt.Store(&receipt)
	s.visitor.unsaved.Store(receipt.Err != nil && !errors.Is(receipt.Err, errUnplayed))
	s.visitor.session.Wake()
}

func (s *Solo) save(finished store.Solo) {
	v := s.visitor
	if v.Guest() {
		s.report(Receipt{Saved: v.remember(finished), Err: ErrGuest})
		return
	}
	retrying, err := v.arcade.saveResult(len(finished.Recording), func() error {
		saved, err := v.arcade.store.Save(v.session.Account, finished)
		if err == nil {
			v.arcade.Refresh(v.Key())
			s.report(Receipt{Saved: saved})
		}
		return err
	})
	// A retry may have got there first.
	if err != nil && s.receipt.CompareAndSwap(nil, &Receipt{Err: err, Retrying: retrying}) {
		v.unsaved.Store(true)
		v.tell("Your score was not saved: " + err.Error() + ".")
	}
}

// remember adds a game to a guest's records.
func (v *Visitor) remember(finished store.Solo) store.Saved {
	player := *v.Player()
	played := store.Game{Result: finished.Result, At: finished.At}
	saved := store.Saved{Game: played, Name: player.Name}
	if best, ok := player.Best[played.Mode]; ok {
		saved.Previous = &best
	}
	saved.Best = played.Ranked() && (saved.Previous == nil || played.Beats(saved.Previous.Result))
	if saved.Best {
		player.Best = map[game.Mode]store.Game{}
		maps.Copy(player.Best, v.Player().Best)
		player.Best[played.Mode] = played
	}
	player.Games++
	player.Recent = append([]store.Game{played}, player.Recent[:min(len(player.Recent), guestHistory-1)]...)
	v.player.Store(&player)
	return saved
}
