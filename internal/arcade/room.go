package arcade

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"time"

	"github.com/sshtris/sshtris/internal/bot"
)

// Format is a kind of room.
type Format uint8

// The formats.
const (
	Duel Format = iota
	BotDuel
	Custom
	Royale
)

func (f Format) String() string { return [...]string{"duel", "bot duel", "room", "royale"}[f] }

// OneOnOne reports whether the format is a match of two, to RoundsToWin.
func (f Format) OneOnOne() bool { return f == Duel || f == BotDuel }

// Phase is where a room has got to.
type Phase uint8

// The phases.
const (
	Gathering Phase = iota
	Playing         // a round, or the countdown to it
	Between         // a round is decided, and the room goes on by itself
	Over            // the match is decided
	Closed
)

// The sizes of rooms and matches.
const (
	MinSeats    = 2
	MaxSeats    = 99
	RoundsToWin = 2

	maxNews = 4 // lines
)

// A room is people and bots who play rounds together. Its own goroutine keeps
// its time, and plays its bots and the games of people who have dropped.
type room struct {
	arcade   *Arcade
	format   Format
	code     string // of a Custom room
	public   bool
	capacity int
	random   *rand.Rand
	poke     chan struct{} // wakes the goroutine

	seats   []*seat // in order of arrival, so the first person is the host
	joined  int     // ever, to number the next
	news    []News
	phase   Phase
	until   time.Time // when the phase moves on by itself; zero if it does not
	round   round
	verdict *verdict // of a duel that is over
}

// News is a line about something that happened in a room.
type News struct {
	Text string
	At   time.Time
}

func (a *Arcade) newRoom(format Format, capacity int) *room {
	r := &room{
		arcade:   a,
		format:   format,
		capacity: capacity,
		random:   rand.New(rand.NewPCG(rand.Uint64(), rand.Uint64())),
		poke:     make(chan struct{}, 1),
	}
	a.rooms = append(a.rooms, r)
	a.spawn("a room", r.run)
	return r
}

func (r *room) add(s *seat) *seat {
	r.joined++
	s.room, s.id = r, r.joined
	r.seats = append(r.seats, s)
	r.changed()
	return s
}

func (r *room) addPerson(v *Visitor) {
	player := v.Player()
	s := r.add(&seat{name: player.Name, account: v.session.Account, rating: player.Rating})
	s.occupy(v)
}

// addBot reports false if the server has no bot to spare.
func (r *room) addBot(level bot.Level) bool {
	if !r.arcade.hasBotFor(r.format) {
		return false
	}
	r.arcade.bots[r.format]++
	s := r.add(&seat{level: level})
	s.name = fmt.Sprintf("bot-%d L%d", s.id, level)
	if r.format == BotDuel {
		s.name = fmt.Sprintf("bot-L%d", level)
	}
	return true
}

// remove takes a seat away, and closes the room behind its last person.
func (r *room) remove(s *seat) {
	if s.gone {
		return
	}
	s.gone = true
	s.vacate()
	r.seats = without(r.seats, s)
	if s.isBot() {
		r.arcade.bots[r.format]--
	}
	if r.phase != Closed && r.people() == 0 {
		r.close("Everyone has left.")
	}
	r.changed()
}

func (r *room) people() (n int) {
	for _, s := range r.seats {
		if !s.isBot() {
			n++
		}
	}
	return n
}

// host returns the person who has been in the room longest, of those connected.
func (r *room) host() *seat {
	if i := slices.IndexFunc(r.seats, func(s *seat) bool { return s.visitor != nil }); i >= 0 && r.format == Custom {
		return r.seats[i]
	}
	return nil
}

// close ends the room with nothing recorded. People stay in their seats to read why.
func (r *room) close(why string) {
	if r.phase == Closed {
		return
	}
	r.announce(why)
	r.phase = Closed
	r.arcade.rooms = without(r.arcade.rooms, r)
	for _, s := range slices.Clone(r.seats) {
		if s.visitor == nil {
			r.remove(s)
		}
	}
	r.changed()
}

func (r *room) announce(text string) {
	if r.phase == Closed { // the reason stays the last word
		return
	}
	if len(r.news) == maxNews {
		r.news = slices.Delete(r.news, 0, 1)
	}
	r.news = append(r.news, News{text, time.Now()})
	// In a round everyone looks several times a second anyway.
	if r.phase != Playing {
		r.changed()
	}
}

// changed wakes the room's goroutine and everyone in it.
func (r *room) changed() {
	select {
	case r.poke <- struct{}{}:
	default:
	}
	for _, s := range r.seats {
		s.wake()
	}
}
