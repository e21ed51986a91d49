// Package web is the browser door. It serves a page that shows a session's cells
// over a WebSocket, and a few plain pages about the arcade.
//
// The package knows nothing about the arcade itself. Each request is admitted by
// package door, and gets its data by running the same commands as an SSH client,
// with --json. So bans, membership, privacy and edges need no code here.
package web

import (
	"context"
	"log/slog"
	"net"
	"net/http"
	"net/url"
	"sync"
	"sync/atomic"
	"time"

	"github.com/sshtris/sshtris/internal/door"
	"github.com/sshtris/sshtris/internal/rawconn"
)

const (
	maxHeaderBytes = 16 << 10
	maxFormBytes   = 4 << 10
	// requestTimeout is for reading a request, and responseTimeout for writing its answer.
	requestTimeout  = 10 * time.Second
	responseTimeout = 2 * time.Minute
	keepAlive       = time.Minute
)

// Config describes a Server.
type Config struct {
	Door *door.Door
	Log  *slog.Logger
	// URL is where players reach the server. It has no path.
	URL *url.URL
	// AddressHeader, if not empty, names the header in which a proxy gives the client's address.
	AddressHeader string
	// Name returns the arcade's name, or "".
	Name func() string
	// SSH returns the command that reaches the server, with some options of ssh.
	SSH func(options ...string) string
	// IsScreen reports whether a command does nothing but open a screen.
	IsScreen func(command string) bool
	// Handle runs a session's command, and returns its exit status.
	Handle func(door.Console) int
	// HandleStranger is Handle for a client whom the door's policy keeps out.
	HandleStranger func(door.Visitor) int
	// Join makes a client a member, with an invitation's code.
	Join func(ctx context.Context, client door.Client, code string) error
}

// A Server answers the browser door's HTTP requests.
type Server struct {
	config Config
	http   *http.Server
	conns  sync.Map // from a net.Conn to its *connection

	mu       sync.Mutex
	sessions map[sessionID]*browserSession // those that a browser can resume
}

// connKey is the key of a request's net.Conn in its context.
type connKey struct{}

// New returns a Server, which the caller must Serve.
func New(config Config) *Server {
	s := &Server{config: config, sessions: map[sessionID]*browserSession{}}
	s.http = &http.Server{
		Handler: s.secured(s.routes()), ConnState: s.track, MaxHeaderBytes: maxHeaderBytes,
		ReadTimeout: requestTimeout, WriteTimeout: responseTimeout, IdleTimeout: keepAlive,
		ConnContext: func(ctx context.Context, conn net.Conn) context.Context {
			return context.WithValue(ctx, connKey{}, conn)
		},
		ErrorLog: slog.NewLogLogger(config.Log.Handler(), slog.LevelWarn),
	}
	return s
}

// Serve accepts connections until ctx ends. Closing those that are open is left
// to the door's Shutdown, so that sessions can say goodbye.
func (s *Server) Serve(ctx context.Context, listener net.Listener) error {
	defer context.AfterFunc(ctx, func() { _ = listener.Close() })()
	if err := s.http.Serve(rawListener{listener}); ctx.Err() == nil {
		return err
	}
	return nil
}

// A rawListener gives browsers the same cheap reads and writes as SSH clients have.
type rawListener struct{ net.Listener }

func (l rawListener) Accept() (net.Conn, error) {
	conn, err := l.Listener.Accept()
	if err != nil {
		return nil, err
	}
	return rawconn.Wrap(conn), nil
}

func (s *Server) routes() http.Handler {
	mux := http.NewServeMux()
	for pattern, page := range map[string]func(*request) error{
		"GET /{$}":                   (*request).front,
		"GET /scores":                (*request).scores,
		"GET /scores/{mode}":         (*request).scores,
		"GET /player/{name}":         (*request).player,
		"GET /replay/{id}":           (*request).replay,
		"GET /play":                  (*request).playMenu,
		"GET /play/{mode}":           (*request).playMode,
		"GET /watch/{name}":          (*request).playWatch,
		"GET /race/{id}":             (*request).playRace,
		"GET /review/{id}":           (*request).playReview,
		"GET /room/{room}":           (*request).playRoom,
		"GET /room/{room}/watch":     (*request).playProjector,
		"GET /room/{room}/standings": (*request).standings,
		"GET /account":               (*request).account,
		"POST /account/{action}":     (*request).changeAccount,
		"/":                          (*request).notFound,
	} {
		mux.HandleFunc(pattern, func(w http.ResponseWriter, r *http.Request) { s.newRequest(w, r).serve(page) })
	}
	mux.HandleFunc("GET /account/export", func(w http.ResponseWriter, r *http.Request) { s.newRequest(w, r).serveOwnData((*request).export) })
	mux.HandleFunc("POST /account/forget", func(w http.ResponseWriter, r *http.Request) { s.newRequest(w, r).serveOwnData((*request).forget) })
	mux.HandleFunc("GET /join/{code}", s.invitation)
	mux.HandleFunc("POST /join", s.join)
	mux.HandleFunc("GET /socket", s.socket)
	mux.HandleFunc("GET /assets/{file}", s.asset)
	return mux
}

// secured sets the headers that every answer has, and refuses forms from other sites.
func (s *Server) secured(next http.Handler) http.Handler {
	origins := http.NewCrossOriginProtection()
	_ = origins.AddTrustedOrigin(s.config.URL.String()) // It has a scheme, a host and nothing else.
	origins.SetDenyHandler(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		s.newRequest(w, r).fail(&failure{http.StatusForbidden, "Refused", "That form was sent from another site, so nothing was done."})
	}))
	next = http.MaxBytesHandler(origins.Handler(next), maxFormBytes)
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		header := w.Header()
		header.Set("Content-Security-Policy", "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "+
			"connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'")
		header.Set("X-Content-Type-Options", "nosniff")
		header.Set("Referrer-Policy", "same-origin") // An invitation's URL is a secret.
		header.Set("Cache-Control", "no-store")
		next.ServeHTTP(w, r)
	})
}

// A connection is an HTTP connection. The door counts it like an SSH client that has
// not logged in yet: when there are too many, the oldest is closed.
type connection struct {
	*door.Conn
	upgraded atomic.Bool // to a WebSocket, which is admitted separately
}

func (s *Server) track(conn net.Conn, state http.ConnState) {
	switch state {
	case http.StateNew:
		c := new(connection)
		c.Conn = s.config.Door.Accept(func() {
			if !c.upgraded.Load() {
				_ = conn.Close()
			}
		})
		if s.config.AddressHeader == "" {
			c.Locate(parseAddress(conn.RemoteAddr().String()))
		}
		s.conns.Store(conn, c)
	case http.StateHijacked, http.StateClosed:
		if c, ok := s.conns.LoadAndDelete(conn); ok {
			c.(*connection).upgraded.Store(state == http.StateHijacked)
			c.(*connection).Release()
		}
	}
}
