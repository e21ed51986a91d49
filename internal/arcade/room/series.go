package room

import (
	"cmp"
	"slices"

	"github.com/sshtris/sshtris/internal/wire"
	"github.com/sshtris/sshtris/store"
)

// A series is the rounds of a room with a host, until a side has won enough of
// them. A duel's match is a series too, as far as its table goes.
type series struct {
	teams  bool // its rounds are between teams
	rounds int  // that have had a winner
	sides  [wire.Blue + 1]side
	guests []*seat // the latest who have left, and have no seat kept for them

	// These are never changed once they are made, since sessions share them.
	table  []wire.Standing   // of the last round, best first
	podium []wire.Standing   // of the whole series, once it has been won
	tables [][]wire.Standing // of each round of a duel
}

// continueSeries comes before each round of a room with a host. It begins a new
// series if the last has been won, or if teams have come in or gone out.
func (r *Room) continueSeries() {
	if teams := contests[r.terms.Contest].teams; r.series.podium != nil || r.knockout != nil || teams != r.series.teams {
		r.beginSeries()
		r.series.teams = teams
	}
}

func (r *Room) beginSeries() {
	r.series, r.knockout = series{}, nil
	for _, s := range slices.Concat(r.seats, r.absent) {
		s.ownSide.wins, s.placedAbove, s.total, s.forfeited = 0, 0, wire.Standing{}, false
	}
}

// award gives the round to a seat's side.
func (r *Room) award(winner *seat) {
	r.round.winner = winner
	r.series.rounds++
	winner.side.wins++
	for _, s := range r.round.players {
		if s.side == winner.side && s.side != &s.ownSide {
			s.ownSide.wins++
		}
	}
}

// standing returns a seat's part in the round so far.
func (r *round) standing(s *seat) wire.Standing {
	stats := &s.frame.Snapshot.Stats
	line := wire.Standing{
		Seat: s.id, Name: s.Name, Place: s.place, Time: s.frame.Result.Time,
		Attack: stats.Attack(), Pieces: stats.Pieces, Lines: stats.Lines, Knockouts: s.knockouts, Wins: s.ownSide.wins,
		Finished: s.finished(), Out: !s.alive && !s.finished(),
	}
	switch {
	case r.teams:
		line.Team = s.roundTeam
	case r.scored:
		line.Score, line.Tetrises, line.Attack = s.points(), stats.Clears[4], 0
	case r.races:
		line.Penalty = s.roundHandicap.Penalty()
	}
	return line
}

// tabulate makes the table of the round as it stands, and adds it to the series.
func (r *Room) tabulate() {
	table := make([]wire.Standing, len(r.round.players))
	for i, s := range r.round.players {
		line, sum := r.round.standing(s), s.total
		table[i] = line
		line.Time, line.Attack, line.Pieces = line.Time+sum.Time, line.Attack+sum.Attack, line.Pieces+sum.Pieces
		line.Lines, line.Knockouts = line.Lines+sum.Lines, line.Knockouts+sum.Knockouts
		line.Score, line.Tetrises = line.Score+sum.Score, line.Tetrises+sum.Tetrises
		s.total, s.placedAbove = line, s.placedAbove+len(table)-max(s.place, 1)
	}
	slices.SortStableFunc(table, func(a, b wire.Standing) int {
		return cmp.Or(cmp.Compare(a.Place, b.Place), cmp.Compare(b.Time, a.Time))
	})
	r.series.table = table
}

// endSeries makes the podium. After the winning side, the order is by wins, then
// by how many each has placed above, and then by attack or score.
func (r *Room) endSeries(winner *seat) {
	onTop := func(s *seat) int {
		if s == winner || r.round.teams && s.total.Team == winner.roundTeam {
			return 1
		}
		return 0
	}
	played := slices.DeleteFunc(slices.Concat(r.seats, r.absent, r.series.guests), func(s *seat) bool { return s.total.Seat == 0 })
	slices.SortStableFunc(played, func(a, b *seat) int {
		return cmp.Or(onTop(b)-onTop(a), b.ownSide.wins-a.ownSide.wins, b.placedAbove-a.placedAbove, b.total.Attack-a.total.Attack, b.total.Score-a.total.Score)
	})
	podium := make([]wire.Standing, len(played))
	for i, s := range played {
		podium[i] = s.total
		podium[i].Name, podium[i].Place, podium[i].Out = s.Name, i+1, false
		if r.round.teams {
			podium[i].Place = 2 - onTop(s)
		}
		s.seriesWon += onTop(s)
	}
	r.setPodium(slices.Clip(podium[:min(len(podium), wire.MaxSeats)]), r.round.terms, played)
}

// setPodium ends the series with an order of some seats.
func (r *Room) setPodium(podium []wire.Standing, terms wire.Terms, seats []*seat) {
	r.series.podium, r.lastSeries = podium, &store.Series{At: r.now, Options: terms.Options()}
	for _, line := range podium {
		place := placeOf(line)
		place.Member = seats[slices.IndexFunc(seats, func(s *seat) bool { return s.id == line.Seat })].member()
		r.lastSeries.Places = append(r.lastSeries.Places, place)
	}
	r.emit(SeriesEnded{r.lastSeries})
}

// LastSeries returns the last series to be finished, or nil. It must not be changed.
func (r *Room) LastSeries() *store.Series { return r.lastSeries }

// tabulateMatch makes the table of a duel, over all its rounds.
func (r *Room) tabulateMatch(winner, loser *seat) {
	r.series.table = []wire.Standing{winner.total, loser.total}
	r.series.table[0].Place, r.series.table[1].Place = 1, 2
}

// record gives a person's round to their history, once.
func (r *Room) record(s *seat) {
	if !s.unrecorded {
		return
	}
	s.unrecorded = false
	place := s.place
	if r.round.scored && r.phase == wire.Playing && s.frame.Over() { // Their score can still be passed.
		place = 0
	}
	if r.isDue(r.round.start) {
		r.emit(RoundEnded{
			Seat: s.id, Result: s.frame.Result, Game: s.frame.Bookmark, Round: r.round.storedWith(s),
			Place: place, Players: len(r.round.players), Won: r.round.winner != nil && r.round.winner.side == s.side,
		})
	}
}

// storedWith returns what is stored of the round with a person's game, or nil for a guest.
func (r *round) storedWith(s *seat) *store.Round {
	if s.Guest {
		return nil
	}
	stored := &store.Round{Serial: r.seed, Options: r.terms.Options(), Team: int(s.roundTeam)}
	for _, other := range r.players {
		if other.isBot() || other.Guest && other.Name != forgottenName {
			well := store.Well{Name: other.Name, Place: other.place, Team: int(other.roundTeam), Recording: other.frame.Bookmark.Recording()}
			stored.Keyless = append(stored.Keyless, store.KeylessWell{Well: well, Seat: int(other.id), Network: other.Network})
		}
	}
	return stored
}
