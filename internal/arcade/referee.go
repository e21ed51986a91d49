package arcade

import (
	"slices"
	"time"

	"github.com/sshtris/sshtris/internal/bot"
)

// The room's own hands are played in steps. A crowd is shown small and seldom,
// so it can take longer ones.
const (
	smallRoom = 4 // seats
	shortStep = 50 * time.Millisecond
	longStep  = 200 * time.Millisecond
)

// run is the room's goroutine. If it panics, only this room ends.
func (r *room) run() {
	a := r.arcade
	defer a.locked(func() { r.close("The room has failed, so the match is void. Sorry.") })
	timer := time.NewTimer(0)
	defer timer.Stop()
	for {
		select {
		case <-timer.C:
		case <-r.poke:
		}
		next, closed := r.step(time.Now())
		if closed {
			return
		}
		timer.Stop()
		if !next.IsZero() {
			timer.Reset(time.Until(next))
		}
	}
}

// step brings the room up to now. Its games are played without the lock.
func (r *room) step(now time.Time) (next time.Time, closed bool) {
	var space [MaxSeats]*Hand
	hands := space[:0]
	r.arcade.locked(func() { hands = r.ownHands(hands) })
	for _, h := range hands {
		h.playUntil(now)
	}
	r.arcade.locked(func() {
		for _, h := range hands {
			h.sync()
		}
		r.keepTime(now)
		next, closed = r.nextStep(now), r.phase == Closed
	})
	return next, closed
}

// silentFor is how long a connection may leave its game standing. After that
// the room runs it on, or not reading would be a way never to lose.
const silentFor = 2 * time.Second

// unattended reports whether the room must play the seat's game.
func (s *seat) unattended() bool {
	return s.room.phase == Playing && s.alive && (s.visitor == nil || time.Since(s.heardAt) >= silentFor)
}

// ownHands lists the games that the room must play, claiming any that are new.
func (r *room) ownHands(hands []*Hand) []*Hand {
	for _, s := range r.round.players {
		if !s.unattended() {
			continue
		}
		if s.hand == nil || !s.hand.rooms {
			s.claim().rooms = true
			if s.isBot() {
				s.hand.bot = bot.New(s.level, r.random.Uint64())
			}
		}
		hands = append(hands, s.hand)
	}
	return hands
}

func (h *Hand) playUntil(now time.Time) {
	if h.Stage == nil {
		h.pickUp()
	}
	switch at := now.Sub(h.Start); {
	case at < 0:
	case h.bot != nil:
		h.bot.Play(h.Stage, at)
	default:
		h.Stage.Advance(at)
	}
}

func (r *room) keepTime(now time.Time) {
	for {
		i := slices.IndexFunc(r.seats, func(s *seat) bool { return s.away() && !now.Before(s.heldUntil) })
		if i < 0 {
			break
		}
		r.seats[i].leave("did not come back")
	}
	if r.phase != Closed && !r.until.IsZero() && !now.Before(r.until) {
		r.moveOn()
	}
}

// nextStep returns when the room next has something to do, or zero for never.
func (r *room) nextStep(now time.Time) time.Time {
	next := r.until
	sooner := func(t time.Time) {
		if next.IsZero() || t.Before(next) {
			next = t
		}
	}
	step := longStep
	if r.round.alive() <= smallRoom {
		step = shortStep
	}
	for _, s := range r.seats {
		if s.away() {
			sooner(s.heldUntil)
		}
		if s.unattended() {
			sooner(now.Add(step))
		} else if r.phase == Playing && s.alive {
			sooner(s.heardAt.Add(silentFor))
		}
	}
	return next
}
