package practice

import (
	"fmt"

	tea "charm.land/bubbletea/v2"

	"github.com/sshtris/sshtris/game"
	"github.com/sshtris/sshtris/internal/controls"
	"github.com/sshtris/sshtris/ui/internal/shell"
	"github.com/sshtris/sshtris/ui/internal/typeset"
)

// maxGarbage is the most rows that can be asked for in each attack.
const maxGarbage = 8

// options is Practice's menu. It lists each command with its key, and so is also its help.
type options struct {
	practice *practice
	list     shell.List
}

// An option is a row of the menu. It either changes a value, or does something back at the well.
type option struct {
	label, aside, about string
	step                func(by int)
	do                  func()
}

var gravityNames = func() (names [game.MaxLevel + 1]string) {
	for level := range names {
		names[level] = fmt.Sprint("level ", level)
	}
	names[0] = "off"
	return names
}()

func (o *options) rows() []option {
	p, a, w := o.practice, o.practice.app, o.practice.well
	command := func(c command, label, about string) option {
		return option{label: label, aside: c.key(a), about: about, do: func() { p.do(c) }}
	}
	garbage := "off"
	if w.Garbage > 0 {
		garbage = typeset.Plural(w.Garbage, "row")
	}
	return []option{
		{label: "Gravity", aside: gravityNames[w.level], about: "With none, a piece locks only when you drop it.", step: func(by int) { w.SetLevel(w.level + by) }},
		{label: "Garbage", aside: garbage, about: fmt.Sprintf("It comes after every %d pieces. Attack to cancel it.", garbageEvery), step: func(by int) {
			w.Garbage = min(max(w.Garbage+by, 0), maxGarbage)
		}},
		{label: "Rules", aside: typeset.Title(w.Snapshot.Rules), about: "League counts spins of every piece, and has its own kicks and attacks.", step: func(by int) {
			w.SetRules(shell.Cycle(w.Snapshot.Rules, by, int(game.League)+1))
		}},
		command(hint, "Hint", "See where the strongest bot would put this piece, and its keys."),
		{label: "Undo", aside: a.Settings.Bindings.Hint(controls.Undo), about: "Take back a piece, an edit or a new start.", do: p.undo},
		{label: "Redo", aside: a.Settings.Bindings.Hint(controls.Redo), about: "Do again what you undid.", do: p.redo},
		{label: "Start again", aside: a.Settings.Bindings.Hint(controls.Retry), about: "Go back to the board that you began with.", do: p.retry},
		{label: "Empty well", about: "Start afresh, with new pieces.", do: func() { p.begin(game.Position{Seed: newSeed()}) }},
		command(edit, "Edit board and queue", "Draw a stack, and choose the pieces."),
		command(browse, "Fumen pages", "Paste a fumen, or a link to one, at any time."),
		command(export, "Export as a fumen", "Share this board, or the moves that led to it."),
		{label: "Keys and help", about: "The keys that move a piece.", do: a.ShowHelp},
	}
}

func (o *options) Update(msg tea.Msg) {
	a, key, rows := o.practice.app, shell.Pressed(msg), o.rows()
	if paste, ok := msg.(tea.PasteMsg); ok {
		o.practice.openPasted(paste, a.Pop)
		return
	}
	switch row := rows[o.list.Cursor]; {
	case key == "enter" && row.do != nil:
		a.Pop()
		row.do()
	case key == "enter":
		row.step(1)
	case shell.Sideways(key) != 0 && row.step != nil:
		row.step(shell.Sideways(key))
	case key == "up":
		o.list.Cursor = shell.Cycle(o.list.Cursor, -1, len(rows))
	case key == "down":
		o.list.Cursor = shell.Cycle(o.list.Cursor, 1, len(rows))
	case key == "?" || a.Control(msg, game.Zen) == controls.Pause:
		a.Pop()
	default:
		a.Navigate(key)
	}
}

func (o *options) View() shell.View {
	a, t, rows := o.practice.app, o.practice.app.Theme, o.rows()
	width, lines := a.DialogRoom(), make([]string, len(rows))
	for i, row := range rows {
		aside := t.Dim.Render(t.Spell(row.aside))
		if row.step != nil {
			aside = t.Strong.Render("‹ " + row.aside + " ›")
		}
		lines[i] = typeset.Spread(width-4, row.label, aside)
	}
	lines = o.list.Lines(a, lines, width, len(lines), true)
	if !a.Narrow() {
		lines = append(lines, "")
	}
	chosen, use := rows[o.list.Cursor], shell.Key("enter", "go")
	if chosen.step != nil {
		use = shell.Key("← →", "change")
	}
	lines = append(lines, typeset.Exactly(2, typeset.Paragraph(width, 1, t.Dim.Render(chosen.about)))...)
	return a.Dialog("PRACTICE", a.Hints(shell.Key("↑ ↓", "choose"), use, shell.BackHint), lines...)
}
