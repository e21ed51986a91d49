package region

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/netip"
	"strings"
	"time"

	"github.com/sshtris/sshtris/internal/door"
	"github.com/sshtris/sshtris/keys"
	"github.com/sshtris/sshtris/store"
)

const (
	// endGrace is how long a handler has to return once its visit is ended.
	endGrace = 2 * time.Second
	// activeEvery is how often an edge is told that a client is not idle.
	activeEvery = 10 * time.Second
	maxVisits   = 200_000
)

// An opening is the first frame of a pipe: who has come, and for what.
type opening struct {
	Release  Release          `cbor:"1,keyasint"`
	Key      keys.Fingerprint `cbor:"2,keyasint"`
	Addr     netip.Addr       `cbor:"3,keyasint"`
	Command  string           `cbor:"4,keyasint"`
	Terminal bool             `cbor:"5,keyasint"`
	Own      bool             `cbor:"6,keyasint"` // as in Visit.EdgesOwn
	After    uint64           `cbor:"7,keyasint"` // the edge's latest delivery, by its number in the stream
}

// A Visit is a session that has come through an edge. Its methods are those of a
// [door.Streams], and say how the edge's session ends.
type Visit struct {
	pipe           *pipe
	opening        opening
	ctx            context.Context
	cancel         context.CancelCauseFunc
	stdout, stderr io.Writer
	refusal        strings.Builder // the error stream of an edge's own link
	activeAt       time.Time
}

func (h *Home) accept(peer string, first *frame) {
	v := &Visit{opening: *first.Opening}
	v.ctx, v.cancel = context.WithCancelCause(context.Background())
	v.pipe = h.exchange.add(first.Pipe, peer, func(f *frame) {
		if f.Ended != "" {
			v.End(causeOf(f.Ended))
		}
	})
	v.stdout, v.stderr = v.pipe, &v.refusal
	if !v.opening.Own {
		v.stdout, v.stderr = mergeOutputs(v.pipe)
	}
	context.AfterFunc(v.pipe.ctx, func() { v.cancel(door.ErrGone) })
	h.mu.Lock()
	defer h.mu.Unlock()
	if !v.pipe.hear(first) || h.stopped || len(h.visits) >= maxVisits {
		_ = v.pipe.Close()
		return
	}
	h.visits[v] = true
	h.visiting.Go(func() {
		status := h.serve(v)
		h.mu.Lock()
		delete(h.visits, v)
		h.mu.Unlock()
		_ = v.pipe.send(frame{Exit: &exit{status, v.refusal.String()}}) // There is nobody else to tell.
		v.pipe.end(errBroken)
	})
}

func (h *Home) serve(v *Visit) (status int) {
	if err := mismatch(v.opening.Release, h.config.Release); err != nil {
		_, _ = fmt.Fprintln(v.stderr, "sshtris:", err) // There is nobody else to tell.
		return 1
	}
	h.intake.catchUp(v.ctx, store.Key(v.Key()), v.opening.After)
	return h.config.Handle(v)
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

// Kick ends every matching visit with a cause, and counts them.
func (h *Home) Kick(match func(netip.Addr, keys.Fingerprint) bool, cause error) (ended int) {
	h.mu.Lock()
	defer h.mu.Unlock()
	for v := range h.visits {
		if v.ctx.Err() == nil && match(v.Addr(), v.Key()) {
			v.End(cause)
			ended++
		}
	}
	return ended
}

func (h *Home) endVisits() {
	h.mu.Lock()
	h.stopped = true
	h.mu.Unlock()
	h.Kick(func(netip.Addr, keys.Fingerprint) bool { return true }, door.ErrStopping)
	h.visiting.Wait()
}

// EdgesOwn reports whether the command is the edge's own link, for screens that
// it runs. Anything else is as a client sent it, and is no more to be trusted.
func (v *Visit) EdgesOwn() bool { return v.opening.Own }

func (v *Visit) Read(p []byte) (int, error)  { return v.pipe.Read(p) }
func (v *Visit) Write(p []byte) (int, error) { return v.stdout.Write(p) }

// Stderr returns the error stream.
func (v *Visit) Stderr() io.Writer { return v.stderr }

// Context ends when the visit does. Its cause is [door.ErrGone] if the pipe broke.
func (v *Visit) Context() context.Context { return v.ctx }

// End ends Context with a cause, and does not block.
func (v *Visit) End(cause error) {
	v.cancel(cause)
	time.AfterFunc(endGrace, func() { _ = v.pipe.Close() })
}

// Key returns the key that the client proved to the edge, or "" for a guest.
func (v *Visit) Key() keys.Fingerprint { return v.opening.Key }

// Addr returns the client's own address.
func (v *Visit) Addr() netip.Addr { return v.opening.Addr }

// Command returns the command as the client sent it.
func (v *Visit) Command() string { return v.opening.Command }

// Terminal reports whether the client asked for one. Only the edge knows its size.
func (v *Visit) Terminal() (width, height int, ok bool) { return 0, 0, v.opening.Terminal }

// Active counts as a key press. It is for the handler's goroutine alone.
func (v *Visit) Active() {
	if !v.opening.Own && time.Since(v.activeAt) >= activeEvery {
		v.activeAt = time.Now()
		_ = v.pipe.send(frame{Active: true}) // A failure ends the visit.
	}
}
