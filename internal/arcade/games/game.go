package games

import (
	"sync"
	"time"

	"github.com/sshtris/sshtris/game"
	"github.com/sshtris/sshtris/internal/arcade/follow"
	"github.com/sshtris/sshtris/internal/arcade/players"
	"github.com/sshtris/sshtris/internal/wire"
	"github.com/sshtris/sshtris/store"
)

type state uint8

const (
	open         state = iota // a session is playing it
	disconnected              // its link has dropped, and it can be rejoined as it stands
	suspended                 // it can be resumed, and the store does not have it yet
	finished                  // it is being saved or discarded
	removed                   // the store has it, or a newer Game continues it
)

// Game is one solo game, for as long as one session has it. Resuming or rejoining
// makes a new Game with the same serial.
type Game struct {
	session *Session
	mode    game.Mode
	serial  uint64 // its identity in the store, across suspensions
	began   time.Time
	hasTry  bool           // it is a Daily that may hold the day's try
	resumed bool           // the store may have an earlier copy of it
	stored  *game.Snapshot // how it stood when it was resumed from the store
	// delivery is set if the game was rebuilt from an edge's delivery, only to be written.
	delivery *wire.Delivery

	// These are guarded by Games.mu.
	state    state
	key      store.Key // under which Games lists it
	stake    *players.Stake
	lostSlot time.Time     // when a newer game took its slot, if one has
	timer    *time.Timer   // closes a disconnected game
	awaited  chan struct{} // made when an edge promises a delivery, and closed on removal

	follower follow.Game // only Report touches it

	// mu is the game's own, so that a key never waits for another player.
	mu      sync.Mutex
	frame   follow.Frame
	paused  bool
	clock   follow.Clock
	checked bool // the clock has had reports from the player's own machine
}

func (s *Session) newGame(serial uint64, stage *game.Stage) *Game {
	g := &Game{session: s, mode: stage.Setup().Mode, serial: serial}
	g.follower.Capture(stage)
	g.frame, g.clock = g.follower.Frame, follow.NewClock(time.Now(), g.follower.Result)
	return g
}

// ID names the game to its session.
func (g *Game) ID() wire.GameID { return wire.GameID(g.serial) }

// Mode returns the game's mode.
func (g *Game) Mode() game.Mode { return g.mode }

// Frame returns the game as it was last reported, and whether it was paused.
func (g *Game) Frame() (frame follow.Frame, paused bool) {
	g.mu.Lock()
	defer g.mu.Unlock()
	return g.frame, g.paused
}

// Report applies the game's latest progress, and closes the game if it is over. Only
// the session's goroutine may call it. An error means that the report was invalid.
func (g *Game) Report(played *wire.Played) error {
	wasPlayed, untrusted := g.follower.Played, played.Stage == nil && !g.session.AtEdge
	if untrusted {
		// Only this goroutine changes the clock, so it needs no lock to read it.
		if err := g.clock.Allow(time.Now(), played.Progress.Time); err != nil {
			return err
		}
	}
	if err := g.follower.Take(played.Progress, played.Stage); err != nil {
		return err
	}
	g.publish(played.Paused, untrusted)
	if firstKey := g.follower.Played && !wasPlayed; firstKey || g.follower.Over() {
		gs := g.session.games
		gs.mu.Lock()
		defer gs.mu.Unlock()
		g.progressedLocked(firstKey)
	}
	return nil
}

// publish shares the follower's frame with other goroutines.
func (g *Game) publish(paused, checkClock bool) {
	g.mu.Lock()
	defer g.mu.Unlock()
	g.frame, g.paused, g.checked = g.follower.Frame, paused, checkClock
	if checkClock {
		g.clock.Hear(time.Now(), g.frame.Result.Time, paused)
	}
}

// timing returns the real time that the game has reached and, if its clock was wrong,
// the reason not to rank it.
func (g *Game) timing() (time.Time, game.Reason) {
	g.mu.Lock()
	defer g.mu.Unlock()
	switch now := time.Now(); {
	case g.checked:
		return g.clock.Due(), g.clock.Reason()
	case g.delivery != nil && !g.delivery.Report.At.IsZero() && g.delivery.Report.At.Before(now):
		return g.delivery.Report.At, g.clock.Reason()
	default:
		return now, g.clock.Reason()
	}
}

func (g *Game) inPlayLocked() bool { return g.state == open || g.state == disconnected }

func (g *Game) resumableLocked(frame *follow.Frame) bool {
	return g.state < finished && frame.Played && g.mode != game.Daily && g.stake.Counts()
}
