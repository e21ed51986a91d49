package room

import (
	"cmp"
	"slices"
	"time"

	"github.com/sshtris/sshtris/internal/wire"
)

// A bracket is the matches of a knockout, each after those that feed it. A bye is
// not a match: its player's first match is simply a later one. Players are seeds,
// which count from 1.
type bracket []pairing

// A pairing is one match of a bracket.
type pairing struct {
	from  [2]source
	stage int // the first in which both its players can be known
	tier  int // someone who is knocked out in a higher tier is placed higher
	// decider marks the second grand final of a double elimination, which is played
	// only if the unbeaten player has lost the first.
	decider bool

	state  wire.MatchState
	wins   [2]int
	winner int // an index of from

	// These are set while it is running.
	room     *Room
	deadline time.Time // for someone who is absent
}

// A source says who plays one side of a match. Matches count from 1, and the zero source is a bye.
type source struct{ seed, winnerOf, loserOf int }

// newBracket pairs the seeds so that the best meet last and have the byes.
func newBracket(players int, secondLife bool) bracket {
	seeds := []int{1}
	for len(seeds) < players {
		var doubled []int
		for _, seed := range seeds {
			doubled = append(doubled, seed, 2*len(seeds)+1-seed)
		}
		seeds = doubled
	}
	unbeaten := make([]source, len(seeds))
	for i, seed := range seeds {
		if seed <= players {
			unbeaten[i].seed = seed
		}
	}

	var b bracket
	var beaten []source
	for round := 0; len(unbeaten) > 1; round++ {
		var losers []source
		unbeaten, losers = b.addTier(unbeaten)
		switch {
		case !secondLife:
			continue
		case round == 0:
			beaten = losers
		default:
			if round%2 == 1 { // This puts off a rematch for as long as it can be.
				slices.Reverse(losers)
			}
			beaten, _ = b.addTier(interleave(losers, beaten))
		}
		if len(beaten) > 1 {
			beaten, _ = b.addTier(beaten)
		}
	}
	if secondLife {
		winner, loser := b.addTier([]source{unbeaten[0], beaten[0]})
		b.addTier([]source{winner[0], loser[0]})
		b[len(b)-1].decider = true
	}
	return b
}

func interleave(a, b []source) (both []source) {
	for i := range a {
		both = append(both, a[i], b[i])
	}
	return both
}

// addTier adds a match for each two neighbours, unless one is a bye.
func (b *bracket) addTier(sources []source) (winners, losers []source) {
	tier := len(*b)
	for pair := range slices.Chunk(sources, 2) {
		if slices.Contains(pair, source{}) {
			winners, losers = append(winners, cmp.Or(pair...)), append(losers, source{})
			continue
		}
		*b = append(*b, pairing{from: [2]source(pair), tier: tier, stage: 1 + max(b.stageOf(pair[0]), b.stageOf(pair[1]))})
		winners, losers = append(winners, source{winnerOf: len(*b)}), append(losers, source{loserOf: len(*b)})
	}
	return winners, losers
}

func (b bracket) stageOf(s source) int {
	if match := s.winnerOf + s.loserOf; match > 0 {
		return b[match-1].stage
	}
	return 0
}

// seedOf returns the player that a source stands for, or 0 if that is not yet known.
func (b bracket) seedOf(s source) int {
	match := s.winnerOf + s.loserOf
	switch {
	case match == 0:
		return s.seed
	case !b[match-1].state.Decided():
		return 0
	case s.winnerOf > 0:
		return b.seedOf(b[match-1].from[b[match-1].winner])
	default:
		return b.seedOf(b[match-1].from[1-b[match-1].winner])
	}
}

// needed returns the matches that are to be played, which leaves out a decider unless it is called for.
func (b bracket) needed() bracket {
	if last := len(b) - 1; b[last].decider && (!b[last-1].state.Decided() || b[last-1].winner == 0) {
		return b[:last]
	}
	return b
}

// known reports whether both players of a match are known.
func (b bracket) known(m *pairing) bool { return b.seedOf(m.from[0]) != 0 && b.seedOf(m.from[1]) != 0 }

func (b bracket) finished() bool {
	matches := b.needed()
	return matches[len(matches)-1].state.Decided()
}

// dependents returns the matches whose players follow from a match's result.
func (b bracket) dependents(match int) (later []int) {
	for i := match + 1; i < len(b); i++ {
		if slices.ContainsFunc(b[i].from[:], func(s source) bool {
			from := s.winnerOf + s.loserOf - 1
			return from == match || slices.Contains(later, from)
		}) {
			later = append(later, i)
		}
	}
	return later
}

// A finish is how one player did in a bracket.
type finish struct {
	seed       int
	matchesWon int
	tier, wins int // of their last match
}

// order returns every player of a finished bracket, the winner first. Those who went
// out in the same tier are ordered by the rounds that they won in it, and then by seed,
// but anyone who forfeited comes after those who played.
func (b bracket) order(players int) []finish {
	finishes := make([]finish, players)
	for _, m := range b.needed() {
		for side, from := range m.from {
			seed := b.seedOf(from)
			f := &finishes[seed-1]
			f.seed, f.tier, f.wins = seed, m.tier, m.wins[side]
			if side == m.winner {
				f.matchesWon, f.tier = f.matchesWon+1, len(b)
			} else if m.state == wire.Forfeited {
				f.wins = -1
			}
		}
	}
	slices.SortFunc(finishes, func(a, b finish) int { return cmp.Or(b.tier-a.tier, b.wins-a.wins, a.seed-b.seed) })
	return finishes
}
