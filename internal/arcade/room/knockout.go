package room

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/sshtris/sshtris/internal/wire"
)

// stageBreak is how long the bracket is shown before each stage.
const stageBreak = 10 * time.Second

// A knockout plays a bracket. Each running match is a Room of its own, which
// shares two seats with the room that holds it, and plays one round when told to.
type knockout struct {
	bracket
	terms wire.Terms
	seeds []*seat
	// noForfeitBefore gives everyone time to come back after a restart.
	noForfeitBefore time.Time
}

// matchFormat is that of the Room in which a knockout's match is played.
var matchFormat = format{seats: 2, inBracket: true, botsFinish: 2}

// roomOf returns the room in which a seat's rounds are being played.
func (r *Room) roomOf(s *seat) *Room { return cmp.Or(s.matchRoom, r) }

func (r *Room) inKnockout() bool { return r.phase == wire.InBracket }

func (k *knockout) seatsOf(m *pairing) (seats [2]*seat) {
	for side, from := range m.from {
		if seed := k.seedOf(from); seed > 0 {
			seats[side] = k.seeds[seed-1]
		}
	}
	return seats
}

func (r *Room) startKnockout() {
	r.beginSeries()
	seeds := r.entrants()
	slices.SortStableFunc(seeds, func(a, b *seat) int { return cmp.Compare(b.Rating.Value, a.Rating.Value) })
	r.knockout = newKnockout(r.terms, seeds)
	r.news, r.round = nil, round{number: r.round.number + 1, terms: r.knockout.terms}
	for _, s := range slices.Concat(r.seats, r.absent) {
		s.play, s.ready = play{}, false
	}
	r.enter(wire.InBracket, stageBreak)
}

func newKnockout(terms wire.Terms, seeds []*seat) *knockout {
	terms.FirstTo = max(terms.FirstTo, 1)
	return &knockout{bracket: newBracket(len(seeds), terms.SecondLife), terms: terms, seeds: seeds}
}

// advanceKnockout follows every input, and does whatever the knockout is now ready for.
func (r *Room) advanceKnockout() {
	k := r.knockout
	if r.isDue(r.until) {
		r.enter(wire.InBracket, 0)
		for i := range k.needed() {
			if m := &k.bracket[i]; m.state == wire.Pending && k.known(m) {
				r.openMatch(m)
			}
		}
	}
	running := false
	for i := range k.bracket {
		if m := &k.bracket[i]; m.room != nil {
			r.advanceMatch(m)
			running = running || m.room != nil
		}
	}
	switch {
	case running:
	case k.finished():
		r.endKnockout()
	case r.until.IsZero():
		r.enter(wire.InBracket, stageBreak)
	}
}

func (r *Room) openMatch(m *pairing) {
	seats := r.knockout.seatsOf(m)
	m.state, r.changed = wire.Running, true
	m.room = &Room{
		step: r.step, formatID: r.formatID, format: &matchFormat, code: r.code,
		terms: r.knockout.terms, random: r.random, seats: seats[:], series: series{rounds: m.wins[0] + m.wins[1]},
	}
	for side, s := range seats {
		s.matchRoom, s.ownSide.wins = m.room, m.wins[side]
	}
}

// advanceMatch starts a running match's next round, or decides the match.
func (r *Room) advanceMatch(m *pairing) {
	a, b := m.room.seats[0], m.room.seats[1]
	m.wins = [2]int{a.ownSide.wins, b.ownSide.wins}
	won := max(m.wins[0], m.wins[1]) >= m.room.terms.FirstTo
	switch complete := a.present() && b.present(); {
	case won || complete || !slices.ContainsFunc(r.seats, (*seat).connected): // An empty room waits for anyone.
		m.deadline = time.Time{}
	case m.deadline.IsZero():
		m.deadline, r.changed = later(r.now.Add(wire.NoShowWait), r.knockout.noForfeitBefore), true
	}
	switch between := m.room.phase == wire.Gathering; {
	case won && between:
		r.decide(m, sideOf(m.wins[1] > m.wins[0]), wire.Won)
	case r.isDue(m.deadline), between && !m.deadline.IsZero() && !r.awaits(a) && !r.awaits(b):
		a.forfeited, b.forfeited = !a.present(), !b.present()
		r.decide(m, sideOf(b.present()), wire.Forfeited)
	case !between || !a.present() || !b.present():
	case m.room.round.number > 0 && m.room.round.winner == nil && !a.frame.Played && !b.frame.Played:
		// Neither player pressed a key, so replaying this draw would only give another.
		r.decide(m, sideOf(m.wins[1] > m.wins[0]), wire.Forfeited)
	case !r.draining:
		m.room.startRound()
	}
}

