package games

import (
	"net/netip"
	"time"

	"github.com/sshtris/sshtris/game"
	"github.com/sshtris/sshtris/internal/arcade/follow"
	"github.com/sshtris/sshtris/internal/arcade/players"
	"github.com/sshtris/sshtris/internal/wire"
)

const (
	// HeldFor is how long a game stays disconnected before it is closed. If that
	// suspends it, it can still be rejoined.
	HeldFor = 5 * time.Minute

	maxDisconnected = 2000 // games
)

// addLocked lists the game under its player.
func (g *Game) addLocked() {
	gs, login := g.session.games, g.session.Login
	g.key, g.stake = login.Key(), login.NewStake()
	gs.byKey[g.key] = append(gs.byKey[g.key], g)
}

// openLocked makes the game its session's current one, and puts it in its slot.
func (g *Game) openLocked() {
	s := g.session
	if earlier := s.Current(); earlier != nil {
		earlier.giveUpLocked()
	}
	for _, other := range s.games.ofPlayerLocked(s.Login) {
		switch {
		case other.mode != g.mode:
		case other.state == disconnected:
			other.closeLocked()
		case other.state == open && other.lostSlot.IsZero():
			other.lostSlot = time.Now()
		}
	}
	g.addLocked()
	s.current.Store(g)
}

// progressedLocked acts on the game's first key and on its end.
func (g *Game) progressedLocked(firstKey bool) {
	if g.state != open {
		return
	}
	if firstKey {
		g.session.Login.Announce() // There is now a game to resume.
	}
	if firstKey && g.hasTry {
		g.claimTry()
	}
	if frame, _ := g.Frame(); frame.Over() {
		g.giveUpLocked()
	}
}

// Close gives the game up as it was last reported. One that is over is saved, as
// is a Daily. Any other is suspended, if a key was pressed in it.
func (g *Game) Close() { g.ifOpen(g.giveUpLocked) }

// Discard gives the game up and records nothing, except in the Daily.
func (g *Game) Discard() {
	g.ifOpen(func() {
		switch frame, _ := g.Frame(); {
		case g.mode == game.Daily:
			g.giveUpLocked()
		case g.session.delivers() && frame.Played:
			g.awaitDeliveryLocked(finished)
		default:
			g.discardLocked()
		}
	})
}

// Void gives up a Daily that its edge's stop has cut short, and returns its try.
func (g *Game) Void() { g.ifOpen(func() { g.closeLocked() }) }

func (g *Game) ifOpen(transitionLocked func()) {
	gs := g.session.games
	gs.mu.Lock()
	defer gs.mu.Unlock()
	if g.state == open {
		transitionLocked()
	}
}

// giveUpLocked ends a game at its session's request. An edge delivers its own
// games, so the home then only waits.
func (g *Game) giveUpLocked() {
	switch frame, _ := g.Frame(); {
	case !g.session.delivers() || !worthKeeping(&frame):
		g.closeLocked()
	case g.mode == game.Daily || frame.Over():
		g.awaitDeliveryLocked(finished)
	default:
		g.awaitDeliveryLocked(disconnected)
	}
}

// worthKeeping reports whether a game that is given up has anything to store.
func worthKeeping(frame *follow.Frame) bool {
	return frame.Played || frame.Over() && frame.Result.Mode != game.Daily
}

// closeLocked takes the game out of play, and queues the write that the game needs. It
// returns nil if it needs none.
func (g *Game) closeLocked() *players.Write {
	if !g.inPlayLocked() {
		return nil
	}
	s := g.session
	switch frame, _ := g.Frame(); {
	case !worthKeeping(&frame):
		g.removeLocked()
		if frame.Over() {
			s.Screen.Receipt(&wire.Receipt{Game: g.ID(), Outcome: wire.NotSaved, Why: "no key was pressed"})
		}
		return nil
	case g.mode == game.Daily && !frame.Over() && g.delivery == nil && (s.delivers() || g.hasTry && s.games.stopping):
		g.setStateLocked(finished)
		return g.returnTry(frame)
	case g.mode == game.Daily || frame.Over():
		g.setStateLocked(finished)
		return g.save(frame)
	default:
		g.setStateLocked(suspended)
		return g.suspendLocked(frame)
	}
}

// discardLocked returns nil if the store has nothing to delete.
func (g *Game) discardLocked() *players.Write {
	if !g.resumed || g.session.Login.Guest() {
		g.removeLocked()
		return nil
	}
	g.setStateLocked(finished)
	return g.deleteStored()
}

// disconnectLocked holds the game for HeldFor. When too many are held, it closes the
// oldest game of the network that has the most, so no network can crowd out another.
func (g *Game) disconnectLocked() {
	gs := g.session.games
	g.setStateLocked(disconnected)
	gs.disconnected = append(gs.disconnected, g)
	g.timer = time.AfterFunc(HeldFor, func() {
		gs.mu.Lock()
		defer gs.mu.Unlock()
		g.closeLocked()
	})
	if len(gs.disconnected) > maxDisconnected {
		oldestOfBusiestNetwork(gs.disconnected).closeLocked()
	}
}

func oldestOfBusiestNetwork(games []*Game) *Game {
	counts := map[netip.Prefix]int{}
	for _, g := range games {
		counts[g.session.Network]++
	}
	oldest := games[0]
	for _, g := range games {
		if counts[g.session.Network] > counts[oldest.session.Network] {
			oldest = g
		}
	}
	return oldest
}

// setStateLocked moves the game to any state but open.
func (g *Game) setStateLocked(next state) {
	if gs := g.session.games; g.timer != nil {
		g.timer.Stop()
		g.timer, gs.disconnected = nil, without(gs.disconnected, g)
	}
	g.state = next
	g.session.current.CompareAndSwap(g, nil)
	g.session.Login.Announce()
}

func (g *Game) remove() {
	gs := g.session.games
	gs.mu.Lock()
	defer gs.mu.Unlock()
	g.removeLocked()
}

func (g *Game) removeLocked() {
	if g.state == removed {
		return
	}
	gs := g.session.games
	g.setStateLocked(removed)
	if gs.byKey[g.key] = without(gs.byKey[g.key], g); len(gs.byKey[g.key]) == 0 {
		delete(gs.byKey, g.key)
	}
	g.stake.Release()
	if g.awaited != nil {
		close(g.awaited)
	}
}
