package room

import (
	"cmp"
	"slices"

	"github.com/sshtris/sshtris/game"
	"github.com/sshtris/sshtris/internal/wire"
)

// A score match is played as NES tournaments play it. The score of a player who tops
// out stands, and the others play on until they pass it or top out too.

// points is a game's score with its handicap.
func (s *seat) points() int { return s.frame.Snapshot.Score * s.roundHandicap.Percent() / 100 }

// gaveUp reports whether a player left the round before their game ended.
func (s *seat) gaveUp() bool { return !s.alive && !s.frame.Over() }

// inScoreOrder puts the highest score first, and anyone who gave up after all the rest.
func inScoreOrder(a, b *seat) int {
	return cmp.Or(sideOf(a.gaveUp())-sideOf(b.gaveUp()), cmp.Compare(b.points(), a.points()))
}

// followScores follows a change of score or a knockout. It ends the round once no
// game is left that could change the order.
func (r *Room) followScores() {
	round := &r.round
	for _, s := range round.fallen {
		s.place = round.racePlace(s)
	}
	// A bot gets all the time that it needs to pass a person.
	chased := func(person *seat) bool {
		return !person.isBot() && slices.ContainsFunc(round.players, func(s *seat) bool { return s.alive && inScoreOrder(person, s) <= 0 })
	}
	switch last := round.survivor(); {
	case r.settling():
	case last == nil, round.alive() == 1 && inScoreOrder(last, round.bestRival(last)) < 0:
		r.enter(wire.Playing, settleFor)
	case r.until.IsZero() && round.botsAlone() && !slices.ContainsFunc(round.players, chased):
		r.enter(wire.Playing, botsAloneFor)
	}
}

// bestRival returns the leader among the other players.
func (r *round) bestRival(s *seat) (best *seat) {
	for _, other := range r.players {
		if other != s && (best == nil || inScoreOrder(other, best) < 0) {
			best = other
		}
	}
	return best
}

// lead returns a player's lead, unless it would tell an outsider the score of a private well.
func (r *round) lead(s *seat, outsider bool) wire.Lead {
	rival := r.bestRival(s)
	if outsider && rival.Private {
		return wire.Lead{}
	}
	points, behind := s.points()-rival.points(), s
	if points > 0 {
		behind = rival
	}
	return wire.Lead{Points: points, PerTetris: game.TetrisPoints(behind.frame.Snapshot.Level) * behind.roundHandicap.Percent() / 100}
}
