// Package region joins the servers of one arcade over NATS. An [Edge] ends SSH and
// runs screens. The [Home] has the database and the rooms.
//
// Four things pass between them:
//
//   - Each session's link, and each text command, has a pipe of its own.
//   - What becomes of each solo game also goes through a JetStream stream, so that
//     it outlasts the pipe and both servers.
//   - The home keeps its claim and what every edge must know in a key-value bucket.
//   - The lobby and each watched well are published once, for all edges.
package region

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"time"

	"github.com/nats-io/nats.go"
)

// The subjects. Those that end in a dot are followed by a name.
const (
	toProcess  = "sshtris.to."    // the frames of all its pipes
	homeAlive  = "sshtris.alive." // a home answers while it runs
	homeBeats  = "sshtris.home"
	edgeBeats  = "sshtris.edges"
	watchFeed  = "sshtris.watch."
	deliveries = "sshtris.games"
)

// The names in JetStream.
const (
	streamName   = "SSHTRIS_GAMES"
	consumerName = "home"
	bucketName   = "sshtris"
	claimKey     = "claim"
)

const (
	beatEvery = time.Second
	// awayAfter is how long a server may miss its beats before it counts as gone.
	awayAfter = 4 * beatEvery
	// answerWithin is how long NATS, or a server behind it, has to answer a request.
	answerWithin = 5 * time.Second
)

// Connect returns a connection that reconnects for ever, and that need not be up
// yet. It holds nothing back while it is down, so a message is sent or fails.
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
		nats.Timeout(answerWithin), nats.FlusherTimeout(answerWithin), nats.PingInterval(answerWithin),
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

// A refusal is a reason not to serve that will not pass by itself.
type refusal struct{ error }

func isRefusal(err error) bool { return errors.As(err, &refusal{}) }

var errNATSLost = errors.New("the connection to NATS was lost")

// sleep reports false if ctx ends first.
func sleep(ctx context.Context, d time.Duration) bool {
	select {
	case <-time.After(d):
		return ctx.Err() == nil
	case <-ctx.Done():
		return false
	}
}
