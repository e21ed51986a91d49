// Package region joins the servers of one arcade over NATS. An [Edge] accepts
// connections and runs screens. The [Home] has the database and the rooms.
//
// Four things pass between them:
//
//   - Each edge has a tunnel to the home, in which every link and every text command
//     is an SSH channel.
//   - The end of each solo game goes through a JetStream stream, which outlasts the
//     tunnel and both servers.
//   - The home keeps its registration and what every edge must know in a key-value bucket.
//   - The lobby and each watched well are published once, for all edges.
package region

import (
	"errors"
	"fmt"
	"log/slog"
	"time"

	"github.com/nats-io/nats.go"
)

// The subjects. Those that end in a dot are followed by a name.
const (
	homeDial       = "sshtris.dial." // an edge asks a home for a tunnel
	tunnels        = "sshtris.tunnel."
	homeAlive      = "sshtris.alive." // a home answers while it runs
	homeHeartbeats = "sshtris.home"
	edgeHeartbeats = "sshtris.edges"
	watchFeed      = "sshtris.watch."
	deliveries     = "sshtris.games"
)

// The names in JetStream.
const (
	streamName      = "SSHTRIS_GAMES"
	consumerName    = "home"
	bucketName      = "sshtris"
	bucketStream    = "KV_" + bucketName
	registrationKey = "claim" // as every release has named it
)

const (
	heartbeatEvery = time.Second
	// edgeTimeout is how long an edge may miss its heartbeats before it is no longer listed.
	edgeTimeout = 4 * heartbeatEvery
	// requestTimeout is how long NATS, or a server behind it, has to answer a request.
	requestTimeout = 5 * time.Second
)

// Connect returns a connection that reconnects for ever, and that need not be up
// yet. It buffers nothing while it is down, so a message is either sent or fails at once.
func Connect(url, name string, log *slog.Logger, more ...nats.Option) (*nats.Conn, error) {
	var failure lastFailure
	failed := func(conn *nats.Conn, err error) {
		if err != nil && !conn.IsClosed() && failure.changed(err) {
			log.Warn("cannot reach NATS, and will keep trying", "err", err)
		}
	}
	connected := func(conn *nats.Conn) {
		failure.changed(nil)
		log.Info("connected to NATS", "address", conn.ConnectedAddr())
	}
	conn, err := nats.Connect(url, append([]nats.Option{
		nats.Name(name), nats.RetryOnFailedConnect(true), nats.MaxReconnects(-1), nats.IgnoreAuthErrorAbort(),
		nats.ReconnectWait(250 * time.Millisecond), nats.ReconnectJitter(250*time.Millisecond, 250*time.Millisecond), nats.ReconnectBufSize(-1),
		nats.Timeout(requestTimeout), nats.FlusherTimeout(requestTimeout), nats.PingInterval(requestTimeout),
		nats.ConnectHandler(connected), nats.ReconnectHandler(connected), nats.DisconnectErrHandler(failed), nats.ReconnectErrHandler(failed),
		nats.ErrorHandler(func(conn *nats.Conn, _ *nats.Subscription, err error) { failed(conn, err) }),
	}, more...)...)
	if err != nil { // Its text may repeat the URL, password and all.
		return nil, errors.New("it is not a URL such as nats://USER:PASSWORD@HOST:4222; write any other sign in the password as %XX")
	}
	return conn, nil
}

// A lastFailure keeps a failure that repeats from being logged each time.
type lastFailure struct{ last string }

func (c *lastFailure) changed(err error) bool {
	was := c.last
	c.last = fmt.Sprint(err)
	return c.last != was
}

func signal(woken chan<- struct{}) {
	select {
	case woken <- struct{}{}:
	default:
	}
}

// A refusal is a permanent error, which stops the server.
type refusal struct{ error }

func isRefusal(err error) bool { return errors.As(err, &refusal{}) }

var errNATSLost = errors.New("the connection to NATS was lost")
