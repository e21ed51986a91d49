package remote

import (
	"bufio"
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"io"
	"slices"
	"sync"
	"time"

	"github.com/sshtris/sshtris/internal/wire"
)

// heartbeat is the longest that either end stays silent.
const heartbeat = 2 * time.Second

// errReplaced ends a session whose client has come back on a new stream.
var errReplaced = errors.New("a newer connection has taken this one's place")

// A ViolationError is something that a client sent, which no release of it would.
type ViolationError struct{ error }

// Client is one stream that a [Server] serves.
type Client struct {
	Stream   io.ReadWriter // a blocked Read must return once Serve has
	Replaces string        // as given to [Command]
	Hello    wire.Hello    // but for its Session
	Edge     bool          // it is an edge's own link, which needs no heartbeats

	// Connect lets the client into the arcade.
	Connect func(wake func()) (wire.Link, error)
	// End ends the context that Serve was given, with a cause.
	End func(cause error)
	// Temporary reports whether, after a cause, the client should try to come back.
	Temporary func(cause error) bool
	// Active is told of each request that a person's key must have caused.
	Active func()
}

// Server is the arcade's end of many streams. Its zero value is ready, and safe
// for concurrent use.
type Server struct {
	mu       sync.Mutex
	sessions map[string]*served // by their secrets
}

// served is a stream that is being served.
type served struct {
	Client
	link  wire.Link
	woken chan struct{}
	done  chan struct{} // closed once it has left the arcade
	left  *wire.Left
	own   []wire.Event // to send besides the arcade's

	// A request that can hold megabytes is answered before the next is read.
	answering bool
	tag       uint64
}

// Serve carries a client's link until it leaves, its stream fails or ctx ends.
// It returns once all that the session wrote has had its try. An error is a
// refusal to let it in, or a [ViolationError].
func (s *Server) Serve(ctx context.Context, client Client) (err error) {
	s.replace(client.Replaces)
	c := &served{Client: client, woken: make(chan struct{}, 1), done: make(chan struct{})}
	if c.link, err = client.Connect(c.wake); err != nil {
		return err
	}
	c.Hello.Session = rand.Text()
	defer s.register(c)()
	defer c.leave(false) // in case of a panic

	err = c.run(ctx)
	cause := context.Cause(ctx)
	violation, violated := errors.AsType[ViolationError](err)
	switch {
	case c.left != nil:
		return nil
	case violated:
		c.sayEnded(violation)
		return violation
	case err != nil || errors.Is(cause, errReplaced) || c.Temporary(cause):
		if frames, _ := c.step(nil); err == nil {
			_ = c.write(frames) // It may say why a match is void, if the client can still hear.
		}
		c.leave(true)
	default:
		c.sayEnded(cause)
	}
	return nil
}

// replace ends the session that has a secret, and waits until it has left. The
// server may not yet have noticed that its stream is dead.
func (s *Server) replace(secret string) {
	s.mu.Lock()
	old := s.sessions[secret]
	s.mu.Unlock()
	if old != nil {
		old.End(errReplaced)
		<-old.done
	}
}

func (s *Server) register(c *served) (unregister func()) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.sessions == nil {
		s.sessions = map[string]*served{}
	}
	s.sessions[c.Hello.Session] = c
	return func() {
		s.mu.Lock()
		defer s.mu.Unlock()
		delete(s.sessions, c.Hello.Session)
		close(c.done)
	}
}

func (c *served) wake() { signal(c.woken) }

// run returns nil once the client has left or ctx has ended, and otherwise why the stream failed.
func (c *served) run(ctx context.Context) error {
	if _, err := io.WriteString(c.Stream, greeting); err != nil {
		return err
	}
	c.own = []wire.Event{&c.Hello}
	messages, failed := make(chan []byte), make(chan error, 1)
	go c.read(messages, failed)
	beat := time.NewTicker(heartbeat)
	defer beat.Stop()
	if c.Edge {
		beat.Stop()
	}
	var message []byte
	for {
		frames, err := c.step(message)
		if err = cmp.Or(err, c.write(frames)); err != nil || c.left != nil {
			return err
		}
		message = nil
		next := messages
		if c.answering {
			next = nil
		}
		select {
		case message = <-next:
		case <-c.woken:
		case <-beat.C:
			c.own = append(c.own, &wire.Pong{})
		case err = <-failed:
			return err
		case <-ctx.Done():
			return nil
		}
	}
}

// step acts on a message, if there is one, and returns the events that have come.
func (c *served) step(message []byte) (frames []byte, err error) {
	if message != nil {
		if err := c.handle(message); err != nil {
			return nil, err
		}
	}
	events := slices.Concat(c.own, c.link.Poll())
	c.own = nil
	for _, event := range events {
		switch event := event.(type) {
		case *wire.Left:
			c.left = event
		case *wire.Answer:
			c.answering = c.answering && event.Tag != c.tag
		}
	}
	return encodeEvents(events...)
}

func (c *served) read(messages chan<- []byte, failed chan<- error) {
	in := bufio.NewReader(c.Stream)
	for {
		message, err := readFrame(in, maxRejoin)
		if errors.Is(err, errTooLong) {
			err = ViolationError{err}
		}
		if err != nil {
			failed <- err
			return
		}
		select {
		case messages <- message:
		case <-c.done:
			return
		}
	}
}

func (c *served) handle(message []byte) error {
	request, err := wire.DecodeRequest(message)
	if err != nil {
		return ViolationError{err}
	}
	inner := request
	ask, asked := request.(*wire.Ask)
	if asked {
		inner = ask.Request
	}
	_, rejoin := inner.(*wire.RejoinGame)
	if len(message) > maxRequest && !rejoin {
		return ViolationError{errTooLong}
	}
	switch inner := inner.(type) {
	case *wire.Ping:
		c.own = append(c.own, &wire.Pong{Number: inner.Number})
		return nil
	case *wire.ReadRoom, *wire.ReadWatched, *wire.ReadLobby:
	case *wire.Played:
		if len(inner.Progress.Data) > 0 {
			c.Active()
		}
	case *wire.RejoinGame, *wire.ResumeGame, *wire.ReadReplay:
		if !asked {
			return ViolationError{errors.New("a request for a recording must want its answer")}
		}
		c.answering, c.tag = true, ask.Tag
		c.Active()
	default:
		c.Active()
	}
	c.link.Send(request)
	return nil
}

func encodeEvents(events ...wire.Event) (frames []byte, err error) {
	for _, event := range events {
		message, err := wire.EncodeEvent(event)
		if err != nil {
			return nil, err
		}
		frames = appendFrame(frames, message)
	}
	return frames, nil
}

func (c *served) write(frames []byte) (err error) {
	if len(frames) > 0 {
		_, err = c.Stream.Write(frames)
	}
	return err
}

// leave takes the session out of the arcade, if it is still there.
func (c *served) leave(dropped bool) {
	if c.left == nil {
		c.left = wire.LeaveAndWait(c.link, dropped, c.woken)
	}
}

func (c *served) sayEnded(cause error) {
	c.leave(false)
	frames, _ := encodeEvents(&wire.Ended{Why: cause.Error(), Status: c.left.Status})
	_ = c.write(frames) // If either fails, there is nobody to tell.
}
