package arcade

import (
	"errors"
	"sync"
	"sync/atomic"

	"github.com/sshtris/sshtris/internal/wire"
)

// maxEvents is how many events can wait for one session. A session that polls
// has a handful at most.
const maxEvents = 1024

var errNotPolling = errors.New("your connection stopped taking what the server sent")

// staleness is a set of the events of which only the latest matters. They are
// made when the session polls, so they cost nothing while it does not.
type staleness uint16

const (
	staleStatus staleness = 1 << iota
	staleViewers
	staleRoom
	staleRivals // the room, but only if another well has changed
	staleWatched
	staleChat
	staleActivity
	staleNews
	staleChallenges
)

// An outbox holds what a session has yet to poll. Any goroutine may add to it.
// It implements players.Session and games.Screen.
type outbox struct {
	arcade *Arcade
	peer   *Peer
	// sending is set during the session's own Send. A Poll follows that, so
	// nothing needs to wake it.
	sending atomic.Bool

	mu     sync.Mutex
	events []wire.Event
	notice *wire.Notice
	stale  staleness
}

func (o *outbox) post(event wire.Event) {
	o.mu.Lock()
	_, last := event.(*wire.Left)
	full := len(o.events) >= maxEvents && !last
	if !full {
		o.events = append(o.events, event)
	}
	o.mu.Unlock()
	if full {
		o.End(errNotPolling)
	}
	o.wake()
}

func (o *outbox) mark(stale staleness) {
	o.markQuietly(stale)
	o.wake()
}

// markQuietly is mark for news that can wait until the session polls anyway.
func (o *outbox) markQuietly(stale staleness) {
	o.mu.Lock()
	defer o.mu.Unlock()
	o.stale |= stale
}

func (o *outbox) wake() {
	if !o.sending.Load() {
		o.peer.Wake()
	}
}

// take empties the outbox, appending its events to a list.
func (o *outbox) take(events []wire.Event) ([]wire.Event, staleness) {
	o.mu.Lock()
	defer o.mu.Unlock()
	if o.notice != nil {
		events = append(events, o.notice)
	}
	events = append(events, o.events...)
	stale := o.stale
	o.events, o.notice, o.stale = nil, nil, 0
	return events, stale
}

func (o *outbox) Tell(text string) {
	o.mu.Lock()
	o.notice = &wire.Notice{Text: text}
	o.mu.Unlock()
	o.wake()
}

func (o *outbox) Changed()        { o.mark(staleStatus) }
func (o *outbox) End(cause error) { o.peer.End(cause) }

func (o *outbox) Receipt(receipt *wire.Receipt) {
	o.post(receipt)
	if saved := &receipt.Saved; receipt.Outcome == wire.Saved && (saved.Game.Ranked() || saved.Tally != nil) {
		o.arcade.recordsChanged()
	}
}
