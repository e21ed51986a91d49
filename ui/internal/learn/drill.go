package learn

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"time"

	tea "charm.land/bubbletea/v2"

	"github.com/sshtris/sshtris/game"
	"github.com/sshtris/sshtris/internal/controls"
	"github.com/sshtris/sshtris/internal/learn/coach"
	"github.com/sshtris/sshtris/internal/learn/drill"
	"github.com/sshtris/sshtris/internal/learn/fumen"
	"github.com/sshtris/sshtris/internal/learn/lesson"
	"github.com/sshtris/sshtris/ui/internal/arena"
	"github.com/sshtris/sshtris/ui/internal/play"
	"github.com/sshtris/sshtris/ui/internal/shell"
	"github.com/sshtris/sshtris/ui/internal/typeset"
)

// saveEvery is how many targets pass between two writes of the misses. Leaving writes them too.
const saveEvery = 25

// A verdict is how a try at a target went.
type verdict uint8

const (
	untried  verdict = iota
	clean            // on the target, in the fewest presses
	wasteful         // on it, in more
	astray           // somewhere else
)

// A try is one piece that was dropped at a target.
type try struct {
	verdict         verdict
	presses, fewest int
	halfTurn        bool
}

// finesseDrill is the screen that asks for one place after another, in the fewest presses.
type finesseDrill struct {
	play.LiveGame
	hud    play.HUD
	view   cardView
	random *rand.Rand
	misses drill.Misses
	coming []drill.Target // the first is in play

	presses   int  // that have steered the piece in play
	halfTurn  bool // one of them was a half turn
	missed    bool // a try at this target has failed, so its keys are shown
	keysShown bool // the player has asked to see the keys of every target

	last try

	targets, cleanTargets int // how many have been tried, and how many of those went well at once
	streak, bestStreak    int
}

// OpenDrill opens the drill of an opener or, if that is nil, the finesse drill.
func OpenDrill(a *shell.App, opener *lesson.Opener) {
	if opener != nil {
		a.Push(newOpenerDrill(a, opener).deal())
		return
	}
	d := &finesseDrill{misses: drill.ParseMisses(a.Progress(drill.Setting))}
	d.App, d.random = a, newRandom()
	d.deal()
	a.Push(d)
}

func newRandom() *rand.Rand { return rand.New(rand.NewPCG(uint64(time.Now().UnixNano()), 0)) }

// WeakSpots returns how many places the drill will return to.
func WeakSpots(a *shell.App) int { return new(drill.ParseMisses(a.Progress(drill.Setting))).Weak() }

// deal puts the first target's piece at the top of an empty well.
func (d *finesseDrill) deal() {
	for len(d.coming) <= game.Previews {
		d.coming = append(d.coming, d.misses.Draw(d.random, d.coming))
	}
	var queue game.Queue
	for _, target := range d.coming {
		queue += game.Queue(fumen.Letter(target.Block().Kind))
	}
	d.App.Keyboard.LetGo() // A key that is still down must not move the new piece.
	d.Attach(d.App, game.Position{Queue: queue}.Start(), time.Now())
	d.presses, d.halfTurn, d.view.upToDate = 0, false, false
}

func (d *finesseDrill) Update(msg tea.Msg) {
	a := d.App
	if d.view.opensOnCard(a) {
		a.Push(&cardPage{a, d.card})
		return
	}
	switch control, key := a.Control(msg, game.Zen), unboundKey(a, msg); {
	case control == controls.Back:
		a.Pop()
	case control == controls.Hold: // It would part the pieces from their targets.
	case control == controls.Retry, control == controls.Undo:
		d.deal()
	case slices.Contains(hintKeys, key):
		d.keysShown, d.view.upToDate = !d.keysShown, false
	case key == "?" && d.view.fitsCard(a):
		d.deal()
		a.ShowHelp()
	case key == "?":
		d.deal()
		a.Push(&cardPage{a, d.card})
	default:
		d.steer(msg)
	}
}

// steer plays a key, and counts it if it moves or turns the piece.
func (d *finesseDrill) steer(msg tea.Msg) {
	action, acted := d.Advance(msg)
	if !acted {
		return
	}
	switch control, _ := controls.Of(action); control {
	case controls.Left, controls.Right, controls.WallLeft, controls.WallRight, controls.Clockwise, controls.Anticlockwise:
		d.presses++
	case controls.HalfTurn:
		d.presses, d.halfTurn = d.presses+1, true
	}
	if d.Snapshot.Pieces > 0 {
		d.judge(d.Snapshot.Drop.Block)
		d.deal()
	}
}

