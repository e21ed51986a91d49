package arcade

import (
	"errors"
	"time"

	"github.com/sshtris/sshtris/internal/arcade/botpool"
	"github.com/sshtris/sshtris/internal/arcade/ladder"
	"github.com/sshtris/sshtris/internal/arcade/room"
	"github.com/sshtris/sshtris/internal/bot"
	"github.com/sshtris/sshtris/internal/wire"
)

var errBotReplaced = errors.New("this bot has connected again, and a key plays one match at a time")

func (s *Session) joinLadderLocked(against bot.Level, reply reply) error {
	a := s.arcade
	switch {
	case !s.peer.Bot:
		return errors.New("the ladder is for bots; see help tbp")
	case against < 0 || against > bot.MaxLevel:
		return botpool.ErrLevel
	}
	s.leaveSeatLocked()
	for _, replaced := range a.ladder.Join(s, against, time.Now()) {
		replaced.peer.End(errBotReplaced)
	}
	a.startSweepsLocked("the ladder", &a.sweepingLadder, a.sweepLadderLocked)
	reply.with(nil)
	return nil
}

// challengeBotByNameLocked waits for a duel with an outside bot that is here.
func (s *Session) challengeBotByNameLocked(name string, busy bool, reply reply) {
	if s.takeBackLocked(ofFormat(wire.BotDuel), reply) {
		return
	}
	s.leaveSeatLocked()
	s.arcade.ladder.Challenge(s, name)
	if busy {
		s.outbox.Tell(name + " is in a match. Warm up until it is free.")
	}
	reply.with(nil)
}

// leaveLadderLocked follows a session's departure.
func (s *Session) leaveLadderLocked() {
	s.arcade.ladder.Remove(s)
	for _, person := range s.arcade.ladder.Challengers(s.name()) {
		person.outbox.Tell(s.name() + " has left. Your challenge stands, in case it comes back.")
	}
}

// sweepLadderLocked starts every match that it can, and reports whether a bot still waits.
func (a *Arcade) sweepLadderLocked() bool {
	if !a.stopped && !a.draining {
		a.ladder.Pair(time.Now(), ladderSeater{a})
	}
	return !a.stopped && a.ladder.Waiting()
}

// ladderSeater implements ladder.Seater. Its methods need Arcade.mu.
type ladderSeater struct{ *Arcade }

func (a ladderSeater) SeatBoth(format wire.Format, first, second *Session) {
	a.seatBothLocked(format, first, second)
}

func (a ladderSeater) SeatAgainst(s *Session, level bot.Level) error {
	opponent, err := s.takeBot(wire.BotDuel, level, wire.LadderPace, 0)
	if err != nil {
		return err
	}
	r := a.openRoomLocked(wire.Ladder, "")
	r.locked(func() {
		r.sponsorLocked(opponent, 1)
		r.notifyLocked(room.Opponent{Level: level, Pace: wire.LadderPace, Rating: ladder.LevelRating(level)})
	})
	return r.admit(arrival{session: s})
}

func (ladderSeater) Tell(s *Session, text string) { s.outbox.Tell(text) }
