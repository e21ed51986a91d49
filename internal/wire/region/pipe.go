package region

import (
	"bytes"
	"context"
	"errors"
	"io"
	"sync"
	"time"
)

const (
	maxFrame = 64 << 10
	// window is how many bytes may be on their way or unread, in each direction.
	window = 512 << 10
)

// A frame is one message of a pipe. One with nothing but its numbers shows that the
// sender is there, and that the frame before it was not lost.
type frame struct {
	Pipe   uint64 `cbor:"1,keyasint"`
	Number uint64 `cbor:"2,keyasint"`           // counts from 0, in each direction
	Read   int    `cbor:"3,keyasint,omitempty"` // how many more bytes its sender has read
	Data   []byte `cbor:"4,keyasint,omitempty"`
	Broken bool   `cbor:"5,keyasint,omitempty"` // its sender no longer has the pipe

	// From the edge.
	Opening *opening `cbor:"6,keyasint,omitempty"`
	EOF     bool     `cbor:"7,keyasint,omitempty"`
	Ended   string   `cbor:"8,keyasint,omitempty"` // why the edge has ended the session

	// From the home.
	Active bool  `cbor:"9,keyasint,omitempty"` // the client has shown that it is not idle
	Exit   *exit `cbor:"10,keyasint,omitempty"`
}

// An exit is the last frame from the home, and the error of a Read after it.
type exit struct {
	Status  int    `cbor:"1,keyasint"`
	Refusal string `cbor:"2,keyasint"` // of an edge's own link
}

func (e *exit) Error() string { return e.Refusal }

var errBroken = errors.New("the main server is out of reach")

// A pipe is a stream of bytes each way between an edge and the home. Core NATS may
// lose a message, and nothing is sent again: a pipe with a gap breaks, as a TCP
// connection would, and whoever used it opens another.
type pipe struct {
	exchange *exchange
	id       uint64
	peer     string // the subject of its other end
	// signalled is given each frame that comes, and must not block.
	signalled func(*frame)
	ctx       context.Context // ends with the pipe, though what has come can still be read
	cancel    context.CancelCauseFunc

	sendMu sync.Mutex // keeps frames in the order of their numbers
	sent   uint64

	mu                 sync.Mutex
	heard              uint64
	heardAt, sentAt    time.Time
	unread             bytes.Buffer
	eof                bool
	read               int // bytes read here, which the other end has yet to be told of
	unconfirmed        int // bytes written here, which the other end has yet to say that it has read
	readable, writable chan struct{}
}

// hear takes a frame, and reports false if the pipe cannot go on after it.
func (p *pipe) hear(f *frame) bool {
	p.mu.Lock()
	ok := !f.Broken && f.Number == p.heard && p.unread.Len()+len(f.Data) <= window
	if ok {
		p.heard, p.heardAt, p.eof, p.unconfirmed = p.heard+1, time.Now(), p.eof || f.EOF, p.unconfirmed-f.Read
		p.unread.Write(f.Data)
	}
	p.mu.Unlock()
	if !ok {
		return false
	}
	if len(f.Data) > 0 || f.EOF {
		signal(p.readable)
	}
	if f.Read > 0 {
		signal(p.writable)
	}
	p.signalled(f)
	if f.Exit != nil {
		p.end(f.Exit)
	}
	return true
}

// send may block for as long as NATS does. A frame that went out is no error, even
// if the answer to it has already ended the pipe: that is for Read to find.
func (p *pipe) send(f frame) error {
	p.sendMu.Lock()
	defer p.sendMu.Unlock()
	if p.ctx.Err() != nil {
		return context.Cause(p.ctx)
	}
	p.mu.Lock()
	f.Pipe, f.Number, f.Read = p.id, p.sent, p.read
	p.sent, p.sentAt, p.read = p.sent+1, time.Now(), 0
	p.mu.Unlock()
	if p.exchange.publish(p.peer, f) != nil {
		p.end(errBroken)
		return context.Cause(p.ctx)
	}
	return nil
}

func (p *pipe) Read(b []byte) (int, error) {
	for {
		ended := context.Cause(p.ctx) // before the buffer is looked at, so that nothing in it is missed
		p.mu.Lock()
		n, _ := p.unread.Read(b)
		p.read += n
		eof, confirm := p.eof, p.read >= window/4
		p.mu.Unlock()
		if confirm {
			_ = p.send(frame{}) // A later Read fails.
		}
		switch {
		case n > 0 || len(b) == 0:
			return n, nil
		case eof:
			return 0, io.EOF
		case ended != nil:
			return 0, ended
		}
		select {
		case <-p.readable:
		case <-p.ctx.Done():
		}
	}
}

// Write waits while the other end is a window behind.
func (p *pipe) Write(b []byte) (written int, err error) {
	for written < len(b) && err == nil {
		p.mu.Lock()
		n := min(len(b)-written, maxFrame, window-p.unconfirmed)
		p.unconfirmed += n
		p.mu.Unlock()
		if n > 0 {
			err = p.send(frame{Data: b[written : written+n]})
			written += n
			continue
		}
		select {
		case <-p.writable:
		case <-p.ctx.Done():
			err = context.Cause(p.ctx)
		}
	}
	return written, err
}

// Close breaks the pipe, and tells the other end. It never blocks.
func (p *pipe) Close() error {
	if p.ctx.Err() == nil {
		p.end(errBroken)
		go p.exchange.sayBroken(p.peer, p.id)
	}
	return nil
}

func (p *pipe) end(cause error) {
	p.cancel(cause)
	p.exchange.remove(p)
}
