package ssh

import (
	"io"
	"math"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	gossh "golang.org/x/crypto/ssh"

	"github.com/sshtris/sshtris/internal/door"
)

// A Session is one shell or command, and is a [door.Console]. Its methods may be called from any
// goroutine, but each stream takes one reader or writer at a time.
type Session struct {
	*door.Session
	conn           *connection
	channel        gossh.Channel
	stdout, stderr output

	// What the client asked for. None of it changes once the handler runs.
	hasTerminal bool
	term        string
	env         []string
	envRequests int
	wrongKey    bool // it says that it meant to log in with another key
	command     string

	status int // the exit status

	size     atomic.Uint64 // width<<32 | height
	resizeMu sync.Mutex    // keeps calls of onResize in order
	resized  bool
	onResize func(width, height int)

	// For the watchdog.
	unstarted stamp // set until a shell or command is asked for
	finished  stamp // when the exit status was sent
	swept     atomic.Bool
}

func newSession(c *connection) *Session {
	s := &Session{Session: c.Open(), conn: c}
	s.unstarted.set(time.Now())
	return s
}

// Read returns the client's input. It goes on working after Context ends, so that
// a handler can read the terminal's last replies. A blocked Read returns when the
// channel closes, which follows the handler's return.
func (s *Session) Read(p []byte) (int, error) {
	n, err := s.channel.Read(p)
	if n > 0 && s.hasTerminal {
		s.Active()
	}
	return n, err
}

// Write sends p as it is: a terminal needs "\r\n" to start a line. If the
// client takes nothing for 10 seconds, the connection is closed and Write fails.
func (s *Session) Write(p []byte) (int, error) {
	n, err := s.stdout.Write(p)
	_ = s.conn.Limiter().Wait(s.Context(), door.BytesOut, n) // A session that has ended may still say goodbye.
	return n, err
}

// Stderr returns the error stream, which behaves as Write does.
func (s *Session) Stderr() io.Writer { return &s.stderr }

// Command returns the command as the client sent it, or "" for a shell. It may
// hold any bytes.
func (s *Session) Command() string { return s.command }

// Environ returns TERM, which is empty if the client gave none, and then
// COLORTERM and NO_COLOR if it sent them. Values are short, printable ASCII.
func (s *Session) Environ() []string { return slices.Concat([]string{"TERM=" + s.term}, s.env) }

// Terminal returns the window's size, and whether the client asked for a
// terminal at all. The width and height may be 0, or huge.
func (s *Session) Terminal() (width, height int, ok bool) {
	size := s.size.Load()
	return int(size >> 32), int(uint32(size)), s.hasTerminal
}

// OnResize calls f with each new window size. If the window has already been
// resized, f is called at once with the latest size. f must not block.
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
