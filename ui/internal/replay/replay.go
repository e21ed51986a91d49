// Package replay shows a stored game, on a screen or as an asciicast.
package replay

import (
	"errors"
	"fmt"
	"slices"
	"time"

	tea "charm.land/bubbletea/v2"

	"github.com/sshtris/sshtris/game"
	"github.com/sshtris/sshtris/internal/learn/coach"
	"github.com/sshtris/sshtris/internal/wire"
	"github.com/sshtris/sshtris/store"
	"github.com/sshtris/sshtris/ui/internal/arena"
	"github.com/sshtris/sshtris/ui/internal/play"
	"github.com/sshtris/sshtris/ui/internal/practice"
	"github.com/sshtris/sshtris/ui/internal/race"
	"github.com/sshtris/sshtris/ui/internal/review"
	"github.com/sshtris/sshtris/ui/internal/shell"
)

const (
	replayFrame = time.Second / 30
	seekStep    = 5 * time.Second
	roundGap    = time.Second // for which a round's end stays in view
)

var speeds = []float64{0.25, 0.5, 1, 2, 4, 8}

// replay plays a stored game: a duel's rounds one after another, on one timeline.
type replay struct {
	app    *shell.App
	stored store.Replay
	rounds []replayRound
	length time.Duration
	title  string // of a round in a room or a royale
	hud    play.HUD

	at         time.Duration
	behind     bool // the wells have yet to be brought to at
	round      int
	keys       []game.Action   // of the piece that is seen
	seen       []game.Snapshot // the player's well, and those of the others that are shown
	speed      int             // in speeds
	paused     bool
	moved      time.Time // when at was last brought up to date
	rivalRates play.Rates

	job      *review.Job // which marks the timeline
	marked   bool        // the review has been taken from the job
	marks    []mark
	timeline []arena.Mark
}

type replayRound struct {
	from  time.Duration     // on the timeline
	wells []*coach.Follower // the player's, and then those of any others
}

// Open shows a stored game.
func Open(a *shell.App, id store.ID) {
	if id == 0 {
		a.Say("Only saved games have replays.")
		return
	}
	shell.AwaitResult(a, &wire.ReadReplay{ID: id}, func(read *wire.Replay) {
		if r, err := newReplay(a, read.Replay); a.Try(err) {
			a.Push(r)
		}
	})
}

func newReplay(a *shell.App, stored store.Replay) (*replay, error) {
	if len(stored.Rounds) == 0 {
		return nil, errors.New("that game has no recording")
	}
	r := &replay{app: a, stored: stored, speed: slices.Index(speeds, 1), moved: time.Now(), length: -roundGap}
	r.job, r.hud.Below = review.NewJob(stored.Rounds), 1
	for i, own := range stored.Rounds {
		recordings := []game.Recording{own}
		if i < len(stored.RivalRounds) {
			recordings = append(recordings, stored.RivalRounds[i])
		}
		for _, other := range stored.Others {
			recordings = append(recordings, other.Recording)
		}
		round := replayRound{from: r.length + roundGap}
		for _, recording := range recordings {
			well, err := coach.Follow(recording)
			if err != nil {
				return nil, err
			}
			round.wells = append(round.wells, well)
			r.length = max(r.length, round.from+well.Length())
		}
		r.rounds = append(r.rounds, round)
	}
	r.title, r.seen = r.roundTitle(), []game.Snapshot{r.rounds[0].wells[0].Snapshot()}
	r.seek(0)
	return r, nil
}

// seek moves towards a moment. In a long game it may stay behind, and must then be
// called again, so that no message takes long. The wells show the last moment reached.
func (r *replay) seek(to time.Duration) {
	r.at, r.behind = to, false
	number := 0
	for i, round := range r.rounds {
		if round.from <= to {
			number = i
		}
	}
	round := r.rounds[number]
	// The first of the others is followed even if it is not shown, for its stack's height.
	shown := round.wells[:min(len(round.wells), 1+max(r.fit(round).Shown(), 1))]
	for _, well := range shown {
		r.behind = !well.Approach(to-round.from) || r.behind
	}
	if r.behind {
		return
	}
	r.round, r.keys = number, append(r.keys[:0], round.wells[0].Keys()...)
	r.seen = r.seen[:0]
	for _, well := range shown {
		r.seen = append(r.seen, well.Snapshot())
	}
}

func (r *replay) fit(round replayRound) *arena.Layout {
	return r.hud.Fit(r.app, r.seen[0].Mode, len(round.wells)-1)
}

// nextChange returns the next moment of the timeline that is worth a frame.
func (r *replay) nextChange(frame time.Duration) time.Duration {
	round, next := r.rounds[r.round], r.at+time.Second/4     // often enough for the clock and the callouts
	for _, well := range round.wells[:min(len(r.seen), 2)] { // The small wells of a crowd need no frames of their own.
		if at, more := well.Next(); more {
			next = min(next, round.from+at)
		}
	}
	return min(max(next, r.at+frame), r.length)
}

