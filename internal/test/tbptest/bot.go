// Package tbptest is a bot of the Tetris Bot Protocol, for tests. It shares no code
// with package tbp, and knows a game only from what it is told, so a frontend
// that tells it wrongly soon gets an illegal move.
package tbptest

import (
	"bufio"
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/sshtris/sshtris/game"
	"github.com/sshtris/sshtris/internal/bot"
)

// Bot plays as one of our levels would.
type Bot struct {
	Name  string
	Level bot.Level
	// Answer, if set, gives what to send for the nth suggest, counted from 1, in
	// place of the honest line.
	Answer func(n int, honest string) string
	// Heard lists the type of each message that it has read.
	Heard []string

	board [game.Height][game.Width]string
	hold  string
	queue []string
}

type location struct {
	Type        string `json:"type"`
	Orientation string `json:"orientation"`
	X           int    `json:"x"`
	Y           int    `json:"y"`
}

var (
	orientations = []string{"north", "east", "south", "west"}
	facingNorth  = map[string][4][2]int{
		"I": {{-1, 0}, {0, 0}, {1, 0}, {2, 0}}, "O": {{0, 0}, {1, 0}, {0, 1}, {1, 1}},
		"T": {{-1, 0}, {0, 0}, {1, 0}, {0, 1}}, "S": {{-1, 0}, {0, 0}, {0, 1}, {1, 1}},
		"Z": {{0, 0}, {1, 0}, {-1, 1}, {0, 1}}, "J": {{-1, 0}, {0, 0}, {1, 0}, {-1, 1}},
		"L": {{-1, 0}, {0, 0}, {1, 0}, {1, 1}},
	}
)

func (l location) cells() [4][2]int {
	cells := facingNorth[l.Type]
	for i, c := range cells {
		for range slices.Index(orientations, l.Orientation) {
			c = [2]int{c[1], -c[0]}
		}
		cells[i] = [2]int{l.X + c[0], l.Y + c[1]}
	}
	return cells
}

// Run plays until it is told to quit, or its input ends.
func (b *Bot) Run(in io.Reader, out io.Writer) {
	say := func(text string) { _, _ = io.WriteString(out, text) } // If the frontend has gone, the input ends.
	say(fmt.Sprintf(`{"type":"info","name":%q,"version":"1","author":"tests","features":null}`+"\n", b.Name))
	suggests := 0
	for lines := bufio.NewScanner(in); lines.Scan(); {
		var m struct {
			Type, Piece, Hold string
			Queue             []string
			Board             [game.Height][game.Width]string
			Move              struct{ Location location }
		}
		if err := json.Unmarshal(lines.Bytes(), &m); err != nil {
			panic(err)
		}
		switch b.Heard = append(b.Heard, m.Type); m.Type {
		case "rules":
			say(`{"type":"ready"}` + "\n")
		case "start":
			b.board, b.hold, b.queue = m.Board, m.Hold, m.Queue
		case "suggest":
			line := `{"type":"suggestion","moves":[` + b.choose() + "]}\n"
			if suggests++; b.Answer != nil {
				line = b.Answer(suggests, line)
			}
			say(line)
		case "play":
			b.play(m.Move.Location)
		case "new_piece":
			b.queue = append(b.queue, m.Piece)
		case "quit":
			return
		}
	}
}

func (b *Bot) play(l location) {
	if l.Type != b.queue[0] {
		wasEmpty := b.hold == ""
		if b.hold = b.queue[0]; wasEmpty {
			b.queue = b.queue[1:]
		}
	}
	b.queue = b.queue[1:]
	for _, c := range l.cells() {
		b.board[c[1]][c[0]] = l.Type
	}
	_ = slices.DeleteFunc(b.board[:], func(row [game.Width]string) bool { return !slices.Contains(row[:], "") }) // It empties the top rows.
}

// choose returns a move, or nothing if the stack is too high for one.
func (b *Bot) choose() string {
	var rows strings.Builder
	for _, row := range slices.Backward(b.board[:]) {
		for _, cell := range row {
			rows.WriteString(cmp.Or(cell, "."))
		}
		rows.WriteString("/")
	}
	field, err := game.ParseField(rows.String())
	setup := game.Setup{Mode: game.Duel, Board: field, Queue: game.Queue(b.hold + strings.Join(b.queue, ""))}
	if err != nil || setup.Validate() != nil {
		return ""
	}
	stage := game.New(setup)
	if b.hold != "" {
		stage.Do(0, game.Hold)
	}
	view := stage.Snapshot()
	view.CanHold = true
	keys := bot.Plan(&view, b.Level)
	if b.hold != "" && keys[0] == game.Hold { // A Stage holds once a piece, so this one starts from the held piece.
		stage, keys = game.New(setup), keys[1:]
	}
	for _, key := range keys {
		stage.Do(0, key)
	}
	return spell(stage.Snapshot().Drop.Block)
}

// spell finds the cell of a block that is its x and y. Its spin is always wrong.
func spell(block game.Block) string {
	var cells [][2]int
	for x, y := range block.Cells() {
		cells = append(cells, [2]int{x, y})
	}
	for _, centre := range cells {
		l := location{" IOTSZJL"[block.Kind : block.Kind+1], orientations[block.Turn], centre[0], centre[1]}
		if spelt := l.cells(); !slices.ContainsFunc(spelt[:], func(c [2]int) bool { return !slices.Contains(cells, c) }) {
			text, _ := json.Marshal(l) // It has only words and numbers.
			return `{"location":` + string(text) + `,"spin":"full"}`
		}
	}
	panic("no cell is the piece's centre")
}