// judge moves on to the next target if a piece filled this one in the fewest presses.
func (d *finesseDrill) judge(dropped game.Block) {
	target := d.coming[0]
	d.last = try{presses: d.presses, fewest: len(d.keys(d.halfTurn)), halfTurn: d.halfTurn}
	switch {
	case !target.FilledBy(dropped):
		d.last.verdict = astray
	case d.presses > d.last.fewest:
		d.last.verdict = wasteful
	default:
		d.last.verdict = clean
	}
	if !d.missed {
		d.noteFirstTry(target, d.last.verdict == clean)
	}
	d.missed = d.last.verdict != clean
	if !d.missed {
		d.coming = slices.Delete(d.coming, 0, 1)
	}
}

func (d *finesseDrill) noteFirstTry(target drill.Target, isClean bool) {
	d.misses.Note(target, isClean)
	d.targets++
	if d.targets%saveEvery == 0 {
		d.save()
	}
	if !isClean {
		d.streak = 0
		return
	}
	d.cleanTargets, d.streak = d.cleanTargets+1, d.streak+1
	d.bestStreak = max(d.bestStreak, d.streak)
}

// keys returns the fewest presses to the target in play, on this player's keyboard.
func (d *finesseDrill) keys(halfTurns bool) []game.Action {
	keys, _ := coach.FewestKeys(&game.Snapshot{Mode: game.Zen}, d.coming[0].Block(), halfTurns, d.App.Keyboard.Releases)
	return keys
}

func (d *finesseDrill) save() {
	if d.targets > 0 {
		d.App.NoteProgress(drill.Setting, d.misses.String())
	}
}

func (d *finesseDrill) Close() { d.save() }

func (d *finesseDrill) View() shell.View { return d.view.render(d.App, d.card) }

func (d *finesseDrill) card() card {
	const goal = "Reach the mark in the fewest presses."
	a, t := d.App, d.App.Theme
	walls := fmt.Sprintf("With tap keys, %s and %s go to a wall in one press.", keyInProse(a, game.WallLeft), keyInProse(a, game.WallRight))
	if a.Keyboard.Releases {
		walls = fmt.Sprintf("To reach a wall in one press, %s or %s.", keyInProse(a, game.WallLeft), keyInProse(a, game.WallRight))
	}
	c := card{title: "FINESSE DRILL", paragraphs: []string{t.Strong.Render(goal), "", walls}, brief: goal, hints: d.hints()}
	switch d.last.verdict {
	case untried:
	case clean:
		c.brief = t.Good.Render("Clean: " + typeset.Plural(d.last.presses, "press") + ".")
	case wasteful:
		c.brief = t.Bad.Render(fmt.Sprintf("Fault: %d, not %d.", d.last.presses, d.last.fewest))
		c.paragraphs = append(c.paragraphs, "", t.Bad.Render(fmt.Sprintf("Fault: %s, where %d will do.", typeset.Plural(d.last.presses, "press"), d.last.fewest)))
	case astray:
		c.brief = t.Bad.Render("Off the mark.")
	}
	if d.last.verdict == clean || d.last.verdict == astray {
		c.paragraphs = append(c.paragraphs, "", c.brief)
	}
	if d.missed || d.keysShown {
		keys := append(d.keys(d.last.halfTurn && d.missed), game.HardDrop)
		names := t.Accent.Render(play.KeyNames(a, keys))
		switch d.last.verdict {
		case untried:
			c.brief, c.paragraphs = t.Dim.Render("Keys:"), append(c.paragraphs, "")
		case clean:
			c.brief, c.paragraphs = t.Good.Render("Clean.")+t.Dim.Render(" Next:"), append(c.paragraphs, "", t.Dim.Render("Next:"))
		default:
			c.paragraphs = append(c.paragraphs, "", t.Dim.Render("Try again:"))
		}
		c.brief = typeset.Fitting(a.Width, c.brief+" "+names, t.Bad.Render("Try:")+" "+names)
		c.paragraphs = append(c.paragraphs, keyRows(a, keys, -1)...)
	}
	return c
}

func (d *finesseDrill) hints() string {
	a, show := d.App, "show keys"
	if d.keysShown {
		show = "hide keys"
	}
	hints := append(spareKeyHint(a, hintKeys, show), steeringHints(a)...)
	return a.Hints(append(hints, shell.HelpHint, a.Bound("back", controls.Back))...)
}

func (d *finesseDrill) Paint(b arena.Brush) {
	layout := d.view.layout
	b.Target, b.Faults, d.hud.Layout = d.coming[0].Block(), false, layout
	layout.Paint(b, &d.Snapshot)
	layout.Title(b, arena.Say("DRILL"))
	figures := layout.Figures(b)
	figures.Add("PRESSES", arena.Number(d.presses))
	figures.Add("CLEAN", arena.Number(d.cleanTargets).Say(" / ").Number(d.targets))
	figures.Add("STREAK", arena.Number(d.streak))
	figures.Add("BEST", arena.Number(d.bestStreak))
	figures.Add("TO FIX", arena.Number(d.misses.Weak()))
	d.hud.PaintLink(d.App, b)
}
