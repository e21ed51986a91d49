package arcade

import "github.com/sshtris/sshtris/internal/arcade/room"

const (
	drainNotice   = "The server is about to restart. No new match or timed game starts."
	undrainNotice = "The restart is off, and matches can start again."
)

// SetDraining stops new matches and timed games from starting, or lets them again,
// and tells everyone. Other solo games go on, and the queue keeps its order but pairs nobody.
// It reports false if that changes nothing.
func (a *Arcade) SetDraining(on bool) (changed bool) {
	a.mu.Lock()
	defer a.mu.Unlock()
	if a.draining == on {
		return false
	}
	a.draining = on
	a.games.SetDraining(on)
	for _, r := range a.rooms {
		r.notify(room.Drain{On: on})
	}
	notice := drainNotice
	if !on {
		notice = undrainNotice
		a.startQueueSweepsLocked()
	}
	for _, s := range a.sessions {
		s.outbox.Tell(notice)
	}
	return true
}

// Draining reports whether new matches are being refused.
func (a *Arcade) Draining() bool {
	a.mu.Lock()
	defer a.mu.Unlock()
	return a.draining
}

// UnderWay counts the matches that stopping the server now would cut short.
func (a *Arcade) UnderWay() (matches int) {
	a.mu.Lock()
	defer a.mu.Unlock()
	for _, r := range a.rooms {
		r.locked(func() {
			if r.rules.UnderWay() {
				matches++
			}
		})
	}
	return matches
}

// TimedGames counts the solo games that stopping the server now would leave unranked.
func (a *Arcade) TimedGames() int { return a.games.Timed() }
