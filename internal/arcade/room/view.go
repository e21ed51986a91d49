package room

import (
	"cmp"
	"math"
	"slices"
	"time"

	"github.com/sshtris/sshtris/game"
	"github.com/sshtris/sshtris/internal/wire"
)

// Phase returns where the room has got to.
func (r *Room) Phase() wire.Phase { return r.phase }

// NextSeat returns the ID that the next seat will have.
func (r *Room) NextSeat() wire.SeatID { return r.lastSeat + 1 }

// RoundStart returns when the clock of the current round's games reads zero.
func (r *Room) RoundStart() time.Time { return r.round.start }

// Alive returns how many are still in the current round.
func (r *Room) Alive() int {
	alive := r.round.alive()
	for match := range r.matchRooms {
		alive += match.round.alive()
	}
	return alive
}

// InPlay reports whether a seat has a game to play now.
func (r *Room) InPlay(id wire.SeatID) bool {
	s := r.find(id)
	return s != nil && r.roomOf(s).phase == wire.Playing && s.alive
}

// Listing returns the room's entry in the lobby, if it has one.
func (r *Room) Listing() (wire.PublicRoom, bool) {
	host := r.host()
	if r.terms.Listing != wire.Public || host == nil {
		return wire.PublicRoom{}, false
	}
	return wire.PublicRoom{Code: r.code, Name: r.name, Host: host.Name, Seats: len(r.seats), Capacity: r.capacity(), Playing: r.phase != wire.Gathering}, true
}

// Viewpoint is where a room is seen from.
type Viewpoint struct {
	Seat     wire.SeatID // 0 for a projector, which has no seat
	Others   int         // the most other seats to show
	Outsider bool        // someone who only watches the seat
}

// View fills view with the room, and reports false if the seat has gone. Filling
// the same one again reuses its memory, and keeps each opponent in their place.
func (r *Room) View(now time.Time, from Viewpoint, view *wire.Room) bool {
	own := r.find(from.Seat)
	if from.Seat == 0 && r.phase != wire.Closed {
		own = &noSeat
	}
	if own == nil {
		return false
	}
	bracket := view.Bracket
	if match := own.matchRoom; match != nil && match.phase != wire.Gathering {
		match.viewRound(now, from, own, view)
		view.Own.Host = r.isHost(own)
	} else {
		r.viewRound(now, from, own, view)
		if r.knockout != nil {
			view.Bracket = r.viewBracket(now, bracket)
		}
	}
	if from.Outsider && own != &noSeat { // Watching a player is no invitation to their room.
		view.Code, view.SameAddress, view.Table, view.Podium, view.Rounds = "", false, nil, nil, nil
		return true
	}
	view.Name, view.Season.Number = r.name, r.season.Number
	if r.phase == wire.Gathering {
		view.Season = r.season
	}
	return true
}

// noSeat is where a projector looks from. It is never changed.
var noSeat seat

func (r *Room) viewRound(now time.Time, from Viewpoint, own *seat, view *wire.Room) {
	var space [wire.MaxSeats]*seat
	others := r.othersToShow(own, max(from.Others, 0), view, space[:0])
	*view = wire.Room{
		Format: r.formatID, Phase: r.phase, Capacity: r.capacity(), Seats: len(r.seats),
		RoundsToWin: r.format.roundsToWin, CalledOff: r.calledOff,
		Round: r.round.number, Players: len(r.round.players), Alive: r.round.alive(),
		Rated: r.rated(), Targeting: own.targeting,
		News: append(view.News[:0], r.news...), Others: view.Others, Lanes: view.Lanes[:0],
		Terms: r.terms, SeriesRounds: r.series.rounds, TableContest: r.round.terms.Contest, TableScored: r.round.terms.NES,
		CanEnd: r.format.hosted && r.canEnd(),
		Code:   r.code, SameAddress: r.match.sameAddress, Table: r.series.table, Podium: r.series.podium, Rounds: r.series.tables,
	}
	if r.phase == wire.Gathering {
		view.GathersFor = remaining(now, r.until)
	} else if r.round.number > 0 {
		view.Terms = r.round.terms
	}
	for team, side := range r.series.sides {
		view.TeamWins[team] = side.wins
	}
	for _, s := range r.round.players {
		if s.alive && r.round.teams {
			view.TeamAlive[s.roundTeam]++
		}
	}
	if r.phase != wire.Gathering && r.round.races {
		r.viewRace(now, from, view)
	}
	if !r.round.start.IsZero() {
		view.StartsIn = r.round.start.Sub(now)
	}
	if winner := r.round.winner; winner != nil {
		view.Winner, view.WinningTeam, view.Won = winner.Name, winner.roundTeam, winner == own || own.dealt && winner.side == own.side
	}
	view.NotSaved = r.match.unsaved && !own.Guest
	if r.match.saved != nil && !own.Guest {
		view.Saved = &r.match.saved[slices.Index(r.round.players, own)]
	}

	view.Others = slices.Grow(view.Others[:0], len(others))[:len(others)]
	r.viewSeat(now, from, own, own, &view.Own)
	for i, other := range others {
		r.viewSeat(now, from, own, other, &view.Others[i])
	}
}

