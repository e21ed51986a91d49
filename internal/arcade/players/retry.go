package players

import (
	"time"

	"github.com/sshtris/sshtris/store"
)

const (
	retryEvery      = 5 * time.Second
	maxRetried      = 2000 // results that wait for the disk to recover
	maxRetriedBytes = 32 << 20
)

// result is the part of a Write that stores a finished game. Only such a write
// is worth trying again, since nobody can repeat it. It is zero in any other.
type result struct {
	what  string // for the log, if it is lost
	bytes int
	tries int
	timer *time.Timer // for its next try
	kept  bool        // it is counted in Players.retried; guarded by Players.mu
}

type retryLoad struct{ results, bytes int }

// Retrying returns how many results are waiting for the disk to recover.
func (p *Players) Retrying() int {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.retried.results
}

// keepForRetry is called after each attempt at a write, and reports whether there will
// be another.
func (p *Players) keepForRetry(w *Write, err error) bool {
	r := &w.result
	if r.what == "" {
		return false
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	r.tries++
	if r.kept {
		p.retried = retryLoad{p.retried.results - 1, p.retried.bytes - r.bytes}
	}
	r.kept = isFault(err) && !p.closing && p.retried.results < maxRetried && p.retried.bytes+r.bytes <= maxRetriedBytes
	switch {
	case r.kept:
		p.retried = retryLoad{p.retried.results + 1, p.retried.bytes + r.bytes}
	case isFault(err):
		p.config.Log.Error("a result is lost", "result", r.what, "keys", w.keys, "err", err)
		if p.closing {
			p.lost++
		}
	}
	return r.kept
}

// retryLaterLocked lets later writes pass a failed result until its next try.
func (p *Players) retryLaterLocked(w *Write) {
	if p.closing { // Close began during this attempt, so the final retry is still due.
		w.state = waiting
		return
	}
	w.state = retryLater
	w.result.timer = time.AfterFunc(retryEvery, func() {
		p.mu.Lock()
		defer p.mu.Unlock()
		if w.state == retryLater {
			p.retryLocked(w.keys[0])
		}
	})
}

// retryLocked makes a queue's failed results ready to run again.
func (p *Players) retryLocked(key store.Key) {
	for _, w := range p.queues[key] {
		if w.state == retryLater {
			w.state = waiting
			w.result.timer.Stop()
		}
	}
	p.startLocked(key)
}

// hasRefusedLocked reports whether any of these keys has a result that the disk has refused.
func (p *Players) hasRefusedLocked(keys []store.Key) bool {
	for _, key := range keys {
		for _, w := range p.queues[key] {
			if w.result.kept {
				return true
			}
		}
	}
	return false
}
