// Package race is what a solo game needs to be played against a ghost: the ghost
// beside the well, the verdict, and the screen that sends a race to someone.
package race

import (
	"errors"
	"time"

	"github.com/sshtris/sshtris/game"
	"github.com/sshtris/sshtris/internal/wire"
	"github.com/sshtris/sshtris/store"
	"github.com/sshtris/sshtris/ui/internal/arena"
	"github.com/sshtris/sshtris/ui/internal/play"
	"github.com/sshtris/sshtris/ui/internal/shell"
)

// The keys that race a game and send it, wherever one is shown.
const (
	Key     = "g"
	SendKey = "s"
)

// The hints for those keys.
var (
	Hint     = shell.Key(Key, "race")
	sendHint = shell.Key(SendKey, "send")
)

// frameInterval is the least time between two frames that only the ghost needs.
const frameInterval = 50 * time.Millisecond

// A Ghost is a stored game that is played back on another game's clock.
type Ghost struct {
	store.Race
	// SamePieces makes it a race. Otherwise the ghost only sets the pace for a ranked game.
	SamePieces bool

	replay  *game.Replay
	at      time.Duration
	seen    game.Snapshot
	behind  bool // playback has yet to reach at
	changed bool // since it was painted
	rates   play.Rates
}

// NewGhost returns the ghost of a race, at its start.
func NewGhost(race store.Race, samePieces bool) (*Ghost, error) {
	if !race.Ghost.Game.Raceable() || len(race.Ghost.Rounds) != 1 {
		return nil, errors.New("only a solo game with a score or a time can be raced")
	}
	replay, err := game.NewReplay(race.Ghost.Rounds[0])
	if err != nil {
		return nil, err
	}
	return &Ghost{Race: race, SamePieces: samePieces, replay: replay, seen: replay.Snapshot()}, nil
}

// Deal returns the request for a game with the ghost's pieces.
func (g *Ghost) Deal() wire.StartGame {
	setup := g.replay.Setup()
	return wire.StartGame{Mode: setup.Mode, Seed: setup.Seed, Chosen: true, Level: setup.Level}
}

// Follow advances the ghost towards the player's time. The work of one call is bounded.
func (g *Ghost) Follow(at time.Duration) {
	if next, more := g.replay.Next(); at >= g.at && !g.behind && (!more || at < next) {
		return
	}
	g.at, g.behind = at, !g.replay.Approach(at)
	g.seen, g.changed = g.replay.Snapshot(), true
}

// NextTick returns when the ghost next moves, given when the player's clock read zero.
func (g *Ghost) NextTick(start time.Time) time.Time {
	switch next, more := g.replay.Next(); {
	case g.behind:
		return time.Now()
	case more:
		return start.Add(max(next, g.at+frameInterval))
	default:
		return time.Time{}
	}
}

// Changed reports whether the ghost has moved since it was painted.
func (g *Ghost) Changed() bool { return g.changed }

// Paint draws the ghost in a layout that has room for one rival, if the window does.
func (g *Ghost) Paint(b arena.Brush, layout *arena.Layout, hidden bool) {
	g.changed = false
	switch name := g.Ghost.Name; {
	case len(layout.Rivals) > 0:
		well := layout.Rivals[0]
		well.Paint(b, &g.seen)
		well.Name(b, arena.Say(name), &b.Theme.Strong)
		figures := well.Figures(b)
		figures.Add(progressLabel(g.seen.Mode), arena.Number(progress(&g.seen)))
		figures.Add("PIECES/S", arena.Text{}.Decimal(g.rates.Of(&g.seen).PPS, 2))
		if hidden { // Its stack would help a paused player to plan.
			well.Hide(b)
		} else if g.seen.End != game.Playing {
			well.Banner(b, &b.Theme.Gold, arena.Say(endWords[g.seen.End]), arena.Text{}.Clock(g.seen.Time))
		}
	case len(layout.Minis) > 0:
		layout.Minis[0].Paint(b, &g.seen, "", name, &b.Theme.Strong)
	}
}

var endWords = [...]string{game.Finished: "FINISHED", game.ToppedOut: "TOPPED OUT", game.Stopped: "STOPPED"}

// progress returns how far a game has got, in the unit that decides its mode.
func progress(s *game.Snapshot) int {
	switch goal := s.Mode.Goal(); {
	case s.Mode.Ranking() != game.ByTime:
		return s.Score
	case goal.Garbage > 0:
		return s.Dug
	default:
		return min(s.Lines, goal.Lines)
	}
}

func progressLabel(mode game.Mode) string {
	switch {
	case mode.Ranking() != game.ByTime:
		return "SCORE"
	case mode.Goal().Garbage > 0:
		return "DUG"
	default:
		return "LINES"
	}
}

// AddLead adds how far the player is ahead of the ghost at this moment, in points or lines.
func (g *Ghost) AddLead(b arena.Brush, figures *arena.Figures, own *game.Snapshot) {
	switch lead := progress(own) - progress(&g.seen); {
	case lead > 0:
		figures.AddIn(&b.Theme.Good, "LEAD", arena.Say("+").Number(lead))
	case lead < 0:
		figures.AddIn(&b.Theme.Bad, "LEAD", arena.Say("−").Number(-lead))
	default:
		figures.Add("LEAD", arena.Say("even"))
	}
}
