package arcade

import (
	"errors"

	"github.com/sshtris/sshtris/internal/arcade/games"
	"github.com/sshtris/sshtris/internal/arcade/players"
	"github.com/sshtris/sshtris/internal/wire"
)

var errUnknown = errors.New("this server does not know that request")

// Send implements [wire.Link]. What needs only memory is done before it returns.
// A request that needs the disk is queued, and answered from another goroutine.
func (s *Session) Send(request wire.Request) {
	if s.gone.Load() {
		return
	}
	s.outbox.sending.Store(true)
	defer s.outbox.sending.Store(false)
	if ask, ok := request.(*wire.Ask); ok {
		s.handle(ask.Request, reply{to: &s.outbox, asked: true, tag: ask.Tag})
	} else {
		s.handle(request, reply{to: &s.outbox})
	}
}

// handle replies to each request exactly once. A function that is given the
// reply uses it if it succeeds, and otherwise returns the refusal.
func (s *Session) handle(request wire.Request, reply reply) {
	a := s.arcade
	switch r := request.(type) {
	case *wire.StartGame:
		reply.refuse(s.startGame(r, reply))
	case *wire.ResumeGame:
		reply.refuse(s.resumeGame(r, reply))
	case *wire.RejoinGame:
		reply.refuse(s.rejoinGame(*r, reply))

	case *wire.JoinQueue:
		s.findMatch(wire.Duel, reply, func() error { return s.joinQueueLocked(reply) })
	case *wire.ChallengeBot:
		s.findMatch(wire.BotDuel, reply, func() error { return s.challengeBotLocked(r, reply) })
	case *wire.JoinRoyale:
		s.findMatch(wire.Royale, reply, func() error { return s.joinRoyaleLocked(reply) })
	case *wire.OpenRoom:
		s.findMatch(wire.Custom, reply, func() error { return s.hostRoomLocked(r, reply) })
	case *wire.ChallengeEntrant:
		s.findMatch(wire.BotDuel, reply, func() error { return s.challengeLocked(r.Name, reply) })
	case *wire.JoinRoom:
		s.joinRoom(r.Code, reply)
	case *wire.CreateRoom:
		s.createRoom(*r, reply)
	case *wire.NameRoom:
		s.nameRoom(r.Name, reply)
	case *wire.WatchRoom:
		reply.refuse(s.watchRoom(r.Room, reply))
	case *wire.ReturnToSeat:
		s.findSeat(reply, func() error { return s.returnToSeatLocked(reply) })
	case *wire.JoinLadder:
		s.findSeat(reply, func() error { return s.joinLadderLocked(r.Against, reply) })
	case *wire.Watch:
		reply.refuse(s.watch(r.Name, reply))

	case *wire.Rename:
		s.await(s.login.Rename(r.Name), reply.done)
	case *wire.SaveSettings:
		s.await(s.login.SaveSettings(r.Changes), func(err error) {
			if err != nil {
				err = errors.New("your settings were not saved: " + err.Error())
			}
			reply.done(err)
		})

	case *wire.ReadLobby:
		s.read(reply, func() (wire.Event, error) { return a.Lobby(), nil })
	case *wire.ReadBoard:
		s.read(reply, s.boardReader(*r))
	case *wire.ReadReplay:
		s.read(reply, s.replayReader(r.ID))
	case *wire.ReadProfile:
		s.read(reply, s.profileReader(r.Name))
	case *wire.ReadHistory:
		s.read(reply, s.historyReader(r.Skip))

	default:
		if !s.handleSocial(request, reply) {
			reply.done(s.carryOut(request))
		}
	}
}

// carryOut is handle for a request that has no result and needs no disk.
func (s *Session) carryOut(request wire.Request) error {
	switch r := request.(type) {
	case *wire.Played:
		s.played(r)
	case *wire.CloseGame:
		s.atSolo(r.Game, (*games.Game).Close)
	case *wire.DiscardGame:
		if r.Void && s.peer.AtEdge {
			s.atSolo(r.Game, (*games.Game).Void)
		}
		s.atSolo(r.Game, (*games.Game).Discard)
	case *wire.ReadStatus:
		s.outbox.mark(staleStatus)
	case *wire.ReadRoom:
		s.others = max(r.Others, 1)
		if r.IfChanged {
			s.outbox.mark(staleRivals)
		} else {
			s.outbox.mark(staleRoom)
		}
		s.noteSeatSeen()
	case *wire.ReadWatched:
		s.others = max(r.Others, 1)
		s.outbox.mark(staleWatched)
	case *wire.Unwatch:
		s.unwatch()
	case *wire.SetWatchable:
		s.private.Store(!r.Watchable)
		s.arcade.activityChanged()
		s.updateSeat()
	case *wire.LeaveQueue, *wire.LeaveRoom:
		s.leaveSeat()
	case *wire.Leave:
		s.leave(r.Dropped)
	default:
		return s.carryOutInRoom(request)
	}
	return nil
}

// await calls done once a write has finished.
func (s *Session) await(write *players.Write, done func(error)) {
	s.arcade.spawn("a reply", func() { done(write.Wait()) })
}
