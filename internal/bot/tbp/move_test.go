package tbp

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"
	"unicode"

	"github.com/sshtris/sshtris/game"
	"github.com/sshtris/sshtris/internal/bot"
	"github.com/sshtris/sshtris/internal/test/expect"
)

const tSlot = "##......../#...######/##.#######"

func stageOf(tb testing.TB, board string, queue game.Queue) *game.Stage {
	field, err := game.ParseField(board)
	expect.NoError(tb, err)
	return game.New(game.Setup{Mode: game.Duel, Board: field, Queue: queue})
}

// moveOf reads a move such as "T south 2 1 none".
func moveOf(t *testing.T, text string) move {
	m := move{Location: location{X: new(0), Y: new(0)}}
	_, err := fmt.Sscan(text, &m.Location.Type, &m.Location.Orientation, m.Location.X, m.Location.Y, &m.Spin)
	expect.NoError(t, err)
	return m
}

func TestAMoveIsPlayedWithItsCellsAndItsBestSpin(t *testing.T) {
	const roof = "###......./.........."
	for _, c := range []struct {
		board            string
		queue            game.Queue
		move, want, spin string
	}{
		{"", "I", "I north 1 0 none", "####......", "none"},
		{"", "I", "I south 2 0 none", "####......", "none"},
		{"", "I", "I east 9 2 none", ".........#/.........#/.........#/.........#", "none"},
		{"", "I", "I west 9 1 none", ".........#/.........#/.........#/.........#", "none"},
		{"", "O", "O north 0 0 none", "##......../##........", "none"},
		{"", "O", "O east 0 1 none", "##......../##........", "none"},
		{"", "O", "O south 1 1 none", "##......../##........", "none"},
		{"", "O", "O west 1 0 full", "##......../##........", "none"},
		{"", "S", "S north 1 0 none", ".##......./##........", "none"},
		{"", "S", "S south 1 1 none", ".##......./##........", "none"},
		{"", "TL", "L north 8 0 none", ".........#/.......###", "none"},
		{roof, "I", "I north 1 0 none", "###......./####......", "none"},
		{tSlot, "T", "T south 2 1 none", "##........", "full"},
		{tSlot, "OT", "T south 2 1 mini", "##........", "full"},
		{".#########", "T", "T east 0 1 none", "#........./##........", "mini"},
	} {
		stage := stageOf(t, c.board, c.queue)
		chosen, err := choose(new(stage.Snapshot()), []move{moveOf(t, c.move)})
		expect.NoError(t, err)
		for _, key := range append(chosen.keys, game.HardDrop) {
			stage.Do(0, key)
		}
		expect.Equal(t, c.move, strings.Join(stage.Board(), "/"), c.want)
		expect.Equal(t, "the spin of "+c.move, []string{chosen.move.Spin, spins[stage.Snapshot().Last.Spin]}, []string{c.spin, c.spin})
	}
}

func TestAnIllegalMoveIsExplained(t *testing.T) {
	for text, want := range map[string]string{
		"S north 5 2 none":          "the piece in play is T, and holding it would bring I",
		"T north 5 9 none":          "it is in the air, and would rest at y=6",
		"T north 5 5 none":          "it overlaps the stack",
		"T north 0 6 none":          "it is outside the board",
		"T north 5 9999999999 none": "it is outside the board",
		"T north 5 0 none":          "no keys take the piece there",
		"t north 5 6 none":          "its type must be",
		"IO north 5 6 none":         "its type must be",
		"T up 5 6 none":             "its orientation must be",
	} {
		view := stageOf(t, "#########."+strings.Repeat("/..........", 5), "TI").Snapshot()
		_, err := choose(&view, []move{moveOf(t, text)})
		expect.Error(t, err, want)
	}
}

