package room

import (
	"cmp"
	"slices"
	"time"

	"github.com/sshtris/sshtris/internal/wire"
)

// ownWellFor is how long someone who is out still sees their own well.
const ownWellFor = 2 * time.Second

// watchNext steps through the wells that are still in the round, and the seat's
// own, for a seat that has no game to play.
func (r *Room) watchNext(s *seat, back bool) {
	if r.phase != wire.Playing || s.alive {
		return
	}
	players, step := r.round.players, 1
	if back {
		step = len(players) - 1
	}
	i := slices.Index(players, cmp.Or(r.watchedBy(s, r.now), s))
	for range players {
		i = (i + step) % len(players)
		if players[i].alive || players[i] == s {
			s.watching, s.watchFrom = players[i], time.Time{}
			return
		}
	}
}

// watchedBy returns the seat whose well another sees at full size, or nil for its
// own. When the watched one is knocked out, the view passes to whoever did it.
func (r *Room) watchedBy(s *seat, now time.Time) *seat {
	switch {
	case r.phase == wire.Gathering || len(r.round.players) == 0 || r.format.playsMatches():
		return nil
	case s.dealt && (s.alive || r.phase != wire.Playing || now.Before(s.watchFrom) || s.watching == s):
		return nil
	case r.phase != wire.Playing && r.round.winner != nil:
		return r.round.winner
	case s.watching != nil:
		return s.watching
	default:
		return r.round.players[0]
	}
}

// passOnWatchers follows a seat's going out. It and its watchers turn to a
// team-mate, or else to whoever knocked it out, or else to anyone.
func (r *Room) passOnWatchers(out *seat) {
	next := r.round.survivor()
	if out.lastHitBy != nil && out.lastHitBy.alive {
		next = out.lastHitBy
	}
	if i := slices.IndexFunc(r.round.players, func(s *seat) bool { return s.alive && s.side == out.side }); i >= 0 {
		next = r.round.players[i]
	}
	if next == nil {
		return
	}
	for _, s := range r.seats {
		if s.watching == out || !s.dealt && s.watching == nil && out == r.round.players[0] {
			s.watching = next
		}
	}
	out.watching, out.watchFrom = next, r.now.Add(ownWellFor)
}
