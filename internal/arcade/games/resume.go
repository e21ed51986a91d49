package games

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/sshtris/sshtris/game"
	"github.com/sshtris/sshtris/internal/arcade/follow"
	"github.com/sshtris/sshtris/internal/arcade/players"
	"github.com/sshtris/sshtris/internal/job"
	"github.com/sshtris/sshtris/internal/wire"
	"github.com/sshtris/sshtris/store"
)

const (
	errLeft       players.RefusalError = "the session has ended"
	errNoSuchGame players.RefusalError = "the server no longer has this game"
	errDiverged   players.RefusalError = "this game differs from what the server already has of it"
)

// known is what the server has of one game. It is zero if the server has nothing.
type known struct {
	serial    uint64
	recording game.Recording
	clock     follow.Clock
	game      *Game        // nil if only the store has it
	saved     *store.Saved // if it has been saved
}

// anySerial asks lookUp for the game of a mode that can be resumed.
const anySerial = 0

// lookUp calls decideLocked with what is known of a game. It runs in the player's write
// queue, so it sees every earlier write, and no later one can run until it returns.
func (s *Session) lookUp(mode game.Mode, serial uint64, decideLocked func(known) error) error {
	return s.Login.InTurn(func() error {
		k, err := s.readStored(mode, serial)
		if err != nil {
			return err
		}
		s.games.mu.Lock()
		defer s.games.mu.Unlock()
		if s.left {
			return errLeft
		}
		if g := s.findLocked(mode, serial, k.serial); g != nil {
			g.mu.Lock()
			k = known{serial: g.serial, recording: g.frame.Bookmark.Recording(), clock: g.clock, game: g, saved: k.saved}
			g.mu.Unlock()
		}
		return decideLocked(k)
	})
}

func (s *Session) readStored(mode game.Mode, serial uint64) (known, error) {
	db := s.games.config.Store
	if s.Login.Guest() {
		return known{}, nil
	}
	if saved, err := db.SavedAs(s.Login.Key(), mode, serial); !errors.Is(err, store.ErrNotFound) {
		return known{saved: &saved}, err
	}
	stored, recording, err := db.Resume(s.Login.Key(), mode)
	if errors.Is(err, store.ErrNotFound) || err == nil && serial != anySerial && stored.Serial != serial {
		return known{}, nil
	}
	return known{serial: stored.Serial, recording: recording, clock: follow.RunningClock(stored.At, stored.Result)}, err
}

// findLocked returns the game that lookUp is asked for, if that is in memory. It may
// be a finished one, whose suspended copy is still in the store.
func (s *Session) findLocked(mode game.Mode, serial, storedSerial uint64) *Game {
	games := s.games.ofPlayerLocked(s.Login)
	if serial == anySerial {
		for _, g := range games {
			if frame, _ := g.Frame(); g.mode == mode && g.resumableLocked(&frame) {
				return g
			}
		}
		serial = storedSerial
	}
	g := withSerial(games, serial)
	// A guest comes back as a new player, but only their own client knows the serial.
	if held := withSerial(s.games.disconnected, serial); s.Login.Guest() && held != nil && held.session.Login.Guest() {
		g = held
	}
	if g == nil || g.mode != mode {
		return nil
	}
	return g
}

// reopen looks a game up, plays it back and opens it. Playing back can take long,
// so it happens outside the player's queue, where an opponent's result may be
// waiting. If the game changes meanwhile, reopen starts again.
//
// checkLocked can refuse the game, and follow, if set, takes the Stage further.
func (s *Session) reopen(ctx context.Context, mode game.Mode, serial uint64,
	checkLocked func(known) error, follow func(known, *game.Stage) error, openLocked func(known, *game.Stage),
) error {
	var (
		found known
		stage *game.Stage
	)
	for opened := false; ; {
		err := s.lookUp(mode, serial, func(k known) error {
			if err := checkLocked(k); err != nil {
				return err
			}
			if opened = stage != nil && bytes.Equal(k.recording, found.recording); opened {
				openLocked(k, stage)
			}
			found = k
			return nil
		})
		if err != nil || opened {
			return err
		}
		err = s.Jobs.Run(ctx, func(j *job.Job) (err error) {
			if stage, err = found.recording.PlayInSteps(j.Pause); err != nil || follow == nil {
				return err
			}
			return follow(found, stage)
		})
		if err != nil {
			return err
		}
	}
}

