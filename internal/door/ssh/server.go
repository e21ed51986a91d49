// Package ssh is the door's SSH transport, built on Wish. It owns the handshake,
// the channels and the timeouts of a socket (see limits.go), and hands each
// session that the door admits to one handler.
package ssh

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"strings"
	"sync"
	"time"

	charmssh "charm.land/ssh"
	"charm.land/wish/v2"
	gossh "golang.org/x/crypto/ssh"

	"github.com/sshtris/sshtris/internal/door"
	"github.com/sshtris/sshtris/internal/panics"
	"github.com/sshtris/sshtris/internal/rawconn"
	"github.com/sshtris/sshtris/internal/sleep"
	"github.com/sshtris/sshtris/keys"
)

// Config describes a Server. Door, Host and Handle are required.
// The functions are called from many goroutines at once.
type Config struct {
	Door *door.Door
	Host keys.Host
	// Version is announced to clients after "SSH-2.0-", such as "sshtris_1.0".
	Version string
	// ProxyProtocol demands a PROXY header, and believes whoever sends it.
	ProxyProtocol bool
	Log           *slog.Logger

	// Handle runs a session, which closes when it returns. It must return
	// soon after the session's context ends.
	Handle func(door.Console) (exitStatus int)
	// HandleStranger, if not nil, is Handle for a client who is not a member of a
	// private arcade. Otherwise such a client is refused.
	HandleStranger func(door.Visitor) (exitStatus int)
	// OpenToBanned, if not nil, reports whether a banned client's session goes to
	// HandleStranger too.
	OpenToBanned func(door.Visitor) bool
}

// A Server is an SSH server.
type Server struct {
	config  Config
	wish    *charmssh.Server
	hostKey gossh.MultiAlgorithmSigner
}

// New returns a Server that is ready to Serve.
func New(config Config) (*Server, error) {
	if config.Log == nil {
		config.Log = slog.New(slog.DiscardHandler)
	}
	srv := &Server{config: config}

	var err error
	srv.wish, err = wish.NewServer(
		wish.WithHostKeyPEM(config.Host.PEM()),
		// The protocol reserves these two characters in a version.
		wish.WithVersion(strings.NewReplacer(" ", "_", "-", "_").Replace(door.Printable(config.Version))),
		withOpenAuth,
		withChannels,
		// The last of these runs first.
		wish.WithMiddleware(srv.admit, srv.vet, srv.survive, srv.exit),
	)
	if err != nil {
		return nil, fmt.Errorf("cannot use the host key: %w", err)
	}
	// Each connection is given the key in a limitedSigner instead.
	srv.hostKey, srv.wish.HostSigners = srv.wish.HostSigners[0].(gossh.MultiAlgorithmSigner), nil
	return srv, nil
}

// Serve accepts connections until ctx ends. It then closes l, shuts the door down
// for every transport, and returns nil once every handler has returned. If l is
// closed by someone else it stops in the same way, and returns that error.
func (srv *Server) Serve(ctx context.Context, l net.Listener) error {
	defer context.AfterFunc(ctx, func() { _ = l.Close() })()

	var connections sync.WaitGroup
	err := srv.accept(ctx, l, &connections)
	_ = l.Close()
	srv.config.Door.Shutdown()
	connections.Wait()
	return err
}

func (srv *Server) accept(ctx context.Context, l net.Listener, connections *sync.WaitGroup) error {
	var delay time.Duration
	for ctx.Err() == nil {
		conn, err := l.Accept()
		switch {
		case err == nil:
			delay = 0
			connections.Go(newConnection(srv, rawconn.Wrap(conn)).serve)
		case ctx.Err() != nil:
			return nil
		case errors.Is(err, net.ErrClosed):
			return fmt.Errorf("cannot accept connections: %w", err)
		default:
			// Most likely out of descriptors, which passes as clients leave.
			if delay == 0 {
				srv.config.Log.Warn("cannot accept a connection; retrying", "err", err)
			}
			delay = min(max(2*delay, 5*time.Millisecond), maxAcceptDelay)
			_ = sleep.For(ctx, delay)
		}
	}
	return nil
}

// guard runs f, and reports whether it returned. A panic is logged.
func (srv *Server) guard(f func()) (returned bool) {
	return panics.Guard(srv.config.Log, "a connection", f)
}
