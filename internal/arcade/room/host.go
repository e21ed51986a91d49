package room

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/sshtris/sshtris/game"
	"github.com/sshtris/sshtris/internal/bot"
	"github.com/sshtris/sshtris/internal/wire"
)

var (
	errMidRound = errors.New("wait for the round to end")
	errNotHost  = errors.New("only the host can do that")
)

// host returns the room's owner or, while they are not connected, the person who
// came first of those who are. It is nil if the format has no host.
func (r *Room) host() *seat {
	switch i := slices.IndexFunc(r.seats, (*seat).connected); {
	case i < 0 || !r.format.hosted:
		return nil
	case !r.owner.gone && r.owner.connected():
		return r.owner
	default:
		return r.seats[i]
	}
}

// awaitsHost reports whether a room with a host waits for them to start a round.
func (r *Room) awaitsHost() bool {
	return r.phase == wire.Gathering || r.phase == wire.Between && r.round.winner != nil
}

func (r *Room) isHost(id wire.SeatID) bool {
	host := r.host()
	return host != nil && host.id == id
}

// asHost makes a change that only the host may make, and only between rounds.
func (r *Room) asHost(by wire.SeatID, change func() error) error {
	switch {
	case !r.isHost(by):
		return errNotHost
	case !r.awaitsHost():
		return errMidRound
	}
	err := change()
	r.changed = err == nil
	return err
}

func (r *Room) canEnd() bool {
	return r.phase == wire.Playing && (r.round.winner != nil || r.round.botsAlone())
}

// StartRound begins a round. During a race that has been won, it ends the race
// instead. During a round that has only bots left, it ends that with no winner.
type StartRound struct{ By wire.SeatID }

func (in StartRound) apply(r *Room) error {
	if r.isHost(in.By) && r.canEnd() {
		if r.round.races {
			r.decideRound()
		} else {
			r.closeRound()
			r.enter(wire.Gathering, 0)
		}
		r.announce(r.host().Name + " ended the round")
		return nil
	}
	return r.asHost(in.By, func() error {
		if r.draining {
			return ErrDraining
		}
		if err := r.checkEntrants(); err != nil {
			return err
		}
		r.start()
		return nil
	})
}

// AddBot seats a bot, and adds a seat for it if need be.
type AddBot struct {
	By    wire.SeatID
	Level bot.Level
	Pace  bot.Pace
	// Unavailable is why the caller has no bot to give. Any reason of the room's
	// own comes first.
	Unavailable error
}

func (in AddBot) apply(r *Room) error {
	return r.asHost(in.By, func() error {
		if len(r.seats) == wire.MaxSeats {
			return fmt.Errorf("a room holds %d players at most", wire.MaxSeats)
		}
		if in.Unavailable != nil {
			return in.Unavailable
		}
		r.addBot(in.Level, in.Pace)
		r.capacity = max(r.capacity, len(r.seats))
		return nil
	})
}

// RemoveBot sends the newest bot out.
type RemoveBot struct{ By wire.SeatID }

func (in RemoveBot) apply(r *Room) error {
	return r.asHost(in.By, func() error {
		for _, s := range slices.Backward(r.seats) {
			if s.isBot() {
				r.remove(s)
				return nil
			}
		}
		return errors.New("there is no bot to remove")
	})
}

// AddSeats changes the size of the room, as far as it can go.
type AddSeats struct {
	By    wire.SeatID
	Count int
}

func (in AddSeats) apply(r *Room) error {
	return r.asHost(in.By, func() error {
		r.capacity = max(r.capacity+min(in.Count, wire.MaxSeats-r.capacity), len(r.seats), wire.MinSeats)
		return nil
	})
}

// TogglePublic lists the room in the lobby, or takes it off.
type TogglePublic struct{ By wire.SeatID }

func (in TogglePublic) apply(r *Room) error {
	return r.asHost(in.By, func() error {
		r.public = !r.public
		return nil
	})
}

// Open sets a new room's terms and, unless that is 0, its number of seats. The
// caller must have checked them with [CheckOpening].
type Open struct {
	Terms wire.Terms
	Seats int
}

// CheckOpening says why a room cannot be opened in this way, if it cannot.
func CheckOpening(in Open) error {
	switch {
	case !in.Terms.Valid():
		return errors.New("this server has no such format, rules or length of series")
	case in.Seats != 0 && (in.Seats < wire.MinSeats || in.Seats > wire.MaxSeats):
		return fmt.Errorf("a room has %d to %d seats", wire.MinSeats, wire.MaxSeats)
	default:
		return nil
	}
}

func (in Open) apply(r *Room) error {
	r.terms, r.capacity = in.Terms, cmp.Or(in.Seats, r.capacity)
	return nil
}

func stepOf(back bool) int {
	if back {
		return -1
	}
	return 1
}

// StepTerm moves one of the terms on to its next value, or back.
type StepTerm struct {
	By   wire.SeatID
	Term wire.Term
	Back bool
}

func (in StepTerm) apply(r *Room) error {
	return r.asHost(in.By, func() error {
		step, terms := stepOf(in.Back), &r.terms
		switch in.Term {
		case wire.ContestTerm:
			terms.Contest = wire.Contest((int(terms.Contest+wire.Contests) + step) % int(wire.Contests))
		case wire.RulesTerm:
			terms.Rules = stepRules(terms.Rules, step)
		case wire.FirstToTerm:
			terms.FirstTo = min(max(terms.FirstTo+step, 0), wire.MaxFirstTo)
		default:
			return errors.New("this server has no such setting")
		}
		return nil
	})
}

func stepRules(rules game.Rules, step int) game.Rules {
	count := 0
	for game.Rules(count).Valid() {
		count++
	}
	return game.Rules((int(rules) + count + step) % count)
}

// asHostAt is asHost for a change to one seat.
func (r *Room) asHostAt(by, id wire.SeatID, change func(*seat) error) error {
	return r.asHost(by, func() error {
		if s := r.find(id); s != nil {
			return change(s)
		}
		return errors.New("they have left the room")
	})
}

// StepHandicap makes a seat's handicap a step heavier, or lighter.
type StepHandicap struct {
	By, Seat wire.SeatID
	Back     bool
}

func (in StepHandicap) apply(r *Room) error {
	return r.asHostAt(in.By, in.Seat, func(s *seat) error {
		s.handicap = min(max(s.handicap+wire.Handicap(stepOf(in.Back)), 0), wire.MaxHandicap)
		return nil
	})
}

// Kick sends a seat out. A person with a key cannot come back.
type Kick struct{ By, Seat wire.SeatID }

func (in Kick) apply(r *Room) error {
	return r.asHostAt(in.By, in.Seat, func(s *seat) error {
		switch {
		case s.id == in.By:
			return errors.New("you cannot remove yourself; leave instead")
		case s == r.owner:
			return errors.New("the room is theirs, and you are its host only while they are away")
		case !s.isBot():
			r.emit(Kicked{Seat: s.id})
		}
		s.barred = true
		r.announce(r.host().Name + " removed " + s.Name)
		r.remove(s)
		return nil
	})
}

// HandOver makes another person the room's owner.
type HandOver struct{ By, Seat wire.SeatID }

func (in HandOver) apply(r *Room) error {
	return r.asHostAt(in.By, in.Seat, func(s *seat) error {
		if !s.connected() {
			return errors.New("only a person who is here can be the host")
		}
		r.owner = s
		r.announce(s.Name + " is now the host")
		return nil
	})
}
