package room

import (
	"errors"
	"slices"
	"time"

	"github.com/sshtris/sshtris/game"
	"github.com/sshtris/sshtris/internal/arcade/follow"
	"github.com/sshtris/sshtris/internal/wire"
)

// maxAttacks is how many attacks can be on their way to one Stage. Further rows
// wait together, as the next.
const maxAttacks = 64

// play is a seat's part in one round.
type play struct {
	dealt         bool
	side          *side
	roundTeam     wire.Team     // as it was when the round began
	roundHandicap wire.Handicap // likewise
	unrecorded    bool          // it is a person's, and has yet to go to their history
	alive         bool
	unattended    bool // the room's caller plays its game
	frame         follow.Frame
	danger        int      // rows of stack and of waiting garbage
	attacks       []attack // those that its Stage has yet to take, oldest first
	overflow      int      // rows beyond maxAttacks
	target        *seat
	lastHitBy     *seat
	place         int
	knockouts     int
	owed          int // the part of a row that its attacks have yet to deliver, in wholeRow; negative if they are ahead
}

type attack struct {
	rows   int
	sentAt time.Time
}

// deal hands the seat's game over as it was last reported, if it has one to play.
func (r *Room) deal(s *seat, unattended bool) {
	if r.phase != wire.Playing || !s.alive {
		return
	}
	s.deals++
	s.unattended = unattended
	deal := Deal{Seat: s.id, Number: s.deals, From: s.frame.Bookmark, Start: r.round.start, Unattended: unattended, Level: s.level, Pace: s.pace}
	if s.isBot() {
		deal.BotSeed = r.random.Uint64()
	}
	r.emit(deal)
	for i := range s.attacks {
		r.emitAttack(s, i)
	}
}

// Played reports a seat's game. It is refused if it cannot be true. One that sends
// no attack allocates nothing.
type Played struct {
	Seat  wire.SeatID
	Deal  int
	Frame follow.Frame
}

func (in *Played) apply(r *Room) error {
	s := r.find(in.Seat)
	if s == nil {
		return nil
	}
	switch r := r.roomOf(s); {
	case r.phase != wire.Playing || !s.alive:
	case in.Deal == s.deals:
		if err := r.checkReport(s, &in.Frame.Snapshot); err != nil {
			return err
		}
		r.takeReport(s, &in.Frame)
	case s.unattended && s.connected() && !r.isDue(r.overdueAt(s)):
		// A connection that had fallen behind is heard again, and its game has been brought up to date.
		r.deal(s, false)
	}
	return nil
}

// maxEarly is how far a game's clock may be ahead of the round's. An honest one
// is behind, by as long as its reports take to come.
const maxEarly = time.Second

var (
	errEarly        = errors.New("its clock runs ahead of the match")
	errWrongGarbage = errors.New("its garbage is not what was sent to it")
)

// checkReport refuses a report that no honest session could have sent.
func (r *Room) checkReport(s *seat, after *game.Snapshot) error {
	before := &s.frame.Snapshot
	taken, rows := after.Attacks-before.Attacks, after.Received-before.Received
	switch {
	case after.Time > max(r.now.Sub(r.round.start), 0)+maxEarly:
		return errEarly
	case taken < 0 || taken > len(s.attacks):
		return errWrongGarbage
	}
	for _, attack := range s.attacks[:taken] {
		rows -= attack.rows
	}
	if rows != 0 {
		return errWrongGarbage
	}
	return nil
}

// takeReport brings a seat up to date with its game, and passes on its attacks.
func (r *Room) takeReport(s *seat, frame *follow.Frame) {
	before, after := s.frame.Snapshot.Stats, &frame.Snapshot
	s.frame, s.danger = *frame, after.Field.Top()+after.Waiting()
	s.attacks = slices.Delete(s.attacks, 0, after.Attacks-before.Attacks)
	s.placed = s.placed || !s.unattended && after.Pieces > before.Pieces
	if r.round.scored && !frame.Over() {
		if after.Score != before.Score {
			r.followScores()
		}
		return
	}
	if r.round.races {
		r.followRacer(s)
		return
	}
	r.hit(s, 0) // The attacks that it has taken may have made room for its overflow.
	r.aim(s)
	if after.Sent > before.Sent {
		if attacks := s.takeAttacks(before.Sent, r.round.terms.GarbagePercent(after.Time)); len(attacks) > 0 {
			r.attack(s, attacks...)
		}
	}
	if !frame.Over() {
		return
	}
	if s.lastHitBy == nil || r.format.playsMatches() {
		r.knockOut(s, s.Name+" topped out")
	} else {
		r.knockOut(s, s.lastHitBy.Name+" knocked out "+s.Name)
	}
}

const (
	wholeRow = 100 * 100 // a row, scaled by two percentages
	// maxAttackRows bounds an attack that has grown. It is more than any well holds.
	maxAttackRows = 100
)

// takeAttacks returns the rows of each attack that a seat has made since it had sent so
// many, scaled by its handicap and by a percentage. Under League rules one clear can
// make several, each with its own hole.
func (s *seat) takeAttacks(sentBefore, percent int) (attacks []int) {
	latest, earlier := s.frame.Snapshot.Last.Sent[:], s.frame.Snapshot.Sent-sentBefore
	for _, rows := range latest {
		earlier -= rows
	}
	// A report may cover several clears, and lists the attacks of only the latest.
	// What the earlier ones sent goes first, as one attack.
	for _, rows := range slices.Concat([]int{earlier}, latest) {
		// Rounding up is carried over to the next attack, so that small attacks add up.
		if s.owed += rows * percent * s.roundHandicap.Percent(); s.owed > 0 {
			share := (s.owed + wholeRow - 1) / wholeRow
			s.owed, attacks = s.owed-share*wholeRow, append(attacks, min(share, maxAttackRows))
		}
	}
	return attacks
}

func (r *Room) attack(s *seat, attacks ...int) {
	s.target.lastHitBy = s
	for _, rows := range attacks {
		r.hit(s.target, rows)
	}
	if s.targeting == wire.AtRandom {
		r.pickTarget(s)
	}
}

// hit adds rows to those that wait for a seat, and sends them on if there is room.
func (r *Room) hit(s *seat, rows int) {
	s.overflow += rows
	if s.overflow > 0 && len(s.attacks) < maxAttacks {
		s.attacks, s.overflow = append(s.attacks, attack{s.overflow, r.now}), 0
		r.emitAttack(s, len(s.attacks)-1)
	}
}

func (r *Room) emitAttack(s *seat, i int) {
	r.emit(Garbage{Seat: s.id, Number: s.frame.Snapshot.Attacks + 1 + i, Rows: s.attacks[i].rows})
}