// Resume continues the player's game of a mode, paused where it stood. If that
// is open on another connection, the connection is ended. On success it calls deal,
// which must not block, before anything else can happen to the game. It waits for
// the disk and a worker.
func (s *Session) Resume(ctx context.Context, mode game.Mode, deal func(*wire.Dealt)) error {
	checkLocked := func(k known) error {
		if k.recording == nil || k.game != nil && (k.game.state == finished || !k.game.stake.Counts()) {
			return players.RefusalError(fmt.Sprintf("you have no suspended %s game", mode))
		}
		if k.game != nil && k.game.state == open {
			k.game.endSessionUnless(s)
			k.game.closeLocked()
		}
		return nil
	}
	return s.reopen(ctx, mode, anySerial, checkLocked, nil, func(k known, stage *game.Stage) {
		stage.Do(stage.Now(), game.Pause)
		g := s.newGame(k.serial, stage)
		g.began, g.resumed = time.Now(), true
		if k.clock.Reason() == game.ClockAhead {
			g.clock = follow.NewClock(time.Now(), game.Result{Mode: mode, Time: stage.Now(), Reason: game.ClockAhead})
		}
		if k.game == nil {
			g.stored = new(stage.Snapshot())
		} else {
			k.game.removeLocked()
		}
		dealt := &wire.Dealt{Game: g.ID(), Recording: stage.Recording(), Played: stage}
		if s.Remote { // The session replays the recording itself, so this Stage is free to follow its inputs.
			g.follower, dealt.Played = follow.From(stage), nil
		}
		g.openLocked()
		deal(dealt)
	})
}

// errHasReceipt stops a Rejoin whose game has already been saved.
const errHasReceipt players.RefusalError = "the game has a receipt"

// Rejoin continues a game whose link dropped, if the request agrees with all
// that the server has of it. If the game has been saved meanwhile, it returns
// the receipt instead. It waits for the disk and a worker.
func (s *Session) Rejoin(ctx context.Context, request wire.RejoinGame) (receipt *wire.Receipt, err error) {
	if request.Game == anySerial {
		return nil, errNoSuchGame
	}
	if s.AtEdge && request.Report != nil {
		return s.rejoinFromEdge(ctx, request)
	}
	checkLocked := func(k known) error {
		switch {
		case k.saved != nil:
			receipt = &wire.Receipt{Game: request.Game, Outcome: wire.Saved, Saved: *k.saved}
			return errHasReceipt
		case k.recording == nil:
			return errNoSuchGame
		case k.game != nil && !k.game.stake.Counts():
			return errErased
		case k.game != nil && k.game.state == finished:
			receipt = &wire.Receipt{Game: request.Game, Outcome: wire.Retrying, Why: players.ErrDisk.Error()}
			return errHasReceipt
		default:
			return nil
		}
	}
	catchUp := func(k known, stage *game.Stage) error {
		if k.clock.Allow(time.Now(), request.Progress.Time) != nil || stage.Follow(request.Progress) != nil {
			return errDiverged
		}
		return nil
	}
	err = s.reopen(ctx, request.Mode, uint64(request.Game), checkLocked, catchUp, func(k known, stage *game.Stage) {
		g := s.newGame(k.serial, stage)
		g.follower, g.clock, g.resumed = follow.From(stage), k.clock, true
		if earlier := k.game; earlier != nil {
			g.began, g.hasTry, g.resumed = earlier.began, earlier.hasTry, earlier.resumed || earlier.state == suspended
		}
		g.publish(request.WasPaused, true)
		g.continueLocked(k.game)
	})
	if errors.Is(err, errHasReceipt) {
		return receipt, nil
	}
	return nil, err
}

// continueLocked opens a rejoined game in place of the server's earlier copy, if any.
func (g *Game) continueLocked(earlier *Game) {
	if earlier != nil {
		if earlier.state == open {
			earlier.endSessionUnless(g.session)
		}
		g.lostSlot = earlier.lostSlot
		earlier.removeLocked()
	}
	g.openLocked()
	frame, _ := g.Frame()
	g.progressedLocked(frame.Played)
}

// endSessionUnless disconnects the game's session, unless that is the one that takes the game.
func (g *Game) endSessionUnless(taker *Session) {
	if g.session != taker {
		g.session.Screen.End(ErrTakenOver)
	}
}
