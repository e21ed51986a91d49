package arcade

import (
	"errors"
	"time"

	"github.com/sshtris/sshtris/internal/job"
	"github.com/sshtris/sshtris/internal/wire"
	"github.com/sshtris/sshtris/store"
)

const (
	maxReads  = 16  // of the store, under way for one session
	boardRows = 100 // of a leaderboard on screen
)

var errReading = errors.New("too much is being read for you at once; try again")

// A reader makes a request's result from the store.
type reader func() (wire.Event, error)

// read answers a request from another goroutine, since it may wait for the disk.
func (s *Session) read(reply reply, read reader) {
	s.inBackground(reply, func() error {
		var result wire.Event
		err := s.peer.Jobs.Run(s.ctx, func(*job.Job) (err error) {
			result, err = read()
			return err
		})
		if s.ctx.Err() != nil {
			return nil
		}
		if err == nil {
			reply.with(result)
		}
		return s.arcade.config.Players.Explain(err)
	})
}

// inBackground runs work that uses the reply if it succeeds, and otherwise
// returns the refusal. A session that has left is told nothing.
func (s *Session) inBackground(reply reply, work func() error) {
	if s.reads.Add(1) > maxReads {
		s.reads.Add(-1)
		reply.refuse(errReading)
		return
	}
	s.arcade.spawn("a read", func() {
		defer s.reads.Add(-1)
		if err := work(); s.ctx.Err() == nil {
			reply.refuse(err)
		}
	})
}

func (s *Session) boardReader(request wire.ReadBoard) reader {
	return func() (wire.Event, error) {
		board, err := s.arcade.config.Store.Board(request.Mode, request.Period, time.Now(), boardRows, s.peer.Account.Key)
		return &wire.Board{Board: board}, err
	}
}

func (a *Arcade) replayReader(id store.ID) reader {
	return func() (wire.Event, error) {
		replay, err := a.config.Store.Replay(id)
		return &wire.Replay{Replay: replay}, err
	}
}

func (a *Arcade) profileReader(name string) reader {
	return func() (wire.Event, error) {
		player, err := a.config.Store.Profile(name, store.Viewer{}, time.Now())
		return &wire.Profile{Player: player}, err
	}
}
