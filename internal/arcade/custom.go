package arcade

import (
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/sshtris/sshtris/internal/bot"
)

const (
	roomCodeLength = 5
	defaultSeats   = 8
	emoteEvery     = time.Second
)

// Emote is one of the few things that can be said in a room.
type Emote uint8

var emotes = [...]string{"hi!", "good game", "nice!", "oops", "one more?"}

// Emotes is how many there are, numbered from 0.
const Emotes = Emote(len(emotes))

func (e Emote) String() string { return emotes[e] }

// OpenRoom seats the visitor as the host of a new, private room.
func (v *Visitor) OpenRoom() error {
	return v.sit(func(a *Arcade) error {
		code := newCode(roomCodeLength)
		for a.findRoom(code) != nil {
			code = newCode(roomCodeLength)
		}
		r := a.newRoom(Custom, defaultSeats)
		r.code = code
		r.addPerson(v)
		return nil
	})
}

// JoinRoom seats the visitor in the room with this code, or gives them back the
// seat that they have in its round.
func (v *Visitor) JoinRoom(code string) error {
	return v.sit(func(a *Arcade) error {
		if !a.guesses.allow(v.session.Account) {
			return errGuessing
		}
		r := a.findRoom(normalCode(code))
		if r == nil {
			a.guesses.missed(v.session.Account)
			return errors.New("no room has that code; check it, or ask for a new invitation")
		}
		if s := v.seatAtStake(r); s != nil {
			v.takeBack(s)
			return nil
		}
		if len(r.seats) >= r.capacity {
			return fmt.Errorf("that room is full, with %d seats; its host can add more", r.capacity)
		}
		r.addPerson(v)
		r.announce(v.seat.name + " joined")
		return nil
	})
}

func (a *Arcade) findRoom(code string) *room {
	if i := slices.IndexFunc(a.rooms, func(r *room) bool { return r.format == Custom && r.code == code }); i >= 0 {
		return a.rooms[i]
	}
	return nil
}

// asHost runs a change that only the host may make, between rounds.
func (v *Visitor) asHost(change func(*room) error) (err error) {
	v.atSeat(func(s *seat) {
		r := s.room
		switch {
		case r.phase != Gathering:
			err = errors.New("wait for the round to end")
		case r.host() != s:
			err = errors.New("only the host can do that")
		default:
			err = change(r)
			r.changed()
		}
	})
	return err
}

// StartRound begins a round in the host's room. During one that has only bots
// left in it, it ends that instead, with no winner.
func (v *Visitor) StartRound() error {
	skipped := false
	v.atSeat(func(s *seat) {
		r := s.room
		if skipped = r.host() == s && r.phase == Playing && r.round.botsAlone(); skipped {
			r.regather()
			r.announce(s.name + " ended the round")
		}
	})
	if skipped {
		return nil
	}
	return v.asHost(func(r *room) error {
		if len(r.seats) < MinSeats {
			return errors.New("a round needs two players; invite a friend or add a bot")
		}
		r.startRound()
		return nil
	})
}

// AddBot seats a bot in the host's room, adding a seat for it if need be.
func (v *Visitor) AddBot(level bot.Level) error {
	return v.asHost(func(r *room) error {
		if len(r.seats) == MaxSeats {
			return fmt.Errorf("a room holds %d players at most", MaxSeats)
		}
		if !r.addBot(level) {
			return errNoBots
		}
		r.capacity = max(r.capacity, len(r.seats))
		return nil
	})
}

// RemoveBot sends the newest bot out of the host's room.
func (v *Visitor) RemoveBot() error {
	return v.asHost(func(r *room) error {
		for _, s := range slices.Backward(r.seats) {
			if s.isBot() {
				r.remove(s)
				return nil
			}
		}
		return errors.New("there is no bot to remove")
	})
}

// AddSeats changes the size of the host's room, as far as it can go.
func (v *Visitor) AddSeats(n int) error {
	return v.asHost(func(r *room) error {
		r.capacity = min(max(r.capacity+n, len(r.seats), MinSeats), MaxSeats)
		return nil
	})
}

// TogglePublic lists the host's room in the lobby, or takes it off.
func (v *Visitor) TogglePublic() error {
	return v.asHost(func(r *room) error {
		r.public = !r.public
		return nil
	})
}

// Say shows an emote to the visitor's room, unless they have only just done so.
func (v *Visitor) Say(emote Emote) {
	v.atSeat(func(s *seat) {
		if time.Since(s.emotedAt) >= emoteEvery {
			s.emotedAt = time.Now()
			s.room.announce(s.name + ": " + emote.String())
		}
	})
}
