package play

import (
	"strings"
	"time"

	"github.com/sshtris/sshtris/game"
	"github.com/sshtris/sshtris/internal/controls"
	"github.com/sshtris/sshtris/internal/wire"
	"github.com/sshtris/sshtris/ui/internal/arena"
	"github.com/sshtris/sshtris/ui/internal/shell"
	"github.com/sshtris/sshtris/ui/internal/typeset"
)

// A HUD is what every screen that shows a game keeps: its layout and hints,
// which are too dear to make for each key, and its rates.
type HUD struct {
	Layout *arena.Layout
	fitted fit
	Rates  Rates
	// Own marks the player's own game, which shows only as many previews as they chose.
	Own   bool
	Below int // rows that the screen keeps for itself, between the layout and the hints

	lacks      string // for the fitted mode
	hints      string
	hintsStyle int
	hintsFor   HintState
}

// A HintState is all that a game screen's hints can depend on, besides the style.
type HintState struct {
	HintLine        HintLine
	Playing, Paused bool

	Phase                       wire.Phase
	Players                     int
	Host, Dealt, Saved, Rematch bool
	Ready, SittingOut, CanEnd   bool
	Terms                       wire.Terms
}

type fit struct {
	styleVersion int
	mode         game.Mode
	rivals       int
}

// Fit returns the layout for a mode and so many rivals, in the window as it is now.
func (h *HUD) Fit(a *shell.App, mode game.Mode, rivals int) *arena.Layout {
	if want := (fit{a.StyleVersion, mode, rivals}); h.Layout == nil || want != h.fitted {
		// A cramped window shows no layout, but a match goes on needing its rivals.
		h.Layout, h.fitted = arena.NewLayout(a.Theme, max(a.Width, shell.MinWidth), max(a.Height-h.Below, shell.MinHeight), mode, rivals), want
		h.lacks = lackedControls(mode)
		if h.Own {
			h.Layout.LimitPreviews(a.Theme, a.Settings.Previews)
		}
		h.Layout.Frame += strings.Repeat("\n", h.Below)
	}
	return h.Layout
}

// lackedControls names the moves that a mode does not have.
func lackedControls(mode game.Mode) string {
	var names []string
	for c := range controls.Count {
		if c.IsMove() && !mode.Allows(c.Tapped()) {
			names = append(names, c.String())
		}
	}
	return strings.Join(names, " ")
}

// View returns the fitted layout's view. The hints are made again only when
// their state has changed.
func (h *HUD) View(a *shell.App, now HintState, hints func() string) shell.View {
	if h.hintsStyle != a.StyleVersion || h.hintsFor != now {
		h.hints, h.hintsStyle, h.hintsFor = hints(), a.StyleVersion, now
	}
	return shell.View{Body: h.Layout.Frame, Hints: h.hints, Playing: now.Playing, Lacks: h.lacks, Asking: now.HintLine.Asking}
}

// Rates are worked out once a piece or a second, so that they hold still
// enough to read.
type Rates struct {
	pieces   int
	second   time.Duration
	PPS, APM float64
}

// Of brings the rates up to date with a game, and returns them.
func (r *Rates) Of(s *game.Snapshot) *Rates {
	if second := s.Time.Truncate(time.Second); s.Pieces != r.pieces || second != r.second {
		over := max(s.Time, time.Second)
		*r = Rates{s.Pieces, second, typeset.PerSecond(s.Pieces, over), 60 * typeset.PerSecond(s.Attack(), over)}
	}
	return r
}

var modeTitles = func() (titles []arena.Text) {
	for _, mode := range game.Modes() {
		titles = append(titles, arena.Say(strings.ToUpper(mode.Title())))
	}
	return titles
}()

// PaintSolo draws a one-player game with its goal, and returns the column of
// figures, which has room for one more.
func (h *HUD) PaintSolo(b arena.Brush, s *game.Snapshot) arena.Figures {
	h.Layout.Paint(b, s)
	h.Layout.Title(b, modeTitles[s.Mode])
	f, goal := h.Layout.Figures(b), s.Mode.Goal()
	if s.Mode.Ranking() != game.ByTime {
		f.Add("SCORE", arena.Number(s.Score))
	}
	switch {
	case goal.Garbage > 0:
		f.Add("DUG", arena.Number(s.Dug).Say(" / ").Number(goal.Garbage))
	case goal.Lines > 0:
		f.Add("LINES", arena.Number(s.Lines).Say(" / ").Number(goal.Lines))
	default:
		f.Add("LINES", arena.Number(s.Lines))
	}
	if s.Mode.Has(game.Levels) {
		f.Add("LEVEL", arena.Number(s.Level))
	}
	if s.Mode.Has(game.TetrisStats) {
		addTetrisStats(&f, s)
		return f
	}
	if goal.Time > 0 {
		f.Add("TIME LEFT", arena.Text{}.Clock(goal.Time-s.Time.Truncate(time.Second)))
	} else {
		f.Add("TIME", arena.Text{}.Clock(s.Time))
	}
	f.Add("PIECES/S", arena.Text{}.Decimal(h.Rates.Of(s).PPS, 2))
	return f
}

// AddTetrisRate adds the share of the lines that were cleared by tetrises.
func AddTetrisRate(f *arena.Figures, s *game.Snapshot) {
	f.Add(f.Label("TETRIS RATE", f.Label("TET. RATE", "RATE")), arena.Number(s.TetrisRate()).Say("%"))
}

func addTetrisStats(f *arena.Figures, s *game.Snapshot) {
	AddTetrisRate(f, s)
	transition := arena.Say("–")
	if s.Tally.Transition > 0 {
		transition = arena.Number(s.Tally.Transition)
	}
	f.Add(f.Label("TRANSITION", "TRANS."), transition)
}

// AddAttack adds the three figures that every versus well has.
func AddAttack(f *arena.Figures, s *game.Snapshot, r *Rates) {
	f.Add("SENT", arena.Number(s.Sent))
	f.Add("APM", arena.Text{}.Decimal(r.Of(s).APM, 1))
	f.Add("PIECES/S", arena.Text{}.Decimal(r.PPS, 2))
}

// AddRivalStack stands in for a rival's well where there is no room for it.
func AddRivalStack(f *arena.Figures, s *game.Snapshot) {
	f.Add("RIVAL", arena.Number(s.Field.Top()).Say(" high"))
}

// PaintWaiting says, where a rival will be, that the player has waited so long for one.
func (h *HUD) PaintWaiting(b arena.Brush, figures *arena.Figures, rival string, waited time.Duration) {
	say, clock := arena.Say, arena.Text{}.Clock(waited)
	switch layout := h.Layout; {
	case len(layout.Rivals) > 0:
		layout.Rivals[0].PaintWalls(b)
		layout.Rivals[0].Banner(b, &b.Theme.Gold, say("WAITING FOR"), say(rival), clock, arena.Text{}, say("or press 1 to 7"), say("to play a bot"))
	case len(layout.Minis) > 0:
		layout.Minis[0].Banner(b, &b.Theme.Gold, say("WAITING"), say("for ").Say(rival), clock, arena.Text{}, say("or 1 to 7 for a bot"))
	default:
		figures.AddIn(&b.Theme.Gold, "WAITING", clock)
	}
}
