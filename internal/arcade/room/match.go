package room

import (
	"slices"

	"github.com/sshtris/sshtris/game"
	"github.com/sshtris/sshtris/internal/wire"
	"github.com/sshtris/sshtris/store"
)

// A match is rounds between two seats, until one has won enough of them. Its
// arrays are in the order of the round's players.
type match struct {
	number  int // counts every match that the room has begun
	rounds  [2][]game.Recording
	saved   *[2]store.SavedDuel
	unsaved bool
	// sameAddress is settled as the match begins, since its players are told then.
	sameAddress bool
}

func (r *Room) inMatch() bool {
	return r.format.playsMatches() && (r.phase == wire.Playing || r.phase == wire.Between)
}

func (r *Room) rated() bool {
	return r.format.rated && !r.match.sameAddress && !slices.ContainsFunc(r.round.players, func(s *seat) bool { return s.Guest })
}

func (r *Room) startMatch() {
	r.beginSeries()
	for _, s := range r.seats {
		s.placed = false
	}
	r.match = match{number: r.match.number + 1, sameAddress: r.format.rated && atOneAddress(r.seats[0], r.seats[1])}
	r.emit(MatchBegan{Seats: [2]wire.SeatID{r.seats[0].id, r.seats[1].id}})
	r.startRound()
}

// atOneAddress reports whether two players with keys could well be one person.
func atOneAddress(a, b *seat) bool {
	return !a.Guest && !b.Guest && a.Network.IsValid() && a.Network == b.Network
}

// keepRound adds the round as it stands to the match's replay.
func (r *Room) keepRound() {
	r.series.tables = append(slices.Clip(r.series.tables), r.series.table)
	for i, s := range r.round.players {
		r.match.rounds[i] = append(r.match.rounds[i], s.frame.Bookmark.Recording())
	}
}

func (r *Room) forfeit(loser *seat) {
	if r.phase == wire.Playing {
		r.tabulate()
	}
	if r.round.winner == nil { // A round that had a winner has been kept already.
		r.keepRound()
	}
	r.endMatch(r.round.players[1-slices.Index(r.round.players, loser)])
}

func (r *Room) endMatch(winner *seat) {
	r.enter(wire.Over, 0)
	r.round.winner = winner
	ended := MatchEnded{Match: r.match.number, Rated: r.rated()}
	for i, s := range r.round.players {
		result := s.frame.Result
		switch {
		case s == winner:
			ended.Winner, result.End = i, game.Finished
		case winner.side.wins == r.format.roundsToWin:
			result.End = game.ToppedOut
		default: // It was forfeited.
			result.End = game.Stopped
		}
		ended.Sides[i] = MatchSide{Name: s.Name, Result: result, Rounds: r.match.rounds[i]}
		if s.isBot() {
			ended.Sides[i].Fixed = s.Rating
		}
	}
	loser := r.round.players[1-ended.Winner]
	r.tabulateMatch(winner, loser)
	switch gaveUp := loser.away() || winner.side.wins < r.format.roundsToWin; {
	case r.match.sameAddress:
		ended.Reason = game.SameAddress
	case ended.Rated && gaveUp && !loser.placed:
		ended.Reason = game.Abandoned
	}
	r.emit(ended)
}

// Saved answers [MatchEnded]. After a failure it may come again.
type Saved struct {
	Match  int
	Sides  [2]store.SavedDuel
	Failed bool
}

func (in Saved) apply(r *Room) error {
	if in.Match == r.match.number {
		r.match.unsaved, r.changed = in.Failed, true
		if !in.Failed {
			r.match.saved = &in.Sides
		}
	}
	return nil
}

// CallOff is [Leave] for someone who never knew that they had a seat. Before the
// room's first round starts, it closes the room and nobody loses.
type CallOff struct{ Seat wire.SeatID }

func (in CallOff) apply(r *Room) error {
	return r.at(in.Seat, func(s *seat) {
		if r.phase == wire.Playing && r.round.number == 1 && r.now.Before(r.round.start) {
			r.calledOff = true
			r.close(s.Name + " had just left the queue, so you are back in it.")
		}
		r.leave(s, "left")
	})
}
