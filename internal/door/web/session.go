package web

import (
	"bytes"
	"context"
	"io"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/coder/websocket"

	"github.com/sshtris/sshtris/internal/door"
)

const (
	// heartbeatInterval is how often the page is pinged, and told that the server is there.
	heartbeatInterval = 5 * time.Second
	// pongTimeout is how long a browser has to answer a ping before its socket is closed.
	pongTimeout = 5 * time.Second
)

// A browserSession is the door.Console of a browser tab, and lasts across
// reconnections. Its screens use [browserSession.Frames]. Any text that is written to
// it is shown when the session ends.
type browserSession struct {
	*door.Session
	id      sessionID
	command string
	goodbye strings.Builder

	socket      atomic.Pointer[socket] // the latest, which may be closed
	reconnected chan struct{}          // signalled when socket changes

	// These have no lock. After OnResize, only the goroutine that reads Frames uses them.
	reading *socket // nil while the browser is offline
	unread  bytes.Buffer
	resize  func(width, height int)

	probe  sync.Once
	probed chan struct{} // closed by the first Probe
	timing atomic.Pointer[door.Timing]
}

func newBrowserSession(id sessionID, command string, first *socket) *browserSession {
	b := &browserSession{id: id, command: command, reading: first, reconnected: make(chan struct{}, 1), probed: make(chan struct{})}
	b.socket.Store(first)
	return b
}

// reconnect switches to a new socket, and closes the old one, which may still be open.
func (b *browserSession) reconnect(next *socket) {
	b.socket.Swap(next).hangUp()
	select {
	case b.reconnected <- struct{}{}:
	default:
	}
}

// heartbeat pings the browser and times each round trip, until the socket or the session
// ends. After the first Probe it pings rapidly, until it has enough samples to measure jitter.
func (b *browserSession) heartbeat(s *socket) {
	var trips door.RoundTrips
	probed, wait := b.probed, time.Duration(0)
	for {
		select {
		case <-b.Context().Done():
			return
		case <-probed:
			probed = nil
		case <-time.After(wait):
		}
		sent, timeout := time.Now(), time.AfterFunc(pongTimeout, func() {
			b.CountRefusal(door.DeadPeer)
			s.hangUp()
		})
		err := s.Ping(context.Background())
		trips.Add(time.Since(sent))
		if err == nil && wait == heartbeatInterval { // A page's script cannot see pings.
			err = s.Write(context.Background(), websocket.MessageText, []byte("{}"))
		}
		if timeout.Stop(); err != nil {
			s.hangUp()
			return
		}
		b.timing.Store(new(trips.Timing()))
		if wait = heartbeatInterval; probed == nil && !trips.Full() {
			wait = 20 * time.Millisecond
		}
	}
}

func (b *browserSession) Read([]byte) (int, error)       { return 0, io.EOF }
func (b *browserSession) Write(text []byte) (int, error) { return b.goodbye.Write(text) }
func (b *browserSession) Stderr() io.Writer              { return b }
func (b *browserSession) Command() string                { return b.command }
func (b *browserSession) Environ() []string              { return []string{"TERM=xterm", "COLORTERM=truecolor"} }
func (b *browserSession) Probe()                         { b.probe.Do(func() { close(b.probed) }) }

func (b *browserSession) Terminal() (width, height int, ok bool) {
	s := b.socket.Load()
	return s.width, s.height, true
}

// OnResize registers f to be called after each reconnection. Other changes of size
// arrive as input messages.
func (b *browserSession) OnResize(f func(width, height int)) { b.resize = f }

func (b *browserSession) Timing() door.Timing {
	if timing := b.timing.Load(); timing != nil {
		return *timing
	}
	return door.Timing{}
}
