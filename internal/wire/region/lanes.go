package region

import (
	"context"
	"sync"

	"github.com/sshtris/sshtris/store"
)

// lanes runs each player's jobs in order, and different players' at once. Whoever
// adds jobs must bound their number.
type lanes struct {
	running sync.WaitGroup

	mu   sync.Mutex
	last map[store.Key]chan struct{} // closed once the player's latest job is done
}

func (l *lanes) add(key store.Key, job func()) {
	done := make(chan struct{})
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.last == nil {
		l.last = map[store.Key]chan struct{}{}
	}
	before := l.last[key]
	l.last[key] = done
	l.running.Go(func() {
		if before != nil {
			<-before
		}
		job()
		l.mu.Lock()
		defer l.mu.Unlock()
		close(done)
		if l.last[key] == done {
			delete(l.last, key)
		}
	})
}

// wait returns once the jobs that a player has now are done, or ctx has ended.
func (l *lanes) wait(ctx context.Context, key store.Key) {
	l.mu.Lock()
	last := l.last[key]
	l.mu.Unlock()
	if last != nil {
		select {
		case <-last:
		case <-ctx.Done():
		}
	}
}
