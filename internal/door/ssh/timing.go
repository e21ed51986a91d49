package ssh

import (
	"time"

	gossh "golang.org/x/crypto/ssh"

	"github.com/sshtris/sshtris/internal/door"
	"github.com/sshtris/sshtris/internal/sleep"
)

// A connection is timed by keepalives, which every client answers. The watchdog sends
// enough of them to measure the round trip. Measuring jitter takes many more, which
// only Probe sends.
const (
	// A first round trip as long as doubtfulTrip may be a fluke, and so is timed again.
	doubtfulTrip = 50 * time.Millisecond

	// A connection is probed less often while its timing is calm.
	probeInterval, calmProbeInterval = time.Second, 4 * time.Second
)

// Timing returns what is known of the latency so far. It takes no lock.
func (s *Session) Timing() door.Timing {
	if t := s.conn.timing.Load(); t != nil {
		return *t
	}
	return door.Timing{}
}

// Probe asks for Timing to be kept fresh. The first call on a connection starts
// a run of keepalives, one straight after another, and later calls send at most
// one a second. It never blocks, and is cheap enough to call for every key.
func (s *Session) Probe() {
	c, now, interval := s.conn, time.Now(), probeInterval
	if t := c.timing.Load(); t != nil && t.Calm {
		interval = calmProbeInterval
	}
	if !c.probed.isSet() || c.probed.age(now) >= interval {
		c.probed.set(now)
		c.ping()
	}
}

// ping sends a keepalive and times the answer, unless one is in flight.
func (c *connection) ping() {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.ssh == nil || c.pinging || c.Context().Err() != nil {
		return
	}
	conn := c.ssh
	c.pinging, c.pingedAt = true, time.Now()
	c.work.Go(func() {
		for c.timeTrip(conn) && (c.doubtful() || c.probed.isSet() && !c.trips.Full()) {
			_ = sleep.For(c.Context(), c.pause())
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
	c.trips.Add(time.Since(sent))
	if !c.doubtful() {
		c.timing.Store(new(c.trips.Timing()))
	}
	return true
}

func (c *connection) doubtful() bool {
	return c.trips.Len() == 1 && c.trips.Timing().RoundTrip >= doubtfulTrip
}

// pause returns the wait before the next keepalive of a run. OpenSSH sends its answers
// only every 20 ms, as it does keys. The wait varies, since a fixed one would delay
// every answer equally and hide that jitter.
func (c *connection) pause() time.Duration {
	return time.Duration(c.trips.Len()*7%20) * time.Millisecond
}
