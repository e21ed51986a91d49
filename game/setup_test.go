package game

import (
	"strings"
	"testing"

	"github.com/sshtris/sshtris/internal/test/expect"
)

func field(text string) Field {
	f, err := ParseField(text)
	if err != nil {
		panic(err)
	}
	return f
}

func TestAGameStartsFromItsBoardAndQueue(t *testing.T) {
	s := New(Setup{Mode: Ultra, Queue: "TOO", Board: field(`
		LLLL......
		###...####
		####.#####`)})
	play(s, "cw floor cw drop")
	wantBoard(t, s, "####......")
	expect.Equal(t, "spin", s.last.Spin, FullSpin)
	expect.Equal(t, "colour", s.field.At(0, 0), L)

	// Bags follow the queue, just as the seed deals them without one.
	usual := New(Setup{Mode: Ultra})
	expect.Equal(t, "piece", s.block.Kind, O)
	expect.Equal(t, "previews", s.dealer.next, [...]Kind{O, usual.block.Kind, usual.dealer.next[0], usual.dealer.next[1], usual.dealer.next[2]})

	played := replayed(t, s.Recording())
	wantSameGame(t, played, s)
	if played.Setup() != s.Setup() {
		t.Error("the recording has another Setup")
	}
}

func TestGarbageIsCountedWhereverItLies(t *testing.T) {
	s := New(Setup{Mode: Zen, Queue: "I", Board: field(`
		#.........
		JJJJJJJJ#.
		JJJJJJJJJ.
		.#########`)})
	play(s, "cw wall-right drop")
	expect.Equal(t, "lines", s.stats.Lines, 2)
	expect.Equal(t, "dug", s.stats.Dug, 1)
}

func TestUndoAndANewRecordingKeepTheSetup(t *testing.T) {
	setup := Setup{Mode: Zen, Rules: testRules, Queue: "IOOOOOOOTSZ", Board: field("##......../###....###")}
	s := New(setup)
	play(s, "drop drop undo undo")
	expect.Equal(t, "game", s.Snapshot(), New(setup).Snapshot())

	play(s, "drop")
	expect.Equal(t, "dug", s.stats.Dug, 1)
	s.chain = 7
	play(s, "drop")
	before := s.position
	s.closeFullRecording()
	restored := replayed(t, s.Recording())
	expect.Equal(t, "position", restored.position, before)
	expect.Equal(t, "setup", restored.Setup(), setup)
	play(restored, "drop drop drop drop")
	expect.Equal(t, "previews", restored.dealer.next[:4], []Kind{O, T, S, Z})
}

func TestACustomGameIsNeverRanked(t *testing.T) {
	for _, setup := range []Setup{{Rules: testRules}, {Queue: "T"}, {Board: field("#.........")}} {
		for _, setup.Mode = range []Mode{Marathon, Sprint, Daily, Duel} {
			s := New(setup)
			play(s, "drop stop")
			result := replayed(t, s.Recording()).Result()
			expect.Equal(t, "reason", result.Reason, CustomSetup)
			expect.Equal(t, "valid", result.Valid(), true)
		}
	}
}

func TestValidate(t *testing.T) {
	classicGame := New(Setup{Mode: Classic})
	play(classicGame, "drop")
	for words, setup := range map[string]Setup{
		"no mode number 99":        {Mode: 99},
		"no rule set number 99":    {Mode: Zen, Rules: 99},
		"classic cannot":           {Mode: Classic, Queue: "T"},
		"Dig cannot":               {Mode: Dig, Board: field("#.........")},
		"'t', which is not":        {Mode: Zen, Queue: "It"},
		"1001 pieces":              {Mode: Zen, Queue: Queue(strings.Repeat("T", 1001))},
		"row 2 from the bottom":    {Mode: Zen, Board: field("##########/#.........")},
		"pieces from Classic":      {Mode: Zen, Board: classicGame.field},
		"place where pieces enter": {Mode: Zen, Board: field(tower("......#...", 21))},
	} {
		expect.Error(t, setup.Validate(), words)
		forged := input{action: endMarker}.appendTo((&Stage{setup: setup}).header(0), 0)
		_, err := withChecksum(forged).Play()
		expect.Error(t, err, "the recording")
	}
	expect.NoError(t, Setup{Mode: Dig, Queue: Queue(strings.Repeat("T", 1000))}.Validate())
	expect.NoError(t, Setup{Mode: Duel, Board: field(tower("###....###", 20) + tower("#########.", 20))}.Validate())
}

func TestParseQueue(t *testing.T) {
	for _, text := range []string{"TIO", "tio", " T, i,O\r\n"} {
		q, err := ParseQueue(text)
		expect.NoError(t, err)
		expect.Equal(t, text, q, "TIO")
	}
	for text, words := range map[string]string{"TXO": "'X'", "T\x1b": `'\x1b'`, "ſ": "'ſ'", "T\xff": "not a piece"} {
		_, err := ParseQueue(text)
		expect.Error(t, err, words)
	}
}

func TestParseField(t *testing.T) {
	want := field("T........./###.######")
	expect.Equal(t, "cells", []Kind{want.At(0, 1), want.At(0, 0), want.At(3, 0)}, []Kind{T, Garbage, Empty})
	expect.Equal(t, "other spellings", field("..........\r\n t_________\r\n xXg_G#####\r\n"), want)
	for text, words := range map[string]string{
		"#........./###":        "row 2 from the top of the board needs 10 cells, and has 3",
		"###### ###":            "write . for an empty one",
		"█.........":            "has '█'",
		tower("#.........", 41): "41 rows",
	} {
		_, err := ParseField(text)
		expect.Error(t, err, words)
	}
}

func TestAFieldSurvivesAsBytes(t *testing.T) {
	for seed := range uint64(len(modes)) {
		want, got := mashed(seed, 100).field, field("#.........")
		data, err := want.MarshalBinary()
		expect.NoError(t, err)
		expect.Equal(t, "length", len(data), want.Top()*Width)
		expect.NoError(t, got.UnmarshalBinary(data))
		expect.Equal(t, "field", got, want)
	}
	for _, data := range [][]byte{{1}, make([]byte, (Height+1)*Width), {9: Kinds}} {
		expect.Equal(t, "error", new(Field).UnmarshalBinary(data), errBadField)
	}
}

// FuzzSetup checks that any board and queue that are accepted make a game that plays and replays.
func FuzzSetup(f *testing.F) {
	f.Add(uint8(Zen), "LLLL....../###...####/####.#####", "t, i o")
	f.Add(uint8(Duel), tower("#.........", Height), "")
	f.Fuzz(func(t *testing.T, mode uint8, boardText, queueText string) {
		board, _ := ParseField(boardText)
		queue, _ := ParseQueue(queueText)
		setup := Setup{Mode: Mode(mode), Board: board, Queue: queue}
		if setup.Validate() != nil {
			return
		}
		s := New(setup)
		expect.Equal(t, "over at the start", s.Over(), false)
		mash(s, seeded(1), seeded(2), 50)
		wantSameGame(t, replayed(t, s.Recording()), s)
	})
}
