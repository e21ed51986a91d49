package region

import (
	"context"
	"crypto/rand"
	"maps"
	"slices"
	"sync"
	"time"

	"github.com/nats-io/nats.go"
)

const (
	// A pipe that has sent nothing for quietFor sends an empty frame at the next
	// beat, and one that has heard nothing for silentFor breaks.
	quietFor  = 1500 * time.Millisecond
	silentFor = 6 * time.Second
)

// An exchange is one process's end of all its pipes, which share one subscription.
type exchange struct {
	conn    *nats.Conn
	process string
	// accept, if not nil, is given the first frame of a pipe that the other end
	// opens. It must not block.
	accept func(peer string, first *frame)

	mu    sync.Mutex
	pipes map[uint64]*pipe
}

func newExchange(conn *nats.Conn) *exchange {
	return &exchange{conn: conn, process: rand.Text(), pipes: map[uint64]*pipe{}}
}

func (x *exchange) subscribe() error {
	_, err := x.conn.Subscribe(toProcess+x.process, x.hear)
	return err
}

func (x *exchange) add(id uint64, peer string, signalled func(*frame)) *pipe {
	p := &pipe{
		exchange: x, id: id, peer: peer, signalled: signalled, heardAt: time.Now(), sentAt: time.Now(),
		readable: make(chan struct{}, 1), writable: make(chan struct{}, 1),
	}
	p.ctx, p.cancel = context.WithCancelCause(context.Background())
	x.mu.Lock()
	defer x.mu.Unlock()
	x.pipes[id] = p
	return p
}

func (x *exchange) remove(p *pipe) {
	x.mu.Lock()
	defer x.mu.Unlock()
	delete(x.pipes, p.id)
}

func (x *exchange) all() []*pipe {
	x.mu.Lock()
	defer x.mu.Unlock()
	return slices.Collect(maps.Values(x.pipes))
}

func (x *exchange) publish(peer string, f frame) error {
	return x.conn.PublishRequest(peer, toProcess+x.process, encode(f))
}

func (x *exchange) sayBroken(peer string, id uint64) {
	_ = x.publish(peer, frame{Pipe: id, Broken: true}) // If this is lost, silence says the same.
}

func (x *exchange) hear(message *nats.Msg) {
	if message.Header.Get("Status") == "503" { // Nobody listens where a frame was sent.
		x.breakAllTo(message.Header.Get("Nats-Subject"))
		return
	}
	f, err := decode[frame](message.Data)
	if err != nil {
		return // It leaves a gap.
	}
	x.mu.Lock()
	p := x.pipes[f.Pipe]
	x.mu.Unlock()
	switch {
	case p == nil && f.Opening != nil && x.accept != nil:
		x.accept(message.Reply, &f)
	case p == nil && !f.Broken:
		x.sayBroken(message.Reply, f.Pipe)
	case p != nil && !p.hear(&f):
		_ = p.Close()
	}
}

func (x *exchange) breakAllTo(peer string) {
	for _, p := range x.all() {
		if p.peer == peer {
			_ = p.Close()
		}
	}
}

// keepAlive looks after every pipe at each beat, until ctx ends.
func (x *exchange) keepAlive(ctx context.Context) {
	for sleep(ctx, beatEvery) {
		for _, p := range x.all() {
			p.mu.Lock()
			silent, quiet := time.Since(p.heardAt) > silentFor, time.Since(p.sentAt) > quietFor
			p.mu.Unlock()
			if silent {
				_ = p.Close()
			} else if quiet {
				_ = p.send(frame{}) // A failure has broken it.
			}
		}
	}
}
