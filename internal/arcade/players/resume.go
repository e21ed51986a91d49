package players

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/sshtris/sshtris/game"
	"github.com/sshtris/sshtris/internal/arcade/follow"
	"github.com/sshtris/sshtris/store"
)

// ErrTakenOver ends a session whose game has moved to a newer one.
var ErrTakenOver = errors.New("your game was taken over by another connection")

// Resumable lists the games that the player can go on with, one a mode, newest
// first. They include any that is open on another of their connections.
func (l *Login) Resumable() []store.Suspended {
	p := l.players
	p.mu.Lock()
	defer p.mu.Unlock()
	var games []store.Suspended
	for _, sibling := range l.siblingsLocked() {
		for _, s := range slices.Backward(sibling.solos) {
			if frame, _ := s.Frame(); s.resumableLocked(&frame) {
				games = append(games, store.Suspended{Serial: s.serial, Result: frame.Result, At: time.Now()})
			}
		}
		for _, kept := range sibling.kept {
			games = append(games, store.Suspended{Serial: kept.Serial, Result: kept.Result, At: kept.At})
		}
	}
	for _, stored := range l.Player().Suspended {
		if !l.isEndingLocked(stored.Serial) {
			games = append(games, stored)
		}
	}
	slices.SortStableFunc(games, func(a, b store.Suspended) int { return b.At.Compare(a.At) })
	var seen []game.Mode
	return slices.DeleteFunc(games, func(g store.Suspended) bool {
		older := slices.Contains(seen, g.Mode)
		seen = append(seen, g.Mode)
		return older
	})
}

func (s *Solo) resumableLocked(frame *follow.Frame) bool {
	return s.state != ending && frame.Played && s.mode != game.Daily && !s.erasedLocked()
}

// isEndingLocked reports whether a game is being saved or discarded. The store
// keeps its suspended copy until then, and that must not be played again.
func (l *Login) isEndingLocked(serial uint64) bool {
	return slices.ContainsFunc(l.siblingsLocked(), func(sibling *Login) bool {
		return slices.ContainsFunc(sibling.solos, func(s *Solo) bool { return s.serial == serial && s.state == ending })
	})
}

// Resume goes on with the player's game of a mode, paused where it stood. If it
// is open on another connection, that one is ended. On success it calls deal with
// the game and a Stage that is the caller's. A remote session has no use for one, so
// it gets nil, and the Stage is kept to follow its inputs. It waits for the disk and a worker.
func (l *Login) Resume(ctx context.Context, mode game.Mode, remote bool, deal func(*Solo, *game.Stage)) error {
	var (
		recording game.Recording
		stage     *game.Stage // the recording, played back
	)
	turn := func() (done bool, err error) {
		from, stored, err := l.takeGame(mode)
		switch {
		case errors.Is(err, store.ErrNotFound):
			return false, refusal(fmt.Sprintf("you have no suspended %s game", mode))
		case err != nil:
			return false, err
		case stage != nil && bytes.Equal(from.Recording, recording):
			stage.Do(stage.Now(), game.Pause)
			deal(l.openResumed(stage, from, stored, remote))
			return true, nil
		case !stored:
			l.putBack(from)
		}
		recording = from.Recording
		return false, nil
	}
	return l.openInTurns(turn, func() (err error) {
		stage, err = l.playBack(ctx, recording)
		return err
	})
}

// putBack keeps a game that takeGame took from memory, in case this session ends
// before it can open it.
func (l *Login) putBack(solo store.Solo) {
	p := l.players
	if !l.Guest() && l.storeSuspended(solo) == nil {
		_ = p.reread(l.keys()) // If this fails, the game is only missing from the menu until the next write.
		return
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	l.keepLocked(solo)
}

func (l *Login) openResumed(stage *game.Stage, from store.Solo, stored, remote bool) (*Solo, *game.Stage) {
	s := l.newSolo(stage, from.Serial)
	s.clock = follow.NewClock(time.Now(), from.Result)
	s.resumed = true
	if stored {
		s.stored = new(stage.Snapshot())
	}
	if remote {
		s.follower, stage = follow.From(stage), nil
	}
	s.openPlayedBack()
	return s, stage
}

// takeGame returns the latest form of the player's game of a mode, and whether
// that is the one in the store.
func (l *Login) takeGame(mode game.Mode) (from store.Solo, stored bool, err error) {
	p := l.players
	p.mu.Lock()
	from, found := l.takeUnstoredLocked(mode)
	p.mu.Unlock()
	if found {
		return from, false, nil
	}
	if l.Guest() {
		return from, false, store.ErrNotFound
	}
	suspended, recording, err := p.store.Resume(l.account.Key, mode)
	p.mu.Lock()
	defer p.mu.Unlock()
	if err == nil && l.isEndingLocked(suspended.Serial) {
		err = store.ErrNotFound
	}
	return store.Solo{Serial: suspended.Serial, Result: suspended.Result, Recording: recording}, true, err
}

func (l *Login) takeUnstoredLocked(mode game.Mode) (store.Solo, bool) {
	siblings := l.siblingsLocked()
	for _, sibling := range siblings {
		for _, s := range slices.Backward(sibling.solos) {
			frame, _ := s.Frame()
			if s.mode != mode || !s.resumableLocked(&frame) {
				continue
			}
			if s.state == open && sibling != l {
				sibling.session.End(ErrTakenOver)
			}
			s.letGoLocked()
			taken := s.asSuspended(frame)
			taken.Recording = frame.Bookmark.Recording()
			return taken, true
		}
	}
	for _, sibling := range siblings {
		if kept, ok := sibling.kept[mode]; ok {
			delete(sibling.kept, mode)
			return kept, true
		}
	}
	return store.Solo{}, false
}
