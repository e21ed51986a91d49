package room

import (
	"cmp"
	"errors"
	"slices"
	"time"

	"github.com/sshtris/sshtris/internal/bot"
	"github.com/sshtris/sshtris/internal/wire"
	"github.com/sshtris/sshtris/store"
)

// After a restart, seats are held for RestartHeld, and nobody forfeits a knockout's
// match within RestartGrace.
const (
	RestartHeld  = 15 * time.Minute
	RestartGrace = 3 * time.Minute
)

// State returns what the room needs in order to go on after a restart, which is all
// but the round in play. It returns nil once the room has closed.
func (r *Room) State() *store.RoomState {
	if r.phase == wire.Closed {
		return nil
	}
	state := &store.RoomState{
		Code: r.code, Options: r.terms.Options(), LastSeat: int(r.lastSeat),
		Rounds: r.series.rounds, Teams: r.series.teams, Won: r.series.podium != nil, Series: r.lastSeries,
	}
	if r.owner != nil {
		state.Host = int(r.owner.id)
	}
	for _, side := range r.series.sides {
		state.TeamWins = append(state.TeamWins, side.wins)
	}
	seats := slices.Concat(r.seats, r.absent)
	if k := r.knockout; k != nil {
		state.Knockout = &store.Knockout{Options: k.terms.Options()}
		for _, s := range k.seeds {
			state.Knockout.Seeds = append(state.Knockout.Seeds, int(s.id))
			if !slices.Contains(seats, s) {
				seats = append(seats, s)
			}
		}
		for _, m := range k.bracket {
			state.Knockout.Matches = append(state.Knockout.Matches, store.KnockoutMatch{Wins: m.wins, Outcome: int(m.state), Winner: m.winner})
		}
	}
	// A race is won while the others still play, but it counts only once it has ended.
	var earlyWinner *seat
	if r.phase == wire.Playing && r.round.winner != nil {
		earlyWinner, state.Rounds = r.round.winner, state.Rounds-1
	}
	for _, s := range seats {
		state.Seats = append(state.Seats, store.RoomSeat{
			Number: int(s.id), Member: s.member(), BotLevel: int(s.level), BotPace: int(s.pace), Gone: s.gone, Barred: s.barred,
			SittingOut: s.sittingOut, Team: int(s.team), Handicap: int(s.handicap), Private: s.Private,
			Wins: s.ownSide.wins - sideOf(s == earlyWinner), SeriesWon: s.seriesWon, PlacedAbove: s.placedAbove, Total: placeOf(s.total),
		})
	}
	return state
}

func placeOf(line wire.Standing) store.SeriesPlace {
	return store.SeriesPlace{
		Seat: int(line.Seat), Place: line.Place, Team: int(line.Team), Wins: line.Wins, Time: line.Time,
		Attack: line.Attack, Pieces: line.Pieces, Lines: line.Lines, Knockouts: line.Knockouts, Score: line.Score, Tetrises: line.Tetrises,
	}
}

// Restore makes a new room as a [Room.State] left it. Everyone is away until they
// [Return], except guests, who cannot be recognised and so have gone.
type Restore struct{ State store.RoomState }

var errState = errors.New("its stored state is not one that a room can have")

func (in Restore) apply(r *Room) error {
	state := &in.State
	r.terms, r.lastSeat, r.lastSeries = wire.TermsOf(state.Options), wire.SeatID(state.LastSeat), state.Series
	r.series = series{rounds: state.Rounds, teams: state.Teams}
	for team := range min(len(state.TeamWins), len(r.series.sides)) {
		r.series.sides[team].wins = state.TeamWins[team]
	}
	seats := map[int]*seat{}
	for _, stored := range state.Seats {
		seats[stored.Number] = r.restoreSeat(stored)
	}
	r.owner = seats[state.Host]
	if state.Won && state.Series != nil {
		series := wire.SeriesOf(state.Series)
		r.series.podium, r.round.terms = series.Places, series.Terms
	}
	r.enter(wire.Gathering, 0)
	r.announce("The server restarted. Scores are as they were.")
	if state.Knockout != nil {
		if err := r.restoreKnockout(state.Knockout, seats); err != nil {
			return err
		}
	}
	r.closeIfEmpty()
	return nil
}

func (r *Room) restoreSeat(stored store.RoomSeat) *seat {
	m := stored.Member
	s := &seat{
		Person: Person{Name: m.Name, Key: m.Key, Player: m.Player, Guest: m.Key == "" && stored.BotLevel == 0, Rating: store.FirstRating(), Private: stored.Private},
		id:     wire.SeatID(stored.Number), level: bot.Level(stored.BotLevel), pace: bot.Pace(stored.BotPace),
		barred: stored.Barred, sittingOut: stored.SittingOut, team: wire.Team(stored.Team), handicap: wire.Handicap(stored.Handicap),
		ownSide: side{stored.Wins}, seriesWon: stored.SeriesWon, placedAbove: stored.PlacedAbove, total: wire.StandingOf(stored.Total),
	}
	switch s.gone = stored.Gone || s.Guest; {
	case s.gone && r.keeps(s):
		r.absent = append(r.absent, s)
	case s.gone:
	case s.isBot():
		s.Rating = store.Rating{}
		r.seats = append(r.seats, s)
	default:
		s.heldUntil = r.now.Add(RestartHeld)
		r.seats = append(r.seats, s)
	}
	return s
}

func (r *Room) restoreKnockout(stored *store.Knockout, seats map[int]*seat) error {
	var seeds []*seat
	for _, id := range stored.Seeds {
		seeds = append(seeds, cmp.Or(seats[id], &seat{Person: Person{Name: forgottenName, Guest: true}, id: wire.SeatID(id), gone: true}))
	}
	if len(seeds) < wire.MinKnockout {
		return errState
	}
	k := newKnockout(wire.TermsOf(stored.Options), seeds)
	if len(stored.Matches) != len(k.bracket) {
		return errState
	}
	k.noForfeitBefore = r.now.Add(RestartGrace)
	r.knockout, r.round = k, round{number: 1, terms: k.terms}
	for i, m := range stored.Matches {
		match := &k.bracket[i]
		match.state, match.wins, match.winner = wire.MatchState(m.Outcome), m.Wins, m.Winner
		if match.state == wire.Running {
			r.openMatch(match)
		}
	}
	if !k.finished() {
		r.enter(wire.InBracket, 0)
	}
	return nil
}

// Suspend stops a room because the server is stopping. The round in play is dropped
// and nothing starts, but its people stay, so that their screens can ask for their
// seats again. The caller must have taken the room's State first.
type Suspend struct{}

func (Suspend) apply(r *Room) error { //nolint:unparam // The signature is Input's.
	for _, s := range r.seats {
		s.matchRoom, s.play = nil, play{}
	}
	r.draining, r.knockout, r.round, r.series.table = true, nil, round{}, nil
	r.enter(wire.Gathering, 0)
	r.announce("The server is restarting. Your seat and score are kept.")
	return nil
}
