package region

import (
	"cmp"
	"sync"

	"github.com/sshtris/sshtris/internal/wire"
	"github.com/sshtris/sshtris/store"
)

const maxStatuses = 5000 // in each of two generations

// statuses remembers the players who were here lately, so that one who comes back
// while the home is away has their name and their settings.
type statuses struct {
	mu           sync.Mutex
	newer, older map[store.Key]*wire.Status
}

func (s *statuses) remember(status *wire.Status) {
	if status.Guest() {
		return
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.newer == nil || len(s.newer) >= maxStatuses {
		s.newer, s.older = map[store.Key]*wire.Status{}, s.newer
	}
	s.newer[status.Key] = status
}

// recall returns what is known of a player, which for a stranger is only their key.
func (s *statuses) recall(key store.Key) *wire.Status {
	s.mu.Lock()
	defer s.mu.Unlock()
	if known := cmp.Or(s.newer[key], s.older[key]); known != nil {
		return &wire.Status{Key: key, Player: known.Player, Resumable: known.Resumable, MOTD: known.MOTD}
	}
	stranger := &wire.Status{Key: key, Player: store.Player{Name: "player", Rating: store.FirstRating()}}
	if stranger.Guest() {
		stranger.Player.Name = "guest"
	}
	return stranger
}
