package gate

import (
	"io"
	"slices"
	"time"
)

// One slow timer enforces all of a connection's timeouts. It has no goroutine
// between its rounds.

func (c *connection) startWatchdog() {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.watchedAt, c.awakeSince = c.began, c.began
	c.watchdog = time.AfterFunc(watchInterval, func() { c.gate.guard(c.watch) })
}

// stopWatchdog must follow close. Nothing new joins c.work after it.
func (c *connection) stopWatchdog() {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.watchdog.Stop()
}

// A round is one look at a connection. A round that comes very late shows that
// the server itself stood still, when it could neither ping nor hear. That is no
// fault of the client's, so every timeout starts again.
type round struct {
	now   time.Time
	awake time.Duration // since the server last stood still
}

func (r round) since(t time.Time) time.Duration { return min(r.now.Sub(t), r.awake) }
func (r round) age(s *stamp) time.Duration      { return min(s.age(r.now), r.awake) }

func (c *connection) watch() {
	c.mu.Lock()
	if c.ctx.Err() != nil {
		c.mu.Unlock()
		return
	}
	c.watchdog.Reset(watchInterval)
	c.work.Add(1)
	defer c.work.Done()
	now := time.Now()
	if now.Sub(c.watchedAt) > stoodStillAfter {
		c.awakeSince = now
	}
	c.watchedAt = now
	r := round{now, now.Sub(c.awakeSince)}
	sessions, emptySince, pingedAt := slices.Clone(c.sessions), c.emptySince, c.pingedAt
	c.mu.Unlock()

	if reason, late := c.overdue(r); late {
		c.drop(reason)
		return
	}
	if len(sessions) == 0 && !emptySince.IsZero() && r.since(emptySince) >= unusedTimeout {
		c.drop(Unused)
		return
	}
	for _, s := range sessions {
		s.watch(r)
	}
	// Behind a write that may be stuck, a keepalive could only queue.
	if now.Sub(pingedAt) >= keepaliveInterval && !c.socket.writing.isSet() {
		c.ping()
	}
}

// overdue checks the timeouts that concern the socket.
func (c *connection) overdue(r round) (Reason, bool) {
	age := r.since(c.began)
	switch {
	case r.age(&c.socket.writing) >= stallTimeout:
		return Stalled, true
	case !c.socket.heard.isSet():
		return BadHandshake, age >= silenceTimeout
	case !c.loggedIn.Load():
		return BadHandshake, age >= handshakeTimeout
	}
	// Any byte is a sign of life: an answer may be queued behind a download.
	return DeadPeer, r.age(&c.socket.heard) >= deadPeerTimeout
}

func (s *Session) watch(r round) {
	c := s.conn
	switch {
	case max(r.age(&s.stdout.writing), r.age(&s.stderr.writing)) >= stallTimeout:
		c.drop(Stalled)
	case r.age(&s.unstarted) >= unusedTimeout, r.age(&s.finished) >= drainTimeout:
		c.drop(Unused)
	case r.age(&s.typed) >= idleTimeout && s.ctx.Err() == nil:
		c.count(Idle)
		s.End(ErrIdle)
	}
	// A client may send on the channel's error stream. No real one does, but
	// the library would hoard it, at many times its size if sent bytewise.
	if !s.unstarted.isSet() && c.socket.received.Load() > sweepAfter && s.swept.CompareAndSwap(false, true) {
		c.work.Go(func() { _, _ = io.Copy(io.Discard, s.channel.Stderr()) })
	}
}
