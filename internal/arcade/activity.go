package arcade

import (
	"reflect"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/sshtris/sshtris/game"
	"github.com/sshtris/sshtris/internal/wire"
	"github.com/sshtris/sshtris/store"
)

// publishInterval is the least time between two updates of the menus, however busy the arcade is.
const publishInterval = 250 * time.Millisecond

// A publisher keeps the menus up to date. It has a goroutine only while things change.
type publisher struct {
	latest atomic.Pointer[wire.Activity]

	mu              sync.Mutex
	running, closed bool
	stale           bool
	newsStale       bool
}

// activityChanged has the menus updated. It may be called with any lock held.
func (a *Arcade) activityChanged() { a.publishSoon(false) }

// recordsChanged is activityChanged for a change that may also give someone news.
func (a *Arcade) recordsChanged() { a.publishSoon(true) }

func (a *Arcade) publishSoon(news bool) {
	p := &a.publisher
	p.mu.Lock()
	defer p.mu.Unlock()
	p.stale, p.newsStale = true, p.newsStale || news
	if p.running || p.closed {
		return
	}
	p.running = true
	a.spawn("the menus", func() {
		for stale, news := p.take(); stale; stale, news = p.take() {
			a.publish(news)
			time.Sleep(publishInterval)
		}
	})
}

// take returns what has changed since it was last called. If nothing has, its caller must end.
func (p *publisher) take() (stale, news bool) {
	p.mu.Lock()
	defer p.mu.Unlock()
	stale, news = p.stale && !p.closed, p.newsStale
	p.running, p.stale, p.newsStale = stale, false, false
	return stale, news
}

func (p *publisher) close() {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.closed = true
}

func (a *Arcade) publish(news bool) {
	activity := a.activity()
	changed := !reflect.DeepEqual(a.publisher.latest.Swap(activity), activity)
	a.mu.Lock()
	followers := slices.DeleteFunc(slices.Clone(a.sessions), func(s *Session) bool { return !s.follows(wire.MenuFeed) })
	a.mu.Unlock()
	for _, s := range followers {
		if changed {
			s.outbox.mark(staleActivity)
		}
		if news {
			s.readNews()
		}
	}
}

func (a *Arcade) activity() *wire.Activity {
	activity := new(wire.Activity)
	daily, err := a.config.Store.Board(game.Daily, store.Today, time.Now(), 1, "")
	if err != nil {
		a.config.Log.Error("cannot read the Daily's leader", "err", err)
	} else if len(daily.Rows) > 0 {
		activity.DailyLeader = &daily.Rows[0]
	}
	a.mu.Lock()
	defer a.mu.Unlock()
	if len(a.queue.tickets) > 0 {
		first := a.queue.tickets[0].session
		if activity.Waiting = first.name(); first.private.Load() {
			activity.Waiting = "someone"
		}
	}
	for _, r := range a.rooms {
		if r.code == "" {
			continue
		}
		r.locked(func() {
			if listing := r.openListingLocked(); listing.Code != "" {
				activity.Room = &listing
			}
		})
	}
	return activity
}

// noteListingLocked updates the menus if the room's place on them has changed.
func (r *runningRoom) noteListingLocked() {
	if listing := r.openListingLocked(); listing != r.listed {
		r.listed = listing
		r.arcade.activityChanged()
	}
}

// openListingLocked returns the zero value unless the room is listed and has a free seat.
func (r *runningRoom) openListingLocked() wire.PublicRoom {
	if listing, public := r.rules.Listing(); public && listing.Seats < listing.Capacity && r.rules.Phase() != wire.Closed {
		return listing
	}
	return wire.PublicRoom{}
}
