package arcade

import (
	"slices"
	"time"

	"github.com/sshtris/sshtris/game"
)

const (
	// Countdown is the wait before a round begins.
	Countdown = 3 * time.Second

	// settleFor lets games that ended at the same moment all report it.
	settleFor  = 250 * time.Millisecond
	betweenFor = 3 * time.Second
	// botsAloneFor is how long people wait for bots to finish a round. Strong
	// ones can hold each other off for ever.
	botsAloneFor = 30 * time.Second
)

// A round is one deal of the same pieces to every seat.
type round struct {
	number  int // counts every round that the room has dealt
	start   time.Time
	players []*seat
	fallen  []*seat // in the order in which they were heard of
	winner  *seat   // nil until it is decided, and after a draw
}

func (r *round) alive() int { return len(r.players) - len(r.fallen) }

func (r *round) botsAlone() bool {
	return !slices.ContainsFunc(r.players, func(s *seat) bool { return s.alive && !s.isBot() })
}

func (r *room) startRound() {
	r.phase, r.until, r.news = Playing, time.Time{}, nil
	r.round = round{number: r.round.number + 1, start: time.Now().Add(Countdown), players: slices.Clone(r.seats)}
	fresh := entrant{dealt: true, alive: true, heardAt: r.round.start}
	fresh.frame.capture(game.New(game.Setup{Mode: game.Duel, Seed: r.random.Uint64()}))
	for _, s := range r.seats {
		s.entrant, s.ready = fresh, false
	}
	for _, s := range r.seats {
		s.pick(anyone)
	}
	r.changed()
}

func (r *room) knockOut(s *seat, news string) {
	s.alive, s.place = false, r.round.alive()
	r.round.fallen = append(r.round.fallen, s)
	if s.lastHitBy != nil {
		s.lastHitBy.knockouts++
	}
	r.announce(news)
	switch alive := r.round.alive(); {
	case alive == 1:
		r.until = time.Now().Add(settleFor)
		r.changed()
	case r.until.IsZero() && r.round.botsAlone() && (r.format == Custom || alive <= smallRoom):
		r.until = time.Now().Add(botsAloneFor)
	}
	if r.format == Royale && s.isBot() {
		r.remove(s) // frees it for another room
	}
}

// lastStanding returns who won the round, or nil if the last two fell together.
func (r *round) lastStanding() *seat {
	if i := slices.IndexFunc(r.players, func(s *seat) bool { return s.alive }); i >= 0 {
		return r.players[i]
	}
	last, other := r.fallen[len(r.fallen)-1], r.fallen[len(r.fallen)-2]
	lastEnd, otherEnd := last.frame.result, other.frame.result
	switch {
	case lastEnd.End == game.Playing || otherEnd.End == game.Playing: // one of them left
		return last
	case lastEnd.Time == otherEnd.Time:
		last.place = other.place
		return nil
	case lastEnd.Time < otherEnd.Time:
		last.place = other.place
		return other
	default:
		return last
	}
}

// callTime knocks out all but the one who is furthest from losing.
func (r *room) callTime() {
	left := slices.DeleteFunc(slices.Clone(r.round.players), func(s *seat) bool { return !s.alive })
	slices.SortStableFunc(left, func(a, b *seat) int { return b.danger - a.danger })
	for _, s := range left[:len(left)-1] {
		r.knockOut(s, "Only bots were left, so the lowest stack wins")
	}
}

func (r *room) decideRound() {
	winner := r.round.lastStanding()
	r.round.winner = winner
	r.phase, r.until = Between, time.Now().Add(betweenFor)
	r.changed()
	if winner == nil {
		r.announce("A draw: the round is played again")
		return
	}
	winner.place = 1
	winner.wins++
	switch {
	case r.format == Royale:
		r.phase, r.until = Over, time.Time{}
	case r.format.OneOnOne():
		r.keepRound()
		if winner.wins == RoundsToWin {
			r.endDuel(winner)
		}
	}
}

// moveOn ends a phase whose time is up.
func (r *room) moveOn() {
	switch {
	case r.phase == Gathering:
		r.startRoyale()
	case r.phase == Playing && r.round.alive() > 1:
		r.callTime()
	case r.phase == Playing:
		r.decideRound()
	case r.format == Royale:
		r.replayRoyale()
	case (r.format.OneOnOne() || r.round.winner == nil) && len(r.seats) >= MinSeats:
		r.startRound()
	default:
		r.regather()
	}
}

func (r *room) regather() {
	r.phase, r.until = Gathering, time.Time{}
	r.changed()
}
