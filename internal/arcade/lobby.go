package arcade

import (
	"net/netip"
	"time"

	"github.com/sshtris/sshtris/internal/wire"
	"github.com/sshtris/sshtris/store"
)

const (
	lobbyFresh  = time.Second
	lobbyPeople = 100
	lobbyRooms  = 20
)

// Person is someone who is here.
type Person struct {
	wire.Person

	// These are for admins only.
	Addr     netip.Addr
	Key      store.Key
	Activity string // what Doing would be if they had spectators on
}

// Lobby returns a summary of the arcade. One is shared by all who ask within a
// second, and its lists are bounded, so asking costs the same in any crowd. It
// may read the disk.
func (a *Arcade) Lobby() *wire.Lobby {
	a.lobbyMu.Lock()
	defer a.lobbyMu.Unlock()
	if a.lobby == nil || time.Since(a.lobbyAt) >= lobbyFresh {
		records, err := a.config.Store.Latest()
		if err != nil {
			a.config.Log.Error("cannot read the latest records", "err", err)
		}
		a.lobby, a.lobbyAt = a.summary(), time.Now()
		a.lobby.Records = records
	}
	return a.lobby
}

func (a *Arcade) summary() *wire.Lobby {
	a.mu.Lock()
	defer a.mu.Unlock()
	l := &wire.Lobby{Online: len(a.sessions), Waiting: len(a.queue.tickets), Matches: len(a.rooms), Bots: a.bots.Seated()}
	for _, p := range a.whoLocked() {
		if p.Playing {
			l.Playing++
		}
		if len(l.People) < lobbyPeople {
			l.People = append(l.People, p.Person)
		}
	}
	for _, r := range a.rooms {
		if r.code == "" || len(l.Rooms) == lobbyRooms {
			continue
		}
		r.locked(func() {
			if listing, public := r.rules.Listing(); public {
				l.Rooms = append(l.Rooms, listing)
			}
		})
	}
	return l
}

// Who lists everyone who is here, those in a game first.
func (a *Arcade) Who() []Person {
	a.mu.Lock()
	defer a.mu.Unlock()
	return a.whoLocked()
}

func (a *Arcade) whoLocked() []Person {
	queued := make(map[*Session]bool, len(a.queue.tickets))
	for _, t := range a.queue.tickets {
		queued[t.session] = true
	}
	var playing, idle []Person
	for _, s := range a.sessions {
		p := Person{wire.Person{Name: s.name(), Doing: "menu", Watchable: !s.private.Load(), Bot: s.peer.Bot}, s.peer.Addr, s.peer.Account.Key, ""}
		switch seat, solo := s.seat.Load(), s.games.Current(); {
		case seat != nil:
			p.Doing, p.Playing = seat.room.format.String(), true
		case solo != nil:
			p.Doing, p.Playing = solo.Mode().String(), true
		case s.peer.Bot:
			p.Doing = "waiting"
		case a.challengingLocked(s):
			p.Doing = "challenging"
		case queued[s]:
			p.Doing = "duel queue"
		case s.watching.Load() != nil || s.projecting.Load() != nil:
			p.Doing = "watching"
		}
		p.Activity = p.Doing
		if !p.Watchable || s.login.Player().HidesActivity() {
			p.Doing, p.Playing, p.Watchable = "here", false, false
		}
		if p.Playing {
			playing = append(playing, p)
		} else {
			idle = append(idle, p)
		}
	}
	return append(playing, idle...)
}
