package players

import (
	"slices"

	"github.com/sshtris/sshtris/internal/panics"
	"github.com/sshtris/sshtris/store"
)

// Each key has a line of writes. A write joins the line of every key of every
// player whom it touches, and has its turn once it is first in all of them. So
// one player's writes run one at a time, in the order in which they were asked
// for, while different players' run together and share the store's commits.
//
// A result that the disk refuses keeps its place but stands aside, so that it
// holds up neither its player nor an opponent. It is tried again ahead of each
// later write in its lines, and on a timer of its own.

const maxPending = 64 // writes that wait in one line, besides those that stand aside

const (
	errBusy     refusal = "too many of your saves are waiting"
	errPanicked refusal = "something went wrong, and it has been logged"
)

// Write is a change to a player's data that has been asked for.
type Write struct {
	keys []store.Key
	run  func() error
	// report, if set, hears how each try ended. It is called within the write's
	// turn and without the lock, after the player's logins have been read afresh.
	report func(err error, retrying bool)

	readOnly  bool
	links     bool // it makes one player of all its keys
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
	standingAside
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

// finished returns a Write that needs no turn.
func finished(err error) *Write {
	w := &Write{finished: make(chan struct{})}
	w.finish(err)
	return w
}

// hasRoomLocked reports whether a key's line can take another write.
func (p *Players) hasRoomLocked(key store.Key) bool {
	pending := 0
	for _, w := range p.lines[key] {
		if !w.result.kept {
			pending++
		}
	}
	return pending < maxPending
}

// enqueue puts a write in line for the players of some logins. If a line is full,
// it finishes the write with errBusy, does not call its report, and returns false.
func (p *Players) enqueue(w *Write, logins ...*Login) (queued bool) {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.enqueueLocked(w, logins...)
}

func (p *Players) enqueueLocked(w *Write, logins ...*Login) (queued bool) {
	w.finished = make(chan struct{})
	for _, l := range logins {
		if !w.unlimited && !p.hasRoomLocked(l.line) {
			w.finish(errBusy)
			return false
		}
		w.keys = append(w.keys, l.keys()...)
	}
	// By the time that this write runs, an earlier link may have given its player more keys.
	for _, key := range slices.Clone(w.keys) {
		for _, earlier := range p.lines[key] {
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
		p.lines[key] = append(p.lines[key], w)
	}
	p.startLocked(w.keys...)
	return true
}

// firstLocked returns the write whose turn is next in a line, or nil if the line
// is busy or has none that waits.
func (p *Players) firstLocked(key store.Key) (first *Write) {
	for _, w := range p.lines[key] {
		if w.state == running {
			return nil
		}
		if w.state == waiting && first == nil {
			first = w
		}
	}
	return first
}

// startLocked starts every write whose turn has come in these lines.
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
	}
	if w.report != nil {
		panics.Guard(p.config.Log, "a write", func() { w.report(err, retrying) })
	}

	p.mu.Lock()
	defer p.mu.Unlock()
	if retrying {
		p.standAsideLocked(w)
	} else {
		p.finishLocked(w, err)
	}
	p.startLocked(w.keys...)
}

func (p *Players) finishLocked(w *Write, err error) {
	for _, key := range w.keys {
		p.lines[key] = without(p.lines[key], w)
		if len(p.lines[key]) == 0 {
			delete(p.lines, key)
		}
	}
	w.finish(err)
	p.unfinished.Done()
}

// guard keeps a panic from ending the server, or from blocking a line for ever.
func (p *Players) guard(work func() error) (err error) {
	if !panics.Guard(p.config.Log, "a write", func() { err = work() }) {
		return errPanicked
	}
	return err
}

func without[T comparable](list []T, item T) []T {
	return slices.DeleteFunc(list, func(other T) bool { return other == item })
}
