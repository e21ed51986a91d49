package door

import (
	"context"
	"runtime"
	"time"

	"github.com/sshtris/sshtris/internal/sleep"
)

// workers returns the size of the pool, which leaves half of the cores to players.
// There are at least two, so that one slow step cannot hold up every address.
func workers() int { return max(runtime.GOMAXPROCS(0)/2, 2) }

// A semaphore admits as many holders as its capacity, in the order of their arrival.
type semaphore chan struct{}

func (s semaphore) acquire(ctx context.Context) error {
	select {
	case s <- struct{}{}:
		return nil
	case <-ctx.Done():
		return context.Cause(ctx)
	}
}

func (s semaphore) release() { <-s }

// Worker is the connection's job.Pool. An address holds at most one worker at a time. A
// connection that is over its limit of worker time waits before its next step.
func (l *Limiter) Worker(ctx context.Context) (release func(), err error) {
	turn := l.address.Load().job
	for {
		if err := sleep.For(ctx, l.rest()); err != nil {
			return nil, err
		}
		if err := turn.acquire(ctx); err != nil {
			return nil, err
		}
		if l.rest() <= 0 {
			break
		}
		turn.release() // Another job of this connection ran meanwhile.
	}
	if err := l.rates.workers.acquire(ctx); err != nil {
		turn.release()
		return nil, err
	}
	began := time.Now()
	return func() {
		rest := l.use(jobTime, int(time.Since(began).Microseconds()))
		l.nextJob.Store(time.Now().Add(rest).UnixNano())
		l.rates.workers.release()
		turn.release()
	}, nil
}

func (l *Limiter) rest() time.Duration { return time.Until(time.Unix(0, l.nextJob.Load())) }
