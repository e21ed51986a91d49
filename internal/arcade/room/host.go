package room

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/sshtris/sshtris/internal/bot"
	"github.com/sshtris/sshtris/internal/wire"
)

var errNotHost = errors.New("only the host can do that")

// notYet refuses a change that can be made only between rounds.
func (r *Room) notYet() error {
	if r.inKnockout() {
		return errors.New("wait for the knockout to end")
	}
	return errors.New("wait for the round to end")
}

// host returns the room's owner or, while they are not connected, a stand-in: the
// first to have arrived of those who are playing, or else of those who are sitting
// out. It is nil if the format has no host.
func (r *Room) host() *seat {
	if !r.format.hosted {
		return nil
	}
	var standIn *seat
	for _, s := range r.seats {
		switch {
		case !s.connected():
		case s == r.owner:
			return s
		case standIn == nil || standIn.sittingOut && !s.sittingOut:
			standIn = s
		}
	}
	return standIn
}

// ownerIsKept reports whether the room has an owner who is in it or can come back to it.
func (r *Room) ownerIsKept() bool {
	return r.owner != nil && (!r.owner.gone || slices.Contains(r.absent, r.owner))
}

// TermsToKeep returns the room's terms, if a seat's person may make it a lasting room.
func (r *Room) TermsToKeep(by wire.SeatID) (wire.Terms, error) {
	switch s := r.find(by); {
	case s == nil || s != r.host():
		return wire.Terms{}, errNotHost
	case r.name != "":
		return wire.Terms{}, errors.New("this room has a name already")
	case s != r.owner && r.ownerIsKept():
		return wire.Terms{}, fmt.Errorf("the room is %s's, and only they can name it", r.owner.Name)
	default:
		return r.terms, nil
	}
}

// awaitsHost reports whether a room with a host waits for them to start a round.
func (r *Room) awaitsHost() bool {
	return r.phase == wire.Gathering || r.phase == wire.Between && r.round.winner != nil
}

func (r *Room) isHost(s *seat) bool { return s != nil && s == r.host() }

// asHost makes a change that only the host may make, and only between rounds.
func (r *Room) asHost(by *seat, change func() error) error {
	switch {
	case !r.isHost(by):
		return errNotHost
	case !r.awaitsHost():
		return r.notYet()
	}
	err := change()
	r.changed = err == nil
	return err
}

func (r *Room) canEnd() bool {
	return r.phase == wire.Playing && (r.round.winner != nil || r.round.botsAlone())
}

// startOrEndRound begins a round. During a race that has been won, it ends the race
// instead. During a round that has only bots left, it ends that with no winner.
func (r *Room) startOrEndRound(by *seat) error {
	if r.isHost(by) && r.inKnockout() && !r.until.IsZero() { // The next stage starts at once.
		r.until = r.now
		return nil
	}
	if r.isHost(by) && r.canEnd() {
		if r.round.races {
			r.decideRound()
		} else {
			r.closeRound()
			r.enter(wire.Gathering, 0)
		}
		r.announce(by.Name + " ended the round")
		return nil
	}
	return r.asHost(by, func() error {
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
	return r.asHost(r.find(in.By), func() error {
		if len(r.seats) == wire.MaxSeats {
			return fmt.Errorf("a room holds %d players at most", wire.MaxSeats)
		}
		if in.Unavailable != nil {
			return in.Unavailable
		}
		r.addBot(in.Level, in.Pace)
		r.fitSeats()
		return nil
	})
}

// removeBot sends the newest bot out.
func (r *Room) removeBot() error {
	for _, s := range slices.Backward(r.seats) {
		if s.isBot() {
			r.remove(s)
			return nil
		}
	}
	return errors.New("there is no bot to remove")
}

// Open sets a room's terms, from its next round on. The caller must have checked them with [CheckOpening].
type Open struct{ Terms wire.Terms }

// CheckOpening says why a room cannot be opened in this way, if it cannot.
func CheckOpening(in Open) error {
	if !in.Terms.Valid() {
		return errors.New("this server cannot open a room with those options")
	}
	return nil
}

func (in Open) apply(r *Room) error {
	r.terms, r.changed = in.Terms, true
	r.fitSeats()
	return nil
}

func (r *Room) capacity() int { return cmp.Or(r.format.seats, r.terms.Capacity()) }

// fitSeats keeps the room large enough for those who are in it.
func (r *Room) fitSeats() { r.terms.Seats = max(r.capacity(), len(r.seats)) }

func (r *Room) stepOption(host *seat, request *wire.StepOption) error {
	option := wire.FindRoomOption(request.Name)
	if option == nil {
		return errUnknown
	}
	option.Step(&r.terms, request.Back)
	r.fitSeats()
	if r.isOwner(host) {
		r.emit(OptionsChosen{r.terms})
	}
	return nil
}

func (s *seat) stepHandicap(back bool) error {
	if back {
		s.handicap = max(s.handicap-1, 0)
	} else {
		s.handicap = min(s.handicap+1, wire.MaxHandicap)
	}
	return nil
}

// kick sends a seat out. A person with a key cannot come back.
func (r *Room) kick(host, s *seat) error {
	switch {
	case s == host:
		return errors.New("you cannot remove yourself; leave instead")
	case s == r.owner || r.isOwner(s):
		return errors.New("the room is theirs, and you are its host only while they are away")
	case !s.isBot():
		r.emit(Kicked{Seat: s.id})
	}
	if r.isOwner(host) && s.Key != "" {
		r.emit(Banned{s.member()})
	}
	s.barred = true
	r.announce(host.Name + " removed " + s.Name)
	r.remove(s)
	return nil
}

// handOver makes another person the room's owner. A stand-in cannot give away a
// room whose owner may come back.
func (r *Room) handOver(host, s *seat) error {
	switch {
	case host != r.owner && r.ownerIsKept():
		return fmt.Errorf("the room is %s's, and only they can hand it over", r.owner.Name)
	case r.name != "" && host != r.owner:
		return errors.New("only the room's owner can hand it over")
	case !s.connected():
		return errors.New("only a person who is here can be the host")
	case s.sittingOut && !host.sittingOut:
		return errors.New("someone who is sitting out cannot be made the host")
	}
	r.owner = s
	r.announce(s.Name + " is now the host")
	return nil
}
