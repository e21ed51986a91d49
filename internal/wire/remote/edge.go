package remote

import (
	"errors"
	"math/rand/v2"
	"slices"
	"time"

	"github.com/sshtris/sshtris/game"
	"github.com/sshtris/sshtris/internal/wire"
)

// Edge makes a [Link] one between an edge and its home. Such a link can begin
// offline and start solo games meanwhile. It reports games in batches, and sends no
// heartbeats, since its stream notices its own failure.
//
// The functions are called with the link's lock held, so they must not block.
type Edge struct {
	// Seed picks the seed of a game that starts while the link is offline.
	Seed func(game.Mode) (uint64, error)
	// Deliver takes each solo game that ends, without its Account. over says that it
	// was played to its end. It is called only from Send.
	Deliver func(d wire.Delivery, over bool)
	// Panicked is given a panic in one of the link's goroutines, which then ends
	// only the session.
	Panicked func(cause any)
}

// dealLocked starts a game without the home.
func (l *Link) dealLocked(start wire.StartGame) (wire.Event, error) {
	setup, err := start.Setup()
	if err != nil {
		return nil, err
	}
	if displaces := start.Conflict(l.status.Resumable); displaces != nil {
		return displaces, nil
	}
	if !setup.Chosen {
		if setup.Seed, err = l.config.Edge.Seed(setup.Mode); err != nil {
			return nil, err
		}
	}
	id, stage := wire.GameID(rand.Uint64()), game.New(setup)
	l.games = append(l.games, &soloGame{id: id, result: stage.Result(), latest: stage.Bookmark(), began: time.Now(), detached: true})
	l.forgetDeliveredLocked()
	return &wire.Dealt{Game: id, Recording: stage.Recording(), Played: stage}, nil
}

// noteFirstKeyLocked marks the Daily as tried, which a home that is away cannot do.
func (l *Link) noteFirstKeyLocked(g *soloGame, setup game.Setup) {
	today := g.began.UTC().Truncate(24 * time.Hour)
	g.hasTry = l.config.Edge != nil && setup.Mode == game.Daily && !setup.Chosen && !l.status.Guest() && !l.status.Player.DailyTried.Equal(today)
	if g.hasTry {
		status := *l.status
		status.Player.DailyTried = today
		l.hearLocked(&status)
	}
}

// VoidDaily gives up a Daily that holds the day's try and is still being played, so
// that the try is given back. It reports whether there was one.
func (l *Link) VoidDaily() bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	for _, g := range l.games {
		if g.hasTry && !g.delivered {
			g.delivered = true
			l.sendBatchLocked()
			l.endGameLocked(g.id, &wire.DiscardGame{Game: g.id, Void: true})
			return true
		}
	}
	return false
}

// deliverLocked hands a game that has ended to the edge, once.
func (l *Link) deliverLocked(g *soloGame) {
	daily := g.result.Mode == game.Daily
	if l.config.Edge == nil || g.delivered || !g.played && (daily || !g.over()) {
		return
	}
	g.delivered = true
	d := wire.Delivery{Game: g.id, Mode: g.result.Mode, Report: *g.edgeReport()}
	if _, discarded := g.ending.(*wire.DiscardGame); discarded && !daily {
		d.Outcome = wire.GameDiscarded
	}
	l.config.Edge.Deliver(d, g.over())
}

func (g *soloGame) edgeReport() *wire.EdgeReport {
	return &wire.EdgeReport{Recording: g.latest.Recording(), Began: g.began, At: g.reported}
}

// forgetDeliveredLocked drops the games that an edge need not rejoin. The latest
// stays if it is over, since the screen waits for its receipt.
func (l *Link) forgetDeliveredLocked() {
	if l.config.Edge != nil && len(l.games) > 0 {
		latest := l.games[len(l.games)-1]
		l.games = slices.DeleteFunc(l.games, func(g *soloGame) bool { return g != latest || g.ending != nil && !g.over() })
	}
}

// recoverPanic ends an edge's session after a panic. It must be deferred.
func (l *Link) recoverPanic() {
	if l.config.Edge == nil {
		return
	}
	if cause := recover(); cause != nil {
		l.config.Edge.Panicked(cause)
		l.mu.Lock()
		defer l.mu.Unlock()
		l.failLocked(errors.New("something went wrong on the server; please connect again"))
	}
}
