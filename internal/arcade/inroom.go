package arcade

import (
	"time"

	"github.com/sshtris/sshtris/internal/arcade/room"
	"github.com/sshtris/sshtris/internal/bot"
	"github.com/sshtris/sshtris/internal/wire"
)

// carryOutInRoom is carryOut for the requests of someone in a room. With no seat
// they do nothing, since the session may have lost it as the request came.
func (s *Session) carryOutInRoom(request wire.Request) error {
	switch r := request.(type) {
	case *wire.AddBot:
		return s.addBot(r.Level, r.Pace)
	case *wire.CycleTargeting: // This changes only the session's own view, so the room tells nobody.
		s.outbox.mark(staleRoom)
	}
	inRoom, ok := request.(wire.RoomRequest)
	if !ok {
		return errUnknown
	}
	return s.atSeat(func(id wire.SeatID) room.Input { return room.Request{From: id, Request: inRoom} })
}

// atSeat gives the session's room an input, if it has a seat. It calls input
// with the room's lock held.
func (s *Session) atSeat(input func(wire.SeatID) room.Input) (err error) {
	if seat := s.seat.Load(); seat != nil {
		seat.room.locked(func() {
			if seat.session == s {
				err = seat.room.stepLocked(input(seat.id))
			}
		})
	}
	return err
}

func (s *Session) addBot(level bot.Level, pace bot.Pace) (err error) {
	seat := s.seat.Load()
	if seat == nil {
		return nil
	}
	r := seat.room
	r.locked(func() {
		if seat.session != s {
			return
		}
		id := r.rules.NextSeat()
		added, unavailable := s.takeBot(r.format, level, pace, r.botCostLocked())
		if unavailable == nil {
			r.sponsorLocked(added, 1)
		}
		err = r.stepLocked(room.AddBot{By: seat.id, Level: level, Pace: pace, Unavailable: unavailable})
		if err != nil && unavailable == nil {
			r.releaseBotLocked(id)
		}
	})
	return err
}

// person returns the session as a room knows it.
func (s *Session) person() room.Person {
	player := s.login.Player()
	return room.Person{
		Name: player.Name, Key: s.peer.Account.Key, Player: player.ID,
		Guest: s.login.Guest(), Rating: player.Rating.Aged(time.Since(player.LastDuel)),
		Network: s.peer.Account.Network, Private: s.private.Load(),
	}
}

// updateSeat tells the session's room, if it has one, of a new name, rating or setting.
func (s *Session) updateSeat() {
	_ = s.atSeat(func(id wire.SeatID) room.Input { return room.SetPerson{Seat: id, Person: s.person()} }) // A room never refuses this.
}
