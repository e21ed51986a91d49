package arcade

import (
	"errors"
	"fmt"

	"github.com/sshtris/sshtris/game"
	"github.com/sshtris/sshtris/internal/arcade/room"
	"github.com/sshtris/sshtris/internal/wire"
)

func (s *Session) watch(name string, reply reply) error {
	var found *Session
	for _, other := range s.arcade.named(name) {
		if other != s && (found == nil || other.playing()) {
			found = other
		}
	}
	switch {
	case found == nil:
		return errors.New("nobody of that name is here; the lobby and the who command list who is")
	case found.private.Load():
		return fmt.Errorf("%s has turned watching off", found.name())
	}
	s.unwatch()
	s.watching.Store(found)
	found.countViewer(1)
	s.watched = &wire.Watched{Name: found.name(), Feed: found.feed}
	reply.with(s.readWatched())
	return nil
}

func (s *Session) playing() bool { return s.seat.Load() != nil || s.games.Current() != nil }

func (s *Session) unwatch() {
	s.projecting.Store(nil)
	if watched := s.watching.Swap(nil); watched != nil {
		watched.countViewer(-1)
	}
}

// countViewer does not wake the player, so that viewers who come and go cost them nothing.
// But an edge must hear of the first and the last, since it reports a game that
// nobody watches only now and then.
func (s *Session) countViewer(change int32) {
	now := s.viewers.Add(change)
	s.outbox.markQuietly(staleViewers)
	if first, last := now == 1 && change > 0, now == 0; s.peer.AtEdge && (first || last) {
		s.outbox.wake()
	}
}

// readWatched brings what the session sees of another up to date. It changes
// nothing of theirs.
func (s *Session) readWatched() *wire.Watched {
	w, target := s.watched, s.watching.Load()
	if p := s.projecting.Load(); p != nil && s.readProjection(p, w.Room) {
		return w
	}
	if target == nil || target.gone.Load() || target.private.Load() {
		s.unwatch()
		*w = wire.Watched{Name: w.Name, Showing: wire.ShowingEnded, Feed: w.Feed}
		return w
	}
	if seat := target.seat.Load(); seat != nil {
		if w.Room == nil {
			w.Room = new(wire.Room)
		}
		if seat.room.view(room.Viewpoint{Seat: seat.id, Others: s.others, Outsider: true}, w.Room) {
			w.Showing, w.Solo = wire.ShowingRoom, nil
			return w
		}
	}
	w.Showing, w.Room = wire.ShowingNothing, nil
	if solo := target.games.Current(); solo != nil {
		if w.Solo == nil {
			w.Solo = new(game.Snapshot)
		}
		frame, paused := solo.Frame()
		w.Showing, *w.Solo = wire.ShowingSolo, frame.Snapshot
		if paused {
			w.Showing, w.Solo.Field, w.Solo.Block = wire.ShowingPaused, game.Field{}, game.Block{}
		}
	}
	return w
}
