package players

import (
	"math/rand/v2"
	"sync"
	"time"

	"github.com/sshtris/sshtris/game"
	"github.com/sshtris/sshtris/internal/arcade/follow"
	"github.com/sshtris/sshtris/internal/wire"
)

// Solo is a one-player game, from its start until its last write has finished.
// Its session plays it, and reports each change.
type Solo struct {
	login    *Login
	mode     game.Mode
	serial   uint64 // its identity in the store, across suspensions
	began    time.Time
	ended    time.Time      // if that was at an edge, before it reached the home
	hasTry   bool           // it is a Daily that spends the day's try
	stored   *game.Snapshot // how it stood when it was resumed from the store
	resumed  bool           // so the store may have an earlier copy of it
	erasures int            // of the login, when it was opened

	state    soloState   // guarded by Players.mu
	holding  *time.Timer // closes a game whose link has dropped; guarded by Players.mu
	follower follow.Game // only Report touches it

	// mu is the game's own, so that a key never waits for another player.
	mu     sync.Mutex
	frame  follow.Frame
	paused bool
	clock  follow.Clock // it hears only of a game that is played on the player's own machine
	remote bool
}

type soloState uint8

const (
	open       soloState = iota
	suspending           // its write is in line, and a resume may yet take it instead
	ending               // it is being saved or discarded, or has been taken over
)

// Start begins a game, in place of any that the login has open. Unless the seed
// is Chosen, it is picked here. The Stage is the caller's.
func (l *Login) Start(setup game.Setup) (*Solo, *game.Stage) {
	p, now := l.players, time.Now()
	daily := setup.Mode == game.Daily && !setup.Chosen
	if daily {
		setup.Seed = p.store.DailySeed(now)
	} else if !setup.Chosen {
		setup.Seed = p.config.Seed()
	}
	stage := game.New(setup)
	s := l.newSolo(stage, rand.Uint64())
	s.began, s.hasTry = now, daily && !l.Guest()
	p.mu.Lock()
	defer p.mu.Unlock()
	s.openLocked()
	return s, stage
}

func (l *Login) newSolo(stage *game.Stage, serial uint64) *Solo {
	s := &Solo{login: l, mode: stage.Setup().Mode, serial: serial}
	s.follower.Capture(stage)
	s.frame, s.clock = s.follower.Frame, follow.NewClock(time.Now(), s.follower.Result)
	return s
}

func (s *Solo) openLocked() {
	l := s.login
	if earlier := l.solo.Load(); earlier != nil {
		earlier.closeLocked()
	}
	s.erasures = l.erasures
	l.solos = append(l.solos, s)
	l.solo.Store(s)
}

// Solo returns the game that the login is playing, or nil.
func (l *Login) Solo() *Solo { return l.solo.Load() }

// ID names the game to its session.
func (s *Solo) ID() wire.GameID { return wire.GameID(s.serial) }

// Mode returns the game's mode.
func (s *Solo) Mode() game.Mode { return s.mode }

// Report takes what has happened in the game, and saves it if it is over. It is
// for the session's goroutine alone. An error means that the report made no sense.
func (s *Solo) Report(played *wire.Played) error {
	wasPlayed, untrusted := s.follower.Played, played.Stage == nil && !s.login.atEdge
	if untrusted {
		// Only this goroutine changes the clock, so it needs no lock to read it.
		if err := s.clock.Allow(time.Now(), played.Progress.Time); err != nil {
			return err
		}
	}
	if err := s.follower.Take(played.Progress, played.Stage); err != nil {
		return err
	}
	s.publish(played.Paused, untrusted)
	s.actOn(&s.follower.Frame, wasPlayed)
	return nil
}

// publish shares the follower's frame.
func (s *Solo) publish(paused, remote bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.frame, s.paused, s.remote = s.follower.Frame, paused, remote
	if remote {
		s.clock.Hear(time.Now(), s.frame.Result.Time, paused)
	}
}

// actOn makes the writes that a new frame calls for.
func (s *Solo) actOn(frame *follow.Frame, wasPlayed bool) {
	if frame.Played && !wasPlayed {
		s.firstKey()
	}
	if frame.Over() {
		s.Close()
	}
}

// timing returns the moment to which the game has got, and any reason in its
// clock not to rank it.
func (s *Solo) timing() (time.Time, game.Reason) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if !s.remote {
		return time.Now(), s.clock.Reason()
	}
	return s.clock.Due(), s.clock.Reason()
}

// firstKey spends the Daily's try, so that not even a crash gives another, and
// lets the player's other connections know that there is a game to resume.
func (s *Solo) firstKey() {
	l, p := s.login, s.login.players
	p.mu.Lock()
	defer p.mu.Unlock()
	for _, sibling := range without(l.siblingsLocked(), l) {
		sibling.session.Changed()
	}
	if s.hasTry && s.state == open {
		// If this fails, saving the result claims the try.
		p.enqueueLocked(&Write{run: s.unlessErased(func() error {
			_, err := p.store.ClaimDaily(l.account, s.serial, s.began)
			return err
		})}, l)
	}
}

// Frame returns the game as it was last reported, and whether it was paused.
func (s *Solo) Frame() (frame follow.Frame, paused bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.frame, s.paused
}

const errErased refusal = "your data was deleted while this game was open"

func (s *Solo) erasedLocked() bool { return s.erasures != s.login.erasures }

// unlessErased wraps a write, so that it cannot bring a deleted player back.
func (s *Solo) unlessErased(write func() error) func() error {
	return func() error {
		p := s.login.players
		p.mu.Lock()
		erased := s.erasedLocked()
		p.mu.Unlock()
		if erased {
			return errErased
		}
		return write()
	}
}
