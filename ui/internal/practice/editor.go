package practice

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	tea "charm.land/bubbletea/v2"

	"github.com/sshtris/sshtris/game"
	"github.com/sshtris/sshtris/internal/learn/fumen"
	"github.com/sshtris/sshtris/ui/internal/arena"
	"github.com/sshtris/sshtris/ui/internal/shell"
	"github.com/sshtris/sshtris/ui/internal/theme"
	"github.com/sshtris/sshtris/ui/internal/typeset"
)

// maxEdits is how many changes the editor can take back.
const maxEdits = 200

// editor draws a board and chooses its pieces. Its letters are colours, so they
// do not stand for the arrows as they do on other pages.
type editor struct {
	practice *practice
	draft
	first   draft   // as the editor opened
	earlier []draft // for undo
	undone  []draft // for redo
	x, y    int
	colour  game.Kind
	view    boardView
}

// A draft is the part of a position that can be edited.
type draft struct {
	board  fumen.Board
	queue  game.Queue
	held   game.Kind
	closed bool
}

func newEditor(p *practice) *editor {
	now := p.well.Stage.Position()
	d := draft{fumen.BoardOf(&now.Board), now.Queue, now.Held, now.Closed}
	return &editor{practice: p, draft: d, first: d, colour: game.Garbage}
}

func (e *editor) Update(msg tea.Msg) {
	a := e.practice.app
	if paste, ok := msg.(tea.PasteMsg); ok {
		e.practice.openPasted(paste, e.leave)
	}
	pressed, ok := msg.(tea.KeyPressMsg)
	if !ok {
		return
	}
	switch key := (tea.Key{Code: pressed.Code, Mod: pressed.Mod}).Keystroke(); key {
	case "enter", "esc", "q":
		e.leave()
	case "u", "ctrl+z":
		e.restore(&e.earlier, &e.undone)
	case "ctrl+y":
		e.restore(&e.undone, &e.earlier)
	case "n":
		a.Push(shell.NewPrompt(a, "QUEUE", "Type the pieces in order, such as TIJ LOSZ. A dot alone means new bags.", e.takeQueue))
	case "?":
		a.Push(&editorHelp{a})
	default:
		e.change(func() { e.press(key) })
	}
}

// restore goes to the last draft of one list, if it has any, and adds the current draft to the other.
func (e *editor) restore(from, to *[]draft) {
	if last := len(*from) - 1; last >= 0 {
		*to = append(*to, e.draft)
		e.draft, *from = (*from)[last], (*from)[:last]
	}
}

// change makes a change that can be taken back.
func (e *editor) change(do func()) {
	before := e.draft
	do()
	if e.draft == before {
		return
	}
	e.earlier, e.undone = append(e.earlier, before), nil
	if len(e.earlier) > maxEdits {
		e.earlier = slices.Delete(e.earlier, 0, 1)
	}
}

var (
	cursorSteps = map[string][2]int{"left": {-1, 0}, "right": {1, 0}, "up": {0, 1}, "down": {0, -1}}
	mirrored    = [...]game.Kind{game.Empty, game.I, game.O, game.T, game.Z, game.S, game.L, game.J, game.Garbage}
)

func (e *editor) press(key string) {
	cell := &e.board[e.y][e.x]
	arrow, dragging := strings.CutPrefix(key, "shift+")
	if by, ok := cursorSteps[arrow]; ok {
		e.x, e.y = min(max(e.x+by[0], 0), game.Width-1), min(max(e.y+by[1], 0), game.Zen.Rows()-1)
		if dragging {
			e.board[e.y][e.x] = *cell
		}
		return
	}
	switch key {
	case "space":
		if *cell == game.Empty {
			*cell = e.colour
		} else {
			*cell = game.Empty
		}
	case "i", "o", "t", "s", "z", "j", "l":
		e.colour = fumen.Piece(unicode.ToUpper(rune(key[0])))
		*cell = e.colour
	case "g":
		e.colour, *cell = game.Garbage, game.Garbage
	case "backspace", "delete":
		*cell = game.Empty
	case "r":
		for x := range e.board[e.y] {
			e.board[e.y][x] = game.Garbage
		}
		*cell = game.Empty
	case "d":
		copy(e.board[e.y:], e.board[e.y+1:])
		e.board[fumen.Rows-1] = fumen.Row{}
	case "c":
		e.board = fumen.Board{}
	case "m":
		e.mirror()
	case "h":
		e.held = shell.Cycle(e.held, 1, int(game.L)+1)
	case "b":
		e.closed = !e.closed && e.queue != ""
	}
}

