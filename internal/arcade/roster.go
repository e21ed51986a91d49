package arcade

import (
	"time"

	"github.com/sshtris/sshtris/internal/arcade/room"
	"github.com/sshtris/sshtris/internal/wire"
	"github.com/sshtris/sshtris/store"
)

// Roster is a room as a command describes it.
type Roster struct {
	Code    string
	Terms   wire.Terms
	Players []wire.Well
}

// Roster returns the room that has a code. A wrong one counts against the asker,
// as it does when they try to join.
func (a *Arcade) Roster(by store.Account, typed string) (roster Roster, err error) {
	a.mu.Lock()
	defer a.mu.Unlock()
	r, err := a.guessRoomLocked(by, typed)
	if err != nil {
		return roster, err
	}
	r.locked(func() { roster.Terms, roster.Players = r.rules.Roster(time.Now(), false) })
	roster.Code = r.code
	if len(roster.Players) == 0 {
		return Roster{}, errNoRoom
	}
	return roster, nil
}

// RoomOf returns the code of the room that a player is in, or that keeps a seat
// for them, or "" if there is none.
func (a *Arcade) RoomOf(keys []store.Key) string {
	if seat, claim := a.bestSeat(keys, nil, ofFormat(wire.Custom)); claim > room.Barred {
		return seat.room.code
	}
	return ""
}
