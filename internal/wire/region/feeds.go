package region

import (
	"fmt"
	"sync"
	"time"

	"github.com/nats-io/nats.go"

	"github.com/sshtris/sshtris/internal/wire"
)

// Viewers still ask for a watched well at their own pace, but an edge passes on
// only one request in each feedEvery, and the home publishes the answer once, to
// every edge that has such a viewer.
const feedEvery = 40 * time.Millisecond

// feedSubject returns the subject for watching one session together with a given number
// of the other wells in its room.
func feedSubject(feed uint64, others int) string {
	return fmt.Sprintf("%s%x.%d", watchFeed, feed, others)
}

// A feed is an edge's subscription to one subject. Its fields are guarded by feeds.mu.
type feed struct {
	subject      string
	subscription *nats.Subscription
	viewers      int
	askedAt      time.Time
	latest       *wire.Watched // which nobody may change
	waiting      map[*link]bool
}

type feeds struct {
	conn *nats.Conn

	mu        sync.Mutex
	bySubject map[string]*feed
}

// A viewer is the part of a link that watches someone.
type viewer struct {
	feed   uint64 // 0 unless it watches
	joined *feed
	shown  *wire.Watched
	wants  bool // a fresh one
}

func (l *link) readWatched(request *wire.ReadWatched) {
	v, fs := &l.viewer, &l.edge.feeds
	if v.feed == 0 {
		return
	}
	if subject := feedSubject(v.feed, request.Others); v.joined == nil || v.joined.subject != subject {
		fs.leave(v.joined, l)
		v.joined, v.shown = fs.join(subject)
	}
	fs.mu.Lock()
	f := v.joined
	f.waiting[l], v.wants = true, true
	due := f.subscription != nil && time.Since(f.askedAt) >= feedEvery
	if due {
		f.askedAt = time.Now()
	}
	fs.mu.Unlock()
	if due {
		l.remote.Send(request)
	}
}

func (l *link) pollFeed() {
	v := &l.viewer
	if !v.wants {
		return
	}
	l.edge.feeds.mu.Lock()
	latest := v.joined.latest
	l.edge.feeds.mu.Unlock()
	if latest != nil && latest != v.shown {
		v.shown, v.wants = latest, false
		l.post(latest)
	}
}

func (l *link) unwatch() {
	l.edge.feeds.leave(l.viewer.joined, l)
	l.viewer = viewer{}
}

// join returns a feed, and what it had before. It never blocks, though subscribing can.
func (fs *feeds) join(subject string) (*feed, *wire.Watched) {
	fs.mu.Lock()
	defer fs.mu.Unlock()
	f := fs.bySubject[subject]
	if f == nil {
		if fs.bySubject == nil {
			fs.bySubject = map[string]*feed{}
		}
		f = &feed{subject: subject, waiting: map[*link]bool{}}
		fs.bySubject[subject] = f
		go fs.subscribe(f)
	}
	f.viewers++
	return f, f.latest
}

func (fs *feeds) subscribe(f *feed) {
	subscription, err := fs.conn.Subscribe(f.subject, func(message *nats.Msg) {
		event, _ := wire.DecodeEvent(message.Data)
		fs.mu.Lock()
		defer fs.mu.Unlock()
		if watched, ok := event.(*wire.Watched); ok {
			f.latest = watched
			for l := range f.waiting {
				l.player.Wake()
			}
			clear(f.waiting)
		}
	})
	if err != nil {
		return // The connection has been closed.
	}
	fs.mu.Lock()
	defer fs.mu.Unlock()
	f.subscription = subscription
	fs.releaseLocked(f)
}

func (fs *feeds) leave(f *feed, l *link) {
	if f == nil {
		return
	}
	fs.mu.Lock()
	defer fs.mu.Unlock()
	delete(f.waiting, l)
	f.viewers--
	fs.releaseLocked(f)
}

func (fs *feeds) releaseLocked(f *feed) {
	if f.viewers == 0 && f.subscription != nil {
		delete(fs.bySubject, f.subject)
		go func() { _ = f.subscription.Unsubscribe() }() // It fails only once the connection is closed.
	}
}