func (s *seat) present() bool { return !s.gone && !s.away() }

// awaits reports whether a match should wait for a seat. It does not for someone
// who cannot come back, or who has not come back since their last forfeit.
func (r *Room) awaits(s *seat) bool {
	return !s.present() && !s.forfeited && !s.barred && (!s.gone || slices.Contains(r.absent, s))
}

func sideOf(second bool) int {
	if second {
		return 1
	}
	return 0
}

func later(a, b time.Time) time.Time {
	if b.After(a) {
		return b
	}
	return a
}

func (r *Room) decide(m *pairing, winner int, how wire.MatchState) {
	r.closeMatch(m)
	m.state, m.winner = how, winner
	seats := r.knockout.seatsOf(m)
	won, lost := seats[winner].Name, seats[1-winner].Name
	switch how {
	case wire.Forfeited:
		r.announce(lost + " forfeits to " + won)
	case wire.Awarded:
		r.announce("The host gives the match to " + won)
	default:
		r.announce(fmt.Sprintf("%s beats %s %d–%d", won, lost, m.wins[winner], m.wins[1-winner]))
	}
}

// closeMatch stops a match if it is running. A round in play is recorded with no winner.
func (r *Room) closeMatch(m *pairing) {
	r.changed = true
	if m.room == nil {
		return
	}
	for _, s := range m.room.seats {
		m.room.record(s)
	}
	for _, s := range m.room.seats {
		s.matchRoom, s.play = nil, play{}
	}
	m.room, m.deadline = nil, time.Time{}
}

// reopen undoes a match's result, and the matches that followed from it.
func (r *Room) reopen(match int) {
	k := r.knockout
	if !r.inKnockout() {
		r.scoreKnockout(-1)
		k.seeds[k.order(len(k.seeds))[0].seed-1].seriesWon--
		r.series.table, r.series.podium = nil, nil
		r.enter(wire.InBracket, 0)
	}
	for _, i := range append(k.dependents(match), match) {
		m := &k.bracket[i]
		r.closeMatch(m)
		m.state, m.wins, m.winner = wire.Pending, [2]int{}, 0
	}
}

func (r *Room) endKnockout() {
	k := r.knockout
	var podium []wire.Standing
	for i, f := range k.order(len(k.seeds)) {
		s := k.seeds[f.seed-1]
		line := s.total
		line.Seat, line.Name, line.Place, line.Wins, line.Out = s.id, s.Name, i+1, f.matchesWon, false
		podium, s.ownSide.wins = append(podium, line), f.matchesWon
		if i == 0 {
			r.round.winner = s
			s.seriesWon++
		}
	}
	r.enter(wire.Gathering, 0)
	r.announce(podium[0].Name + " wins the knockout")
	r.series.table = podium
	r.setPodium(podium, k.terms, k.seeds)
	r.scoreKnockout(+1)
}

// scoreKnockout gives each player a point for everyone whom they placed above, or takes those back.
func (r *Room) scoreKnockout(sign int) {
	k := r.knockout
	for i, f := range k.order(len(k.seeds)) {
		r.score(k.seeds[f.seed-1], sign*(len(k.seeds)-1-i), 0, 0)
	}
}

