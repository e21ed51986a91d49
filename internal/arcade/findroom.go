package arcade

import (
	"cmp"
	"errors"
	"time"

	"github.com/sshtris/sshtris/internal/arcade/code"
	"github.com/sshtris/sshtris/internal/arcade/room"
	"github.com/sshtris/sshtris/internal/catalog"
	"github.com/sshtris/sshtris/internal/wire"
	"github.com/sshtris/sshtris/store"
)

var errNoRoom = errors.New("no room has that code or name; check it, or ask for a new invitation")

// A foundRoom is a room by its code, with its record if it is a lasting one.
type foundRoom struct {
	code    string
	lasting *store.Room
}

// findRoom finds the room that has a name or a code, within the limit on wrong ones.
func (a *Arcade) findRoom(by store.Account, typed string) (foundRoom, error) {
	if err := a.config.Guesses.Allow(by); err != nil {
		return foundRoom{}, err
	}
	typed = code.Normal(typed)
	stored, err := a.config.Store.FindRoom(typed, time.Now())
	switch {
	case err == nil:
		return foundRoom{stored.Code, &stored}, nil
	case !errors.Is(err, store.ErrNotFound):
		return foundRoom{}, a.config.Players.Explain(err)
	case a.running(typed) != nil:
		return foundRoom{code: typed}, nil
	default:
		a.config.Guesses.Missed(by)
		return foundRoom{}, errNoRoom
	}
}

// running returns the open room that has a code, or nil.
func (a *Arcade) running(roomCode string) *runningRoom {
	a.mu.Lock()
	defer a.mu.Unlock()
	return a.runningLocked(roomCode)
}

func (a *Arcade) runningLocked(roomCode string) *runningRoom {
	for _, r := range a.rooms {
		if r.code == roomCode && roomCode != "" && !r.closed() {
			return r
		}
	}
	return nil
}

func (r *runningRoom) closed() (closed bool) {
	r.locked(func() { closed = r.rules.Phase() == wire.Closed })
	return closed
}

// newRoomCodeLocked returns a code that is no room's code or name.
func (a *Arcade) newRoomCodeLocked() string {
	for {
		roomCode := code.New(catalog.RoomCodeLength)
		if _, err := a.config.Store.FindRoom(roomCode, time.Now()); err != nil && a.runningLocked(roomCode) == nil {
			return roomCode
		}
	}
}

func (found foundRoom) is(r *runningRoom) bool { return r.code == found.code }

// barredFrom reports whether a room's host or owner has removed the player from it.
func (s *Session) barredFrom(found foundRoom) bool {
	player := s.login.Player()
	_, priority := s.arcade.bestSeat(player.Keys, nil, found.is)
	return priority == room.Barred || found.lasting != nil && found.lasting.Bars(player)
}

func (s *Session) joinRoom(typed string, reply reply) {
	found, err := s.arcade.findRoom(s.peer.Account, typed)
	if err != nil {
		reply.refuse(err)
		return
	}
	s.findSeat(reply, func() error { return s.joinRoomLocked(found, reply) })
}

func (s *Session) joinRoomLocked(found foundRoom, reply reply) error {
	a := s.arcade
	if s.barredFrom(found) {
		return room.ErrBarred
	}
	s.leaveSeatLocked()
	r := a.runningLocked(found.code)
	if found.lasting != nil {
		if r == nil {
			r = a.openRoomLocked(wire.Custom, found.code)
			r.notify(room.Open{Terms: wire.TermsOf(found.lasting.Options)})
			r.notify(room.Drain{On: a.draining})
		}
		r.notify(room.SetLasting{Room: *found.lasting})
	}
	switch {
	case r == nil:
		return errNoRoom
	case s.takeBackLocked(found.is, reply):
		return nil
	default:
		return r.admit(arrival{s, reply})
	}
}

// RoomOf returns the code of the room that a player is in, or that keeps a seat
// for them, or "" if there is none.
func (a *Arcade) RoomOf(keys []store.Key) string {
	if seat, priority := a.bestSeat(keys, nil, ofFormat(wire.Custom)); priority > room.Barred {
		return seat.room.code
	}
	return ""
}

// RoomInfo is what anyone who has a room's name or code may know of it.
type RoomInfo struct {
	Code  string
	Terms wire.Terms
	// Players has those who are in it now. Anyone with spectators off is shown only to the others in it.
	Players []wire.Well
	Series  *wire.Series // the last to be finished
	Bracket *wire.Bracket

	// These are of a lasting room.
	Name, Owner string
	Season      wire.Season
	Seasons     int
}

// DescribeRoom reads the room that has a name or a code, with one of its seasons or,
// given 0, the current one. A wrong name counts as a wrong code does. It waits for the disk.
func (a *Arcade) DescribeRoom(by store.Account, typed string, season int) (*RoomInfo, error) {
	a.saveRooms() // A round that has just ended belongs in the table.
	found, err := a.findRoom(by, typed)
	if err != nil {
		return nil, err
	}
	info, now := &RoomInfo{Code: found.code}, time.Now()
	if stored := found.lasting; stored != nil {
		info.Name, info.Owner, info.Seasons = stored.Name, stored.Owner.Name, stored.Season.Number
		info.Terms, info.Series = wire.TermsOf(stored.Options), wire.SeriesOf(stored.Series)
		table, err := a.config.Store.RoomSeason(stored.Code, cmp.Or(season, stored.Season.Number), now)
		if err != nil {
			return nil, a.config.Players.Explain(err)
		}
		info.Season = wire.SeasonOf(table)
	}
	if r := a.running(found.code); r != nil {
		_, priority := a.bestSeat([]store.Key{by.Key}, nil, found.is)
		r.locked(func() {
			info.Terms, info.Players = r.rules.Roster(now, priority <= room.Barred)
			info.Series, info.Bracket = cmp.Or(info.Series, wire.SeriesOf(r.rules.LastSeries())), r.rules.Bracket(now)
		})
	}
	return info, nil
}
