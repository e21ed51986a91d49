package players

import (
	"slices"

	"github.com/sshtris/sshtris/internal/panics"
	"github.com/sshtris/sshtris/store"
)

// Each key has a queue of writes. A write joins the queues of all the keys of the
// players involved, and runs once it is first in every one. So one player's writes
// run one at a time, in the order in which they were made, while those of different
// players run together and share the store's commits.
//
// A result that the disk refuses stays queued for a retry, and later writes may pass
// it, so it delays neither its player nor an opponent. It is retried before each
// later write in its queues, and on a timer.

// maxPending is how many writes can wait in one queue, not counting retries. It
// never applies to a result.
const maxPending = 64

const (
	errBusy     RefusalError = "too many of your saves are waiting"
	errPanicked RefusalError = "something went wrong, and it has been logged"
)

// Write is a change to a player's data that has been asked for.
type Write struct {
	keys []store.Key
	run  func() error
	// report, if set, is called after each attempt, without the lock. By then the player's
	// logins have been reloaded, and the next write has not started.
	report func(err error, retrying bool)

	readOnly  bool
	links     bool // it merges all its keys into one player
	unlimited bool // something other than maxPending bounds how many there are
	result    result

	state    writeState // guarded by Players.mu
	finished chan struct{}
	err      error
}

type writeState uint8

const (
	waiting writeState = iota
	running
	retryLater
)

// Wait returns once the write is on the disk or has failed. The error is in
// words for the player.
func (w *Write) Wait() error {
	<-w.finished
	return w.err
}

func (w *Write) finish(err error) {
	w.err = err
	close(w.finished)
}

// finished returns a Write that is already complete.
func finished(err error) *Write {
	w := &Write{finished: make(chan struct{})}
	w.finish(err)
	return w
}

// hasRoomLocked reports whether a key's queue can take another write.
func (p *Players) hasRoomLocked(key store.Key) bool {
	pending := 0
	for _, w := range p.queues[key] {
		if !w.result.kept {
			pending++
		}
	}
	return pending < maxPending
}

// enqueue queues a write for the players of some logins. If a queue is full, it
// finishes the write with errBusy and does not call its report.
func (p *Players) enqueue(w *Write, logins ...*Login) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.enqueueLocked(w, logins...)
}

func (p *Players) enqueueLocked(w *Write, logins ...*Login) {
	w.finished = make(chan struct{})
	for _, l := range logins {
		if !w.unlimited && !p.hasRoomLocked(l.key) {
			w.finish(errBusy)
			return
		}
		w.keys = append(w.keys, l.Keys()...)
	}
	// By the time that this write runs, an earlier link may have given its player more keys.
	for _, key := range slices.Clone(w.keys) {
		for _, earlier := range p.queues[key] {
			if earlier.links {
				w.keys = append(w.keys, earlier.keys...)
			}
		}
	}
	slices.Sort(w.keys)
	w.keys = slices.Compact(w.keys)
	p.unfinished.Add(1)
	for _, key := range w.keys {
		if !w.readOnly {
			p.retryLocked(key)
		}
		p.queues[key] = append(p.queues[key], w)
	}
	p.startLocked(w.keys...)
}

// firstLocked returns the write whose turn is next in a queue, or nil if the queue
// is busy or has none that waits.
func (p *Players) firstLocked(key store.Key) (first *Write) {
	for _, w := range p.queues[key] {
		if w.state == running {
			return nil
		}
		if w.state == waiting && first == nil {
			first = w
		}
	}
	return first
}

// startLocked starts every write whose turn has come in these queues.
func (p *Players) startLocked(keys ...store.Key) {
	for _, key := range keys {
		w := p.firstLocked(key)
		if w != nil && !slices.ContainsFunc(w.keys, func(key store.Key) bool { return p.firstLocked(key) != w }) {
			w.state = running
			go p.takeTurn(w)
		}
	}
}

func (p *Players) takeTurn(w *Write) {
	err := p.guard(w.run)
	if !w.readOnly {
		if err := p.guard(func() error { return p.reread(w.keys) }); err != nil {
			p.config.Log.Error("cannot read a player", "err", err)
		}
	}
	retrying := p.keepForRetry(w, err)
	if isFault(err) {
		if w.result.tries <= 1 { // A full disk is logged once for each result, not for each try.
			p.config.Log.Error("the store failed", "err", err)
		}
		err = p.errDisk()
	} else if err != nil && w.result.what != "" {
		p.config.Log.Warn("a result is refused", "result", w.result.what, "keys", w.keys, "err", err)
	}
	if w.report != nil {
		panics.Guard(p.config.Log, "a write", func() { w.report(err, retrying) })
	}

	p.mu.Lock()
	defer p.mu.Unlock()
	if retrying {
		p.retryLaterLocked(w)
	} else {
		p.finishLocked(w, err)
	}
	p.startLocked(w.keys...)
}

func (p *Players) finishLocked(w *Write, err error) {
	for _, key := range w.keys {
		p.queues[key] = without(p.queues[key], w)
		if len(p.queues[key]) == 0 {
			delete(p.queues, key)
		}
	}
	w.finish(err)
	p.unfinished.Done()
}

// guard keeps a panic from ending the server, or from blocking a queue for ever.
func (p *Players) guard(work func() error) (err error) {
	if !panics.Guard(p.config.Log, "a write", func() { err = work() }) {
		return errPanicked
	}
	return err
}

func without[T comparable](list []T, item T) []T {
	return slices.DeleteFunc(list, func(other T) bool { return other == item })
}
