package arcade

import (
	"net/netip"
	"slices"
	"strings"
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
		Online: len(people), Waiting: len(a.queue.tickets), Matches: len(a.rooms), Bots: a.bots,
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

// KeysOf returns the keys of the player with this name, who may be here and
// not yet stored. It reads the disk.
func (a *Arcade) KeysOf(name string) ([]store.Key, error) {
	player, err := a.store.Find(name)
	if err == nil {
		return player.Keys, nil
	}
	a.mu.Lock()
	defer a.mu.Unlock()
	for _, v := range a.visitors {
		if strings.EqualFold(v.Player().Name, name) && !v.Guest() {
			return v.Player().Keys, nil
		}
	}
	return nil, err
}

// Kick ends every session of the player or guest with this name, and counts them.
func (a *Arcade) Kick(name string, cause error) (kicked int) {
	a.mu.Lock()
	defer a.mu.Unlock()
	for _, v := range a.visitors {
		if !v.gone && strings.EqualFold(v.Player().Name, name) {
			v.session.End(cause)
			kicked++
		}
	}
	return kicked
}

// Announce shows a line to everyone who is here, and counts them.
func (a *Arcade) Announce(text string) int {
	a.mu.Lock()
	defer a.mu.Unlock()
	for _, v := range a.visitors {
		v.tell(text)
	}
	return len(a.visitors)
}

// SetMOTD changes the message of the day. It waits for the disk.
func (a *Arcade) SetMOTD(text string) error {
	if err := a.store.SetMOTD(text); err != nil {
		return err
	}
	a.locked(func() { a.motd, a.lobby = text, nil })
	return nil
}
