package ui

import "time"

// restFactor is how many times as long as some work a session rests after it.
const restFactor = 9

// A breather spaces out work that grows with a recording, so that no session
// can keep a core busy with a long one. After a short one nobody notices it.
type breather struct{ until time.Time }

func (b *breather) resting() bool { return time.Now().Before(b.until) }

func (b *breather) workedSince(began time.Time) {
	b.until = time.Now().Add(restFactor * time.Since(began))
}
