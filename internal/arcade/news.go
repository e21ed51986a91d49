package arcade

import (
	"reflect"
	"sync"
	"sync/atomic"
	"time"

	"github.com/sshtris/sshtris/internal/wire"
)

// newsState is the news that a session was last sent.
type newsState struct {
	queued  atomic.Bool // a read is about to begin, so another is not needed
	reading sync.Mutex  // keeps an older read from replacing a newer
	latest  atomic.Pointer[wire.NewsFeed]
}

// refreshNews is readNews from another goroutine.
func (s *Session) refreshNews() {
	if !s.news.queued.Swap(true) {
		s.arcade.spawn("news", s.readNews)
	}
}

// readNews reads the player's news from the disk, and sends it if it has changed.
func (s *Session) readNews() {
	s.news.reading.Lock()
	defer s.news.reading.Unlock()
	s.news.queued.Store(false)
	items, err := s.arcade.config.Store.News(s.peer.Account.Key, time.Now())
	if err != nil {
		s.arcade.config.Log.Error("cannot read a player's news", "name", s.name(), "err", err)
		return
	}
	if feed := (&wire.NewsFeed{Items: items}); !reflect.DeepEqual(s.news.latest.Swap(feed), feed) {
		s.outbox.mark(staleNews)
	}
}

func (s *Session) markNewsRead(through time.Time, reply reply) {
	if now := time.Now(); through.After(now.Add(time.Second)) {
		through = now
	}
	s.await(s.login.MarkNewsRead(through), func(err error) {
		s.readNews()
		reply.done(err)
	})
}