func (e *editor) mirror() {
	for y := range e.board {
		slices.Reverse(e.board[y][:])
		for x, kind := range e.board[y] {
			e.board[y][x] = mirrored[kind]
		}
	}
}

func (e *editor) takeQueue(prompt *shell.Prompt, typed string) {
	if queue, err := game.ParseQueue(strings.Trim(typed, ". ")); prompt.Accepted(err) {
		e.practice.app.Pop()
		e.change(func() { e.queue, e.closed = queue, e.closed && queue != "" })
	}
}

// leave closes the editor, and gives the well what has been drawn, if anything has.
func (e *editor) leave() {
	p := e.practice
	p.app.Pop()
	if e.draft == e.first {
		return
	}
	to := game.Position{Board: e.board.Field(), Queue: e.queue, Held: e.held, Closed: e.closed, Seed: p.well.Stage.Position().Seed}
	p.edited = true
	p.begin(to)
	if p.well.Snapshot.Field != to.Board {
		p.app.Say("The full rows were cleared.")
	}
}

var editorKeys = [...]struct{ keys, does string }{
	{"space", "fill or empty"},
	{"shift+move", "drag a cell along"},
	{"iotszjl g", "a colour, or grey"},
	{"r", "a row of garbage"},
	{"d", "delete the row"},
	{"m", "mirror the board"},
	{"c", "clear the board"},
	{"n", "type the queue"},
	{"h", "change the hold"},
	{"b", "bags after it, or none"},
	{"u ctrl+z", "undo"},
	{"ctrl+y", "redo"},
}

func editorKeyLines(t *theme.Theme) (lines []string) {
	for _, k := range editorKeys {
		lines = append(lines, typeset.Pad(11, t.Strong.Render(k.keys))+t.Dim.Render(k.does))
	}
	return lines
}

func (e *editor) View() shell.View {
	a, t := e.practice.app, e.practice.app.Theme
	width, then := e.view.fit(a), "new bags"
	if e.closed {
		then = "no more"
	}
	under := "empty"
	if kind := e.board[e.y][e.x]; kind != game.Empty {
		under = t.Blocks[kind].Render()
	}
	lines := typeset.Wrap(width, fmt.Sprintf("%s\n%s%s\n\n%s%s\n%s%d,%d %s", holdAndQueue(t, e.held, e.queue), t.Dim.Render("Then  "), then,
		t.Dim.Render("Brush "), t.Blocks[e.colour].Render(), t.Dim.Render("Cell  "), e.x+1, e.y+1, under))
	hints := []shell.Hint{shell.Key("↑ ↓ ← →", "move"), shell.Key("space", "fill"), shell.Key("enter", "play"), shell.Key("n", "queue"), shell.Key("?", "keys")}
	if all := slices.Concat(lines, []string{""}, editorKeyLines(t)); e.view.margin > 0 && !e.view.overflows(all) {
		lines = all
	}
	return shell.View{Body: e.view.frame(t, "EDIT", lines), Hints: a.Hints(hints...)}
}

func (e *editor) Paint(b arena.Brush) {
	b.Cursor = arena.Cursor{X: e.x, Y: e.y, Shown: true}
	e.view.paint(b, &game.Snapshot{Field: e.board.Field()})
}

// editorHelp lists the editor's keys, for a window that has no room for them beside the well.
type editorHelp struct{ app *shell.App }

func (h *editorHelp) Update(msg tea.Msg) {
	if shell.Pressed(msg) != "" {
		h.app.Pop()
	}
}

func (h *editorHelp) View() shell.View {
	return h.app.Dialog("EDITING", h.app.Hints(shell.BackHint), typeset.Indent(2, editorKeyLines(h.app.Theme))...)
}
