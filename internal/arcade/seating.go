package arcade

import (
	"errors"

	"github.com/sshtris/sshtris/internal/arcade/room"
	"github.com/sshtris/sshtris/internal/wire"
)

// findSeat decides a request for a seat in one step, by calling seatLocked with
// Arcade.mu held. That uses the reply if it succeeds, and otherwise returns the refusal.
func (s *Session) findSeat(reply reply, seatLocked func() error) {
	a := s.arcade
	a.mu.Lock()
	defer a.mu.Unlock()
	if a.stopped {
		reply.refuse(errStopped)
		return
	}
	reply.refuse(seatLocked())
}

// findMatch is findSeat for a request that leads to a new match. During a drain,
// it gives the player only a seat in that format that is theirs already.
func (s *Session) findMatch(format wire.Format, reply reply, seatLocked func() error) {
	s.findSeat(reply, func() error {
		switch {
		case !s.arcade.draining:
			return seatLocked()
		case s.takeBackLocked(ofFormat(format), reply):
			return nil
		default:
			return room.ErrDraining
		}
	})
}

func (s *Session) joinQueueLocked(reply reply) error {
	if !s.takeBackLocked(ofFormat(wire.Duel), reply) {
		s.leaveSeatLocked()
		s.arcade.enqueueLocked(s)
		reply.with(nil)
	}
	return nil
}

func (s *Session) challengeBotLocked(request *wire.ChallengeBot, reply reply) error {
	a, opening := s.arcade, room.Open{Terms: wire.Terms{Rules: request.Rules}}
	if err := room.CheckOpening(opening); err != nil {
		return err
	}
	if s.takeBackLocked(ofFormat(wire.BotDuel), reply) {
		return nil
	}
	opponent, err := s.takeBot(wire.BotDuel, request.Level, request.Pace, 0)
	if err != nil {
		return err
	}
	s.leaveSeatLocked()
	r := a.openRoomLocked(wire.BotDuel, "")
	r.locked(func() {
		r.notifyLocked(opening)
		r.sponsorLocked(opponent, 1)
		r.notifyLocked(room.Opponent{Level: request.Level, Pace: request.Pace})
	})
	return r.admit(arrival{s, reply})
}

func (s *Session) joinRoyaleLocked(reply reply) error {
	a := s.arcade
	if s.takeBackLocked(ofFormat(wire.Royale), reply) {
		return nil
	}
	s.leaveSeatLocked()
	for _, r := range a.rooms {
		if r.format == wire.Royale && r.admit(arrival{s, reply}) == nil {
			return nil
		}
	}
	return a.openRoomLocked(wire.Royale, "").admit(arrival{s, reply})
}

func (s *Session) hostRoomLocked(request *wire.OpenRoom, reply reply) error {
	a, opening := s.arcade, room.Open{Terms: wire.UsualTerms()}
	if request.Terms != nil {
		opening.Terms = *request.Terms
	}
	if err := room.CheckOpening(opening); err != nil {
		return err
	}
	// Someone who has just dropped out of a room gets it back, unless they ask for a particular kind.
	plain := request.Terms == nil
	if _, priority := s.otherSeat(ofFormat(wire.Custom)); plain && priority == room.Held && s.takeBackLocked(ofFormat(wire.Custom), reply) {
		return nil
	}
	s.leaveSeatLocked()
	r := a.openRoomLocked(wire.Custom, a.newRoomCodeLocked())
	r.notify(opening)
	return r.admit(arrival{s, reply})
}

func (s *Session) returnToSeatLocked(reply reply) error {
	if !s.takeBackLocked(anyRoom, reply) {
		return errors.New("that match has ended, or its room is full")
	}
	return nil
}

// takeBackLocked gives the session a seat that its player has on another
// connection, or had until it dropped. It reports false if there is none.
func (s *Session) takeBackLocked(wanted roomFilter, reply reply) bool {
	other, _ := s.otherSeat(wanted)
	if other == nil {
		return false
	}
	s.leaveSeatLocked()
	return other.room.takeOver(other, arrival{s, reply})
}

func (s *Session) leaveSeat() {
	s.arcade.mu.Lock()
	defer s.arcade.mu.Unlock()
	s.leaveSeatLocked()
}

func (s *Session) leaveSeatLocked() {
	s.vacateLocked(func(id wire.SeatID) room.Input { return room.Leave{Seat: id} })
}

// vacateLocked takes the session out of the queue and out of any seat. The queue
// pairs only under the same lock, so a session is never between the two. If it
// has been paired but has not seen its seat, it was leaving the queue and not a
// duel, whichever request it sent.
func (s *Session) vacateLocked(how func(wire.SeatID) room.Input) {
	s.arcade.stopWaitingLocked(s)
	_ = s.atSeat(func(id wire.SeatID) room.Input { // A room never refuses to let someone go.
		seat := s.seat.Load()
		seat.emptyLocked()
		if seat.unseen.Load() {
			return room.CallOff{Seat: id}
		}
		return how(id)
	})
}

// noteSeatSeen follows any request which shows that the session knows its seat.
func (s *Session) noteSeatSeen() {
	if seat := s.seat.Load(); seat != nil {
		seat.unseen.Store(false)
	}
}
