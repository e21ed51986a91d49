package arcade

import (
	"errors"
	"fmt"

	"github.com/sshtris/sshtris/game"
	"github.com/sshtris/sshtris/internal/arcade/follow"
	"github.com/sshtris/sshtris/internal/arcade/players"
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
	if displaces := request.Conflict(s.login.Resumable()); displaces != nil {
		reply.with(displaces)
		return nil
	}
	reply.with(dealt(s.login.Start(setup)))
	return nil
}

func (s *Session) resumeGame(request *wire.ResumeGame, reply reply) error {
	mode := request.Mode
	if request.Newest {
		games := s.login.Resumable()
		if len(games) == 0 {
			return errors.New("you have no suspended game; start one with play MODE")
		}
		mode = games[0].Mode
	}
	if !mode.Valid() {
		return errors.New("there is no such mode")
	}
	s.inBackground(reply, func() error {
		return s.login.Resume(s.ctx, mode, s.peer.Remote, func(solo *players.Solo, stage *game.Stage) { reply.with(dealt(solo, stage)) })
	})
	return nil
}

func (s *Session) rejoinGame(request wire.RejoinGame, reply reply) error {
	if !request.Mode.Valid() {
		return errors.New("there is no such mode")
	}
	s.inBackground(reply, func() error {
		receipt, err := s.login.Rejoin(s.ctx, request)
		if receipt != nil {
			reply.with(receipt)
		} else if err == nil {
			reply.with(nil)
		}
		return err
	})
	return nil
}

func dealt(solo *players.Solo, stage *game.Stage) *wire.Dealt {
	frame, _ := solo.Frame()
	return &wire.Dealt{Game: solo.ID(), Recording: frame.Bookmark.Recording(), Played: stage}
}

// atSolo acts on the session's solo game, unless that is no longer the one named.
func (s *Session) atSolo(id wire.GameID, act func(*players.Solo)) {
	if solo := s.login.Solo(); solo != nil && solo.ID() == id {
		act(solo)
	}
}

// played takes a report, which is the path of every key. One for a game that
// has been closed or dealt again is late, and is dropped.
func (s *Session) played(report *wire.Played) {
	var err error
	if solo := s.login.Solo(); solo != nil && solo.ID() == report.Game {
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
