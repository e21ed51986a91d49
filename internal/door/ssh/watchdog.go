package ssh

import (
	"io"
	"slices"
	"time"

	"github.com/sshtris/sshtris/internal/door"
)

// One slow timer enforces all of a connection's timeouts. It has no goroutine
// between its checks.

func (c *connection) startWatchdog() {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.watchedAt, c.awakeSince = c.began, c.began
	c.watchdog = time.AfterFunc(watchInterval, func() { c.server.guard(c.watch) })
}

// stopWatchdog must follow close. Nothing new joins c.work after it.
func (c *connection) stopWatchdog() {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.watchdog.Stop()
}

// A check is one run of the watchdog on a connection. A very late check means that the
// server itself was paused, and could neither send nor receive. That is not the
// client's fault, so every timeout starts again.
type check struct {
	now   time.Time
	awake time.Duration // since the server was last paused
}

func (k check) since(t time.Time) time.Duration { return min(k.now.Sub(t), k.awake) }
func (k check) age(s *stamp) time.Duration      { return min(s.age(k.now), k.awake) }

func (c *connection) watch() {
	c.mu.Lock()
	if c.Context().Err() != nil {
		c.mu.Unlock()
		return
	}
	c.watchdog.Reset(watchInterval)
	c.work.Add(1)
	defer c.work.Done()
	now := time.Now()
	if now.Sub(c.watchedAt) > serverPauseGap {
		c.awakeSince = now
	}
	c.watchedAt = now
	k := check{now, now.Sub(c.awakeSince)}
	sessions, emptySince, pingedAt := slices.Clone(c.sessions), c.emptySince, c.pingedAt
	c.mu.Unlock()

	if reason, late := c.overdue(k); late {
		c.Drop(reason)
		return
	}
	if len(sessions) == 0 && !emptySince.IsZero() && k.since(emptySince) >= unusedTimeout {
		c.Drop(door.Unused)
		return
	}
	for _, s := range sessions {
		s.watch(k)
	}
	// A keepalive would only queue behind a write that may be stuck.
	if now.Sub(pingedAt) >= keepaliveInterval && !c.socket.writing.isSet() {
		c.ping()
	}
}

// overdue checks the timeouts that concern the socket.
func (c *connection) overdue(k check) (door.Reason, bool) {
	age := k.since(c.began)
	switch {
	case k.age(&c.socket.writing) >= stallTimeout:
		return door.Stalled, true
	case !c.socket.heard.isSet():
		return door.BadHandshake, age >= silenceTimeout
	case !c.LoggedIn():
		return door.BadHandshake, age >= handshakeTimeout
	}
	// Any byte is a sign of life: an answer may be queued behind a download.
	return door.DeadPeer, k.age(&c.socket.heard) >= deadPeerTimeout
}

func (s *Session) watch(k check) {
	c := s.conn
	switch {
	case max(k.age(&s.stdout.writing), k.age(&s.stderr.writing)) >= stallTimeout:
		c.Drop(door.Stalled)
	case k.age(&s.unstarted) >= unusedTimeout, k.age(&s.finished) >= drainTimeout:
		c.Drop(door.Unused)
	}
	// A client may send on the channel's error stream. No real one does, but
	// the library would buffer it, using many times its size if it came a byte at a time.
	if !s.unstarted.isSet() && c.socket.received.Load() > sweepAfter && s.swept.CompareAndSwap(false, true) {
		c.work.Go(func() { _, _ = io.Copy(io.Discard, s.channel.Stderr()) })
	}
}
