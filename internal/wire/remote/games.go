package remote

import (
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/sshtris/sshtris/game"
	"github.com/sshtris/sshtris/internal/wire"
)

// idleReports is how often a game is reported while nothing but time passes in it.
const idleReports = 50 * time.Millisecond

// soloGames is what a link knows of the solo games that the server may not have
// whole. A new one cannot start while it is offline, so there are only a few.
type soloGames struct {
	games   []*soloGame // oldest first
	dealt   wire.GameID // the latest, until it is first reported
	warning string      // to show once the link is up
	sent    report      // the latest that went to the server, of any game
}

type soloGame struct {
	id                        wire.GameID
	result                    game.Result
	latest                    game.Bookmark
	began, reported           time.Time
	played, paused, wasPaused bool
	ending                    wire.Request // closes or discards it, once the session has

	hasTry, delivered bool // on an edge

	detached bool          // the server has yet to hear of it on this stream
	verdict  *wire.Receipt // to give when it is over, if the server would not go on with it
}

func (g *soloGame) over() bool { return g.result.End != game.Playing }

// matters reports whether the player would miss the game.
func (g *soloGame) matters() bool {
	_, discarded := g.ending.(*wire.DiscardGame)
	return g.played && !discarded
}

// A report is what makes one [wire.Played] worth sending after another.
type report struct {
	game   wire.GameID
	pieces int
	end    game.End
	paused bool
	time   time.Duration // in whole idleReports
}

func (l *Link) gameLocked(id wire.GameID) *soloGame {
	if i := slices.IndexFunc(l.games, func(g *soloGame) bool { return g.id == id }); i >= 0 {
		return l.games[i]
	}
	return nil
}

func (l *Link) forgetGameLocked(id wire.GameID) {
	l.games = slices.DeleteFunc(l.games, func(g *soloGame) bool { return g.id == id })
}

// playedLocked notes a report of a solo game, and passes on that of any game. One
// with no new input is sent only if it differs from the last.
func (l *Link) playedLocked(played *wire.Played) {
	result := played.Stage.Result()
	if played.Game == l.dealt {
		l.sendBatchLocked()
		l.forgetGameLocked(l.dealt) // A game keeps its ID when it is resumed.
		l.games = append(l.games, &soloGame{id: l.dealt, detached: l.state != online, wasPaused: result.Time > 0, began: time.Now()})
		l.dealt, l.last = 0, batchedReport{}
		l.forgetDeliveredLocked()
	}
	g := l.gameLocked(played.Game)
	serverHasGame := g == nil && l.state == online || g != nil && !g.detached
	now := report{played.Game, result.Pieces, result.End, played.Paused, result.Time.Truncate(idleReports)}
	if serverHasGame && !l.holdPlayedLocked(played, g == nil) && (len(played.Progress.Data) > 0 || now != l.sent) {
		l.sent = now
		l.conn.send(played)
	}
	if g == nil {
		return
	}
	if !g.played && played.Stage.Played() {
		l.noteFirstKeyLocked(g, played.Stage.Setup())
	}
	g.result, g.latest, g.played, g.reported = result, played.Stage.Bookmark(), played.Stage.Played(), time.Now()
	g.paused, g.wasPaused = played.Paused, g.wasPaused || played.Paused
	if g.over() {
		l.deliverLocked(g)
	}
	l.giveVerdictLocked(g)
}

// giveVerdictLocked answers for the server once a game that it would not go on with has ended.
func (l *Link) giveVerdictLocked(g *soloGame) {
	if g.verdict != nil && g.over() {
		l.postLocked(g.verdict)
	}
	if g.verdict != nil && (g.over() || g.ending != nil) {
		l.forgetGameLocked(g.id)
	}
}

func (l *Link) endGameLocked(id wire.GameID, ending wire.Request) {
	if g := l.gameLocked(id); g != nil && g.ending == nil {
		g.ending = ending
		l.deliverLocked(g)
		l.giveVerdictLocked(g)
		l.sendEndingLocked(g)
	}
}

// sendEndingLocked passes a game's ending on, if the server can take it. A game
// that is over is remembered until its receipt comes.
func (l *Link) sendEndingLocked(g *soloGame) {
	if g.ending == nil || g.detached || g.over() {
		return
	}
	l.askLocked(g.ending, func(*wire.Answer) {
		l.games = slices.DeleteFunc(l.games, func(other *soloGame) bool { return other == g })
	})
}

func (l *Link) detachGamesLocked() {
	l.batch = batch{}
	for _, g := range l.games {
		g.detached = true
	}
}

// catchUpLocked rejoins the games one after another, since a session has one open at a time.
func (l *Link) catchUpLocked() {
	i := slices.IndexFunc(l.games, func(g *soloGame) bool { return g.detached && g.verdict == nil })
	if i < 0 {
		l.caughtUpLocked()
		return
	}
	g := l.games[i]
	sent := g.latest
	l.askLocked(l.rejoinOf(g), func(answer *wire.Answer) {
		g.verdict, _ = answer.Result.(*wire.Receipt)
		if answer.Refusal != "" {
			g.verdict = &wire.Receipt{Game: g.id, Outcome: wire.NotSaved, Why: answer.Refusal}
		}
		if g.verdict == nil {
			g.detached = false
			l.conn.send(&wire.Played{Game: g.id, Progress: g.latest.Since(sent), Paused: g.paused})
			l.sendEndingLocked(g)
		} else {
			l.warnLocked(g)
			l.giveVerdictLocked(g)
		}
		l.catchUpLocked()
	})
}

func (l *Link) rejoinOf(g *soloGame) *wire.RejoinGame {
	if l.config.Edge != nil {
		return &wire.RejoinGame{Game: g.id, Mode: g.result.Mode, Report: g.edgeReport()}
	}
	return &wire.RejoinGame{Game: g.id, Mode: g.result.Mode, Progress: wholeRecording(g.latest), WasPaused: g.wasPaused}
}

// warnLocked says that the rest of a game will not count, unless its result screen is about to.
func (l *Link) warnLocked(g *soloGame) {
	switch {
	case g.over() || !g.matters():
	case g.verdict.Outcome == wire.NotSaved:
		l.warning = "This " + g.result.Mode.String() + " game will not be saved: " + g.verdict.Why + "."
	default:
		l.warning = "This " + g.result.Mode.String() + " game was saved as it stood when the connection dropped."
	}
}

// wholeRecording leaves out the recording before the current one, which Zen may have.
func wholeRecording(mark game.Bookmark) game.Progress {
	all, end := mark.Since(game.Bookmark{}), mark.Since(mark)
	return game.Progress{Origin: end.Origin, Data: all.Data[len(all.Data)-end.Offset:], Time: end.Time}
}

// unsentGamesLocked returns an error for each game that the server may not have whole.
func (l *Link) unsentGamesLocked() (err error) {
	for _, g := range l.games {
		if g.matters() {
			err = errors.Join(err, fmt.Errorf("the server has your %s game only as it stood when the connection dropped", g.result.Mode))
		}
	}
	return err
}
