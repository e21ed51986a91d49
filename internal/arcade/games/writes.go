package games

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/sshtris/sshtris/game"
	"github.com/sshtris/sshtris/internal/arcade/follow"
	"github.com/sshtris/sshtris/internal/arcade/players"
	"github.com/sshtris/sshtris/internal/wire"
	"github.com/sshtris/sshtris/store"
)

const errErased players.RefusalError = "your data was deleted while this game was open"

// enqueue queues a write of the game, which is refused if it would bring an erased
// player back. The queue retries it if the disk fails, unless it is a delivery:
// the edges' stream retries those. done is called after the first attempt and the last.
func (g *Game) enqueue(frame *follow.Frame, run func() error, done func(err error, retrying bool)) *players.Write {
	login, tries := g.session.Login, 0
	change := players.Change{
		Run: func() error {
			if !g.stake.Counts() {
				return errErased
			}
			return run()
		},
		Done: func(err error, retrying bool) {
			if tries++; !retrying || tries == 1 {
				done(err, retrying || g.delivery != nil && Temporary(err))
			}
		},
	}
	if g.delivery == nil {
		change.Result = fmt.Sprintf("a %s game of %s with %d points", g.mode, login.Player().Name, frame.Result.Score)
		change.Bytes = len(frame.Bookmark.Since(game.Bookmark{}).Data)
	}
	return login.Enqueue(change)
}

// save stores the game's result, and sends the session a receipt.
func (g *Game) save(frame follow.Frame) *players.Write {
	var saved store.Saved
	at := time.Now()
	return g.enqueue(&frame, func() (err error) {
		saved, err = g.session.Login.SaveGame(g.finalForm(frame, at))
		return err
	}, func(err error, retrying bool) { g.reportSave(saved, err, retrying) })
}

// finalForm returns the game as it is to be saved. A Daily that was left ends
// where it stood, and belongs to the day on which it began.
func (g *Game) finalForm(frame follow.Frame, at time.Time) store.Solo {
	reached, mistimed := g.timing()
	if g.mode == game.Daily {
		at = g.began
	} else if g.delivery != nil {
		at = reached
	}
	if !frame.Over() {
		stage := follow.Rebuild(frame.Bookmark)
		stage.Do(stage.Now(), game.Stop)
		frame.Capture(stage)
	}
	if frame.Result.Ranked() {
		frame.Result.Reason = mistimed
	}
	return store.Solo{Serial: g.serial, Result: frame.Result, Recording: frame.Bookmark.Recording(), At: at}
}

func (g *Game) reportSave(saved store.Saved, err error, retrying bool) {
	s, receipt := g.session, &wire.Receipt{Game: g.ID(), Outcome: wire.Saved, Saved: saved}
	switch {
	case retrying:
		receipt.Outcome, receipt.Why = wire.Retrying, err.Error()
	case err != nil:
		receipt.Outcome, receipt.Why = wire.NotSaved, err.Error()
	case s.Login.Guest():
		receipt.Outcome = wire.GuestGame
	}
	s.unsaved.Store(err != nil)
	if !retrying {
		g.remove()
	}
	s.Screen.Receipt(receipt)
	if err != nil {
		s.Screen.Tell("Your score was not saved: " + err.Error() + ".")
	}
}

// suspendLocked keeps the game to be resumed. A guest's stays in memory until they
// leave or suspend another of its mode.
func (g *Game) suspendLocked(frame follow.Frame) *players.Write {
	s := g.session
	if s.Login.Guest() {
		for _, other := range s.games.ofPlayerLocked(s.Login) {
			if other.mode == g.mode && (other != g || s.left) && other.state == suspended {
				other.removeLocked()
			}
		}
		return nil
	}
	at, mistimed := g.timing()
	if mistimed == game.ClockAhead { // A slow clock need not be recorded, since At shows how late it is.
		frame.Result.Reason = mistimed
	}
	lostSlot := cmp.Or(g.lostSlot, time.Now())
	return g.enqueue(&frame, func() error {
		s.games.mu.Lock()
		continued := g.state == removed
		s.games.mu.Unlock()
		if continued || g.stored != nil && *g.stored == frame.Snapshot {
			return nil
		}
		return g.storeSuspended(store.Solo{Serial: g.serial, Result: frame.Result, Recording: frame.Bookmark.Recording(), At: at}, lostSlot)
	}, func(err error, retrying bool) {
		s.unsaved.Store(err != nil)
		if retrying {
			s.Screen.Tell("Your game is not saved yet: " + err.Error() + ".")
			return
		}
		g.remove()
		if err != nil {
			s.Screen.Tell("Your game was not saved: " + err.Error() + ".")
		}
	})
}

// storeSuspended moves the game to the history instead of suspending it, if a newer
// game has been suspended since it lost its slot or if there is no room for it.
func (g *Game) storeSuspended(solo store.Solo, lostSlot time.Time) error {
	s := g.session
	gs := s.games
	if slices.ContainsFunc(s.Login.Player().Suspended, func(other store.Suspended) bool {
		return other.Mode == g.mode && other.Serial != g.serial && other.At.After(lostSlot)
	}) {
		solo.Result.Reason = game.Displaced
		_, err := s.Login.SaveGame(solo)
		return err
	}
	err := gs.config.Players.Timed(func() error { return gs.config.Store.Suspend(s.Login.Account(), solo) })
	if errors.Is(err, store.ErrQuota) {
		gs.config.Log.Warn("no room to suspend a game, so only its score is kept", "key", g.key, "mode", g.mode, "err", err)
		s.Screen.Tell("Only the score of your game is kept: " + err.Error() + ".")
		_, err = s.Login.SaveGame(solo)
	}
	return err
}

// deleteStored deletes the store's suspended copy of a discarded game.
func (g *Game) deleteStored() *players.Write {
	s := g.session
	return s.Login.Enqueue(players.Change{
		Run:  func() error { return s.games.config.Store.Discard(s.Login.Key(), g.mode, g.serial) },
		Done: func(error, bool) { g.remove() },
	})
}

// claimTry spends the Daily's try. If that fails, saving the result claims it.
func (g *Game) claimTry() {
	s := g.session
	s.Login.Enqueue(players.Change{Run: func() error {
		if !g.stake.Counts() {
			return errErased
		}
		_, err := s.games.config.Store.ClaimDaily(s.Login.Account(), g.serial, g.began)
		return err
	}})
}

// returnTry ends a Daily that a server has cut short. If the game holds the day's
// try, that is given back and nothing is saved. A practice game is saved as usual, and
// so is a try whose day has ended, since it could not be played again. A game on an
// edge is never saved here: it may still be in play, and a partial save would block the
// complete one.
func (g *Game) returnTry(frame follow.Frame) *players.Write {
	s, db := g.session, g.session.games.config.Store
	var saved *store.Saved
	return g.enqueue(&frame, func() error {
		if !s.delivers() {
			holdsTry, err := db.ClaimDaily(s.Login.Account(), g.serial, g.began)
			if err != nil {
				return err
			}
			if !holdsTry || time.Now().UTC().YearDay() != g.began.UTC().YearDay() {
				result, err := s.Login.SaveGame(g.finalForm(frame, g.began))
				saved = &result
				return err
			}
		}
		return db.ReturnDaily(s.Login.Key(), g.serial)
	}, func(err error, retrying bool) {
		if saved != nil {
			g.reportSave(*saved, err, retrying)
		} else if !retrying {
			s.dailyReturned.Store(err == nil && !s.delivers())
			g.remove()
		}
	})
}
