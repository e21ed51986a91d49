package region

import (
	"context"
	"crypto/rand"
	"fmt"
	"log/slog"
	"sync"
	"sync/atomic"
	"time"

	"github.com/nats-io/nats.go/jetstream"

	"github.com/sshtris/sshtris/internal/sleep"
	"github.com/sshtris/sshtris/internal/wire"
	"github.com/sshtris/sshtris/store"
)

const (
	maxWaiting      = 20_000 // deliveries
	maxWaitingBytes = 64 << 20
	// maxWaitingEach keeps one player from filling the outbox for all.
	maxWaitingEach      = 500
	maxWaitingBytesEach = 4 << 20
	// lastTry is how long a stopping edge waits for NATS.
	lastTry = 10 * time.Second
)

// An outbox holds an edge's deliveries until the stream has them.
type outbox struct {
	js       jetstream.JetStream
	log      *slog.Logger
	queues   playerQueues
	ctx      context.Context
	giveUp   context.CancelFunc
	latest   atomic.Uint64 // the sequence number of the last one published
	lost     atomic.Int64
	refusals atomic.Int64

	mu       sync.Mutex
	total    load
	byPlayer map[store.Key]load
	failure  lastFailure
}

type load struct{ deliveries, bytes int }

func newOutbox(js jetstream.JetStream, log *slog.Logger) *outbox {
	o := &outbox{js: js, log: log, byPlayer: map[store.Key]load{}}
	o.ctx, o.giveUp = context.WithCancel(context.Background())
	return o
}

// A pending is a delivery that has been put in the outbox.
type pending struct {
	inStream atomic.Bool
	refused  atomic.Bool // the stream has failed to take it at least once
}

// add never blocks. It returns nil if there is no room, and otherwise calls
// changed whenever the delivery's status changes.
func (o *outbox) add(d wire.Delivery, changed func()) *pending {
	key, size := d.Account.Key, len(d.Report.Recording)
	if !o.count(key, 1, size) {
		o.log.Error("too many games wait for NATS, so one is not kept", "key", key, "mode", d.Mode)
		return nil
	}
	p := new(pending)
	o.queues.add(key, func() {
		defer o.count(key, -1, -size)
		data, id := encode(d), jetstream.WithMsgID(rand.Text())
		for !o.publish(data, id) {
			p.refused.Store(true)
			changed()
			if sleep.For(o.ctx, heartbeatEvery) != nil {
				o.log.Error("a game is lost", "key", key, "mode", d.Mode)
				o.lost.Add(1)
				return
			}
		}
		p.inStream.Store(true)
		changed()
	})
	return p
}

// count changes a player's load, and reports false if that would pass a limit.
func (o *outbox) count(key store.Key, deliveries, bytes int) bool {
	o.mu.Lock()
	defer o.mu.Unlock()
	total := load{o.total.deliveries + deliveries, o.total.bytes + bytes}
	own := load{o.byPlayer[key].deliveries + deliveries, o.byPlayer[key].bytes + bytes}
	if total.deliveries > maxWaiting || total.bytes > maxWaitingBytes || own.deliveries > maxWaitingEach || own.bytes > maxWaitingBytesEach {
		return false
	}
	o.total, o.byPlayer[key] = total, own
	if own.deliveries == 0 {
		delete(o.byPlayer, key)
	}
	return true
}

func (o *outbox) publish(data []byte, id jetstream.PublishOpt) bool {
	if !o.js.Conn().IsConnected() {
		return false
	}
	ack, err := o.js.Publish(o.ctx, deliveries, data, id)
	o.mu.Lock()
	defer o.mu.Unlock()
	switch changed := o.failure.changed(err); {
	case err == nil:
		o.latest.Store(max(o.latest.Load(), ack.Sequence))
	case changed:
		o.log.Error("the stream refuses games, which wait in this edge's memory; check NATS's disk and log", "err", err)
		fallthrough
	default:
		o.refusals.Add(1)
	}
	return err == nil
}

func (o *outbox) waiting() int {
	o.mu.Lock()
	defer o.mu.Unlock()
	return o.total.deliveries
}

func (o *outbox) close() error {
	defer o.giveUp()
	defer time.AfterFunc(lastTry, o.giveUp).Stop()
	o.queues.running.Wait()
	if o.lost.Load() > 0 {
		return fmt.Errorf("games lost because NATS would not take them: %d; the log names each", o.lost.Load())
	}
	return nil
}
