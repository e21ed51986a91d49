package arcade

import (
	"errors"
	"fmt"

	"github.com/sshtris/sshtris/internal/arcade/follow"
	"github.com/sshtris/sshtris/internal/arcade/games"
	"github.com/sshtris/sshtris/internal/wire"
)

// A matchGame is a round's game that has been dealt to a session.
type matchGame struct {
	id       wire.GameID
	seat     *seat
	deal     int         // the room's number for it
	follower follow.Game // only the session's Send touches it
}

func (s *Session) startGame(request *wire.StartGame, reply reply) error {
	setup, err := request.Setup()
	if err != nil {
		return err
	}
	if displaces := request.Conflict(s.games.Resumable()); displaces != nil {
		reply.with(displaces)
		return nil
	}
	dealt, err := s.games.Start(setup)
	if err == nil {
		reply.with(dealt)
	}
	return err
}

func (s *Session) resumeGame(request *wire.ResumeGame, reply reply) error {
	mode := request.Mode
	if request.Newest {
		resumable := s.games.Resumable()
		if len(resumable) == 0 {
			return errors.New("you have no suspended game; start one with play MODE")
		}
		mode = resumable[0].Mode
	}
	if !mode.Valid() {
		return errors.New("there is no such mode")
	}
	s.inBackground(reply, func() error {
		return s.games.Resume(s.ctx, mode, func(dealt *wire.Dealt) { reply.with(dealt) })
	})
	return nil
}

func (s *Session) rejoinGame(request wire.RejoinGame, reply reply) error {
	if !request.Mode.Valid() {
		return errors.New("there is no such mode")
	}
	s.inBackground(reply, func() error {
		receipt, err := s.games.Rejoin(s.ctx, request)
		if receipt != nil {
			reply.with(receipt)
		} else if err == nil {
			reply.with(nil)
		}
		return err
	})
	return nil
}

// atSolo acts on the session's solo game, unless that is no longer the one named.
func (s *Session) atSolo(id wire.GameID, act func(*games.Game)) {
	if solo := s.games.Current(); solo != nil && solo.ID() == id {
		act(solo)
	}
}

// played takes a report, which is the path of every key. One for a game that
// has been closed or dealt again is late, and is dropped.
func (s *Session) played(report *wire.Played) {
	var err error
	if solo := s.games.Current(); solo != nil && solo.ID() == report.Game {
		err = solo.Report(report)
	} else if g := s.game.Load(); g != nil && g.id == report.Game {
		if err = g.follower.Take(report.Progress, report.Stage); err == nil {
			err = g.seat.room.report(s, g)
		}
	}
	if err != nil {
		s.peer.End(fmt.Errorf("the server cannot follow your game: %w", err))
	}
}