func (r *replay) Update(msg tea.Msg) {
	now, to := time.Now(), r.at
	if !r.paused {
		to += time.Duration(float64(now.Sub(r.moved)) * speeds[r.speed])
	}
	r.moved = now
	r.job.Update(msg)
	r.markTimeline()
	switch key := shell.Pressed(msg); key {
	case "space", "p", "enter":
		r.paused = !r.paused
		if r.at == r.length {
			r.paused, to = false, 0
		}
	case "left", "right":
		to = min(to, r.length) + time.Duration(shell.Sideways(key))*seekStep
	case "f":
		r.paused = true
		practice.ExportGame(r.app, r.stored.Rounds[r.round])
	case ",", ".", "[", "]":
		r.paused, to = true, r.step(key)
	case review.Key:
		r.paused = true
		review.Show(r.app, &r.stored, r.job)
	case race.Key, race.SendKey:
		r.paused = true
		race.Press(r.app, key, r.stored.Name, r.stored.Game)
	case "tab":
		r.showMoreWells()
	case "up":
		r.speed = min(r.speed+1, len(speeds)-1)
	case "down":
		r.speed = max(r.speed-1, 0)
	case "0", "1", "2", "3", "4", "5", "6", "7", "8", "9":
		to = r.length * time.Duration(key[0]-'0') / 10
	default:
		r.paused = r.paused || key == "?"
		r.app.Navigate(key)
	}
	r.seek(min(max(to, 0), r.length))
}

func (r *replay) NextTick() time.Time {
	if r.behind || !r.job.NextTick().IsZero() {
		return time.Now()
	}
	if r.paused || r.at == r.length {
		return time.Time{}
	}
	speed := speeds[r.speed]
	wait := r.nextChange(time.Duration(float64(replayFrame)*speed)) - r.at
	return r.moved.Add(time.Duration(float64(wait)/speed) + time.Millisecond)
}

func (r *replay) View() shell.View {
	a := r.app
	r.fit(r.rounds[r.round])
	return r.hud.View(a, play.HintState{}, func() string {
		hints := []shell.Hint{shell.Key("space", "pause"), review.Hint, shell.Key("← →", "seek")}
		if r.stored.Game.Raceable() {
			hints = append(hints, race.Hint)
		}
		if r.hasMoreWells() {
			hints = append(hints, shell.Key("tab", "more wells"))
		}
		return a.Hints(append(hints, shell.Key(", .", "piece"), shell.Key("[ ]", "mark"),
			shell.Key("↑ ↓", "speed"), shell.Key("f", "fumen"), shell.Key("0-9", "jump"), shell.BackHint)...)
	})
}

func (r *replay) Paint(b arena.Brush) {
	layout := r.hud.Layout
	var figures arena.Figures
	switch {
	case r.stored.Game.Placing.Of > 0:
		figures = r.paintRound(b)
	case len(r.seen) == 1:
		figures = r.hud.PaintSolo(b, &r.seen[0])
	default:
		figures = r.paintDuel(b)
	}
	figures.Add("KEYS", figures.Tail(play.KeyNames(r.app, r.keys)))
	layout.Timeline(b, arena.Say(r.stored.Name), r.at, r.length, r.timeline)
	layout.Corner(b, arena.Say("REPLAY"))

	speed := fmt.Sprintf("×%g", speeds[r.speed])
	state := layout.Wording(arena.Say("speed ").Say(speed), arena.Say(speed))
	switch {
	case r.at == r.length:
		state = arena.Say("the end")
	case r.paused:
		state = arena.Say("paused")
	}
	at := arena.Text{}.Clock(r.at)
	layout.Status(b, state, layout.Wording(at.Say("/").Clock(r.length), at))
}

// paintDuel returns the player's column of figures, which has room for one more.
func (r *replay) paintDuel(b arena.Brush) arena.Figures {
	layout, rival := r.hud.Layout, &r.seen[1]
	layout.Paint(b, &r.seen[0])
	layout.Title(b, arena.Say("ROUND ").Number(r.round+1).Say("/").Number(len(r.rounds)))
	figures := layout.Figures(b)
	play.AddAttack(&figures, &r.seen[0], &r.hud.Rates)
	switch {
	case len(layout.Rivals) > 0:
		layout.Rivals[0].Paint(b, rival)
		layout.Rivals[0].Name(b, arena.Say(r.stored.Rival), &b.Theme.Strong)
		beside := layout.Rivals[0].Figures(b)
		play.AddAttack(&beside, rival, &r.rivalRates)
	case len(layout.Minis) > 0:
		layout.Minis[0].Paint(b, rival, "", r.stored.Rival, &b.Theme.Strong)
	default:
		play.AddRivalStack(&figures, rival)
	}
	return figures
}
