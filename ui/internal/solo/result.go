package solo

import (
	"slices"
	"strconv"
	"strings"

	tea "charm.land/bubbletea/v2"

	"github.com/sshtris/sshtris/game"
	"github.com/sshtris/sshtris/internal/catalog"
	"github.com/sshtris/sshtris/internal/controls"
	"github.com/sshtris/sshtris/internal/wire"
	"github.com/sshtris/sshtris/ui/internal/arena"
	"github.com/sshtris/sshtris/ui/internal/lettering"
	"github.com/sshtris/sshtris/ui/internal/play"
	"github.com/sshtris/sshtris/ui/internal/race"
	"github.com/sshtris/sshtris/ui/internal/records"
	"github.com/sshtris/sshtris/ui/internal/replay"
	"github.com/sshtris/sshtris/ui/internal/review"
	"github.com/sshtris/sshtris/ui/internal/shell"
	"github.com/sshtris/sshtris/ui/internal/typeset"
)

// The widest that the box of figures gets, and its distance from the well.
const resultWidth, resultGap = 54, 2

// resultHeight is the rows that the box may take, unless the well beside it is taller.
const resultHeight = 21

// result shows how a solo game ended, beside its well.
type result struct {
	app       *shell.App
	game      wire.GameID
	setup     game.Setup
	outcome   game.Result
	pace      *pace
	ghost     *race.Ghost   // nil if there was none
	receipt   *wire.Receipt // nil until it comes
	final     game.Snapshot
	recording game.Recording
	sprint    *sprintFigures // nil in any other mode
	brief     bool           // the summary is shown in place of every figure
	guard     play.KeyGuard
	well      *arena.Well // nil if there is no room for it
}

func newResult(s *solo) *result {
	r := &result{app: s.App, game: s.ID(), setup: s.Stage.Setup(), outcome: s.Stage.Result(), final: s.Stage.Snapshot(), pace: s.pace, ghost: s.ghost}
	r.recording = s.Stage.Recording()
	r.sprint = sprintFiguresOf(&r.final, r.recording)
	r.brief = s.App.Player().Games < newcomerGames
	r.guard.Raise()
	return r
}

func (r *result) Hear(event wire.Event) {
	if receipt, ok := event.(*wire.Receipt); ok && receipt.Game == r.game {
		r.receipt = receipt
		if racing(r.ghost) {
			r.ghost.Count(receipt.Saved.Tally)
		}
	}
}

func (r *result) Update(msg tea.Msg) {
	a, key := r.app, shell.Pressed(msg)
	control := a.Control(msg, r.final.Mode)
	if key == "" || !r.guard.Admits(control) {
		return
	}
	switch {
	case control == controls.Retry:
		retry(a, r.setup, &solo{pace: r.pace, ghost: r.ghost})
	case control == controls.Back || key == "enter":
		a.Pop()
	case key == "tab":
		r.brief = !r.brief
	case key == "v" && r.receipt != nil:
		replay.Open(a, r.receipt.Saved.Game.ID)
	case key == review.Key:
		review.OpenPlayed(a, r.final.Mode, r.recording)
	case key == "b" && a.Config.NoServer:
		a.Push(records.New(a))
	case key == "b":
		a.Push(records.NewLeaderboard(a, r.final.Mode))
	case key == race.Key:
		r.raceOwnGame()
	case race.Press(a, key, a.Player().Name, r.stored()):
	default:
		a.Navigate(key)
	}
}

func (r *result) Paint(b arena.Brush) {
	if r.well != nil {
		r.well.Paint(b, &r.final)
	}
}

// wellBeside returns the largest well that leaves the figures room, or nil.
func (r *result) wellBeside(room int) *arena.Well {
	a := r.app
	for _, box := range []int{resultWidth, shell.MinWidth} {
		spare := a.Width - box - resultGap
		if well := arena.NewWell(a.Theme, r.final.Mode, spare, room); well.Width() <= spare {
			return &well
		}
	}
	return nil
}

func (r *result) View() shell.View {
	a := r.app
	share := r.shareRows()
	room, beside, wellHeight := a.Height-a.PageHintRows()-len(share), 0, 0
	if r.well = r.wellBeside(room); r.well != nil {
		beside, wellHeight = r.well.Width()+resultGap, r.well.Height()
	}
	width := min(a.Width-beside, resultWidth)
	lines := r.lines(width-2, min(room, max(wellHeight-2, resultHeight))-2)
	height, left := max(wellHeight, len(lines)+2), (a.Width-beside-width)/2
	bottom := (room-height)/2 + height
	top := bottom - len(lines) - 2
	if r.well != nil {
		r.well.X, r.well.Y = left, bottom-wellHeight
		if r.well.Size > arena.Single {
			top -= (height - len(lines) - 1) / 2
		}
	}
	sheet := arena.NewSheet(bottom)
	sheet.Place(left+beside, top, a.Theme.Box(strings.ToUpper(r.final.Mode.Title()), width, len(lines)+2, lines...))

	return shell.View{Body: typeset.JoinLines(append(typeset.SplitLines(sheet.String()), share...)), Hints: r.hints()}
}

func (r *result) hints() string {
	a, bests := r.app, "scores"
	if a.Config.NoServer {
		bests = "records"
	}
	figures := shell.Key("tab", "summary")
	if r.brief {
		figures = shell.Key("tab", "figures")
	}
	hints := []shell.Hint{a.Bound("again", controls.Retry), figures, a.Bound("menu", controls.Back), review.Hint}
	hints = append(hints, race.Hints(a, r.stored())...)
	return a.Hints(append(hints, shell.Key("v", "replay"), shell.Key("b", bests), shell.HelpHint)...)
}

// lines fills the box. To fit a short one, it drops blank lines, then the chart,
// and then writes the score in plain digits.
func (r *result) lines(width, height int) []string {
	t, outcome := r.app.Theme, r.outcome
	headline, ink := "GAME OVER", &t.Bad
	switch outcome.End {
	case game.Finished:
		headline, ink = "★  "+strings.ToUpper(outcome.Mode.Title())+" COMPLETE  ★", &t.Good
	case game.Stopped:
		headline, ink = "GAME ENDED", &t.Gold
	}
	if racing(r.ghost) {
		headline, ink = r.ghost.Headline(r.app, outcome)
	}
	figure := strconv.Itoa(outcome.Score)
	if outcome.Mode.Ranking() == game.ByTime {
		figure = catalog.Stopwatch(outcome.Time)
	}
	head := typeset.Wrap(width, ink.Render(headline))
	var score []string
	big := lettering.BigFigure(t, figure, width)
	for _, row := range big {
		score = append(score, ink.Render(row))
	}
	for _, line := range r.standing(width) {
		score = append(score, typeset.Wrap(width, line)...)
	}
	head, score = typeset.CentreAll(width, head), typeset.CentreAll(width, score)
	smallScore := append([]string{typeset.Centre(width, ink.Render(figure))}, score[len(big):]...)
	gap, breakdown, chart := []string{""}, r.breakdown(width), r.chart(width)
	if r.brief {
		breakdown, chart = r.summary(width), nil
	}
	for _, parts := range [][][]string{
		{head, gap, score, gap, breakdown, gap, chart},
		{head, score, gap, breakdown, gap, chart},
		{head, score, breakdown, gap, chart},
		{head, score, gap, breakdown},
		{head, score, breakdown},
		{head, smallScore, gap, breakdown},
	} {
		if lines := slices.Concat(parts...); len(lines) <= height {
			return lines
		}
	}
	return typeset.Exactly(height, slices.Concat(head, smallScore, breakdown))
}
