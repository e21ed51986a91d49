package players

import (
	"bytes"
	"context"
	"errors"
	"time"

	"github.com/sshtris/sshtris/game"
	"github.com/sshtris/sshtris/internal/arcade/follow"
	"github.com/sshtris/sshtris/internal/job"
	"github.com/sshtris/sshtris/internal/wire"
	"github.com/sshtris/sshtris/store"
)

const (
	errNoSuchGame refusal = "the server no longer has this game"
	errDiverged   refusal = "this game differs from what the server already has of it"
)

// A foundGame is all that the server has of a game that is to be rejoined.
type foundGame struct {
	recording game.Recording
	clock     follow.Clock
	played    bool
	open      *Solo         // nil if it is in the store
	receipt   *wire.Receipt // in place of the rest, if it is over
}

// Rejoin goes on with a game that was dealt to an earlier login, if the request
// agrees with all that is known of it. If the game has been saved meanwhile, it
// returns its receipt instead. It waits for the disk and a worker.
func (l *Login) Rejoin(ctx context.Context, request wire.RejoinGame) (*wire.Receipt, error) {
	if l.atEdge && request.Vouched != nil {
		return l.adopt(ctx, request.Game, request.Mode, request.Vouched, nil)
	}
	return l.reopen(
		func() (foundGame, error) { return l.findGame(request.Game, request.Mode) },
		func(found foundGame) (*game.Stage, error) { return l.catchUp(ctx, found, request.Progress) },
		func(found foundGame, stage *game.Stage) error { return l.openRejoined(stage, found, request) })
}

// reopen is openInTurns for a game that is known by its serial. It returns the
// receipt of one that is over, and does not open it.
func (l *Login) reopen(find func() (foundGame, error), playBack func(foundGame) (*game.Stage, error), open func(foundGame, *game.Stage) error) (*wire.Receipt, error) {
	var (
		found foundGame
		stage *game.Stage // what playBack made of it
	)
	turn := func() (done bool, err error) {
		playedBack := found.recording
		found, err = find()
		switch {
		case err != nil || found.receipt != nil:
			return true, err
		case stage == nil || !bytes.Equal(found.recording, playedBack):
			return false, nil
		default:
			return true, open(found, stage)
		}
	}
	err := l.openInTurns(turn, func() (err error) {
		stage, err = playBack(found)
		return err
	})
	return found.receipt, err
}

// findGame runs in a turn, so any write that ended the game has had its try.
func (l *Login) findGame(id wire.GameID, mode game.Mode) (foundGame, error) {
	p, serial := l.players, uint64(id)
	p.mu.Lock()
	s, ending := l.findOpenLocked(serial), l.isEndingLocked(serial)
	p.mu.Unlock()
	switch {
	case s != nil:
		s.mu.Lock()
		defer s.mu.Unlock()
		return foundGame{recording: s.frame.Bookmark.Recording(), clock: s.clock, played: s.frame.Played, open: s}, nil
	case ending:
		return foundGame{receipt: &wire.Receipt{Game: id, Outcome: wire.Retrying, Why: p.errDisk().Error()}}, nil
	case l.Guest():
		return foundGame{}, errNoSuchGame
	}
	saved, err := p.store.SavedAs(l.account.Key, mode, serial)
	if err == nil {
		return foundGame{receipt: &wire.Receipt{Game: id, Outcome: wire.Saved, Saved: saved}}, nil
	} else if !errors.Is(err, store.ErrNotFound) {
		return foundGame{}, err
	}
	suspended, recording, err := p.store.Resume(l.account.Key, mode)
	if errors.Is(err, store.ErrNotFound) || err == nil && suspended.Serial != serial {
		return foundGame{}, errNoSuchGame
	}
	return foundGame{recording: recording, clock: follow.RunningClock(suspended.At, suspended.Result), played: true}, err
}

// findOpenLocked returns the player's game with a serial, or nil. A guest has
// nothing else to be known by, but only the session that was dealt a game knows its serial.
func (l *Login) findOpenLocked(serial uint64) *Solo {
	if s := l.players.held[serial]; s != nil && l.Guest() && s.login.Guest() {
		return s
	}
	for _, sibling := range l.siblingsLocked() {
		for _, s := range sibling.solos {
			if s.serial == serial && s.state != ending {
				return s
			}
		}
	}
	return nil
}

func (l *Login) catchUp(ctx context.Context, found foundGame, progress game.Progress) (*game.Stage, error) {
	stage, err := l.playBack(ctx, found.recording)
	if err != nil {
		return nil, err
	}
	if err = found.clock.Allow(time.Now(), progress.Time); err == nil {
		err = l.jobs.Run(ctx, func(*job.Job) error { return stage.Follow(progress) })
	}
	if err != nil {
		return nil, errDiverged
	}
	return stage, nil
}

func (l *Login) openRejoined(stage *game.Stage, found foundGame, request wire.RejoinGame) error {
	s := l.newSolo(stage, uint64(request.Game))
	s.follower, s.clock, s.resumed = follow.From(stage), found.clock, true
	if earlier := found.open; earlier != nil {
		if err := l.takeFrom(earlier); err != nil {
			return err
		}
		s.began, s.hasTry, s.resumed = earlier.began, earlier.hasTry, earlier.resumed
	}
	s.publish(request.WasPaused, true)
	frame := s.follower.Frame // Once it is open, the follower is the session's.
	s.openPlayedBack()
	s.actOn(&frame, found.played)
	return nil
}

// takeFrom ends a game that the login is to go on with.
func (l *Login) takeFrom(earlier *Solo) error {
	l.players.mu.Lock()
	defer l.players.mu.Unlock()
	switch {
	case earlier.erasedLocked():
		return errErased
	case earlier.state == ending:
		return errNoSuchGame
	case earlier.state == open && earlier.login != l && !earlier.login.closed:
		earlier.login.session.End(ErrTakenOver)
	}
	earlier.letGoLocked()
	return nil
}
