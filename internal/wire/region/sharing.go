package region

import (
	"slices"
	"sync"
	"time"

	"github.com/sshtris/sshtris/internal/wire"
)

// Share returns the home's end of an edge's own link, which publishes what the
// session watches in place of sending it.
func (h *Home) Share(arcade wire.Link) wire.Link { return &sharing{Link: arcade, home: h} }

type sharing struct {
	wire.Link
	home   *Home
	others int // as the session last asked
}

func (s *sharing) Send(request wire.Request) {
	if read, ok := request.(*wire.ReadWatched); ok {
		s.others = read.Others
	}
	s.Link.Send(request)
}

func (s *sharing) Poll() []wire.Event {
	return slices.DeleteFunc(s.Link.Poll(), func(event wire.Event) bool {
		watched, ok := event.(*wire.Watched)
		if !ok {
			return false
		}
		if subject := feedSubject(watched.Feed, s.others); watched.Showing == wire.ShowingEnded || s.home.feeds.due(subject) {
			if message, err := wire.EncodeEvent(watched); err == nil {
				_ = s.home.config.Conn.Publish(subject, message) // The viewers ask again.
			}
		}
		return watched.Showing != wire.ShowingEnded // The arcade sends this event only once, so it must go over the link too.
	})
}

// feedTimes is when the home last published on each subject.
type feedTimes struct {
	mu      sync.Mutex
	since   time.Time
	covered map[string]bool
}

// due reports whether nothing has been published on a subject in this feedEvery.
func (t *feedTimes) due(subject string) bool {
	t.mu.Lock()
	defer t.mu.Unlock()
	if time.Since(t.since) >= feedEvery {
		t.since, t.covered = time.Now(), map[string]bool{}
	}
	due := !t.covered[subject]
	t.covered[subject] = true
	return due
}
