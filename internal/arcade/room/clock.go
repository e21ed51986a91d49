package room

import (
	"slices"
	"time"

	"github.com/sshtris/sshtris/internal/wire"
)

// maxLate is how far a person's game may fall behind the round's clock, and how
// long it may leave an attack untaken. After that the room has the game run on
// with its garbage, or being silent or slow would be a way never to lose.
const maxLate = 2 * time.Second

// Tick does whatever has come due. It does no harm before [Room.Next].
type Tick struct{}

func (Tick) apply(r *Room) error {
	for _, s := range slices.Clone(r.seats) {
		switch {
		case s.gone:
		case r.isDue(s.heldUntil):
			r.leave(s, "did not come back")
		case r.isDue(r.roomOf(s).takeOverAt(s)):
			r.roomOf(s).deal(s, true)
		}
	}
	for match := range r.matchRooms {
		if r.isDue(match.until) {
			match.endPhase()
		}
	}
	if r.isDue(r.until) && !r.inKnockout() {
		r.endPhase()
	}
	return nil
}

// Next returns when the room next needs a [Tick], or zero for never. It comes
// sooner only with a [Changed] or a [Deal].
func (r *Room) Next() time.Time {
	next := r.until
	note := func(times ...time.Time) {
		for _, t := range times {
			if next.IsZero() || !t.IsZero() && t.Before(next) {
				next = t
			}
		}
	}
	for _, s := range r.seats {
		note(s.heldUntil, r.roomOf(s).takeOverAt(s))
	}
	for i := 0; r.inKnockout() && i < len(r.knockout.bracket); i++ {
		if m := &r.knockout.bracket[i]; m.room != nil {
			note(m.room.until, m.deadline)
		}
	}
	return next
}

func (r *Room) isDue(t time.Time) bool { return !t.IsZero() && !r.now.Before(t) }

// takeOverAt returns when the room will take a person's game from them, or zero
// if they are not playing one.
func (r *Room) takeOverAt(s *seat) time.Time {
	if r.phase != wire.Playing || !s.alive || s.unattended {
		return time.Time{}
	}
	return r.overdueAt(s)
}

// overdueAt returns when a seat's game, as it was last reported, will be too late.
func (r *Room) overdueAt(s *seat) time.Time {
	reached := r.round.start.Add(s.frame.Snapshot.Time)
	if len(s.attacks) > 0 && s.attacks[0].sentAt.Before(reached) {
		reached = s.attacks[0].sentAt
	}
	return reached.Add(maxLate)
}

// endPhase ends a phase whose time is up.
func (r *Room) endPhase() {
	drawn := r.round.winner == nil
	switch {
	case r.phase == wire.Playing && !r.round.races && r.round.contested():
		r.endByLowestStack()
	case r.phase == wire.Playing:
		r.decideRound()
	case r.format.inBracket:
		r.enter(wire.Gathering, 0)
	case r.format.gathersFor > 0: // It was gathering, or its round was drawn.
		r.askForBots()
	case (r.format.playsMatches() || drawn) && r.checkEntrants() == nil:
		r.startRound()
	default:
		r.enter(wire.Gathering, 0)
		r.startIfReady()
	}
}
