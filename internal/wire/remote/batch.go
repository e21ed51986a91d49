package remote

import (
	"time"

	"github.com/sshtris/sshtris/game"
	"github.com/sshtris/sshtris/internal/wire"
)

// batchEvery is how much of a solo game is lost, at most, if its edge is killed.
const batchEvery = time.Second

// A batch is the part of a solo game that has been reported to the link and not yet sent.
type batch struct {
	watched bool          // someone is watching, so no report can wait
	held    *soloGame     // nil if there is none
	since   game.Bookmark // what the home has of it
}

// batchLocked reports whether it has taken over the sending of a report. It must
// be called before the game is brought up to date.
func (l *Link) batchLocked(g *soloGame, played *wire.Played) bool {
	canWait := l.config.Edge && !l.watched && !g.detached && g.played && played.Paused == g.paused && !played.Stage.Over()
	switch {
	case !canWait:
		l.sendBatchLocked()
	case l.held != g:
		l.sendBatchLocked()
		l.held, l.since = g, g.latest
		// All of an edge's batches leave at once, so the home wakes once for them.
		time.AfterFunc(time.Until(time.Now().Truncate(batchEvery).Add(batchEvery)), func() {
			defer l.recoverPanic()
			l.mu.Lock()
			defer l.mu.Unlock()
			l.sendBatchLocked()
		})
	}
	return canWait
}

func (l *Link) sendBatchLocked() {
	if g := l.held; g != nil {
		l.conn.send(&wire.Played{Game: g.id, Progress: g.latest.Since(l.since), Paused: g.paused})
		l.held = nil
	}
}