func (r *Room) viewSeat(now time.Time, from Viewpoint, own, s *seat, well *wire.Well) {
	fighting := r.phase == wire.Playing && !r.round.races && s.alive && own.alive
	*well = wire.Well{
		Seat: s.id, Name: s.Name, Level: s.level, Pace: s.pace, Host: r.format.hosted && s == r.host(), Ready: s.ready, Gone: s.gone,
		Hidden: from.Outsider && s.Private, HeldFor: remaining(now, s.heldUntil), Wins: s.ownSide.wins, Dealt: s.dealt,
		Place: s.place, Knockouts: s.knockouts, Target: fighting && own.target == s, Attacker: fighting && s.target == own,
		Team: s.roundTeam, Handicap: s.handicap, SittingOut: s.sittingOut, SeriesWon: s.seriesWon,
	}
	if !s.Guest && s != &noSeat {
		well.Rating, well.Provisional = int(math.Round(s.Rating.Value)), s.Rating.Provisional()
	}
	switch {
	case r.phase == wire.Gathering && contests[r.terms.Contest].teams:
		well.Team = s.team
	case r.phase == wire.Gathering:
		well.Team = wire.NoTeam
	case s.dealt && !well.Hidden:
		well.Snapshot = s.frame.Snapshot
		if round := &r.roomOf(s).round; round.scored {
			well.Lead = round.lead(s, from.Outsider)
		}
	default:
		well.Snapshot = game.Snapshot{Mode: r.round.terms.Mode()}
	}
}

func (r *Room) viewRace(now time.Time, from Viewpoint, view *wire.Room) {
	if r.phase == wire.Playing && r.round.winner != nil {
		view.EndsIn = remaining(now, r.until)
	}
	for _, s := range r.round.players {
		lane := r.round.standing(s)
		lane.Place = r.round.racePlace(s)
		if from.Outsider && s.Private {
			lane = wire.Standing{Seat: s.id, Name: s.Name, Place: lane.Place}
		}
		view.Lanes = append(view.Lanes, lane)
	}
}

// remaining returns the wait for a moment, which is 0 only if there is no such moment.
func remaining(now, until time.Time) time.Duration {
	if until.IsZero() {
		return 0
	}
	return max(until.Sub(now), 1)
}

// othersToShow appends the other seats to show, at most so many. If they all fit, they
// are in order of arrival. Otherwise each that the last view showed keeps its
// place, until it is out and someone who is still in can have that place.
func (r *Room) othersToShow(own *seat, most int, last *wire.Room, shown []*seat) []*seat {
	all := r.round.players
	switch r.phase {
	case wire.Gathering:
		all = r.seats
	case wire.InBracket:
		for match := range r.matchRooms {
			if match.phase != wire.Gathering && len(shown)+len(match.seats) <= most {
				shown = append(shown, match.seats...)
			}
		}
		return shown
	}
	var space [wire.MaxSeats]*seat
	spare := slices.DeleteFunc(append(space[:0], all...), func(s *seat) bool { return s == own })
	if len(spare) <= most || r.phase == wire.Gathering {
		return append(shown, spare[:min(len(spare), most)]...)
	}
	slices.SortStableFunc(spare, func(a, b *seat) int { return cmp.Compare(own.interestIn(a), own.interestIn(b)) })
	if last.Round == r.round.number && last.Phase != wire.Gathering {
		for i := range min(len(last.Others), most) {
			if j := slices.IndexFunc(spare, func(s *seat) bool { return s.id == last.Others[i].Seat }); j >= 0 {
				shown = append(shown, spare[j])
				spare = slices.Delete(spare, j, j+1)
			}
		}
	}
	for i, s := range shown {
		if !s.alive && spare[0].alive {
			shown[i] = spare[0]
			spare = append(slices.Delete(spare, 0, 1), s)
		}
	}
	return append(shown, spare[:most-len(shown)]...)
}

// interestIn is lowest for the seats that matter most to this one.
func (s *seat) interestIn(other *seat) int {
	switch {
	case !other.alive:
		return 4 + other.place
	case !other.isBot():
		return 0
	case s.alive && other == s.target:
		return 1
	case s.alive && other.target == s:
		return 2
	default:
		return 3
	}
}

// Company returns the name of the room's host and how many people are connected
// to it, if its format has a host.
func (r *Room) Company() (host string, people int) {
	if r.host() == nil {
		return "", 0
	}
	for _, s := range r.seats {
		if s.connected() {
			people++
		}
	}
	return r.host().Name, people
}

// Roster returns the room's terms and everyone in it, in order of arrival, as they
// would be seen between rounds. An outsider is not shown those who have spectators off.
func (r *Room) Roster(now time.Time, outsider bool) (terms wire.Terms, wells []wire.Well) {
	for _, s := range r.seats {
		if outsider && s.Private {
			continue
		}
		var well wire.Well
		r.viewSeat(now, Viewpoint{}, s, s, &well)
		well.Team, well.Snapshot = wire.NoTeam, game.Snapshot{}
		if contests[r.terms.Contest].teams {
			well.Team = s.team
		}
		wells = append(wells, well)
	}
	return r.terms, wells
}

// Name returns the room's name, if it is a lasting one.
func (r *Room) Name() string { return r.name }

// Bracket returns the room's knockout, or nil.
func (r *Room) Bracket(now time.Time) *wire.Bracket {
	if r.knockout == nil {
		return nil
	}
	return r.viewBracket(now, nil)
}
