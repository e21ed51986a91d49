package arcade

import (
	"hash/maphash"
	"time"

	"github.com/sshtris/sshtris/internal/arcade/room"
	"github.com/sshtris/sshtris/internal/wire"
)

// A projection is a session's view of a whole room, in which it has no seat.
type projection struct {
	code string
	room *runningRoom // nil while a lasting room is empty
}

// feedSeed gives all the projectors of one room the same feed.
var feedSeed = maphash.MakeSeed()

func (s *Session) watchRoom(typed string, reply reply) error {
	found, err := s.arcade.findRoom(s.peer.Account, typed)
	if err != nil {
		return err
	}
	if s.barredFrom(found) {
		return room.ErrBarred
	}
	s.unwatch()
	s.projecting.Store(&projection{code: found.code})
	s.watched = &wire.Watched{Showing: wire.ShowingRoom, Room: new(wire.Room), Feed: maphash.String(feedSeed, found.code)}
	reply.with(s.readWatched())
	return nil
}

// readProjection brings the session's view of a room up to date, and reports false if the room has gone.
func (s *Session) readProjection(p *projection, view *wire.Room) bool {
	from := room.Viewpoint{Others: s.others, Outsider: true}
	if p.room != nil && p.room.view(from, view) {
		return true
	}
	if r := s.arcade.running(p.code); r != p.room {
		p = &projection{p.code, r}
		s.projecting.Store(p)
		return s.readProjection(p, view)
	}
	stored, err := s.arcade.config.Store.FindRoom(p.code, time.Now())
	*view = wire.Room{Format: wire.Custom, Code: stored.Code, Name: stored.Name, Terms: wire.TermsOf(stored.Options), Season: wire.SeasonOf(stored.Season)}
	return err == nil
}
