package room

import (
	"cmp"
	"slices"
	"time"

	"github.com/sshtris/sshtris/game"
	"github.com/sshtris/sshtris/internal/wire"
)

// raceOnFor is how long the rest of a race have to finish, once it has been won.
const raceOnFor = 30 * time.Second

func (s *seat) finished() bool { return s.frame.Result.End == game.Finished }

// raceTime is a game's clock with its handicap.
func (s *seat) raceTime() time.Duration { return s.frame.Result.Time + s.roundHandicap.Penalty() }

// inRaceOrder puts those who have finished first, by time, and then the others
// by lines, with those who are still racing ahead of those who are out.
func inRaceOrder(a, b *seat) int {
	stage := func(s *seat) int {
		switch {
		case s.finished():
			return 0
		case s.alive:
			return 1
		default:
			return 2
		}
	}
	order := cmp.Compare(stage(a), stage(b))
	switch {
	case order != 0:
		return order
	case a.finished():
		return cmp.Compare(a.raceTime(), b.raceTime())
	case a.alive:
		return cmp.Compare(b.frame.Result.Lines, a.frame.Result.Lines)
	default:
		return cmp.Or(cmp.Compare(b.frame.Result.Lines, a.frame.Result.Lines), cmp.Compare(b.frame.Result.Time, a.frame.Result.Time))
	}
}

// order compares two players as the race stands.
func (r *round) order(a, b *seat) int {
	if r.scored {
		return inScoreOrder(a, b)
	}
	return inRaceOrder(a, b)
}

// racePlace returns a seat's place as the race stands.
func (r *round) racePlace(s *seat) int {
	place := 1
	for _, other := range r.players {
		if r.order(other, s) < 0 {
			place++
		}
	}
	return place
}

// followRacer follows a report of a game in a race.
func (r *Room) followRacer(s *seat) {
	switch {
	case s.finished():
		r.knockOut(s, s.Name+" has finished")
	case s.frame.Over():
		r.knockOut(s, s.Name+" topped out")
	default:
		r.followRace()
	}
}

// followRace gives the win as soon as nobody can beat the best time, and ends
// the race once there is nothing left to race for.
func (r *Room) followRace() {
	round := &r.round
	leader := slices.MinFunc(round.players, inRaceOrder)
	canBeat := func(s *seat) bool { return s.alive && s.raceTime() < leader.raceTime() }
	if round.winner == nil && leader.finished() && !slices.ContainsFunc(round.players, canBeat) {
		r.award(leader)
		r.announce(leader.Name + " wins the race")
		r.enter(wire.Playing, raceOnFor)
	}
	switch {
	case r.settling():
	case round.alive() == 0, round.alive() == 1 && !leader.finished():
		r.enter(wire.Playing, settleFor)
	case r.until.IsZero() && round.botsAlone():
		r.enter(wire.Playing, botsAloneFor)
	}
}

// settling reports whether the round is about to be decided.
func (r *Room) settling() bool { return !r.until.IsZero() && r.until.Sub(r.now) <= settleFor }

// placeRace gives everyone their place, and returns the winner, or nil if nobody
// finished and two got equally far.
func (r *round) placeRace() *seat {
	leaders := 0
	for _, s := range r.players {
		s.place = r.racePlace(s)
		if s.place == 1 {
			leaders++
		}
	}
	if leader := slices.MinFunc(r.players, r.order); leaders == 1 || leader.finished() {
		return cmp.Or(r.winner, leader)
	}
	return nil
}
