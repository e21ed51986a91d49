package arcade

import (
	"time"

	"github.com/sshtris/sshtris/internal/wire"
)

func (s *Session) follows(topic wire.Topics) bool { return wire.Topics(s.topics.Load())&topic != 0 }

func (s *Session) follow(topics wire.Topics) {
	s.topics.Store(uint32(topics))
	s.outbox.mark(staleChat | staleActivity)
	if s.follows(wire.MenuFeed) {
		s.arcade.activityChanged() // The day may have changed, or a ban run out.
		s.refreshNews()
	}
}

// appendTopics appends the events of the followed topics that have changed, and any change of challenges.
func (s *Session) appendTopics(events []wire.Event, stale staleness) []wire.Event {
	if r, _ := s.presentRoom(); s.follows(wire.RoomChat) && r != nil && r != s.chatRoom {
		stale |= staleChat
	}
	if stale&staleChat != 0 && s.follows(wire.LobbyChat|wire.RoomChat) {
		events = append(events, s.readChat())
	}
	if activity := s.arcade.publisher.latest.Load(); stale&staleActivity != 0 && s.follows(wire.MenuFeed) && activity != nil {
		events = append(events, activity)
	}
	if stale&staleNews != 0 {
		events = append(events, s.news.latest.Load())
	}
	if stale&staleChallenges != 0 {
		events = append(events, s.readChallenges())
	}
	return events
}

// handleSocial is handle for chat, news and races. It reports false for any other request.
func (s *Session) handleSocial(request wire.Request, reply reply) bool {
	switch r := request.(type) {
	case *wire.Follow:
		s.follow(r.Topics)
		reply.with(nil)
	case *wire.PostChat:
		reply.done(s.postChat(r))
	case *wire.MuteChat:
		s.mute(r, reply)
	case *wire.MarkNewsRead:
		s.markNewsRead(time.Unix(0, r.Through), reply)
	case *wire.OpenRace:
		s.openRace(r.Ghost, reply)
	case *wire.SendRace:
		s.sendRace(*r, reply)
	case *wire.ReadNextAbove:
		s.read(reply, s.nextAboveReader(r.Mode))
	default:
		return false
	}
	return true
}
