package door

import (
	"context"
	"io"
	"net/netip"
	"time"

	"github.com/sshtris/sshtris/keys"
)

// Admitted is a [Session] as its handler sees it.
type Admitted interface {
	Context() context.Context
	End(cause error)
	Active()
	Client() Client
	Key() keys.Fingerprint
	Addr() netip.Addr
	Network() netip.Prefix
	Limiter() *Limiter
	CountRefusal(Reason)
}

// Streams is what a transport adds to a Session, so that it can run a command.
type Streams interface {
	io.ReadWriter
	Stderr() io.Writer
	// Command returns the command as the client sent it, or "" for the menu. It may
	// hold any bytes.
	Command() string
	// Terminal returns the window's size, and whether the client has a terminal at
	// all. Either length may be 0, or huge.
	Terminal() (width, height int, ok bool)
}

// A Visitor is a session of any transport. It is all that a command needs.
type Visitor interface {
	Admitted
	Streams
}

// A Console is a Visitor that can also show screens.
type Console interface {
	Visitor
	// OnResize has f told of each new window size. It must not block.
	OnResize(f func(width, height int))
	// Environ returns those of TERM, COLORTERM and NO_COLOR that the client gave.
	Environ() []string
	ClientVersion() string
	// Timing returns what is known of the network's latency so far.
	Timing() Timing
	// Probe asks for Timing to be kept fresh. It is called for every key, and must not block.
	Probe()
}

// Timing is the measured latency of a connection.
type Timing struct {
	// RoundTrip is the median of the latest few, or 0 before the first.
	RoundTrip time.Duration
	// Spread is how far the round trips' 75th percentile is above their 10th,
	// which for normal jitter is two standard deviations. The slowest quarter is
	// left out because a lost packet or a busy machine can only add time.
	Spread time.Duration
}
