package players

import (
	"math"
	"time"

	"github.com/sshtris/sshtris/internal/wire"
)

const (
	maxEnded = 50_000 // games
	// forGood stands for the time reached by a game that will never be played on.
	forGood = time.Duration(math.MaxInt64)
)

// endedGames remembers how far the latest games had got when they were written
// or given up. A copy that comes late must not bring back one that the store no
// longer has, because it was discarded or its player was forgotten.
type endedGames struct {
	reached map[uint64]time.Duration // by serial; forGood unless it was suspended
	order   []uint64                 // oldest first
}

func (s *Solo) noteEndLocked(state soloState) {
	e, reached := &s.login.players.ended, forGood
	if frame, _ := s.Frame(); state == suspending && !s.erasedLocked() {
		reached = frame.Result.Time
	}
	if e.reached == nil {
		e.reached = map[uint64]time.Duration{}
	}
	if _, noted := e.reached[s.serial]; !noted {
		e.order = append(e.order, s.serial)
	}
	e.reached[s.serial] = reached
	if len(e.order) > maxEnded {
		delete(e.reached, e.order[0])
		e.order = e.order[1:]
	}
}

// hasReached reports whether a game is remembered as having ended at a time, or later.
func (p *Players) hasReached(id wire.GameID, t time.Duration) bool {
	p.mu.Lock()
	defer p.mu.Unlock()
	reached, noted := p.ended.reached[uint64(id)]
	return noted && reached >= t
}
