package players

import (
	"github.com/sshtris/sshtris/game"
	"github.com/sshtris/sshtris/internal/arcade/follow"
	"github.com/sshtris/sshtris/store"
)

// asSuspended returns the game as it is to be kept, but for its recording.
func (s *Solo) asSuspended(frame follow.Frame) store.Solo {
	at, mistimed := s.timing()
	if mistimed == game.ClockAhead { // A clock that is behind needs no mark, since At shows how late it is.
		frame.Result.Reason = mistimed
	}
	return store.Solo{Serial: s.serial, Result: frame.Result, At: at}
}

// suspension returns the write that keeps the game to be resumed.
func (s *Solo) suspension(frame follow.Frame) *Write {
	l, p := s.login, s.login.players
	solo := s.asSuspended(frame)
	var superseded bool
	return &Write{
		run: func() error {
			p.mu.Lock()
			superseded = s.state != suspending || s.erasedLocked()
			p.mu.Unlock()
			if superseded || s.stored != nil && *s.stored == frame.Snapshot { // The store already has it as it stands.
				return nil
			}
			solo.Recording = frame.Bookmark.Recording()
			if l.Guest() {
				return nil
			}
			return l.storeSuspended(solo)
		},
		report: func(err error, _ bool) {
			p.mu.Lock()
			defer p.mu.Unlock()
			s.releaseLocked()
			if superseded {
				return
			}
			delete(l.kept, s.mode)
			if err != nil || l.Guest() {
				l.keepLocked(solo)
			}
			l.unsaved.Store(err != nil)
			if err != nil {
				l.session.Tell("Your game is kept only until you leave: " + err.Error() + ".")
			}
			l.session.Changed()
		},
	}
}

func (l *Login) storeSuspended(solo store.Solo) error {
	p := l.players
	return p.timed(func() error { return p.store.Suspend(l.account, solo) })
}

func (l *Login) keepLocked(solo store.Solo) {
	if l.kept == nil {
		l.kept = map[game.Mode]store.Solo{}
	}
	l.kept[solo.Result.Mode] = solo
}
