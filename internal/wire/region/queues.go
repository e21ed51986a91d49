package region

import (
	"context"
	"sync"

	"github.com/sshtris/sshtris/store"
)

// playerQueues runs each player's jobs in order, and different players' at once. Whoever
// adds jobs must bound their number.
type playerQueues struct {
	running sync.WaitGroup

	mu   sync.Mutex
	last map[store.Key]chan struct{} // closed once the player's latest job is done
}

func (q *playerQueues) add(key store.Key, job func()) {
	done := make(chan struct{})
	q.mu.Lock()
	defer q.mu.Unlock()
	if q.last == nil {
		q.last = map[store.Key]chan struct{}{}
	}
	before := q.last[key]
	q.last[key] = done
	q.running.Go(func() {
		if before != nil {
			<-before
		}
		job()
		q.mu.Lock()
		defer q.mu.Unlock()
		close(done)
		if q.last[key] == done {
			delete(q.last, key)
		}
	})
}

// wait returns once the jobs that a player has now are done, or ctx has ended.
func (q *playerQueues) wait(ctx context.Context, key store.Key) {
	q.mu.Lock()
	last := q.last[key]
	q.mu.Unlock()
	if last != nil {
		select {
		case <-last:
		case <-ctx.Done():
		}
	}
}
