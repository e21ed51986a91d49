package lesson

import (
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/sshtris/sshtris/game"
	"github.com/sshtris/sshtris/internal/test/expect"
)

// play makes the keys of each piece, and returns the pieces after which the lesson was passed, or 0.
func play(l *Lesson, pieces [][]game.Action) int {
	stage, attempt := l.Start.Start(), l.Attempt()
	for i, keys := range pieces {
		for _, key := range keys {
			stage.Do(0, key)
		}
		if attempt.Follow(new(stage.Snapshot())); attempt.Passed() {
			return i + 1
		}
	}
	return 0
}

func TestEverySolutionPassesWithItsLastPiece(t *testing.T) {
	if len(All()) < 30 {
		t.Errorf("there are only %d lessons", len(All()))
	}
	for _, l := range All() {
		t.Run(l.Name, func(t *testing.T) {
			solution, err := l.Solution()
			expect.NoError(t, err)
			expect.Equal(t, "passed before it began", l.Attempt().Passed(), false)
			expect.Equal(t, "pieces to pass", play(l, solution), len(solution))
		})
	}
}

func TestCarelessPlayDoesNotPass(t *testing.T) {
	const tries = 100
	steer := []game.Action{game.Left, game.Right, game.WallLeft, game.WallRight, game.TurnClockwise, game.TurnAnticlockwise}
	for _, l := range All() {
		random, passes := rand.New(rand.NewPCG(1, 2)), 0
		for try := range tries {
			pieces := make([][]game.Action, len(l.Start.Queue))
			for i := range pieces {
				for range min(try, random.IntN(5)) { // The first try only drops.
					pieces[i] = append(pieces[i], steer[random.IntN(len(steer))])
				}
				pieces[i] = append(pieces[i], game.HardDrop)
			}
			if play(l, pieces) == 0 {
				continue
			}
			// No spin or kick can be made from above.
			if passes++; try == 0 || l.Chapter == "Kicks" || l.Chapter == "T-spins" {
				t.Errorf("%s is passed by %v", l.Name, pieces)
			}
		}
		if passes > tries/5 {
			t.Errorf("%s is passed by %d of %d random tries", l.Name, passes, tries)
		}
	}
}

func TestAClearThatIsTakenBackNoLongerCounts(t *testing.T) {
	l := Find("dt-fire")
	solution, err := l.Solution()
	expect.NoError(t, err)
	stage, attempt := l.Start.Start(), l.Attempt()
	for _, key := range solution[0] {
		stage.Do(0, key)
	}
	attempt.Follow(new(stage.Snapshot()))
	expect.Equal(t, "the double", attempt.Met(0), true)
	attempt.Follow(new(l.Start.Start().Snapshot()))
	expect.Equal(t, "the double, taken back", attempt.Met(0), false)
}

func TestFind(t *testing.T) {
	for _, l := range All() {
		if Find(l.Name) != l || Find(l.Title) != l {
			t.Errorf("another lesson has the name or the title of %s", l.Name)
		}
	}
	for typed, want := range map[string]string{"TSpin Double": "t-spin-double", "01": "move", "DT_cannon": "dt-cannon"} {
		expect.Equal(t, typed, Find(typed).Name, want)
	}
	for _, typed := range []string{"", "0", "999", "-", "spin"} {
		expect.Equal(t, typed+" is found", Find(typed) != nil, false)
	}
}

const sample = `// A comment.
title: Sample
chapter: Tests
goal: lines 2
queue: O
text: Press {left},
  and then {drop}.
hint: Left.
board:
11########
11########
`

func TestAFileAsAnyEditorSavesIt(t *testing.T) {
	for _, text := range []string{sample, "\ufeff" + strings.ReplaceAll(sample, "\n", " \r\n") + "\r\n", strings.ReplaceAll(sample, " ", "\u00a0")} {
		l, err := parse("sample.txt", text)
		expect.NoError(t, err)
		expect.Equal(t, "text", l.Text.With(func(game.Action) string { return "K" }), "Press K, and then K.")
		expect.Equal(t, "pieces to pass", play(l, [][]game.Action{{game.WallLeft, game.HardDrop}}), 1)
	}
}

func TestABadFileNamesItsLine(t *testing.T) {
	for _, c := range []struct{ from, to, want string }{
		{"title:", "titel:", `:2: "titel" is not a field`},
		{"// A comment.\ntitle:", "\n\ntitel:", `:3: "titel" is not a field`},
		{"chapter: Tests", "title: Again", ":3: title is given twice"},
		{"lines 2", "lines two", `:4: "lines two" is not a goal`},
		{"queue: O", "queue: Q", ":5: the queue has 'Q'"},
		{"{left}", "{up}", ":6: {up} is not a move"},
		{"{left}", "{left", ":6: a brace has no partner"},
		{"  and then", "and then", `:7: write "name: value"`},
		{"Left.", "", ":8: hint is empty"},
		{"hint: Left.", "guide: yes", ":8: guide is on or off"},
		{"hint: Left.", "", ":9: there is no hint"},
		{"board:\n11########\n11########\n", "", `:8: the file ends with no "board:"`},
		{"board:\n11#", "board:\n11", ":10: the row has 9 cells"},
		{"board:\n11#", "board:\n11?", ":10: '?' is not a cell"},
		{"board:\n11#", "board:\n111", ":10: piece 1 has 5 cells"},
		{"board:\n11", "board:\n##", ":10: the row is full"},
		{"11", "..", ":9: the board has no solution"},
	} {
		_, err := parse("sample.txt", strings.ReplaceAll(sample, c.from, c.to))
		expect.Error(t, err, "sample.txt"+c.want)
	}
	l, err := parse("sample.txt", strings.Replace(sample, "queue: O", "queue: T", 1))
	expect.NoError(t, err)
	_, err = l.Solution()
	expect.Error(t, err, "line 10: no piece")
}

func FuzzParse(f *testing.F) {
	f.Add(sample)
	f.Fuzz(func(t *testing.T, text string) {
		if l, err := parse("fuzz.txt", text); err != nil {
			expect.Error(t, err, "fuzz.txt:")
		} else {
			_, _ = l.Solution()
		}
	})
}
