package remote

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/sshtris/sshtris/game"
	"github.com/sshtris/sshtris/internal/wire"
)

// A link between an edge and its home differs from a player's in these ways:
//
//   - Each end believes the other, and passes over what it does not know.
//   - The stream notices its own failure, so neither end sends heartbeats.
//   - The link can begin offline, and the edge can deal a game meanwhile.
//   - A game that has ended has another way home, so it need not be rejoined.
//   - A solo game that nobody watches is reported in batches.

// Begin returns a Link that is offline, and dials until it is not. The session is
// given status meanwhile. The caller must Close it.
func Begin(config Config, status *wire.Status) *Link {
	life, stop := context.WithCancel(context.Background())
	l := newLink(config, stop)
	l.hearLocked(status)
	l.postLocked(&wire.Connection{})
	go l.run(life, nil)
	return l
}

// Adopt tells the link of a solo game that was dealt while it was offline. It
// reports false, and does nothing, if the link is online by now.
func (l *Link) Adopt(id wire.GameID, stage *game.Stage) bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.state == online {
		return false
	}
	l.games = append(l.games, &soloGame{id: id, result: stage.Result(), latest: stage.Bookmark(), began: time.Now(), detached: true})
	l.forgetHandedOverLocked()
	return true
}

// Parted reports whether the server has had its last word, which follows all that it stored.
func (l *Link) Parted() bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.parted
}

// forgetHandedOverLocked drops the games that an edge has sent home by other means.
// The latest stays if it is over, since the screen waits for its receipt.
func (l *Link) forgetHandedOverLocked() {
	if l.config.Edge && len(l.games) > 0 {
		latest := l.games[len(l.games)-1]
		l.games = slices.DeleteFunc(l.games, func(g *soloGame) bool { return g != latest || g.ending != nil && !g.over() })
	}
}

// recoverPanic ends the session after a panic, if the Config asks for that. It must be deferred.
func (l *Link) recoverPanic() {
	if l.config.Panicked == nil {
		return
	}
	if cause := recover(); cause != nil {
		l.config.Panicked(cause)
		l.mu.Lock()
		defer l.mu.Unlock()
		l.failLocked(errors.New("something went wrong on the server; please connect again"))
	}
}

func decodeFromHome(message []byte) (wire.Event, error) {
	if event, err := wire.DecodeEvent(message); err == nil {
		return event, nil
	}
	return inPlaceOf(message), nil
}

// inPlaceOf returns what the session should hear in place of a message that only
// the other end's release knows: a refusal if it waits for one, or else nothing.
func inPlaceOf(message []byte) wire.Event {
	if tag, ok := wire.TagOf(message); ok {
		return &wire.Answer{Tag: tag, Refusal: "the servers are being upgraded, and cannot do that until they all have been"}
	}
	return &wire.Pong{}
}
