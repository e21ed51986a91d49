package e2e

import (
	"runtime"
	"testing"
	"testing/synctest"
	"time"

	"github.com/sshtris/sshtris/internal/test/expect"
	"github.com/sshtris/sshtris/internal/test/sshtest"
)

// TestAnIdleServerDoesNoWork takes allocations as the sign of work. They are counted
// for the whole process, so it does not run in parallel.
func TestAnIdleServerDoesNoWork(t *testing.T) {
	const strays = 20 // by the runtime itself; a timer that fires each minute makes more
	for name, options := range map[string][]option{"public": nil, "private": {private}} {
		simulate(t, 0, func(t *testing.T, s *testServer) {
			key := sshtest.NewKey(t)
			if name == "private" {
				key = s.newMember("ann")
			}
			for _, command := range []string{"", "play marathon", "room", "bot 1"} {
				p := s.play(key, command)
				time.Sleep(5 * time.Second)
				p.hangUp()
			}
			time.Sleep(10 * time.Minute) // Seats and games are held for a while, and the first chores are done.
			expect.Equal(t, "rooms", s.metric("rooms"), 0)

			var before, after runtime.MemStats
			synctest.Wait()
			runtime.ReadMemStats(&before)
			time.Sleep(45 * time.Minute) // The chores come once an hour.
			runtime.ReadMemStats(&after)
			if n := after.Mallocs - before.Mallocs; n > strays {
				t.Errorf("a %s arcade made %d allocations with nobody there", name, n)
			}
		}, options)
	}
}
