package web

import (
	"context"
	"encoding/json"
	"errors"
	"net"
	"net/http"
	"strconv"
	"strings"
	"time"

	"github.com/coder/websocket"

	"github.com/sshtris/sshtris/internal/door"
	"github.com/sshtris/sshtris/internal/panics"
	"github.com/sshtris/sshtris/internal/terminal"
	"github.com/sshtris/sshtris/keys"
)

const maxCommand = 256

// A socket is one WebSocket from a page.
type socket struct {
	*websocket.Conn
	conn          net.Conn
	width, height int // of the page when it connected
}

func (s *socket) hangUp() { _ = s.conn.Close() }

// sayGoodbye tells the page why its session is over, and whether to reconnect.
func (s *socket) sayGoodbye(text string, retry bool) {
	defer s.hangUp()
	defer time.AfterFunc(pongTimeout, s.hangUp).Stop()
	message, _ := json.Marshal(map[string]any{"end": map[string]any{"text": strings.ReplaceAll(text, "\r", ""), "retry": retry}})
	// If either fails, the page has gone.
	_ = s.Write(context.Background(), websocket.MessageText, message)
	_ = s.Close(websocket.StatusNormalClosure, "")
}

// A pageID finds a page's session after a drop. The page makes up a random tab, and
// sends it each time that it connects. One that sends none cannot come back.
type pageID struct {
	key keys.Fingerprint
	tab string
}

// socket gives a page its session back, or else runs a new one.
func (s *Server) socket(w http.ResponseWriter, r *http.Request) {
	// Accept refuses any other Origin, with status 403.
	ws, err := websocket.Accept(w, r, &websocket.AcceptOptions{OriginPatterns: []string{s.config.URL.Host}})
	if err != nil {
		s.config.Door.Count(door.BadHandshake)
		return
	}
	ws.SetReadLimit(terminal.MaxBrowserInput)
	query, client := r.URL.Query(), s.clientOf(r)
	first := &socket{Conn: ws, conn: r.Context().Value(connKey{}).(net.Conn)}
	first.width, _ = strconv.Atoi(query.Get("columns")) // An invalid size gives the default.
	first.height, _ = strconv.Atoi(query.Get("rows"))
	p := newPage(pageID{client.Key, query.Get("tab")}, query.Get("open"), first)

	if p.Session, err = s.config.Door.Admit(client, r.UserAgent(), func() { p.socket.Load().hangUp() }); err != nil {
		_, full := errors.AsType[*door.RefusalError](err)
		first.sayGoodbye(err.Error(), full || errors.Is(err, door.ErrStopping))
		return
	}
	defer p.Close()
	p.NoteCommand(p.command)
	if len(p.command) > maxCommand || !s.config.IsScreen(p.command) {
		p.CountRefusal(door.BadCommand)
		first.sayGoodbye("There is no such screen.", false)
		return
	}
	owner := s.attach(p)
	go panics.Guard(s.config.Log, "a heartbeat", func() { owner.heartbeat(first) })
	if owner != p {
		return
	}
	p.Active()
	panics.Guard(s.config.Log, "a browser's session", func() { s.config.Handle(p) })
	s.detach(p)
	cause := context.Cause(p.Context())
	p.socket.Load().sayGoodbye(sentence(p.goodbye.String()), errors.Is(cause, door.ErrStopping) || errors.Is(cause, door.ErrGone))
}

// attach gives p's socket to the running session with the same ID, and returns that.
// If there is none, it registers p and returns it.
func (s *Server) attach(p *page) (owner *page) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if owner = s.pages[p.id]; owner != nil {
		owner.reconnect(p.socket.Load())
		return owner
	}
	if p.id.tab != "" {
		s.pages[p.id] = p
	}
	return p
}

func (s *Server) detach(p *page) {
	s.mu.Lock()
	defer s.mu.Unlock()
	delete(s.pages, p.id)
}
