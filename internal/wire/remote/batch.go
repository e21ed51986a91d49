package remote

import (
	"time"

	"github.com/sshtris/sshtris/game"
	"github.com/sshtris/sshtris/internal/wire"
)

// An edge holds back the requests that only keep wells up to date. All of its links
// send them at the same moments, so the home wakes once for many players.
const (
	// soloBatchEvery is how much of a solo game is lost, at most, if its edge is killed.
	soloBatchEvery = time.Second
	// liveBatchEvery is for a game that others can see, and is as often as they draw it.
	liveBatchEvery = 50 * time.Millisecond
)

// A batch is what an edge's link has been asked to send, and has not sent yet.
type batch struct {
	watched  bool          // someone is watching the session
	last     batchedReport // the latest from the session
	holding  bool          // last has not been sent
	since    game.Bookmark // what the home has of its game
	others   int           // of the latest ReadRoom
	readRoom bool          // one is being held
	timer    *time.Timer
}

type batchedReport struct {
	at    game.Bookmark
	match bool
	batchState
}

// batchState is the part of a report whose change must be sent at once.
type batchState struct {
	game                 wire.GameID
	played, paused, over bool
	rowsSent             int
}

// holdPlayedLocked reports whether it has taken over the sending of a report.
func (l *Link) holdPlayedLocked(played *wire.Played, match bool) bool {
	if l.config.Edge == nil {
		return false
	}
	stage := played.Stage
	next := batchedReport{stage.Bookmark(), match, batchState{game: played.Game, played: stage.Played(), paused: played.Paused, over: stage.Over()}}
	if match {
		next.rowsSent = stage.Stats().Sent
	}
	canWait := next.batchState == l.last.batchState
	if !canWait {
		l.sendBatchLocked()
	} else if !l.holding {
		l.holding, l.since = true, l.last.at
	}
	l.last = next
	l.scheduleBatchLocked()
	return canWait
}

// holdReadRoomLocked reports whether it has taken over the sending of a request.
func (l *Link) holdReadRoomLocked(request *wire.ReadRoom) bool {
	canWait := l.config.Edge != nil && l.state == online && l.last.match && !l.last.over && request.Others == l.others
	l.others, l.readRoom = request.Others, canWait
	l.scheduleBatchLocked()
	return canWait
}

func (l *Link) scheduleBatchLocked() {
	if l.timer != nil || !l.holding && !l.readRoom {
		return
	}
	every := soloBatchEvery
	if l.last.match || l.watched {
		every = liveBatchEvery
	}
	l.timer = time.AfterFunc(time.Until(time.Now().Truncate(every).Add(every)), func() {
		defer l.recoverPanic()
		l.mu.Lock()
		defer l.mu.Unlock()
		l.sendBatchLocked()
	})
}

func (l *Link) sendBatchLocked() {
	if l.holding {
		l.conn.send(&wire.Played{Game: l.last.game, Progress: l.last.at.Since(l.since), Paused: l.last.paused})
	}
	if l.readRoom {
		l.conn.send(&wire.ReadRoom{Others: l.others, IfChanged: true})
	}
	if l.timer != nil {
		l.timer.Stop()
	}
	l.holding, l.readRoom, l.timer = false, false, nil
}
