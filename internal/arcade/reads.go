package arcade

import (
	"errors"
	"time"

	"github.com/sshtris/sshtris/internal/job"
	"github.com/sshtris/sshtris/internal/wire"
	"github.com/sshtris/sshtris/store"
)

const (
	maxReads    = 16  // of the store, under way for one session
	boardRows   = 100 // of a leaderboard on screen
	historyPage = 100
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
		now := time.Now().UTC()
		date := now.AddDate(0, 0, -int(request.DaysAgo))
		board, err := s.arcade.config.Store.PastBoard(request.Mode, request.Period, date, now, boardRows, s.peer.Account.Key)
		return &wire.Board{Board: board}, err
	}
}

func (s *Session) replayReader(id store.ID) reader {
	return func() (wire.Event, error) {
		replay, err := s.arcade.config.Store.ReplayFor(id, s.viewer(), time.Now())
		return &wire.Replay{Replay: replay}, err
	}
}

func (s *Session) profileReader(name string) reader {
	return func() (wire.Event, error) {
		player, err := s.arcade.config.Store.Profile(name, s.viewer(), time.Now())
		return &wire.Profile{Player: player}, err
	}
}

func (s *Session) historyReader(skip int) reader {
	return func() (wire.Event, error) {
		games, err := s.arcade.config.Store.History(s.peer.Account.Key, store.HistoryQuery{Skip: skip, Limit: historyPage})
		return &wire.History{Games: games}, err
	}
}

func (s *Session) viewer() store.Viewer {
	key, isAdmin := s.peer.Account.Key, s.arcade.config.IsAdmin
	return store.Viewer{Key: key, Admin: isAdmin != nil && isAdmin(key)}
}
