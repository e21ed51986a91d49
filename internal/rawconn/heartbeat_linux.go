package rawconn

import (
	"sync/atomic"
	"time"
)

// The monitor thread also interrupts goroutines that run for too long, and unless a
// system call wakes it, it sleeps until the next timer. Calls are therefore raw only
// while a timer is due often, or one client's long step could hold up the others.
const (
	heartbeatInterval = 25 * time.Millisecond
	// minCallsForRawIO is how many reads and writes in one interval save more than the
	// timer costs. About twenty players make that many.
	minCallsForRawIO = 8
	// callsBetweenTries is how often a quiet server starts the timer, to see whether it has become busy.
	callsBetweenTries = 128
)

var heartbeat trafficTimer

// A trafficTimer does nothing, over and over, while sockets are busy.
type trafficTimer struct {
	running atomic.Bool
	calls   atomic.Int64 // since it last fired
}

// allowsRawCall counts a read or write, and reports whether it may be a raw one.
func (t *trafficTimer) allowsRawCall() bool {
	if t.calls.Add(1) >= callsBetweenTries && t.running.CompareAndSwap(false, true) {
		t.calls.Store(0)
		time.AfterFunc(heartbeatInterval, t.fire)
	}
	return t.running.Load()
}

func (t *trafficTimer) fire() {
	if t.calls.Swap(0) >= minCallsForRawIO {
		time.AfterFunc(heartbeatInterval, t.fire)
	} else {
		t.running.Store(false)
	}
}
