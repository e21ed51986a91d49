package room

import (
	"slices"
	"time"

	"github.com/sshtris/sshtris/game"
	"github.com/sshtris/sshtris/internal/wire"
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
	contest
	terms   wire.Terms
	number  int // counts every round that the room has dealt
	seed    uint64
	start   time.Time
	players []*seat
	fallen  []*seat // in the order in which they were heard of
	winner  *seat   // one of the winning side; nil until it is won, and after a draw
}

func (r *round) alive() int { return len(r.players) - len(r.fallen) }

func (r *round) botsAlone() bool {
	return !slices.ContainsFunc(r.players, func(s *seat) bool { return s.alive && !s.isBot() })
}

// survivor returns a seat that is still alive, or nil.
func (r *round) survivor() *seat {
	if i := slices.IndexFunc(r.players, func(s *seat) bool { return s.alive }); i >= 0 {
		return r.players[i]
	}
	return nil
}

// contested reports whether more than one side is still alive.
func (r *round) contested() bool {
	first := r.survivor()
	return slices.ContainsFunc(r.players, func(s *seat) bool { return s.alive && s.side != first.side })
}

func (r *Room) startRound() {
	if r.format.hosted {
		r.continueSeries()
	}
	r.enter(wire.Playing, 0)
	if limit := r.format.roundLimit; limit > 0 {
		r.enter(wire.Playing, Countdown+limit)
	}
	r.news, r.series.table = nil, nil
	r.round = round{
		contest: contestOf(r.terms), terms: r.terms,
		number: r.round.number + 1, start: r.now.Add(Countdown), players: r.entrants(), seed: r.random.Uint64(),
	}
	for _, s := range slices.Concat(r.seats, r.absent) {
		s.play, s.ready = play{}, false
	}
	fresh := play{dealt: true, alive: true}
	fresh.frame.Capture(game.New(r.terms.Setup(r.round.seed)))
	for _, s := range r.round.players {
		s.play = fresh
		s.side, s.roundHandicap = &s.ownSide, s.handicap
		if r.round.teams {
			s.side, s.roundTeam = &r.series.sides[s.team], s.team
		}
		s.unrecorded = !s.isBot() && !r.format.playsMatches()
		if s.unrecorded {
			r.emit(RoundBegan{Seat: s.id})
		}
	}
	for _, s := range r.round.players {
		r.aim(s)
		r.deal(s, !s.connected())
	}
	if r.round.botsAlone() {
		r.enter(wire.Playing, Countdown+botsAloneFor)
	}
}

// knockOut takes a seat out of the round, which in a race it may have finished.
func (r *Room) knockOut(s *seat, news string) {
	wasContested := r.round.contested()
	s.alive, s.place = false, r.round.alive()
	r.round.fallen = append(r.round.fallen, s)
	if s.lastHitBy != nil {
		s.lastHitBy.knockouts++
	}
	for _, other := range r.round.players {
		if other.alive && other.target == s {
			r.aim(other)
		}
	}
	r.announce(news)
	switch {
	case r.round.scored:
		r.followScores()
	case r.round.races:
		s.place = r.round.racePlace(s)
		r.followRace()
	case wasContested && !r.round.contested():
		r.enter(wire.Playing, settleFor)
	case r.until.IsZero() && r.round.botsAlone() && r.round.alive() <= r.format.botsFinish:
		r.enter(wire.Playing, botsAloneFor)
	}
	switch {
	case !r.format.oneRound:
	case s.isBot():
		r.remove(s)
	case r.round.contested(): // Their place is final, and the round may go on for minutes.
		r.record(s)
	}
}

// lastStanding returns one of the side that won the round, or nil if the last
// two sides fell at the same moment.
func (r *round) lastStanding() *seat {
	if s := r.survivor(); s != nil {
		return s
	}
	last := r.fallen[len(r.fallen)-1]
	var rival *seat
	for _, s := range r.fallen {
		if s.side != last.side {
			rival = s
		}
	}
	// The order in which they were heard of need not be the order in which they fell.
	if left := !last.frame.Over() || !rival.frame.Over(); left || last.frame.Result.Time > rival.frame.Result.Time {
		return last
	}
	last.place = rival.place
	if last.frame.Result.Time == rival.frame.Result.Time {
		return nil
	}
	return rival
}

// endByLowestStack knocks out every side but that of whoever is furthest from losing.
func (r *Room) endByLowestStack() {
	alive := slices.DeleteFunc(slices.Clone(r.round.players), func(s *seat) bool { return !s.alive })
	slices.SortStableFunc(alive, func(a, b *seat) int { return b.danger - a.danger })
	for _, s := range alive {
		if s.side != alive[len(alive)-1].side {
			r.knockOut(s, "Only bots were left, so the lowest stack wins")
		}
	}
}

// placeSurvivors gives the winning side the first place, and returns one of it,
// or nil after a draw.
func (r *round) placeSurvivors() *seat {
	winner := r.lastStanding()
	for _, s := range r.players {
		switch {
		case winner != nil && s.side == winner.side:
			s.place = 1
		case r.teams:
			s.place = 2
		}
	}
	return winner
}

func (r *Room) decideRound() {
	place := r.round.placeSurvivors
	if r.round.races {
		place = r.round.placeRace
	}
	winner := place()
	if winner != nil && r.round.winner == nil {
		r.award(winner)
	}
	r.enter(wire.Between, betweenFor)
	r.closeRound()
	if winner != nil {
		r.scoreRound()
	}
	switch {
	case winner == nil:
		r.announce("A draw: the round is played again")
	case r.format.inBracket:
	case r.format.oneRound:
		r.enter(wire.Over, 0)
	case r.format.playsMatches():
		r.keepRound()
		if winner.side.wins == r.format.roundsToWin {
			r.endMatch(winner)
		}
	case r.terms.FirstTo > 0 && winner.side.wins >= r.terms.FirstTo:
		r.endSeries(winner)
	}
}

// closeRound makes the round's table, and records it for all who played.
func (r *Room) closeRound() {
	r.tabulate()
	for _, s := range r.round.players {
		r.record(s)
	}
}
