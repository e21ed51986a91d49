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
	"github.com/sshtris/sshtris/internal/terminal"
)

const (
	// heartbeatInterval is how often the page is pinged, and told that the server is there.
	heartbeatInterval = 5 * time.Second
	// pongTimeout closes the socket of a page that has gone, or has stopped reading.
	pongTimeout = 5 * time.Second
	// reconnectTimeout is how long a session outlives its socket. With the two above,
	// it is about the time that it takes to notice that an SSH client has gone.
	reconnectTimeout = 30 * time.Second
)

// A page is the door.Console of a browser. Its screens use [page.Frames], and any
// text that is written to it is shown when the session ends.
type page struct {
	*door.Session
	id      pageID
	command string
	goodbye strings.Builder

	socket      atomic.Pointer[socket] // the latest, which may be closed
	reconnected chan struct{}          // signalled when socket changes

	// Only the reader of Frames uses these, once OnResize has been called.
	reading *socket // nil while the page is offline
	unread  bytes.Buffer
	resize  func(width, height int)

	probe  sync.Once
	probed chan struct{} // closed by the first Probe
	timing atomic.Pointer[door.Timing]
}

func newPage(id pageID, command string, first *socket) *page {
	p := &page{id: id, command: command, reading: first, reconnected: make(chan struct{}, 1), probed: make(chan struct{})}
	p.socket.Store(first)
	return p
}

// reconnect replaces the page's socket. The old one may not have failed yet.
func (p *page) reconnect(next *socket) {
	p.socket.Swap(next).hangUp()
	select {
	case p.reconnected <- struct{}{}:
	default:
	}
}

// heartbeat times round trips until the socket or the session ends. From the first
// Probe they follow each other closely, until there are enough to measure the jitter.
func (p *page) heartbeat(s *socket) {
	var trips door.RoundTrips
	probed, wait := p.probed, time.Duration(0)
	for {
		select {
		case <-p.Context().Done():
			return
		case <-probed:
			probed = nil
		case <-time.After(wait):
		}
		sent, timeout := time.Now(), time.AfterFunc(pongTimeout, func() {
			p.CountRefusal(door.DeadPeer)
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
		p.timing.Store(new(trips.Timing()))
		if wait = heartbeatInterval; probed == nil && !trips.Full() {
			wait = 20 * time.Millisecond
		}
	}
}

// Frames implements door.Browser.
func (p *page) Frames() io.ReadWriter { return frames{p} }

// frames is a page's successive WebSockets as one stream, within the door's rate
// limits. Each Write is one message. If a Read or a Write is stuck, the heartbeat
// closes the socket.
type frames struct{ *page }

func (f frames) Read(buffer []byte) (int, error) {
	for f.unread.Len() == 0 {
		if err := f.fill(); err != nil {
			f.End(door.ErrGone)
			return 0, err
		}
	}
	return f.unread.Read(buffer)
}

// fill waits for the page's next message. It buffers only whole ones, so a drop never
// leaves half of one in the stream.
func (f frames) fill() error {
	if f.reading == nil {
		return f.awaitSocket()
	}
	_, message, err := f.reading.Reader(context.Background())
	if err == nil {
		_, err = f.unread.ReadFrom(message)
	}
	if err == nil {
		f.Active()
		if err := f.Limiter().Wait(f.Context(), door.Packets, 1); err != nil {
			return err
		}
		return f.Limiter().Wait(f.Context(), door.BytesIn, f.unread.Len())
	}
	// A browser says that it is going away when the tab is closed or leaves the page.
	if f.id.tab == "" || websocket.CloseStatus(err) == websocket.StatusGoingAway {
		return err
	}
	f.reading.hangUp()
	f.reading = nil
	f.unread.Reset()
	f.unread.WriteString(terminal.BrowserOffline)
	return nil
}

func (f frames) awaitSocket() error {
	select {
	case <-f.reconnected:
		f.reading = f.socket.Load()
		f.resize(f.reading.width, f.reading.height) // This repaints the page, even at the same size.
		return nil
	case <-f.Context().Done():
		return context.Cause(f.Context())
	case <-time.After(reconnectTimeout):
		return door.ErrGone
	}
}

// Write drops the frame if the socket has failed, which Read deals with.
func (f frames) Write(frame []byte) (int, error) {
	_ = f.Limiter().Wait(f.Context(), door.BytesOut, len(frame)) // The last frame may follow the session's end.
	if s := f.socket.Load(); s.Write(context.Background(), websocket.MessageText, frame) != nil {
		s.hangUp()
	}
	return len(frame), nil
}

func (p *page) Read([]byte) (int, error)       { return 0, io.EOF }
func (p *page) Write(text []byte) (int, error) { return p.goodbye.Write(text) }
func (p *page) Stderr() io.Writer              { return p }
func (p *page) Command() string                { return p.command }
func (p *page) Environ() []string              { return []string{"TERM=xterm", "COLORTERM=truecolor"} }
func (p *page) Probe()                         { p.probe.Do(func() { close(p.probed) }) }

func (p *page) Terminal() (width, height int, ok bool) {
	s := p.socket.Load()
	return s.width, s.height, true
}

// OnResize has f called after each reconnection. The page sends its other sizes among its keys.
func (p *page) OnResize(f func(width, height int)) { p.resize = f }

func (p *page) Timing() door.Timing {
	if timing := p.timing.Load(); timing != nil {
		return *timing
	}
	return door.Timing{}
}
