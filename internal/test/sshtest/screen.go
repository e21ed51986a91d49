package sshtest

import (
	"bytes"
	"fmt"
	"io"
	"strings"
	"sync"
	"testing"
	"time"

	uv "github.com/charmbracelet/ultraviolet"
)

const (
	// maxRaw is how much of the latest output Raw is sure to have.
	maxRaw = 4 << 20
	// maxAnswers is how many of the terminal's answers may be waiting to be sent.
	maxAnswers = 1024
)

// An Option changes the terminal that Open asks for.
type Option func(*terminal)

type terminal struct {
	width, height int
	term          string
	env           [][2]string
	kitty, stale  bool
	recode        func([]byte) []byte // turns output into what such a terminal makes of it
}

// Size sets the window's size. The server is told exactly this, but the
// emulator shows 80×24 for a length of 0, and no more than 500×200.
func Size(width, height int) Option {
	return func(t *terminal) { t.width, t.height = width, height }
}

// Term sets TERM.
func Term(name string) Option { return func(t *terminal) { t.term = name } }

// Env sends an environment variable.
func Env(name, value string) Option {
	return func(t *terminal) { t.env = append(t.env, [2]string{name, value}) }
}

// Kitty makes the terminal answer the kitty keyboard protocol's query.
func Kitty() Option { return func(t *terminal) { t.kitty = true } }

// StaleFlags leaves the terminal as a connection does that drops in play: on the
// alternate screen, with keyboard flags pushed.
func StaleFlags() Option { return func(t *terminal) { t.stale = true } }

// A Screen is a session or a process on an emulated terminal, which shows both its output
// streams. Methods that wait can fail the test, so they belong on the test's
// goroutine. The others may be called from any.
type Screen struct {
	tb      testing.TB
	resize  func(width, height int)
	hangUp  func()
	keys    io.Writer
	typing  chan struct{} // a lock on keys that does not stop synctest's clock
	changed chan struct{} // nudged by output
	ended   chan struct{} // closed once all output has been shown
	status  int

	mu       sync.Mutex
	emulator *emulator
	recode   func([]byte) []byte
	raw      []byte
}

// Open runs a command, or a shell for "", on a terminal. By default that is an
// 80×24 xterm-256color.
func (c *Client) Open(command string, options ...Option) *Screen {
	c.tb.Helper()
	defer time.AfterFunc(patience, c.Cut).Stop()
	must := func(err error) {
		c.tb.Helper()
		if err != nil {
			c.tb.Fatalf("opening %q on a terminal: %v", command, err)
		}
	}
	t := newTerminal(options)
	session, err := c.NewSession()
	must(err)
	must(session.RequestPty(t.term, t.height, t.width, nil))
	for _, v := range t.env {
		must(session.Setenv(v[0], v[1]))
	}
	s := newScreen(c.tb, t)
	s.resize = func(width, height int) { _ = session.WindowChange(height, width) }
	s.hangUp = func() { _ = session.Close() }
	s.keys, err = session.StdinPipe()
	must(err)
	session.Stdout, session.Stderr = display{s}, display{s}
	must(start(session, command))
	s.run(func() int { return exitStatus(session.Wait()) })
	return s
}

func newTerminal(options []Option) terminal {
	t := terminal{width: 80, height: 24, term: "xterm-256color", recode: func(p []byte) []byte { return p }}
	for _, option := range options {
		option(&t)
	}
	return t
}

func newScreen(tb testing.TB, t terminal) *Screen {
	s := &Screen{
		tb:       tb,
		typing:   make(chan struct{}, 1),
		changed:  make(chan struct{}, 1),
		ended:    make(chan struct{}),
		emulator: newEmulator(t.width, t.height, t.kitty),
		recode:   t.recode,
	}
	if t.stale {
		_, _ = s.emulator.WriteString("\x1b[?1049h\x1b[>3u\x1b[>31u") // It fails only once it is closed.
	}
	return s
}

// run answers the program's questions until wait returns its exit status.
func (s *Screen) run(wait func() int) {
	answers := make(chan string, maxAnswers)
	go s.collect(answers)
	go func() {
		for answer := range answers {
			s.Type(answer)
		}
	}()
	go func() {
		s.status = wait()
		s.emulator.stop()
		close(s.ended)
	}()
}

