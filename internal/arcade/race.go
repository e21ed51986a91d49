package arcade

import (
	"time"

	"github.com/sshtris/sshtris/game"
	"github.com/sshtris/sshtris/internal/arcade/chat"
	"github.com/sshtris/sshtris/internal/arcade/players"
	"github.com/sshtris/sshtris/internal/wire"
	"github.com/sshtris/sshtris/store"
)

func (s *Session) openRace(ghost store.ID, reply reply) {
	config := &s.arcade.config
	s.inBackground(reply, func() error {
		race, err := config.Store.Race(ghost, store.Viewer{Key: s.peer.Account.Key}, time.Now())
		if err != nil {
			return config.Players.Explain(err)
		}
		if !s.login.Guest() {
			if err := s.login.OpenRace(race.Ghost).Wait(); err != nil && race.Counts {
				race.Counts = false
				s.outbox.Tell("This race will not be reported: " + err.Error() + ".")
			}
		}
		reply.with(&wire.OpenedRace{Race: race})
		return nil
	})
}

func (s *Session) sendRace(request wire.SendRace, reply reply) {
	s.inBackground(reply, func() error {
		err := s.arcade.SendRace(s.login, s.author(), request.Ghost, request.To)
		if err == nil {
			reply.with(nil)
		}
		return err
	})
}

// SendRace leaves a race in the news of the player with a name. It is limited as
// chat is, and waits for the disk.
func (a *Arcade) SendRace(from *players.Login, author chat.Author, ghost store.ID, to string) error {
	if err := a.moderator.Allow(author, time.Now()); err != nil {
		return err
	}
	defer a.recordsChanged()
	return from.SendRace(ghost, to).Wait()
}

func (s *Session) nextAboveReader(mode game.Mode) reader {
	return func() (wire.Event, error) {
		replay, err := s.arcade.config.Store.NextAbove(mode, store.Viewer{Key: s.peer.Account.Key}, time.Now())
		return &wire.Replay{Replay: replay}, err
	}
}
