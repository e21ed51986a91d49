package door

import (
	"context"
	"errors"
	"net/netip"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/sshtris/sshtris/keys"
)

// A Session is one screen or command that has come through the door. A transport
// embeds it, and adds the streams. It is safe for concurrent use.
type Session struct {
	conn   *Conn
	only   bool // Close releases the connection
	ctx    context.Context
	cancel context.CancelCauseFunc

	placed   atomic.Bool // it holds a place in the ledger
	finished atomic.Bool

	opened   time.Time
	activeAt atomic.Int64 // the latest key press, as the time since opened
	watching sync.Once    // for idleness
}

// Open adds a session to a connection that has logged in. The caller must Close it.
func (c *Conn) Open() *Session {
	s := &Session{conn: c, opened: time.Now()}
	s.ctx, s.cancel = context.WithCancelCause(c.ctx)
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.dismissed != nil {
		s.cancel(c.dismissed)
	}
	c.sessions = append(c.sessions, s)
	return s
}

// Start decides whether the session may run. Its errors are those of [Door.Admit].
// After ErrNotMember the session is still open, for the commands that are open to
// strangers. That is not counted as a refusal, since the client may yet join.
func (s *Session) Start() error {
	c := s.conn
	if cause := context.Cause(s.ctx); cause != nil && !errors.Is(cause, ErrGone) {
		return cause
	}
	// This is set first, so that a new policy either refuses the session or ends it.
	wasAdmitted := c.admitted.Swap(true)
	if err := c.check(); err != nil {
		c.admitted.Store(wasAdmitted)
		if !errors.Is(err, ErrNotMember) {
			c.Count(Banned)
			if !s.only {
				c.dismiss(err, endGrace)
			}
		}
		return err
	}
	err := c.door.ledger.startSession(c)
	if refusal, ok := errors.AsType[*RefusalError](err); ok {
		c.Count(refusal.Reason)
	}
	s.placed.Store(err == nil)
	return err
}

// Finish must be called when the session's handler has returned. It ends Context, and
// stops counting the session against the caps.
func (s *Session) Finish() {
	s.cancel(ErrGone)
	s.finished.Store(true)
	if s.placed.Swap(false) {
		s.conn.door.ledger.endSession(s.conn)
	}
}

// Close must be called when the client's end of the session has closed. A session from
// [Door.Admit] must not be closed until its handler has returned, and needs no Finish.
func (s *Session) Close() {
	s.cancel(ErrGone)
	s.conn.remove(s)
	if s.only {
		s.Finish()
		s.conn.Release()
	}
}

// Context ends when the session does, even if its connection stays. Its cause
// is ErrStopping, ErrIdle, ErrGone, or what was given to End or Kick. Telling
// the player is the handler's job.
func (s *Session) Context() context.Context { return s.ctx }

// End ends Context with cause, and does not block. If the handler has not
// returned 2 seconds later, the connection is closed to free it.
func (s *Session) End(cause error) {
	s.cancel(cause)
	time.AfterFunc(endGrace, func() {
		if !s.finished.Load() {
			s.conn.Close()
		}
	})
}

// Active counts as a key press. From the first call on, the session ends with
// ErrIdle if there is none for 15 minutes.
func (s *Session) Active() {
	s.activeAt.Store(int64(time.Since(s.opened)))
	s.watching.Do(s.watchIdleness)
}

// watchIdleness sets a timer for the earliest moment at which the session can be
// idle, which is far cheaper than resetting one for each key.
func (s *Session) watchIdleness() {
	left := time.Duration(s.activeAt.Load()) + idleTimeout - time.Since(s.opened)
	if left <= 0 {
		s.CountRefusal(Idle)
		s.End(ErrIdle)
		return
	}
	wait, cancel := context.WithTimeout(s.ctx, left)
	context.AfterFunc(wait, func() {
		cancel()
		if s.ctx.Err() == nil {
			s.watchIdleness()
		}
	})
}

// Client returns who is connected.
func (s *Session) Client() Client { return s.conn.client }

// Key returns the key that the client proved it holds, or "" for a guest.
func (s *Session) Key() keys.Fingerprint { return s.conn.client.Key }

// Addr returns the client's own address, and not that of any proxy.
func (s *Session) Addr() netip.Addr { return s.conn.client.Addr }

// Network returns the network whose per-address limits apply to the session. It is
// zero if none do, as for a member.
func (s *Session) Network() netip.Prefix { return s.conn.limiter.address.Load().network }

// ClientVersion returns the client's name for itself, such as
// "SSH-2.0-OpenSSH_9.2p1", as short, printable ASCII.
func (s *Session) ClientVersion() string { return s.conn.software }

// Limiter returns the rate limits of the session's connection.
func (s *Session) Limiter() *Limiter { return s.conn.limiter }

// CountRefusal reports a refusal that the transport or the handler made.
func (s *Session) CountRefusal(reason Reason) { s.conn.Count(reason) }

// NoteCommand names the connection's first command in the log. Only its first
// word is kept, since the rest may be secret.
func (s *Session) NoteCommand(command string) {
	name := "shell"
	for word := range strings.FieldsSeq(command) {
		name = Printable(word)
		break
	}
	c := s.conn
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.command == "" {
		c.command = name
	}
}
