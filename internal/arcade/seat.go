package arcade

import (
	"cmp"
	"net/netip"
	"sync"
	"sync/atomic"

	"github.com/sshtris/sshtris/internal/arcade/players"
	"github.com/sshtris/sshtris/internal/arcade/room"
	"github.com/sshtris/sshtris/internal/wire"
	"github.com/sshtris/sshtris/store"
)

// A seat ties a person's seat in a room to the session that is in it.
type seat struct {
	room *runningRoom
	id   wire.SeatID
	key  store.Key // that first took it; empty for a guest
	// unseen means that the queue gave it, and its session has yet to show that it knows.
	unseen atomic.Bool

	// These are guarded by the room's lock.
	session *Session       // nil while the person is away
	login   *players.Login // of the latest session
	network netip.Prefix   // likewise
	round   *players.Round // while one is being played, that goes to their history
}

func (seat *seat) fillLocked(s *Session) {
	seat.session, seat.login, seat.network = s, s.login, s.peer.Account.Network
	s.seat.Store(seat)
}

func (seat *seat) emptyLocked() {
	if s := seat.session; s != nil {
		seat.session = nil
		if place := seat.placeLocked(); place != nil {
			s.place.Store(place)
		}
		s.seat.Store(nil)
		s.game.Store(nil)
		s.outbox.markQuietly(staleStatus) // The seat may be one to go back to.
	}
}

// placeLocked returns how the seat did in its room's last series, or nil.
func (seat *seat) placeLocked() *wire.SeriesPlace {
	r := seat.room
	address := cmp.Or(r.rules.Name(), r.code)
	if stage, stages := r.rules.KnockedOutIn(seat.id); stage > 0 {
		return &wire.SeriesPlace{Room: address, Stage: stage, Of: stages}
	}
	if series := r.rules.LastSeries(); series != nil {
		for _, place := range series.Places {
			if wire.SeatID(place.Seat) == seat.id {
				return &wire.SeriesPlace{Room: address, Place: place.Place, Of: len(series.Places), Team: wire.Team(place.Team)}
			}
		}
	}
	return nil
}

// seatIndex finds the seats of a key, so that a player can go back to one.
type seatIndex struct {
	mu    sync.Mutex
	byKey map[store.Key][]*seat
}

func (x *seatIndex) add(s *seat) {
	if s.key == "" {
		return
	}
	x.mu.Lock()
	defer x.mu.Unlock()
	if x.byKey == nil {
		x.byKey = map[store.Key][]*seat{}
	}
	x.byKey[s.key] = append(x.byKey[s.key], s)
}

func (x *seatIndex) remove(s *seat) {
	x.mu.Lock()
	defer x.mu.Unlock()
	if rest := without(x.byKey[s.key], s); len(rest) > 0 {
		x.byKey[s.key] = rest
	} else {
		delete(x.byKey, s.key)
	}
}

func (x *seatIndex) of(keys []store.Key) (seats []*seat) {
	x.mu.Lock()
	defer x.mu.Unlock()
	for _, key := range keys {
		seats = append(seats, x.byKey[key]...)
	}
	return seats
}

type roomFilter func(*runningRoom) bool

func anyRoom(*runningRoom) bool { return true }

func ofFormat(format wire.Format) roomFilter {
	return func(r *runningRoom) bool { return r.format == format }
}

// otherSeat returns a seat that is the player's but not this session's, and is
// worth going back to, or nil.
func (s *Session) otherSeat(wanted roomFilter) (*seat, room.RejoinPriority) {
	if seat, priority := s.arcade.bestSeat(s.login.Player().Keys, s, wanted); priority > room.Barred {
		return seat, priority
	}
	return nil, room.NothingToRejoin
}

// bestSeat returns the seat of some keys that has the highest priority, and of
// those the latest. It passes over the seat of one session.
func (a *Arcade) bestSeat(keys []store.Key, except *Session, wanted roomFilter) (found *seat, best room.RejoinPriority) {
	for _, seat := range a.seats.of(keys) {
		if !wanted(seat.room) {
			continue
		}
		seat.room.locked(func() {
			if priority := seat.room.rules.RejoinPriority(seat.id); priority > room.NothingToRejoin && priority >= best && (except == nil || seat.session != except) {
				found, best = seat, priority
			}
		})
	}
	return found, best
}
