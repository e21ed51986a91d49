package arcade

import (
	"context"
	"fmt"
	"math/rand/v2"
	"net/netip"
	"sync/atomic"
	"time"

	"github.com/sshtris/sshtris/internal/arcade/games"
	"github.com/sshtris/sshtris/internal/arcade/players"
	"github.com/sshtris/sshtris/internal/arcade/room"
	"github.com/sshtris/sshtris/internal/job"
	"github.com/sshtris/sshtris/internal/wire"
	"github.com/sshtris/sshtris/store"
)

// Peer is the connection behind a Session. Neither function may block.
type Peer struct {
	Account store.Account // with no Key for a guest
	Addr    netip.Addr
	AtEdge  bool // its screens run on an edge, which is believed as this process is
	Remote  bool // its messages are encoded, so no Stage passes between it and the arcade
	// Bot marks an outside bot, which calls itself BotName. Its key becomes a bot's.
	Bot     bool
	BotName string
	Jobs    job.Pool          // runs its reads and its replaying
	Wake    func()            // there is something to Poll
	End     func(cause error) // disconnect it, even if it has stopped polling
}

// Session is the arcade's end of one [wire.Link]. A session in the same process
// uses it directly. Any other link carries messages to and from it.
type Session struct {
	arcade *Arcade
	peer   Peer
	login  *players.Login
	games  *games.Session
	outbox outbox
	feed   uint64          // as in wire.Watched
	ctx    context.Context // ends when it leaves
	cancel context.CancelFunc

	// Other sessions and rooms read and change these.
	seat       atomic.Pointer[seat] // changed only under its room's lock
	game       atomic.Pointer[matchGame]
	watching   atomic.Pointer[Session]
	projecting atomic.Pointer[projection]
	place      atomic.Pointer[wire.SeriesPlace] // in the last series of a room that it has left
	viewers    atomic.Int32
	reads      atomic.Int32 // of the store, under way
	private    atomic.Bool
	gone       atomic.Bool
	topics     atomic.Uint32 // wire.Topics
	news       newsState

	// Only Send and Poll touch these.
	others  int // how many other wells it shows
	room    *wire.Room
	rivals  rivalsSent
	watched *wire.Watched
	polled  []wire.Event
	chatState
}

// Connect lets a session in. It waits for the player's earlier writes and reads
// the disk, and it stores nothing. The caller must send [wire.Leave] in the end.
func (a *Arcade) Connect(peer Peer) (*Session, error) {
	s := &Session{arcade: a, peer: peer, others: 1, feed: rand.Uint64()}
	s.outbox.peer, s.outbox.arcade = &s.peer, a
	if err := s.logIn(); err != nil {
		return nil, err
	}
	s.games = a.games.Join(games.Peer{
		Login: s.login, Screen: &s.outbox, Jobs: peer.Jobs, Network: peer.Account.Network, Remote: peer.Remote, AtEdge: peer.AtEdge,
	})
	a.config.Log.Info("arrived", "name", s.name(), "key", peer.Account.Key, "address", peer.Addr)
	s.ctx, s.cancel = context.WithCancel(context.Background())
	a.mu.Lock()
	defer a.mu.Unlock()
	a.sessions = append(a.sessions, s)
	a.online.Add(1)
	if a.draining {
		s.outbox.Tell(drainNotice)
	}
	if len(a.challengersLocked(s)) > 0 {
		s.outbox.mark(staleChallenges)
	}
	s.outbox.mark(staleStatus)
	return s, nil
}

// logIn keeps a bot's key and a person's each to its own kind of session.
func (s *Session) logIn() (err error) {
	peer, writer := &s.peer, s.arcade.config.Players
	if peer.Bot {
		s.login, err = writer.LoginBot(peer.Account, peer.BotName, &s.outbox)
		return err
	}
	if s.login, err = writer.Login(peer.Account, &s.outbox); err != nil || !s.login.Player().Bot {
		return err
	}
	s.login.Close()
	return fmt.Errorf("this key belongs to the bot %s, so it cannot play or watch as a person; use another key, or make this one a person's again with the command: unbot", s.name())
}

// Poll implements [wire.Link].
func (s *Session) Poll() []wire.Event {
	clear(s.polled)
	events, stale := s.outbox.take(s.polled[:0])
	s.polled = events
	if stale == 0 {
		return events
	}
	// These are read after the queued events were taken, so none is older than those.
	if stale&staleStatus != 0 {
		s.updateSeat()
		events = append([]wire.Event{s.status()}, events...)
	}
	if stale&staleViewers != 0 {
		events = append(events, &wire.Viewers{Count: int(s.viewers.Load())})
	}
	if stale&staleRoom != 0 && s.readRoom() {
		s.rivals.at = time.Time{}
		events = append(events, s.room)
	} else if stale&staleRivals != 0 && s.readRoom() && s.rivals.update(time.Now(), s.room.Others) {
		events = append(events, s.room)
	}
	if stale&staleWatched != 0 && s.watched != nil {
		events = append(events, s.readWatched())
	}
	s.polled = s.appendTopics(events, stale)
	return s.polled
}

func (s *Session) status() *wire.Status {
	a := s.arcade
	status := &wire.Status{
		Key: s.peer.Account.Key, Player: *s.login.Player(), Resumable: s.games.Resumable(), Unsaved: s.games.Unsaved(),
		Online: int(a.online.Load()), MOTD: a.MOTD(), DailyReturned: s.games.DailyReturned(), Place: s.place.Load(),
	}
	if s.viewer().Admin {
		status.Held = a.config.Store.HeldCount()
	}
	if other, priority := s.otherSeat(anyRoom); other != nil {
		status.Seat = &wire.OtherSeat{Format: other.room.format, Dropped: priority == room.Held, Code: other.room.code}
		other.room.locked(func() {
			status.Seat.Name = other.room.rules.Name()
			status.Seat.Host, status.Seat.People = other.room.rules.Company()
		})
	}
	return status
}

func (s *Session) readRoom() bool {
	seat := s.seat.Load()
	if seat == nil {
		return false
	}
	if s.room == nil {
		s.room = new(wire.Room)
	}
	return seat.room.view(room.Viewpoint{Seat: seat.id, Others: s.others}, s.room)
}

// Account returns who is connected.
func (s *Session) Account() store.Account { return s.peer.Account }

// Player returns the player's records, which must not be changed.
func (s *Session) Player() *store.Player { return s.login.Player() }

func (s *Session) name() string { return s.login.Player().Name }

// leave ends the visit, as [wire.Leave] describes.
func (s *Session) leave(dropped bool) {
	a := s.arcade
	s.gone.Store(true)
	s.cancel()
	s.unwatch()
	s.depart()
	s.games.Leave(dropped)
	a.spawn("leaving", func() {
		s.games.AwaitDeliveries()
		_ = s.login.Close().Wait() // It only marks the end of the session's writes.
		s.outbox.post(&wire.Left{Status: s.status()})
	})
}

func (s *Session) depart() {
	a := s.arcade
	a.mu.Lock()
	defer a.mu.Unlock()
	a.sessions = without(a.sessions, s)
	a.online.Add(-1)
	s.leaveLadderLocked()
	s.tellChallengersOfLeavingLocked()
	s.vacateLocked(func(id wire.SeatID) room.Input { return room.Drop{Seat: id} })
}
