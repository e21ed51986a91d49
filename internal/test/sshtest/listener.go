package sshtest

import (
	"bytes"
	"io"
	"net"
	"net/netip"
	"os"
	"sync"
	"time"
)

const (
	// toClient is less than an SSH channel's window, so that a client which
	// stops reading its socket blocks the server as TCP would.
	toClient = 256 << 10
	// toServer is more than a window, so that a client never blocks while it
	// holds the SSH library's mutex, which would stop synctest's clock.
	toServer = 4 << 20

	backlog = 128
)

var serverAddr = net.TCPAddrFromAddrPort(netip.MustParseAddrPort("127.0.0.1:22"))

// A Listener is a net.Listener in memory. Its connections have bounded buffers
// and deadlines, and work in a synctest bubble if it was made in that bubble.
type Listener struct {
	arrivals chan net.Conn
	closed   chan struct{}
	once     sync.Once
}

// NewListener returns a Listener that is ready for Dial.
func NewListener() *Listener {
	return &Listener{arrivals: make(chan net.Conn, backlog), closed: make(chan struct{})}
}

// Dial returns the client's end of a connection that seems to come from the
// given address.
func (l *Listener) Dial(from netip.Addr) (net.Conn, error) {
	clientAddr := net.TCPAddrFromAddrPort(netip.AddrPortFrom(from, 50000))
	up, down := newPipe(toServer), newPipe(toClient)
	select {
	case l.arrivals <- &conn{in: up, out: down, local: serverAddr, remote: clientAddr}:
	case <-l.closed:
	}
	select {
	case <-l.closed:
		l.hangUp()
		return nil, net.ErrClosed
	default:
		return &conn{in: down, out: up, local: clientAddr, remote: serverAddr}, nil
	}
}

// Accept returns the server's end of the next connection.
func (l *Listener) Accept() (net.Conn, error) {
	select {
	case c := <-l.arrivals:
		return c, nil
	case <-l.closed:
		return nil, net.ErrClosed
	}
}

// Close refuses new connections, and closes those not yet accepted.
func (l *Listener) Close() error {
	l.once.Do(func() { close(l.closed) })
	l.hangUp()
	return nil
}

// Addr returns a loopback address, on which nothing really listens.
func (l *Listener) Addr() net.Addr { return serverAddr }

func (l *Listener) hangUp() {
	for {
		select {
		case c := <-l.arrivals:
			_ = c.Close()
		default:
			return
		}
	}
}

type conn struct {
	in, out       *pipe
	local, remote net.Addr
}

func (c *conn) Read(p []byte) (int, error)  { return c.in.read(p) }
func (c *conn) Write(p []byte) (int, error) { return c.out.write(p) }
func (c *conn) LocalAddr() net.Addr         { return c.local }
func (c *conn) RemoteAddr() net.Addr        { return c.remote }

func (c *conn) Close() error {
	c.in.change(func() { c.in.reader.closed = true })
	c.out.change(func() { c.out.writer.closed = true })
	return nil
}

func (c *conn) SetDeadline(t time.Time) error {
	c.in.setDeadline(&c.in.reader, t)
	return c.SetWriteDeadline(t)
}

func (c *conn) SetReadDeadline(t time.Time) error {
	c.in.setDeadline(&c.in.reader, t)
	return nil
}

func (c *conn) SetWriteDeadline(t time.Time) error {
	c.out.setDeadline(&c.out.writer, t)
	return nil
}

// A pipe is one direction of a connection. It waits on a sync.Cond, which
// synctest counts as durably blocked.
type pipe struct {
	mu             sync.Mutex
	changed        *sync.Cond
	data           bytes.Buffer
	capacity       int
	reader, writer pipeEnd
}

type pipeEnd struct {
	closed   bool
	deadline time.Time
	alarm    *time.Timer
}

func (e *pipeEnd) err() error {
	switch {
	case e.closed:
		return net.ErrClosed
	case !e.deadline.IsZero() && !time.Now().Before(e.deadline):
		return os.ErrDeadlineExceeded
	}
	return nil
}

func newPipe(capacity int) *pipe {
	p := &pipe{capacity: capacity}
	p.changed = sync.NewCond(&p.mu)
	return p
}

func (p *pipe) change(f func()) {
	p.mu.Lock()
	defer p.mu.Unlock()
	f()
	p.changed.Broadcast()
}

func (p *pipe) setDeadline(end *pipeEnd, t time.Time) {
	p.change(func() {
		if end.alarm != nil {
			end.alarm.Stop()
		}
		end.deadline = t
		if !t.IsZero() {
			end.alarm = time.AfterFunc(time.Until(t), func() { p.change(func() {}) })
		}
	})
}

func (p *pipe) read(b []byte) (int, error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	for {
		if err := p.reader.err(); err != nil {
			return 0, err
		}
		if p.data.Len() > 0 {
			p.changed.Broadcast()
			return p.data.Read(b)
		}
		if p.writer.closed {
			return 0, io.EOF
		}
		p.changed.Wait()
	}
}

func (p *pipe) write(b []byte) (n int, err error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	for {
		if err := p.writer.err(); err != nil {
			return n, err
		}
		if p.reader.closed {
			return n, io.ErrClosedPipe
		}
		fits := min(len(b)-n, p.capacity-p.data.Len())
		if fits > 0 {
			p.data.Write(b[n : n+fits])
			p.changed.Broadcast()
		}
		if n += fits; n == len(b) {
			return n, nil
		}
		p.changed.Wait()
	}
}
