package arcade

import (
	"net/netip"
	"slices"
	"time"

	"github.com/sshtris/sshtris/store"
)

const (
	lobbyFresh  = time.Second
	lobbyPeople = 100
	lobbyRooms  = 20
)

// Lobby is a summary of the arcade. One is shared by all who look within a
// second, and its lists are bounded, so a look costs the same in any crowd.
type Lobby struct {
	Online  int
	Playing int
	Waiting int // for a duel
	Matches int
	Bots    int
	People  []Person // those in a game first
	Rooms   []OpenRoom
	Records []store.Row
	MOTD    string

	at time.Time
}

// Person is someone who is here.
type Person struct {
	Name      string
	Doing     string
	Playing   bool
	Watchable bool
	Addr      netip.Addr // for admins only
}

// OpenRoom is a public room.
type OpenRoom struct {
	Code, Host      string
	Seats, Capacity int
	Playing         bool
}

// Lobby returns the current summary, which must not be changed.
func (a *Arcade) Lobby() *Lobby {
	a.mu.Lock()
	defer a.mu.Unlock()
	if a.lobby != nil && time.Since(a.lobby.at) < lobbyFresh {
		return a.lobby
	}
	people := a.who()
	l := &Lobby{
		Online: len(people), Waiting: len(a.queue.tickets), Matches: len(a.rooms), Bots: a.bots.total(),
		People: slices.Clone(people[:min(len(people), lobbyPeople)]), Records: a.records, MOTD: a.motd, at: time.Now(),
	}
	for _, p := range people {
		if p.Playing {
			l.Playing++
		}
	}
	for _, r := range a.rooms {
		if host := r.host(); r.public && host != nil && len(l.Rooms) < lobbyRooms {
			l.Rooms = append(l.Rooms, OpenRoom{r.code, host.name, len(r.seats), r.capacity, r.phase != Gathering})
		}
	}
	a.lobby = l
	return l
}

// Who lists everyone who is here, those in a game first.
func (a *Arcade) Who() []Person {
	a.mu.Lock()
	defer a.mu.Unlock()
	return a.who()
}

func (a *Arcade) who() []Person {
	queued := make(map[*Visitor]bool, len(a.queue.tickets))
	for _, t := range a.queue.tickets {
		queued[t.visitor] = true
	}
	var playing, idle []Person
	for _, v := range a.visitors {
		p := Person{Name: v.Player().Name, Doing: "menu", Playing: v.playing(), Watchable: !v.private, Addr: v.session.Addr}
		switch {
		case v.gone || p.Name == "": // leaving, or not yet read from the store
			continue
		case v.seat != nil:
			p.Doing = v.seat.room.format.String()
		case v.solo() != nil:
			p.Doing = v.solo().setup.Mode.String()
		case queued[v]:
			p.Doing = "duel queue"
		case v.watching != nil:
			p.Doing = "watching"
		}
		if p.Playing {
			playing = append(playing, p)
		} else {
			idle = append(idle, p)
		}
	}
	return append(playing, idle...)
}
