package door

import (
	"context"
	"io"
	"net/netip"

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
	// all. The width and height may be 0, or huge.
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
	// OnResize calls f with each new window size. f must not block.
	OnResize(f func(width, height int))
	// Environ returns those of TERM, COLORTERM and NO_COLOR that the client gave.
	Environ() []string
	ClientVersion() string
	// Timing returns what is known of the network's latency so far.
	Timing() Timing
	// Probe asks for Timing to be kept fresh. It is called for every key, and must not block.
	Probe()
}

// A Browser is a Console whose screens are shown on a web page. Text that is
// written to it is shown once its session has ended.
type Browser interface {
	Console
	// Frames returns the stream for the screens, in package terminal's format for a browser.
	Frames() io.ReadWriter
}
