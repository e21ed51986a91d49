package e2e

import (
	"cmp"
	"encoding/json"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"golang.org/x/crypto/ssh"

	"github.com/sshtris/sshtris/game"
	"github.com/sshtris/sshtris/internal/bot"
	"github.com/sshtris/sshtris/internal/learn/fumen"
	"github.com/sshtris/sshtris/internal/test/expect"
	"github.com/sshtris/sshtris/internal/test/sshtest"
)

type printedCoaching struct {
	Habits  []struct{ Counts map[string]int }
	Puzzles []printedPuzzle
	Openers map[string]int
}

type printedPuzzle struct {
	Board       []string
	Queue, Hold string
	Answer      struct{ Cells [][2]int }
	Missed      bool
}

func (s *testServer) coachingOf(key ssh.Signer) (exported printedCoaching) {
	s.t.Helper()
	expect.NoError(s.t, json.Unmarshal([]byte(s.run(key, "export")), &exported))
	return exported
}

// answer types the coach's move.
func (p *player) answer(puzzle printedPuzzle) {
	p.t.Helper()
	board, err := game.ParseField(strings.Join(puzzle.Board, "/"))
	expect.NoError(p.t, err)
	from := game.Position{Board: board, Queue: game.Queue(puzzle.Queue)}
	for _, letter := range puzzle.Hold {
		from.Held = fumen.Piece(letter)
	}
	view := from.Start().Snapshot()
	for _, move := range bot.Placements(&view) {
		same := true
		for x, y := range move.Block.Cells() {
			same = same && slices.Contains(puzzle.Answer.Cells, [2]int{x, y})
		}
		if same {
			for _, key := range bot.Keys(&view, move) {
				p.press(keyFor[key])
			}
			return
		}
	}
	p.t.Fatalf("no move answers %+v", puzzle)
}

func TestAReviewOpensWithHabitsThatLeadToLessons(t *testing.T) {
	withServer(t, func(t *testing.T, s *testServer) {
		key := sshtest.NewKey(t)
		s.play(key, "play sprint --seed 1").playBadly()
		id := s.lastGame(key).Replay
		type habit struct {
			Text   string
			Count  int
			Lesson string
		}
		summary := ask[struct{ Summary []habit }](s, nil, "review "+id).Summary
		expect.Equal(t, "the first habit", summary[0], habit{"You left holes 5 times.", 5, "no-holes"})

		for _, size := range [][2]int{{40, 20}, {80, 24}} {
			p := s.play(nil, "review "+id, sshtest.Size(size[0], size[1]))
			p.letPass(time.Second)
			p.sees("1 " + summary[0].Text)
			p.press("1")
			p.sees("LEAVE NO HOLES")
			p.press(enter + "q")
			p.sees("REVIEW", summary[0].Text)
		}
	})
}

func TestLearnFollowsHabitsAndSetsMistakesAgain(t *testing.T) {
	withServer(t, func(t *testing.T, s *testServer) {
		key := sshtest.NewKey(t)
		p := s.play(key, "play sprint --seed 1")
		p.playBadly()
		p.hangUp()
		p = s.play(key, "play sprint --seed 2")
		p.place(40)
		p.topOut()
		p.hangUp()

		p = s.play(key, "")
		p.pointAt("Your habits")
		p.letPass(time.Second)
		p.sees("Costliest: leaving holes.", "in your last 2 games", "improving")
		p.press(enter)
		p.fitsEveryWindow(windows, "q back", "Leaving holes Improving")
		p.resize(80, 24)
		p.press("q")

		p.pick("Your puzzles")
		puzzles := s.coachingOf(key).Puzzles
		p.fitsEveryWindow(windows, "q back", "Find a good move.")
		p.resize(80, 24)
		p.press(" ") // This is the mistake that was made in the game.
		p.sees("Not that one.", "This left two holes.")
		for _, puzzle := range append(puzzles[1:], puzzles[0]) {
			p.press(enter)
			p.answer(puzzle)
			p.sees("Good move.")
		}
		p.press(enter + enter)
		p.reads("Those that you missed come back tomorrow.")
		p.hangUp()

		s.restart()
		kept := s.coachingOf(key)
		expect.Equal(t, "games and puzzles kept", [2]int{len(kept.Habits), len(kept.Puzzles)}, [2]int{2, 1})
		expect.Equal(t, "the puzzle that was missed", kept.Puzzles[0].Board, puzzles[0].Board)
		s.run(key, "forget --yes")
		kept = s.coachingOf(key)
		expect.Equal(t, "after forget", len(kept.Habits)+len(kept.Puzzles), 0)
	})
}

var keysShown = regexp.MustCompile(`Keys: (.*)`)

// followKeys plays a bag as the smallest window says.
func (p *player) followKeys() {
	p.t.Helper()
	sends := map[string]string{"←": left, "→": right, "↑": up, "↓": down, "space": " "}
	for range 20 {
		switch text := p.Text(); {
		case strings.Contains(text, "PASSED"):
			return
		case strings.Contains(text, "Hold this piece"):
			p.press("c")
		default:
			p.seesLine(keysShown.String())
			for word := range strings.FieldsSeq(keysShown.FindStringSubmatch(text)[1]) {
				name, times, _ := strings.Cut(word, "×")
				n, _ := strconv.Atoi(times)
				p.press(strings.Repeat(cmp.Or(sends[name], name), max(n, 1)))
			}
			p.letPass(250 * time.Millisecond)
		}
	}
	p.t.Fatalf("the keys do not build the opener:\n%s", p.Text())
}

func TestAnOpenersHintsFadeAndComeBack(t *testing.T) {
	withServer(t, func(t *testing.T, s *testServer) {
		key := sshtest.NewKey(t)
		p := s.play(key, "drill tki", sshtest.Size(40, 20))
		for _, next := range []string{"marks and keys", "marks"} {
			p.press(enter)
			p.followKeys()
			p.sees("Next: " + next + ".")
		}
		p.press(enter)
		p.seesNo("Keys:")
		expect.Equal(t, "the level", s.coachingOf(key).Openers["tki"], 2)
		p.press("h")
		expect.Equal(t, "the level after a hint", s.coachingOf(key).Openers["tki"], 1)
		s.refuse(key, "drill tk1", "did you mean tki?")
	})
}

func TestALessonSaysWhyItFailedAndOutlinesItsTarget(t *testing.T) {
	withServer(t, func(_ *testing.T, s *testServer) {
		for size, outline := range map[[2]int]string{{40, 20}: "[][][]", {80, 24}: "[][][]", {120, 36}: "┌─┐", {160, 48}: "┌──┐"} {
			p := s.play(nil, "lesson t-spin-double", sshtest.Size(size[0], size[1]))
			p.press(enter + right + right + "z" + right + " ")
			p.reads("last move must be a turn.")
			p.press("uh" + enter)
			p.sees(outline)
		}
	})
}
