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

// A sessionID identifies the session to resume when a browser reconnects. Each tab
// generates a random ID, and sends it with every connection. A client that sends no
// tab ID cannot resume its session.
type sessionID struct {
	key keys.Fingerprint
	tab string
}

// socket handles a WebSocket request. It resumes the tab's session if there is one,
// and otherwise runs a new session.
func (s *Server) socket(w http.ResponseWriter, r *http.Request) {
	// Accept refuses any other Origin, with status 403.
	ws, err := websocket.Accept(w, r, &websocket.AcceptOptions{OriginPatterns: []string{s.config.URL.Host}})
	if err != nil {
		s.config.Door.Count(door.BadHandshake)
		return
	}
	ws.SetReadLimit(terminal.MaxBrowserInput)
	query, client := r.URL.Query(), s.clientOf(r)
	accepted := &socket{Conn: ws, conn: r.Context().Value(connKey{}).(net.Conn)}
	accepted.width, _ = strconv.Atoi(query.Get("columns")) // An invalid size gives the default.
	accepted.height, _ = strconv.Atoi(query.Get("rows"))
	b := newBrowserSession(sessionID{client.Key, query.Get("tab")}, query.Get("open"), accepted)

	if b.Session, err = s.config.Door.Admit(client, r.UserAgent(), func() { b.socket.Load().hangUp() }); err != nil {
		_, full := errors.AsType[*door.RefusalError](err)
		accepted.sayGoodbye(err.Error(), full || errors.Is(err, door.ErrStopping))
		return
	}
	defer b.Close()
	b.NoteCommand(b.command)
	if len(b.command) > maxCommand || !s.config.IsScreen(b.command) {
		b.CountRefusal(door.BadCommand)
		accepted.sayGoodbye("There is no such screen.", false)
		return
	}
	session := s.attach(b)
	go panics.Guard(s.config.Log, "a heartbeat", func() { session.heartbeat(accepted) })
	if session != b {
		return
	}
	b.Active()
	panics.Guard(s.config.Log, "a browser's session", func() { s.config.Handle(b) })
	s.detach(b)
	cause := context.Cause(b.Context())
	b.socket.Load().sayGoodbye(sentence(b.goodbye.String()), errors.Is(cause, door.ErrStopping) || errors.Is(cause, door.ErrGone))
}

// attach returns the session that is to use b's socket. If a session with the same ID is
// running, attach moves the socket to it. Otherwise it registers b as a new session.
func (s *Server) attach(b *browserSession) (session *browserSession) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if session = s.sessions[b.id]; session != nil {
		session.reconnect(b.socket.Load())
		return session
	}
	if b.id.tab != "" {
		s.sessions[b.id] = b
	}
	return b
}

func (s *Server) detach(b *browserSession) {
	s.mu.Lock()
	defer s.mu.Unlock()
	delete(s.sessions, b.id)
}
