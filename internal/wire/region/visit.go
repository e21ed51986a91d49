package region

import (
	"context"
	"errors"
	"io"
	"net/netip"
	"time"

	"github.com/nats-io/nats.go"
	"golang.org/x/crypto/ssh"

	"github.com/sshtris/sshtris/internal/door"
	"github.com/sshtris/sshtris/keys"
	"github.com/sshtris/sshtris/store"
)

const (
	// endGrace is how long a handler has to return once its visit is ended.
	endGrace = 2 * time.Second
	// activeEvery is how often an edge is told that a client is not idle.
	activeEvery = 10 * time.Second
)

// The SSH channel of a visit, and the requests that it carries.
const (
	visitChannel  = "visit"
	endRequest    = "end"    // from the edge, with the cause as text
	activeRequest = "active" // from the home: the client has shown that it is not idle
	exitRequest   = "exit-status"
)

type exitStatus struct{ Status uint32 }

// An opening is sent with a new channel, and identifies the client and its command.
type opening struct {
	Key      keys.Fingerprint `cbor:"1,keyasint"`
	Addr     netip.Addr       `cbor:"2,keyasint"`
	Command  string           `cbor:"3,keyasint"`
	Terminal bool             `cbor:"4,keyasint"`
	Own      bool             `cbor:"5,keyasint"` // as in Visit.EdgesOwn
	After    uint64           `cbor:"6,keyasint"` // the edge's latest delivery, by its number in the stream
}

// A Visit is a session that has come through an edge. It is a [door.Streams].
type Visit struct {
	channel  ssh.Channel
	opening  opening
	ctx      context.Context
	cancel   context.CancelCauseFunc
	activeAt time.Time
}

// acceptTunnel answers an edge's request for a tunnel, which holds the tunnel's name.
func (h *Home) acceptTunnel(request *nats.Msg) {
	h.mu.Lock()
	defer h.mu.Unlock()
	if h.serving.Err() != nil {
		return
	}
	name := tunnels + string(request.Data)
	if t, err := newTunnel(h.config.Conn, name+".home", name+".edge"); err == nil {
		_ = request.Respond(nil) // If this is lost, the tunnel times out.
		h.tunnels.Go(func() { h.serveTunnel(t) })
	}
}

// serveTunnel returns once the tunnel has been lost or the home is stopping, and
// all of its visits have ended.
func (h *Home) serveTunnel(t *tunnel) {
	config := &ssh.ServerConfig{NoClientAuth: true} // NATS has admitted the edge.
	config.AddHostKey(h.hostKey)
	handshaking := context.AfterFunc(h.serving, func() { _ = t.Close() })
	conn, channels, requests, err := ssh.NewServerConn(t, config)
	if handshaking(); err != nil {
		return
	}
	defer func() { _ = conn.Close() }() // It fails only if the tunnel is lost already.
	go keepAlive(conn, requests)
	for visits, ended, stopping := 0, make(chan struct{}), h.serving.Done(); visits > 0 || channels != nil && stopping != nil; {
		select {
		case next, open := <-channels:
			if !open {
				channels = nil
				continue
			}
			visits++
			go func() {
				h.serveVisit(next)
				ended <- struct{}{}
			}()
		case <-ended:
			visits--
		case <-stopping:
			stopping = nil
		}
	}
}

func (h *Home) serveVisit(next ssh.NewChannel) {
	o, err := decode[opening](next.ExtraData())
	if err != nil || h.serving.Err() != nil {
		_ = next.Reject(ssh.ConnectionFailed, "") // The edge tries again.
		return
	}
	channel, requests, err := next.Accept()
	if err != nil {
		return
	}
	v := &Visit{channel: channel, opening: o}
	v.ctx, v.cancel = context.WithCancelCause(context.Background())
	defer context.AfterFunc(h.serving, func() { v.End(door.ErrStopping) })()
	go func() {
		for request := range requests {
			v.End(causeOf(string(request.Payload)))
		}
		v.cancel(door.ErrGone)
	}()
	h.intake.catchUp(v.ctx, store.Key(o.Key), o.After)
	status := h.config.Handle(v)
	_, _ = channel.SendRequest(exitRequest, false, ssh.Marshal(exitStatus{uint32(status)})) // There is nobody else to tell.
	_ = channel.Close()
}

// causeOf returns the error that an edge's door ended a session with.
func causeOf(text string) error {
	for _, cause := range []error{door.ErrGone, door.ErrStopping, door.ErrIdle} {
		if text == cause.Error() {
			return cause
		}
	}
	return errors.New(text)
}

// EdgesOwn reports whether the command is the edge's own link, for screens that
// it runs. Anything else is as a client sent it, and is no more to be trusted.
func (v *Visit) EdgesOwn() bool { return v.opening.Own }

func (v *Visit) Read(p []byte) (int, error)  { return v.channel.Read(p) }
func (v *Visit) Write(p []byte) (int, error) { return v.channel.Write(p) }

// Stderr returns the error stream.
func (v *Visit) Stderr() io.Writer { return v.channel.Stderr() }

// Context ends when the visit does. Its cause is [door.ErrGone] if the tunnel was lost.
func (v *Visit) Context() context.Context { return v.ctx }

// End ends Context with a cause, and does not block.
func (v *Visit) End(cause error) {
	v.cancel(cause)
	time.AfterFunc(endGrace, func() { _ = v.channel.Close() })
}

// Key returns the key that the client proved to the edge, or "" for a guest.
func (v *Visit) Key() keys.Fingerprint { return v.opening.Key }

// Addr returns the client's own address.
func (v *Visit) Addr() netip.Addr { return v.opening.Addr }

// Command returns the command as the client sent it.
func (v *Visit) Command() string { return v.opening.Command }

// Terminal reports whether the client asked for one. Only the edge knows its size.
func (v *Visit) Terminal() (width, height int, ok bool) { return 0, 0, v.opening.Terminal }

// Active counts as a key press. Only the handler's goroutine may call it.
func (v *Visit) Active() {
	if !v.opening.Own && time.Since(v.activeAt) >= activeEvery {
		v.activeAt = time.Now()
		_, _ = v.channel.SendRequest(activeRequest, false, nil) // A failure ends the visit.
	}
}
