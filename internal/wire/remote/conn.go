package remote

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"sync"
	"sync/atomic"
	"time"

	"github.com/sshtris/sshtris/internal/wire"
)

const (
	// deadAfter is how long the server may be silent before its stream counts as lost.
	deadAfter = 3 * heartbeat
	// maxUnpolled is how many bytes of events are read ahead of the session.
	maxUnpolled = 1 << 20
)

var (
	errSilent  = errors.New("the server has stopped answering")
	errBacklog = errors.New("the server has stopped reading")
)

// A conn is one stream to the server, with the goroutines that read and write it.
type conn struct {
	ctx     context.Context
	close   context.CancelCauseFunc
	edge    bool // it sends and expects no heartbeats
	stream  io.ReadWriteCloser
	in      *bufio.Reader
	silence *time.Timer   // closes it
	closed  chan struct{} // once the stream is

	hello  wire.Hello
	status *wire.Status // the first

	unpolled  atomic.Int64 // bytes
	wasPolled chan struct{}

	mu        sync.Mutex
	unsent    []byte
	hasUnsent chan struct{}
}

// dial returns a conn once the server has said who the player is. If the player is
// waiting at a prompt, it takes as long as they do over a passphrase.
func dial(ctx context.Context, config Config, replaces string, atPrompt bool) (*conn, error) {
	c := &conn{edge: config.Edge != nil, wasPolled: make(chan struct{}, 1), hasUnsent: make(chan struct{}, 1), closed: make(chan struct{})}
	c.ctx, c.close = context.WithCancelCause(ctx)
	c.silence = time.AfterFunc(dialWithin, func() { c.close(errSilent) })
	if atPrompt {
		c.silence.Stop()
	}
	var err error
	if c.stream, err = config.Dial(c.ctx, replaces); err != nil {
		c.close(err)
		return nil, err
	}
	context.AfterFunc(c.ctx, func() {
		_ = c.stream.Close() // Its Read has said, or will say, why it ended.
		close(c.closed)
	})
	c.in = bufio.NewReader(c)
	if err := c.greet(); err != nil {
		return nil, c.end(err)
	}
	return c, nil
}

// end closes the conn, and returns the first reason for that.
func (c *conn) end(cause error) error {
	c.close(cause)
	c.silence.Stop()
	<-c.closed
	return context.Cause(c.ctx)
}

// Read takes any byte as a sign of life, since one event may be long.
func (c *conn) Read(p []byte) (int, error) {
	n, err := c.stream.Read(p)
	if c.edge {
		c.silence.Stop()
	} else {
		c.silence.Reset(deadAfter)
	}
	return n, err
}

func (c *conn) greet() error {
	for _, want := range []byte(greeting) {
		if got, err := c.in.ReadByte(); err != nil {
			return err
		} else if got != want {
			return ErrNoProtocol
		}
	}
	first, err := c.next()
	if err != nil {
		return err
	}
	second, err := c.next()
	if err != nil {
		return err
	}
	hello, _ := first.(*wire.Hello)
	c.status, _ = second.(*wire.Status)
	if hello == nil || c.status == nil {
		return fmt.Errorf("%w: it did not introduce itself", errBadEvent)
	}
	c.hello = *hello
	return nil
}

func (c *conn) next() (wire.Event, error) {
	message, err := readFrame(c.in, maxEvent)
	if errors.Is(err, errTooLong) {
		return nil, fmt.Errorf("%w: %w", errBadEvent, err)
	} else if err != nil {
		return nil, err
	}
	event, err := decodeEvent(message)
	switch event.(type) {
	case *wire.Pong, *wire.Answer: // These may never reach the session.
	default:
		c.unpolled.Add(int64(len(message)))
	}
	return event, err
}

// run passes each event on until the stream is lost, and returns why.
func (c *conn) run(roundTrip *atomic.Int64, hear func(wire.Event)) error {
	began := time.Now()
	var writer sync.WaitGroup
	defer writer.Wait()
	writer.Go(func() { c.write(began) })
	for {
		for c.unpolled.Load() > maxUnpolled && c.ctx.Err() == nil {
			select {
			case <-c.wasPolled:
			case <-c.ctx.Done():
			}
		}
		event, err := c.next()
		if err != nil {
			return c.end(err)
		}
		// A ping's number is when it was sent.
		if pong, ok := event.(*wire.Pong); !ok {
			hear(event)
		} else if pong.Number != 0 {
			roundTrip.Store(int64(max(time.Since(began)-time.Duration(pong.Number-1), 1)))
		}
	}
}

func (c *conn) polled() {
	c.unpolled.Store(0)
	signal(c.wasPolled)
}

// send queues a request for the stream, and does not block.
func (c *conn) send(request wire.Request) {
	message, err := wire.EncodeRequest(request)
	c.mu.Lock()
	defer c.mu.Unlock()
	switch {
	case err != nil:
		c.close(err)
	case len(c.unsent) > maxUnsent:
		c.close(errBacklog)
	default:
		c.unsent = appendFrame(c.unsent, message)
		signal(c.hasUnsent)
	}
}

func (c *conn) write(began time.Time) {
	ping := time.NewTimer(0)
	defer ping.Stop()
	if c.edge {
		ping.Stop()
	}
	for {
		select {
		case <-c.ctx.Done():
			return
		case <-ping.C:
			c.send(&wire.Ping{Number: uint64(time.Since(began)) + 1})
			ping.Reset(heartbeat)
		case <-c.hasUnsent:
			c.mu.Lock()
			frames := c.unsent
			c.unsent = nil
			c.mu.Unlock()
			if _, err := c.stream.Write(frames); err != nil {
				return // The reader is about to find out why.
			}
		}
	}
}
