// Package practice is the well with no clock, and the screens around it: its
// menu, its editor, and the fumens that it opens and exports. None of them needs
// anything from the arcade. Other screens can play in a [Well] of their own.
package practice

import (
	"time"

	tea "charm.land/bubbletea/v2"

	"github.com/sshtris/sshtris/game"
	"github.com/sshtris/sshtris/internal/controls"
	"github.com/sshtris/sshtris/internal/learn/fumen"
	"github.com/sshtris/sshtris/ui/internal/arena"
	"github.com/sshtris/sshtris/ui/internal/play"
	"github.com/sshtris/sshtris/ui/internal/shell"
	"github.com/sshtris/sshtris/ui/internal/typeset"
)

// longPractice is the number of steps beyond which leaving asks first.
const longPractice = 10

// practice is the screen on which the well is played.
type practice struct {
	app      *shell.App
	well     *Well
	start    game.Position // where Retry goes back to
	edited   bool          // the player has made a board of their own
	viewer   *viewer       // of the fumen that is open, or nil
	hintLine play.HintLine
	asked    bool          // for a hint, which has yet to be shown
	advice   []game.Action // the keys of the hint that is shown
}

// Start opens Practice with an empty well or, if there are any, at a fumen's pages.
func Start(a *shell.App, pages []fumen.Page) {
	p := open(a, game.Position{Seed: newSeed()})
	if len(pages) > 0 {
		p.openFumen(pages)
	}
}

// Open opens Practice at a position, over the screen that is up.
func Open(a *shell.App, from game.Position) { open(a, from) }

func open(a *shell.App, from game.Position) *practice {
	p := &practice{app: a, well: NewWell(a, from), start: from}
	a.Push(p)
	return p
}

func (p *practice) Update(msg tea.Msg) {
	a := p.app
	control := a.Control(msg, game.Zen)
	if _, locked := p.well.Advance(msg); locked {
		p.dropHint()
	}
	asking := p.hintLine.Asking
	if p.hintLine.Update(msg, control) {
		a.Pop()
		return
	}
	switch msg := msg.(type) {
	case hintMsg:
		p.showHint(&msg)
	case tea.PasteMsg:
		p.openPasted(msg, func() {})
	case tea.KeyPressMsg:
		if answered := asking && !p.hintLine.Asking && msg.Code == 'n'; !answered {
			p.press(msg, control)
		}
	}
}

// openPasted opens a fumen that has been pasted, or says what is wrong with it. A
// screen that covers the well passes a function that closes it first.
func (p *practice) openPasted(paste tea.PasteMsg, closeCover func()) {
	if pages, err := fumen.Decode(paste.Content); p.app.Try(err) {
		closeCover()
		p.openFumen(pages)
	}
}

func (p *practice) press(key tea.KeyPressMsg, control controls.Control) {
	switch {
	case control == controls.Undo:
		p.undo()
	case control == controls.Redo:
		p.redo()
	case control == controls.Retry:
		p.retry()
	case control == controls.Back && (p.edited || len(p.well.steps) > longPractice):
		p.hintLine.Ask(control)
	case control == controls.Back:
		p.app.Pop()
	case control == controls.Pause, key.Code == '?':
		p.cover(&options{practice: p})
	case control == controls.None && !key.IsRepeat:
		if c, ok := commandOf(key); ok {
			p.do(c)
		}
	}
}

func (p *practice) do(c command) {
	switch c {
	case hint:
		p.askHint()
	case edit:
		p.cover(newEditor(p))
	case export:
		p.cover(newExport(p.app, p.exports()...))
	case slower:
		p.well.SetLevel(p.well.level - 1)
	case faster:
		p.well.SetLevel(p.well.level + 1)
	case browse:
		if p.viewer == nil {
			p.app.Say("Paste a fumen, or a link to one, to open it.")
		} else {
			p.cover(p.viewer)
		}
	}
}

func (p *practice) undo() {
	p.dropHint()
	if !p.well.Undo() {
		p.app.Say("There is nothing more to undo.")
	}
}

func (p *practice) redo() {
	p.dropHint()
	if !p.well.Redo() {
		p.app.Say("There is nothing to redo.")
	}
}

// retry goes back to the start, with new pieces where none were chosen.
func (p *practice) retry() {
	from := p.start
	if from.Queue == "" {
		from.Seed = newSeed()
	}
	p.begin(from)
}

// begin goes to a position, which keeps the rules that the player has chosen.
func (p *practice) begin(from game.Position) {
	from.Rules = p.well.Snapshot.Rules
	p.start = from
	p.dropHint()
	p.well.Set(from)
}

func (p *practice) cover(with shell.Screen) {
	p.well.Pause()
	p.dropHint()
	p.app.Push(with)
}

// openFumen opens a fumen, in place of any other.
func (p *practice) openFumen(pages []fumen.Page) {
	p.viewer, p.well.HUD = &viewer{practice: p, pages: pages}, play.HUD{}
	p.cover(p.viewer)
}

func (p *practice) NextTick() time.Time { return shell.Earliest(p.well.NextTick(), p.hintLine.Until) }

func (p *practice) View() shell.View {
	v := p.well.View(play.HintState{HintLine: p.hintLine, Paused: p.well.Stage.Over()}, p.hints)
	if p.advice != nil && !v.Asking {
		v.Hints = adviceLine(p.app, p.advice)
	}
	return v
}

func (p *practice) hints() string {
	a := p.app
	if p.hintLine.Asking {
		return play.Question(a, "Leave? This board is not kept.")
	}
	hints := []shell.Hint{a.Bound("undo", controls.Undo)}
	add := func(c command, does string) {
		if key := c.key(a); key != "" {
			hints = append(hints, shell.Key(key, does))
		}
	}
	if p.well.Stage.Over() {
		hints = append(hints, a.Bound("start again", controls.Retry))
	} else {
		add(hint, "hint")
	}
	if p.viewer != nil {
		add(browse, "pages")
	} else {
		add(edit, "edit")
	}
	return a.Hints(append(hints,
		a.Bound("move", controls.Left, controls.Right), a.Bound("turn", controls.Clockwise, controls.Anticlockwise),
		a.Bound("drop", controls.HardDrop), a.Bound("leave", controls.Back), a.Bound("hold", controls.Hold), play.MoreHint)...)
}

func (p *practice) Paint(b arena.Brush) {
	w, s := p.well, &p.well.Snapshot
	figures := w.Paint(b, "PRACTICE")
	figures.Add("PIECES", arena.Number(s.Pieces))
	figures.Add("LINES", arena.Number(s.Lines))
	figures.Add("ATTACK", arena.Number(s.Attack()))
	figures.Add("GRAVITY", arena.Say(gravityNames[w.level]))
	figures.Add("RULES", arena.Say(typeset.Title(s.Rules)))
	w.HUD.PaintLink(p.app, b)
	switch well := w.HUD.Layout.Well; {
	case s.End == game.ToppedOut:
		well.Banner(b, &b.Theme.Bad, arena.Say("TOPPED OUT"))
	case s.End != game.Playing:
		well.Banner(b, &b.Theme.Gold, arena.Say("NO MORE PIECES"))
	}
}