// refereeMatch checks a host's request about one of a knockout's matches, and carries it out.
func (r *Room) refereeMatch(by *seat, match int, change func(*pairing)) error {
	switch k := r.knockout; {
	case !r.isHost(by):
		return errNotHost
	case k == nil || match < 0 || match >= len(k.needed()):
		return errors.New("this room has no such match")
	case !r.inKnockout() && r.lastSeries != nil && r.lastSeries.At.Before(r.season.Began): // Its points cannot be taken back.
		return errors.New("that knockout belongs to an earlier season, so its results are final")
	case !k.known(&k.bracket[match]):
		return errors.New("that match does not have its players yet")
	default:
		change(&k.bracket[match])
		return nil
	}
}

func (r *Room) awardMatch(by *seat, request *wire.AwardMatch) error {
	return r.refereeMatch(by, request.Match, func(m *pairing) {
		if winner := sideOf(request.Side != 0); !m.state.Decided() || m.winner != winner {
			wins := m.wins
			r.reopen(request.Match)
			m.wins = wins
			r.decide(m, winner, wire.Awarded)
		}
	})
}

func (r *Room) replayMatch(by *seat, match int) error {
	return r.refereeMatch(by, match, func(m *pairing) {
		r.reopen(match)
		seats := r.knockout.seatsOf(m)
		seats[0].forfeited, seats[1].forfeited = false, false
		r.announce(seats[0].Name + " and " + seats[1].Name + " play again")
		if r.until.IsZero() { // Otherwise it starts with the next stage.
			r.openMatch(m)
		}
	})
}

func (r *Room) cancelKnockout(by *seat) error {
	switch {
	case !r.isHost(by):
		return errNotHost
	case !r.inKnockout():
		return errors.New("no knockout is being played")
	}
	for i := range r.knockout.bracket {
		r.closeMatch(&r.knockout.bracket[i])
	}
	r.beginSeries()
	r.enter(wire.Gathering, 0)
	r.announce(by.Name + " cancelled the knockout")
	return nil
}

// matchRooms yields the rooms of the matches that are running.
func (r *Room) matchRooms(yield func(*Room) bool) {
	for i := 0; r.inKnockout() && i < len(r.knockout.bracket); i++ {
		if match := r.knockout.bracket[i].room; match != nil && !yield(match) {
			return
		}
	}
}

// viewBracket returns the room's knockout, in the memory of an earlier view if there is one.
func (r *Room) viewBracket(now time.Time, view *wire.Bracket) *wire.Bracket {
	k := r.knockout
	if view == nil {
		view = new(wire.Bracket)
	}
	*view = wire.Bracket{Matches: view.Matches[:0], NextIn: remaining(now, r.until)}
	for i := range k.needed() {
		m := &k.bracket[i]
		match := wire.Match{Stage: m.stage, State: m.state, Winner: m.winner, Waiting: remaining(now, m.deadline)}
		for side, s := range k.seatsOf(m) {
			from := m.from[side]
			match.Sides[side] = wire.MatchSide{Wins: m.wins[side], Seed: from.seed, WinnerOf: from.winnerOf, LoserOf: from.loserOf}
			if shown := &match.Sides[side]; s != nil {
				shown.Seat, shown.Name, shown.Absent = s.id, s.Name, !s.present()
			}
		}
		view.Matches = append(view.Matches, match)
	}
	return view
}

// KnockedOutIn returns the stage in which a seat went out of a knockout that is
// still being played, or 0, and how many stages that has.
func (r *Room) KnockedOutIn(id wire.SeatID) (stage, stages int) {
	if !r.inKnockout() {
		return 0, 0
	}
	matches := r.knockout.needed()
	for i := range matches {
		m := &matches[i]
		for side, s := range r.knockout.seatsOf(m) {
			switch {
			case s == nil || s.id != id:
			case !m.state.Decided() || m.winner == side: // After a loss, this is their second life.
				stage = 0
			default:
				stage = m.stage
			}
		}
	}
	return stage, matches[len(matches)-1].stage
}