func TestAMistakeShowsTheBoardAndTheMove(t *testing.T) {
	view := stageOf(t, "....OO..../....OO....", "TSZJLI").Snapshot()
	_, err := choose(&view, []move{moveOf(t, "T north 5 0 none")})
	var log strings.Builder
	expect.NoError(t, explain(&log, err))
	expect.Equal(t, "the message", log.String(), `Piece 1: queue T S Z J L I. The move is *, or ! on a filled cell.
   3 | . . . . . . . . . . |
   2 | . . . . . . . . . . |
   1 | . . . . O ! . . . . |
   0 | . . . . ! ! * . . . |
       0 1 2 3 4 5 6 7 8 9
Game lost: the bot's move (T north at x=5, y=0) is illegal: it overlaps the stack.
`)
}

func TestAStartHasTheComboAndTheChain(t *testing.T) {
	stage := stageOf(t, strings.Repeat("#########./", 9), "IIOTSZJL")
	for range 2 {
		for _, key := range []game.Action{game.TurnClockwise, game.WallRight, game.HardDrop} {
			stage.Do(0, key)
		}
	}
	text, err := json.Marshal(startOf(new(stage.Snapshot())))
	expect.NoError(t, err)
	expect.Contains(t, string(text), `{"type":"start","hold":null,"queue":["O","T","S","Z","J","L"],"combo":2,"back_to_back":true,`+
		`"board":[["G","G","G","G","G","G","G","G","G",null],[null,`)
}

func TestTheBagInAStartIsWhatComesNext(t *testing.T) {
	stage := game.New(game.Setup{Mode: game.Duel, Seed: 5})
	var starts []startMessage
	var dealtBy []int
	dealt := append([]cell{}, startOf(new(stage.Snapshot())).Queue...)
	for range 60 {
		before := stage.Snapshot()
		starts, dealtBy = append(starts, startOf(&before)), append(dealtBy, len(dealt))
		for _, key := range bot.Plan(&before, 3) {
			if key == game.Hold && before.Held != game.Empty || key != game.Hold && key != game.HardDrop {
				stage.Do(0, key)
				continue
			}
			stage.Do(0, key)
			dealt = append(dealt, cell(stage.Snapshot().Next[game.Previews-1]))
		}
	}
	for i, start := range starts[:50] {
		left := start.Randomizer.Left
		expect.Equal(t, "the size of the bag", len(left), 7-dealtBy[i]%7)
		for _, next := range dealt[dealtBy[i]:][:len(left)] {
			expect.Contains(t, fmt.Sprintf("%v", left), next.String())
		}
	}
}

// FuzzReader takes any bytes as a bot's answer. They must give a move that
// plays as it says, or a message of plain text.
func FuzzReader(f *testing.F) {
	for _, seed := range []string{
		`{"type":"suggestion","moves":[{"location":{"type":"T","orientation":"south","x":2,"y":1},"spin":"full"}]}`,
		`{"type":"suggestion","moves":[{"location":{"type":"I","orientation":"west","x":9,"y":39}},null,{}]}`,
		"log\r\n\n{\"type\":\"new\",\"moves\":1}\n{\"type\":\"error\",\"reason\":\"\\u001b[2J\"}",
		`{"type":"suggestion","moves":[{"location":{"type":"\u009b","x":1.5}}]}`,
	} {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		c := newConn(strings.NewReader(string(data)), new(strings.Builder))
		defer c.close()
		p := begin(c, stageOf(t, tSlot, "TI"))
		err := p.ask(t.Context(), patience)
		if err != nil {
			var log strings.Builder
			_ = explain(&log, err)
			if text := log.String() + err.Error(); strings.ContainsFunc(text, func(r rune) bool { return r != '\n' && !unicode.IsPrint(r) }) {
				t.Errorf("the message is not plain text: %q", text)
			}
			return
		}
		expect.NoError(t, p.steer(0))
		p.drop(pieceTime)
		wanted, _ := p.chosen.move.Location.block()
		if got := p.stage.Snapshot().Drop.Block; !(bot.Placement{Block: got}).SameCells(bot.Placement{Block: wanted}) {
			t.Errorf("the piece went to %v, not %v", got, wanted)
		}
	})
}
