package arcade

import (
	"time"

	"github.com/sshtris/sshtris/game"
	"github.com/sshtris/sshtris/internal/bot"
	"github.com/sshtris/sshtris/store"
)

const (
	// SeatHeld is how long a player who drops out of a match has to come back.
	SeatHeld = 15 * time.Second

	maxInbox = 64 // attacks; further rows join the newest
)

// A seat is a person's or a bot's place in a room.
type seat struct {
	room    *room
	id      int
	name    string
	level   bot.Level // 0 for a person
	account store.Account
	rating  store.Rating

	visitor   *Visitor  // nil for a bot, and while the person is away
	heldUntil time.Time // while they are away
	private   bool
	gone      bool
	ready     bool
	emotedAt  time.Time
	wins      int
	targeting Targeting
	rounds    []game.Recording // of the duel so far

	entrant
}

// entrant is a seat's part in one round.
type entrant struct {
	dealt     bool
	alive     bool
	hand      *Hand     // the only one that may publish
	heardAt   time.Time // when its player last synced, or the start if that is later
	frame     frame
	danger    int   // rows of stack and of waiting garbage
	inbox     []int // attacks that its Stage has yet to receive
	target    *seat
	lastHitBy *seat
	place     int
	knockouts int
}

func (s *seat) isBot() bool { return s.level != 0 }
func (s *seat) away() bool  { return !s.heldUntil.IsZero() }

func (s *seat) wake() {
	if s.visitor != nil {
		s.visitor.session.Wake()
	}
}

func (s *seat) occupy(v *Visitor) {
	v.arcade.queue.remove(v)
	s.visitor, s.private, s.heldUntil, s.hand = v, v.private, time.Time{}, nil
	v.seat = s
	s.room.changed()
}

func (s *seat) vacate() {
	if s.visitor != nil {
		s.visitor.seat = nil
	}
	s.visitor, s.heldUntil, s.hand = nil, time.Time{}, nil
}

// atStake reports whether the seat's person has a match to lose by leaving.
func (s *seat) atStake() bool {
	r := s.room
	return r.phase == Playing && s.alive || r.format.OneOnOne() && (r.phase == Playing || r.phase == Between)
}

// drop holds the seat of someone whose connection has ended, if it matters.
func (s *seat) drop() {
	if !s.atStake() {
		s.leave("left")
		return
	}
	s.vacate()
	s.heldUntil = time.Now().Add(SeatHeld)
	s.room.announce(s.name + " lost their connection")
	s.room.changed()
}

// leave gives the seat up for good, and with it any match.
func (s *seat) leave(how string) {
	r := s.room
	switch {
	case !s.atStake():
		r.announce(s.name + " " + how)
	case r.format.OneOnOne():
		r.announce(s.name + " " + how + " and forfeits")
		r.forfeit(s)
	default:
		r.knockOut(s, s.name+" "+how+" and forfeits")
	}
	r.remove(s)
	r.startIfReady() // the others may have been waiting only for this one
}

// Hand is the right to play a seat's game in one round. It passes to the room
// when the player drops, and to their new connection when they come back.
type Hand struct {
	// Stage belongs to the holder, who calls Sync after each change, when woken,
	// and at least once a second.
	Stage *game.Stage
	// Start is when the Stage's clock begins: the end of the countdown.
	Start time.Time

	seat  *seat
	from  game.Bookmark
	bot   *bot.Bot
	rooms bool // the room holds it
}

// claim makes a new hand the seat's own. It has no Stage until it is picked up.
func (s *seat) claim() *Hand {
	s.hand = &Hand{Start: s.room.round.start, seat: s, from: s.frame.bookmark}
	return s.hand
}

// pickUp plays the game up to where the last holder left it, so it must be
// called without the lock.
func (h *Hand) pickUp() { h.Stage = rebuild(h.from, game.ReleaseAll) }

func (s *seat) hear() {
	if now := time.Now(); now.After(s.heardAt) {
		s.heardAt = now
	}
}

// Deal returns the visitor's game in the current round, unless they hold it
// already or have none.
func (v *Visitor) Deal() (h *Hand) {
	v.arcade.locked(func() {
		if s := v.seat; s != nil && s.room.phase == Playing && s.alive && (s.hand == nil || s.hand.rooms) {
			h = s.claim()
			s.hear()
		}
	})
	if h != nil {
		h.pickUp()
	}
	return h
}

// Sync gives the Stage its incoming garbage, sends its attacks and publishes it.
// It returns false once the hand is finished with.
func (h *Hand) Sync() bool {
	a := h.seat.room.arcade
	a.mu.Lock()
	defer a.mu.Unlock()
	return h.sync()
}

func (h *Hand) sync() bool {
	s, r := h.seat, h.seat.room
	if s.hand != h || !s.alive || r.phase != Playing {
		return false
	}
	if !h.rooms {
		s.hear()
	}
	if !h.Stage.Over() {
		for _, rows := range s.inbox {
			h.Stage.Receive(h.Stage.Now(), rows)
		}
		s.inbox = s.inbox[:0]
	}
	sent := s.frame.snapshot.Sent
	s.frame.capture(h.Stage)
	now := &s.frame.snapshot
	s.danger = now.Field.Top() + now.Waiting()
	if now.Sent > sent {
		s.attack(now.Sent - sent)
	}
	if h.Stage.Over() {
		r.knockOut(s, s.obituary())
	}
	return s.alive
}

func (s *seat) attack(rows int) {
	s.aim()
	to := s.target
	if len(to.inbox) == maxInbox {
		to.inbox[maxInbox-1] += rows
	} else {
		to.inbox = append(to.inbox, rows)
	}
	to.lastHitBy = s
	to.wake()
	if s.targeting == AtRandom {
		s.pick(anyone)
	}
}

func (s *seat) obituary() string {
	if s.lastHitBy == nil || s.room.format.OneOnOne() {
		return s.name + " topped out"
	}
	return s.lastHitBy.name + " knocked out " + s.name
}
