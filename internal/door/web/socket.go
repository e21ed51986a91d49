package web

import (
	"context"
	"encoding/json"
	"errors"
	"io"
	"net"
	"net/http"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/coder/websocket"

	"github.com/sshtris/sshtris/internal/door"
	"github.com/sshtris/sshtris/internal/panics"
	"github.com/sshtris/sshtris/internal/terminal"
)

const (
	// heartbeatInterval is how often the page is pinged, and told that the server is there.
	heartbeatInterval = 5 * time.Second
	// pongTimeout ends a session whose page has gone, or has stopped reading.
	pongTimeout = 5 * time.Second
	maxCommand  = 256
)

// socket runs a session's screens for a page.
func (s *Server) socket(w http.ResponseWriter, r *http.Request) {
	// Accept refuses any other Origin, with status 403.
	ws, err := websocket.Accept(w, r, &websocket.AcceptOptions{OriginPatterns: []string{s.config.URL.Host}})
	if err != nil {
		s.config.Door.Count(door.BadHandshake)
		return
	}
	ws.SetReadLimit(terminal.MaxBrowserInput)
	query := r.URL.Query()
	p := &page{ws: ws, conn: r.Context().Value(connKey{}).(net.Conn), command: query.Get("open"), probed: make(chan struct{})}
	p.width, _ = strconv.Atoi(query.Get("columns")) // An invalid size gives the default.
	p.height, _ = strconv.Atoi(query.Get("rows"))
	defer p.hangUp()

	if p.Session, err = s.config.Door.Admit(s.clientOf(r), r.UserAgent(), p.hangUp); err != nil {
		_, full := errors.AsType[*door.RefusalError](err)
		p.sayGoodbye(err.Error(), full || errors.Is(err, door.ErrStopping))
		return
	}
	defer p.Close()
	p.NoteCommand(p.command)
	if len(p.command) > maxCommand || !s.config.IsScreen(p.command) {
		p.CountRefusal(door.BadCommand)
		p.sayGoodbye("There is no such screen.", false)
		return
	}
	p.Active()
	go panics.Guard(s.config.Log, "a heartbeat", p.heartbeat)
	panics.Guard(s.config.Log, "a browser's session", func() { s.config.Handle(p) })
	cause := context.Cause(p.Context())
	p.sayGoodbye(sentence(p.goodbye.String()), errors.Is(cause, door.ErrStopping) || errors.Is(cause, door.ErrGone))
}

// A page is the door.Console of a browser. Its screens use [page.Frames], and any
// text that is written to it is shown when the session ends.
type page struct {
	*door.Session
	ws            *websocket.Conn
	conn          net.Conn
	command       string
	width, height int
	goodbye       strings.Builder
	message       io.Reader // the one that is being read, or nil

	probe  sync.Once
	probed chan struct{} // closed by the first Probe
	timing atomic.Pointer[door.Timing]
}

func (p *page) hangUp() { _ = p.conn.Close() }

// sayGoodbye tells the page why its session is over, and whether to reconnect.
func (p *page) sayGoodbye(text string, retry bool) {
	defer time.AfterFunc(pongTimeout, p.hangUp).Stop()
	message, _ := json.Marshal(map[string]any{"end": map[string]any{"text": strings.ReplaceAll(text, "\r", ""), "retry": retry}})
	// If either fails, the page has gone.
	_ = p.ws.Write(context.Background(), websocket.MessageText, message)
	_ = p.ws.Close(websocket.StatusNormalClosure, "")
}

// heartbeat times round trips until the session ends. From the first Probe they
// follow each other closely, until there are enough to measure the jitter.
func (p *page) heartbeat() {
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
			p.hangUp()
		})
		err := p.ws.Ping(context.Background())
		trips.Add(time.Since(sent))
		if err == nil && wait == heartbeatInterval { // A page's script cannot see pings.
			err = p.ws.Write(context.Background(), websocket.MessageText, []byte("{}"))
		}
		if timeout.Stop(); err != nil {
			p.End(door.ErrGone)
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

// frames is a page's WebSocket as a stream, within the door's rate limits. Each
// Write is one message. If a Read or a Write is stuck, the heartbeat closes the connection.
type frames struct{ *page }

func (f frames) Read(buffer []byte) (n int, err error) {
	limiter, ctx := f.Limiter(), f.Context()
	for n == 0 && err == nil {
		if f.message == nil {
			if _, f.message, err = f.ws.Reader(context.Background()); err != nil {
				break
			}
			err = limiter.Wait(ctx, door.Packets, 1)
			continue
		}
		if n, err = f.message.Read(buffer); err == io.EOF { //nolint:errorlint // A wrapped EOF is a broken connection.
			f.message, err = nil, nil
		}
	}
	if err != nil {
		f.End(door.ErrGone)
		return 0, err
	}
	f.Active()
	return n, limiter.Wait(ctx, door.BytesIn, n)
}

func (f frames) Write(frame []byte) (int, error) {
	_ = f.Limiter().Wait(f.Context(), door.BytesOut, len(frame)) // The last frame may follow the session's end.
	if err := f.ws.Write(context.Background(), websocket.MessageText, frame); err != nil {
		f.End(door.ErrGone)
		return 0, err
	}
	return len(frame), nil
}

func (p *page) Read([]byte) (int, error)               { return 0, io.EOF }
func (p *page) Write(text []byte) (int, error)         { return p.goodbye.Write(text) }
func (p *page) Stderr() io.Writer                      { return p }
func (p *page) Command() string                        { return p.command }
func (p *page) Terminal() (width, height int, ok bool) { return p.width, p.height, true }
func (p *page) Environ() []string                      { return []string{"TERM=xterm", "COLORTERM=truecolor"} }
func (p *page) Probe()                                 { p.probe.Do(func() { close(p.probed) }) }

// OnResize does nothing, since the page sends its size among its keys.
func (p *page) OnResize(func(width, height int)) {}

func (p *page) Timing() door.Timing {
	if timing := p.timing.Load(); timing != nil {
		return *timing
	}
	return door.Timing{}
}
