package region

import (
	"context"
	"errors"
	"sync"
	"time"

	"github.com/nats-io/nats.go/jetstream"

	"github.com/sshtris/sshtris/internal/wire"
	"github.com/sshtris/sshtris/store"
)

const (
	// maxTaken is how many deliveries the home works on at once.
	maxTaken = 256
	// retryAfter is how long a delivery that could not be stored waits in the stream.
	retryAfter = 5 * time.Second
	// pullExpiry bounds the delay when a request for deliveries is lost with a NATS node.
	pullExpiry = 5 * time.Second
	// ackWait bounds the delay when a delivery itself is lost with a node. NATS's default is 30 s.
	ackWait = 10 * time.Second
	// catchUpWithin is the longest that a session waits for its player's earlier games.
	catchUpWithin = 2 * time.Second
)

// An intake takes deliveries from the stream. Each is acknowledged after it is on the
// disk, and before the same player's next delivery starts. So after a crash only a
// player's latest delivery can be repeated, and the store recognises it by its serial.
type intake struct {
	config *HomeConfig
	queues playerQueues

	mu       sync.Mutex
	working  map[uint64]bool // by their numbers in the stream
	taken    uint64          // every delivery up to this one has been put in its player's queue
	backlog  uint64          // the last that was waiting when the intake started
	advanced chan struct{}   // closed when taken has grown
}

// start takes deliveries until stop is called. It calls fail if it cannot go on.
func (in *intake) start(ctx context.Context, stream jetstream.Stream, fail func(error)) (stop func(), err error) {
	// A new consumer immediately gets the messages that the old one did not acknowledge.
	if err := stream.DeleteConsumer(ctx, consumerName); err != nil && !errors.Is(err, jetstream.ErrConsumerNotFound) {
		return nil, err
	}
	consumer, err := stream.CreateConsumer(ctx, jetstream.ConsumerConfig{Durable: consumerName, MaxAckPending: maxTaken, AckWait: ackWait})
	if err != nil {
		return nil, err
	}
	in.mu.Lock()
	in.working, in.taken, in.backlog = map[uint64]bool{}, 0, stream.CachedInfo().State.LastSeq
	if consumer.CachedInfo().NumPending == 0 {
		in.taken = in.backlog
	}
	in.mu.Unlock()

	ctx, cancel := context.WithCancel(ctx)
	consuming, err := consumer.Consume(func(message jetstream.Msg) { in.take(ctx, message, fail) },
		jetstream.PullMaxMessages(maxTaken), jetstream.PullExpiry(pullExpiry), jetstream.ConsumeErrHandler(func(_ jetstream.ConsumeContext, err error) { fail(err) }))
	if err != nil {
		cancel()
		return nil, err
	}
	return func() {
		in.mu.Lock()
		cancel() // No delivery is queued after this.
		in.mu.Unlock()
		consuming.Stop()
		in.queues.running.Wait()
	}, nil
}

func (in *intake) take(ctx context.Context, message jetstream.Msg, fail func(error)) {
	meta, err := message.Metadata()
	if err != nil {
		return
	}
	delivery, unreadable := decode[wire.Delivery](message.Data())
	number := meta.Sequence.Stream
	in.mu.Lock()
	defer in.mu.Unlock()
	if ctx.Err() != nil || in.working[number] {
		return
	}
	in.working[number] = true
	in.queues.add(delivery.Account.Key, func() {
		retry, err := false, unreadable
		if err == nil && ctx.Err() == nil && delivery.Outcome <= wire.GameDiscarded { // The others need no action.
			retry, err = in.config.Deliver(ctx, delivery)
		}
		if ctx.Err() != nil {
			return
		}
		if err != nil && (!retry || meta.NumDelivered == 1) {
			in.config.Log.Warn("a game from an edge is not stored", "key", delivery.Account.Key, "mode", delivery.Mode, "retrying", retry, "err", err)
		}
		acking, cancel := context.WithTimeout(ctx, requestTimeout)
		defer cancel()
		if retry {
			err = message.NakWithDelay(retryAfter)
		} else {
			err = message.DoubleAck(acking)
		}
		if err != nil {
			fail(err)
		}
		in.mu.Lock()
		defer in.mu.Unlock()
		delete(in.working, number)
	})
	in.taken = max(in.taken, number)
	if meta.NumPending == 0 {
		in.taken = max(in.taken, in.backlog)
	}
	if in.advanced != nil {
		close(in.advanced)
		in.advanced = nil
	}
}

// catchUp waits until a player's deliveries are on the disk, up to the sequence number
// through or the end of the backlog, whichever is later. Their session then finds those
// games in order.
func (in *intake) catchUp(ctx context.Context, key store.Key, through uint64) {
	ctx, cancel := context.WithTimeout(ctx, catchUpWithin)
	defer cancel()
	for ctx.Err() == nil && key != "" {
		in.mu.Lock()
		if in.advanced == nil {
			in.advanced = make(chan struct{})
		}
		taken, advanced := in.taken >= max(through, in.backlog), in.advanced
		in.mu.Unlock()
		if taken {
			in.queues.wait(ctx, key)
			return
		}
		select {
		case <-advanced:
		case <-ctx.Done():
		}
	}
}
