package arcade

import (
	"time"

	"github.com/sshtris/sshtris/internal/wire"
)

// The queue and the ladder are paired in sweeps, and not as each session comes, or
// there would never be a choice of opponent.
const sweepEvery = 200 * time.Millisecond

// startSweepsLocked has sweep called at intervals, with the lock held, until it
// reports that nobody is left to pair. It does nothing while running is set.
func (a *Arcade) startSweepsLocked(what string, running *bool, sweep func() (more bool)) {
	if *running {
		return
	}
	*running = true
	once := func() bool {
		a.mu.Lock()
		defer a.mu.Unlock()
		*running = false // If sweep panics, the next to join starts the sweeps again.
		*running = sweep()
		return *running
	}
	a.spawn(what, func() {
		for more := true; more; more = once() {
			time.Sleep(sweepEvery)
		}
	})
}

// seatBothLocked starts a match between two sessions that were waiting for one.
func (a *Arcade) seatBothLocked(format wire.Format, first, second *Session) {
	a.stopWaitingLocked(first)
	a.stopWaitingLocked(second)
	_ = a.openRoomLocked(format, "").admit(arrival{session: first}, arrival{session: second}) // A new room has space for both.
}

// stopWaitingLocked takes a session out of the queue, and ends its challenge or its wait on the ladder.
func (a *Arcade) stopWaitingLocked(s *Session) {
	if a.queue.has(s) {
		a.queue.remove(s)
		a.activityChanged()
	}
	a.withdrawChallengeLocked(s)
	a.ladder.Withdraw(s)
}
