package players

import (
	"time"

	"github.com/sshtris/sshtris/game"
)

// A game on the player's own machine plays on when their line drops. It is held
// open here for a while, so that it can be rejoined as it stood. After that it is
// closed like any other, and can still be rejoined if that suspends it.
const (
	// HeldFor is how long a game stays open after its link has dropped.
	HeldFor = 5 * time.Minute

	maxHeld = 2000 // games; any more are closed at once
)

// Drop is Close for a login whose link has failed.
func (l *Login) Drop() *Write { return l.close((*Solo).holdLocked) }

func (s *Solo) holdLocked() {
	if p := s.login.players; len(p.held) < maxHeld {
		p.held[s.serial], s.holding = s, time.AfterFunc(HeldFor, s.abandon)
	} else {
		s.abandonLocked()
	}
}

func (s *Solo) stopHoldingLocked() {
	if s.holding != nil {
		s.holding.Stop()
		s.holding = nil
		delete(s.login.players.held, s.serial)
	}
}

func (s *Solo) abandon() {
	p := s.login.players
	p.mu.Lock()
	defer p.mu.Unlock()
	s.abandonLocked()
}

// abandonLocked closes a game whose link has not come back. An edge may still be
// playing a Daily, and saving a part of that would keep the whole out.
func (s *Solo) abandonLocked() {
	if s.login.atEdge && s.mode == game.Daily && s.state == open {
		s.letGoLocked()
	} else {
		s.closeLocked()
	}
}