// display is where a Screen's output goes.
type display struct{ *Screen }

func (d display) Write(p []byte) (int, error) {
	d.mu.Lock()
	defer d.mu.Unlock()
	if d.raw = append(d.raw, p...); len(d.raw) > 2*maxRaw {
		d.raw = bytes.Clone(d.raw[len(d.raw)-maxRaw:])
	}
	defer d.nudge()
	_, err := d.emulator.Write(d.recode(p))
	return len(p), err
}

func (s *Screen) nudge() {
	select {
	case s.changed <- struct{}{}:
	default:
	}
}

// collect queues the terminal's answers for the server. They cannot be sent
// from here, because the emulator waits for each to be taken while s.mu is held.
func (s *Screen) collect(answers chan<- string) {
	defer close(answers)
	buffer := make([]byte, 256)
	for {
		n, err := s.emulator.Read(buffer)
		if err != nil {
			return
		}
		answers <- string(buffer[:n])
	}
}

// Type sends bytes in one write. Once the session has ended they go nowhere.
func (s *Screen) Type(keys string) {
	s.typing <- struct{}{}
	defer func() { <-s.typing }()
	_, _ = io.WriteString(s.keys, keys)
}

// Resize changes the window's size, as Size sets it.
func (s *Screen) Resize(width, height int) {
	s.mu.Lock()
	s.emulator.Resize(fit(width, height))
	s.mu.Unlock()
	s.resize(width, height)
}

// Close closes the window. A session leaves its connection open.
func (s *Screen) Close() { s.hangUp() }

// Text returns what the terminal shows, without styles or trailing spaces.
func (s *Screen) Text() string {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.emulator.String()
}

// Cell returns the cell at a position counted from 0, or the zero Cell if that
// is outside the window.
func (s *Screen) Cell(x, y int) uv.Cell {
	s.mu.Lock()
	defer s.mu.Unlock()
	if cell := s.emulator.CellAt(x, y); cell != nil {
		return *cell
	}
	return uv.Cell{}
}

// Raw returns the bytes received: all of them, or at least the latest 4 MiB.
func (s *Screen) Raw() string {
	s.mu.Lock()
	defer s.mu.Unlock()
	return string(s.raw)
}

// KittyFlags returns the keyboard flags that the server has put in force.
func (s *Screen) KittyFlags() int {
	s.mu.Lock()
	defer s.mu.Unlock()
	stack := *s.emulator.kittyStack()
	return stack[len(stack)-1]
}

// Restored returns an error naming each mode that is not as a shell expects it.
func (s *Screen) Restored() error {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.emulator.restored()
}

// WaitFor waits until the terminal shows text.
func (s *Screen) WaitFor(text string) {
	s.tb.Helper()
	s.WaitForWithin(text, patience)
}

// WaitForWithin is WaitFor with its own time limit, for long simulated waits.
func (s *Screen) WaitForWithin(text string, limit time.Duration) {
	s.tb.Helper()
	s.waitUntil(fmt.Sprintf("%q", text), limit, func(shown string) bool { return strings.Contains(shown, text) })
}

// WaitUntil waits until ok accepts what the terminal shows. It is asked again
// after each output. A failure's message says what was awaited.
func (s *Screen) WaitUntil(what string, ok func(text string) bool) {
	s.tb.Helper()
	s.waitUntil(what, patience, ok)
}

func (s *Screen) waitUntil(what string, limit time.Duration, ok func(string) bool) {
	s.tb.Helper()
	timeout := time.After(limit)
	for !ok(s.Text()) {
		select {
		case <-s.changed:
		case <-s.ended:
			if !ok(s.Text()) {
				s.tb.Fatalf("waiting for %s, the session ended with status %d. The screen:\n%s", what, s.status, s.Text())
			}
			return
		case <-timeout:
			s.tb.Fatalf("waited %v for %s. The screen:\n%s", limit, what, s.Text())
		}
	}
}

// Wait waits for the session to end, and returns its exit status, or -1 if it
// ended without one.
func (s *Screen) Wait() (status int) {
	s.tb.Helper()
	select {
	case <-s.ended:
	case <-time.After(patience):
		s.tb.Fatalf("waited %v for the session to end. The screen:\n%s", patience, s.Text())
	}
	return s.status
}
