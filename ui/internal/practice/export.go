package practice

import (
	"fmt"
	"slices"

	tea "charm.land/bubbletea/v2"

	"github.com/sshtris/sshtris/game"
	"github.com/sshtris/sshtris/internal/learn/fumen"
	"github.com/sshtris/sshtris/ui/internal/shell"
	"github.com/sshtris/sshtris/ui/internal/typeset"
)

// An exportChoice is one thing that can be exported.
type exportChoice struct {
	name, fumen string
}

// exports returns the board with its hold and queue and, if pieces led to it, those too.
func (p *practice) exports() []exportChoice {
	now, steps := p.well.Stage.Position(), p.well.steps[:p.well.at]
	board := fumen.PageOf(&now.Board, game.Block{})
	var moves []fumen.Page
	for i := len(steps) - 1; i >= 0 && steps[i].played.Kind != game.Empty; i-- {
		moves = append(moves, fumen.PageOf(&steps[i].Board, steps[i].played))
	}
	slices.Reverse(moves)
	moves = append(moves, board)
	board.Quiz = fumen.Quiz{Held: now.Held, Queue: now.Queue}
	choices := []exportChoice{{"This board", fumen.Encode(board)}}
	if len(moves) > 1 {
		choices = append(choices, exportChoice{"Every move", fumen.Encode(moves...)})
	}
	return choices
}

// exportScreen hands a link over in three ways, since no one of them works in
// every terminal: to the clipboard, as bare rows to select, and after leaving.
type exportScreen struct {
	app     *shell.App
	choices []exportChoice
	chosen  int
	link    string
}

func newExport(a *shell.App, choices ...exportChoice) *exportScreen {
	e := &exportScreen{app: a, choices: choices}
	e.choose(0)
	return e
}

func (e *exportScreen) choose(i int) {
	e.chosen, e.link = i, fumen.Viewer+e.choices[i].fumen
	e.app.Copy(e.link)
}

func (e *exportScreen) Update(msg tea.Msg) {
	switch key := shell.Pressed(msg); {
	case shell.Sideways(key) != 0:
		e.choose(shell.Cycle(e.chosen, shell.Sideways(key), len(e.choices)))
	case key == "enter":
		e.app.Pop()
	default:
		e.app.Navigate(key)
	}
}

func (e *exportScreen) View() shell.View {
	a, t := e.app, e.app.Theme
	names := make([]string, len(e.choices))
	for i, choice := range e.choices {
		names[i] = choice.name
	}
	head := []string{t.Accent.Render("FUMEN") + "  " + a.Tabs(names, e.chosen), ""}
	// Nothing else shares the link's rows, so that a selection takes only the link.
	var link []string
	for row := range slices.Chunk([]byte(e.link), a.Width) {
		link = append(link, string(row))
	}
	footer := func(otherwise string) []string {
		pageWidth, _ := a.PageSize()
		note := "It is on your clipboard, if your terminal allows that. " + otherwise + " printed in one piece when you " + a.Exit() + "."
		return append([]string{""}, typeset.Wrap(pageWidth, t.Dim.Render(note))...)
	}
	foot, room := footer("If not, select it, or find it"), a.Height-a.PageHintRows()
	if len(head)+len(link)+len(foot) > room {
		link = typeset.Wrap(a.Width, fmt.Sprintf("The link has %d characters, which is too many to show here.", len(e.link)))
		foot = footer("It is also")
	}
	hints := []shell.Hint{shell.BackHint}
	if len(e.choices) > 1 {
		hints = slices.Insert(hints, 0, shell.Key("← →", "choose"))
	}
	lines := slices.Concat(head, link, foot)
	return shell.View{Body: typeset.JoinLines(typeset.Exactly(room, slices.Concat(make([]string, (room-len(lines))/2), lines))), Hints: a.Hints(hints...)}
}
