package arcade

import (
	"errors"
	"slices"
	"strings"
	"time"

	"github.com/sshtris/sshtris/internal/wire"
)

// A challenge is one person's wait for a duel with another. The duel begins when
// the other challenges them back, and the challenge ends when they stop waiting.
type challenge struct {
	from *Session
	to   string
}

// challengeLocked waits for a duel with the bot that has a name or, if there is none, with the person.
func (s *Session) challengeLocked(name string, reply reply) error {
	a := s.arcade
	if bot, busy := a.ladder.Find(name); bot != "" {
		s.challengeBotByNameLocked(bot, busy, reply)
		return nil
	}
	rivals := slices.DeleteFunc(a.namedLocked(name), func(other *Session) bool { return other.peer.Bot })
	switch {
	case len(rivals) == 0:
		return errors.New("no bot or person of that name is here; the lobby and the who command list who is")
	case strings.EqualFold(name, s.name()):
		return errors.New("that is you; challenge someone else")
	case s.takeBackLocked(ofFormat(wire.Duel), reply):
		return nil
	}
	// Someone who has challenged this player, or waits for a duel with anyone, has accepted already.
	challengers := a.challengersLocked(s)
	if i := slices.IndexFunc(rivals, func(r *Session) bool { return slices.Contains(challengers, r) || a.queue.has(r) }); i >= 0 {
		s.leaveSeatLocked()
		reply.with(nil)
		a.seatBothLocked(wire.Duel, rivals[i], s)
		return nil
	}
	if err := a.moderator.Allow(s.author(), time.Now()); err != nil {
		return err
	}
	s.leaveSeatLocked()
	a.challenges = append(a.challenges, challenge{s, rivals[0].name()})
	for _, rival := range rivals {
		rival.outbox.mark(staleChallenges)
	}
	reply.with(nil)
	return nil
}

func (a *Arcade) challengingLocked(s *Session) bool {
	return a.ladder.Challenging(s) || slices.ContainsFunc(a.challenges, func(c challenge) bool { return c.from == s })
}

// withdrawChallengeLocked ends any challenge that a session has made.
func (a *Arcade) withdrawChallengeLocked(s *Session) {
	if i := slices.IndexFunc(a.challenges, func(c challenge) bool { return c.from == s }); i >= 0 {
		for _, rival := range a.namedLocked(a.challenges[i].to) {
			rival.outbox.mark(staleChallenges)
		}
		a.challenges = slices.Delete(a.challenges, i, i+1)
	}
}

// challengersLocked returns those who wait to duel a session's player, oldest first.
func (a *Arcade) challengersLocked(s *Session) (challengers []*Session) {
	for _, c := range a.challenges {
		if c.to == s.name() {
			challengers = append(challengers, c.from)
		}
	}
	return challengers
}

// tellChallengersOfLeavingLocked follows a session's departure.
func (s *Session) tellChallengersOfLeavingLocked() {
	for _, challenger := range s.arcade.challengersLocked(s) {
		if len(s.arcade.namedLocked(s.name())) == 0 {
			challenger.outbox.Tell(s.name() + " has left. Your challenge stands, in case they come back.")
		}
	}
}

func (s *Session) readChallenges() *wire.Challenges {
	s.arcade.mu.Lock()
	defer s.arcade.mu.Unlock()
	event, reader := new(wire.Challenges), s.chatReader()
	for _, challenger := range s.arcade.challengersLocked(s) {
		if p := challenger.Player(); !reader.Mutes(p.ID, p.Name) && !slices.Contains(event.Names, p.Name) {
			event.Names = append(event.Names, p.Name)
		}
	}
	return event
}
