package ssh

import (
	"slices"
	"time"

	gossh "golang.org/x/crypto/ssh"

	"github.com/sshtris/sshtris/internal/door"
)

// A connection is timed by keepalives, which every client answers. The watchdog's are
// enough for a round trip. Jitter takes many more, which only Probe sends.
const (
	// keptTrips is how many round trips the spread is taken from. With 48, it is
	// usually within a seventh of the truth.
	keptTrips = 48
	// fewestTrips is how many it takes to give a spread at all.
	fewestTrips = 4
	// recentTrips is how many the round trip is taken from.
	recentTrips = 5

	// A first round trip as long as doubtfulTrip may be a fluke, and so is timed again.
	doubtfulTrip = 50 * time.Millisecond

	// A connection is probed less often while its spread, and the distance of its latest
	// round trip from the usual one, are both below calmWithin.
	probeInterval, calmProbeInterval = time.Second, 4 * time.Second
	calmWithin                       = 5 * time.Millisecond
)

// timing is what keepalives have shown of a connection's latency.
type timing struct {
	door.Timing
	calm bool
}

// Timing returns what is known of the latency so far. It takes no lock.
func (s *Session) Timing() door.Timing {
	if t := s.conn.timing.Load(); t != nil {
		return t.Timing
	}
	return door.Timing{}
}

// Probe asks for Timing to be kept fresh. The first call on a connection starts
// a run of keepalives, one straight after another, and later calls send at most
// one a second. It never blocks, and is cheap enough to call for every key.
func (s *Session) Probe() {
	c, now, interval := s.conn, time.Now(), probeInterval
	if t := c.timing.Load(); t != nil && t.calm {
		interval = calmProbeInterval
	}
	if !c.probed.isSet() || c.probed.age(now) >= interval {
		c.probed.set(now)
		c.ping()
	}
}

// ping sends a keepalive and times the answer, unless one is already out.
func (c *connection) ping() {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.ssh == nil || c.pinging || c.Context().Err() != nil {
		return
	}
	conn := c.ssh
	c.pinging, c.pingedAt = true, time.Now()
	c.work.Go(func() {
		for c.timeTrip(conn) && (c.trips.doubtful() || c.probed.isSet() && c.trips.count < keptTrips) {
			sleep(c.Context(), c.trips.pause())
		}
		c.mu.Lock()
		defer c.mu.Unlock()
		c.pinging = false
	})
}

// timeTrip reports whether its keepalive was answered.
func (c *connection) timeTrip(conn gossh.Conn) bool {
	sent := time.Now()
	// Clients answer "no", which serves as well as "yes".
	if _, _, err := conn.SendRequest("keepalive@openssh.com", true, nil); err != nil {
		return false
	}
	c.trips.add(max(time.Since(sent), 1))
	if !c.trips.doubtful() {
		c.timing.Store(new(c.trips.timing()))
	}
	return true
}

// trips is a connection's latest round trips, newest first.
type trips struct {
	times [keptTrips]time.Duration
	count int
}

func (t *trips) add(trip time.Duration) {
	copy(t.times[1:], t.times[:])
	t.times[0], t.count = trip, min(t.count+1, keptTrips)
}

func (t *trips) doubtful() bool { return t.count == 1 && t.times[0] >= doubtfulTrip }

func (t *trips) timing() (timing timing) {
	times := t.times
	recent, all := times[:min(t.count, recentTrips)], times[:t.count]
	slices.Sort(recent)
	timing.RoundTrip = percentile(recent, 50)
	if t.count >= fewestTrips {
		slices.Sort(all)
		timing.Spread = percentile(all, 75) - percentile(all, 10)
		timing.calm = max(timing.Spread, (t.times[0]-percentile(all, 50)).Abs()) < calmWithin
	}
	return timing
}

func percentile(sorted []time.Duration, percent int) time.Duration {
	return sorted[(len(sorted)-1)*percent/100]
}

// pause returns the wait before the next keepalive of a run. OpenSSH holds its
// answers for the same 20 ms grid as its keys, so the waits differ, or every
// answer would be held for just as long.
func (t *trips) pause() time.Duration { return time.Duration(t.count*7%20) * time.Millisecond }
