package gate

import (
	"context"
	"io"
	"math"
	"net/netip"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	gossh "golang.org/x/crypto/ssh"

	"github.com/sshtris/sshtris/internal/door"
	"github.com/sshtris/sshtris/keys"
)

// A Session is one shell or command. Its methods may be called from any
// goroutine, but each stream takes one reader or writer at a time.
type Session struct {
	conn           *connection
	ctx            context.Context
	cancel         context.CancelCauseFunc
	channel        gossh.Channel
	stdout, stderr output

	// What the client asked for. None of it changes once the handler runs.
	hasTerminal bool
	term        string
	env         []string
	envRequests int
	command     string

	status int // the exit status

	size     atomic.Uint64 // width<<32 | height
	resizeMu sync.Mutex    // keeps calls of onResize in order
	resized  bool
	onResize func(width, height int)

	// For the watchdog.
	unstarted stamp // set until a shell or command is asked for
	typed     stamp // the latest input; set only with a terminal, or by Active
	finished  stamp // when the exit status was sent
	swept     atomic.Bool
}

func newSession(c *connection) *Session {
	s := &Session{conn: c}
	s.ctx, s.cancel = context.WithCancelCause(c.ctx)
	s.unstarted.set(time.Now())
	return s
}

// Read returns the client's input, slowing down if there is too much of it.
// It goes on working after Context ends, so that a handler can hear the
// terminal's last answers. A blocked Read returns when the channel closes,
// which follows the handler's return.
func (s *Session) Read(p []byte) (int, error) {
	n, err := s.channel.Read(p[:min(len(p), maxTyped)])
	if n == 0 {
		return 0, err
	}
	if !s.hasTerminal { // It is not typing, so only the socket's limit applies.
		return n, err
	}
	s.typed.set(time.Now())
	if s.conn.limiter.Wait(s.ctx, door.Keys, n) != nil {
		return n, io.EOF
	}
	return n, err
}

// Active counts as a key press, for a session with no terminal. From the first
// call on, it can be ended as idle.
func (s *Session) Active() { s.typed.set(time.Now()) }

// Write sends p as it is: a terminal needs "\r\n" to start a line. If the
// client takes nothing for 10 seconds, the connection is closed and Write fails.
func (s *Session) Write(p []byte) (int, error) {
	n, err := s.stdout.Write(p)
	_ = s.conn.limiter.Wait(s.ctx, door.BytesOut, n) // A session that has ended may still say goodbye.
	return n, err
}

// Stderr returns the error stream, which behaves as Write does.
func (s *Session) Stderr() io.Writer { return &s.stderr }

// Context ends when the session does, even if its connection stays. Its cause
// is ErrStopping, ErrIdle, ErrGone, or what was given to End or Kick. Telling
// the player is the handler's job.
func (s *Session) Context() context.Context { return s.ctx }

// End ends Context with cause, and does not block. If the handler has not
// returned 2 seconds later, the connection is closed to free it.
func (s *Session) End(cause error) {
	s.cancel(cause)
	time.AfterFunc(endGrace, func() {
		if !s.finished.isSet() {
			s.conn.close()
		}
	})
}

// Key returns the key that the client proved it holds, or "" for a guest.
func (s *Session) Key() keys.Fingerprint { return s.conn.key }

// Addr returns the client's address, from the PROXY header if there was one.
func (s *Session) Addr() netip.Addr { return s.conn.addr }

// Limiter returns the rate limits of the session's connection.
func (s *Session) Limiter() *door.Limiter { return s.conn.limiter }

// Command returns the command as the client sent it, or "" for a shell. It may
// hold any bytes.
func (s *Session) Command() string { return s.command }

// CountRefusal reports a refusal that the handler made, as the gate does its own.
func (s *Session) CountRefusal(reason Reason) { s.conn.count(reason) }

// ClientVersion returns the client's name for itself, such as
// "SSH-2.0-OpenSSH_9.2p1", as short, printable ASCII.
func (s *Session) ClientVersion() string { return s.conn.client }

// Environ returns TERM, which is empty if the client gave none, and then
// COLORTERM and NO_COLOR if it sent them. Values are short, printable ASCII.
func (s *Session) Environ() []string { return slices.Concat([]string{"TERM=" + s.term}, s.env) }

// Terminal returns the window's size, and whether the client asked for a
// terminal at all. Either length may be 0, or huge.
func (s *Session) Terminal() (width, height int, ok bool) {
	size := s.size.Load()
	return int(size >> 32), int(uint32(size)), s.hasTerminal
}

// OnResize has f told of each new window size. If the window has already been
// resized, f is called at once with the latest. It must not block.
func (s *Session) OnResize(f func(width, height int)) {
	s.resizeMu.Lock()
	defer s.resizeMu.Unlock()
	s.onResize = f
	s.reportSize()
}

func (s *Session) setSize(width, height uint32) {
	s.size.Store(uint64(min(width, math.MaxInt32))<<32 | uint64(min(height, math.MaxInt32)))
}

func (s *Session) resize(width, height uint32) {
	s.resizeMu.Lock()
	defer s.resizeMu.Unlock()
	s.setSize(width, height)
	s.resized = true
	s.reportSize()
}

func (s *Session) reportSize() {
	if s.resized && s.onResize != nil {
		width, height, _ := s.Terminal()
		s.onResize(width, height)
	}
}

// An output is one of a session's two outgoing streams.
type output struct {
	to      io.Writer
	writing stamp
}

func (o *output) Write(p []byte) (n int, err error) {
	for n < len(p) && err == nil {
		o.writing.set(time.Now())
		var wrote int
		wrote, err = o.to.Write(p[n:min(len(p), n+writeChunk)])
		n += wrote
	}
	o.writing.clear()
	return n, err
}
