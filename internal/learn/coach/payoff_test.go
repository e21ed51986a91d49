package coach

import (
	"encoding/json"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/sshtris/sshtris/game"
	"github.com/sshtris/sshtris/internal/bot"
	"github.com/sshtris/sshtris/internal/bot/stack"
	"github.com/sshtris/sshtris/internal/learn/lesson"
	"github.com/sshtris/sshtris/internal/test/expect"
)

// typed returns the actions of the default keys, with <, > and v for the arrows.
func typed(keys string) (actions []game.Action) {
	actionOf := map[rune]game.Action{
		'<': game.Left, '>': game.Right, 'v': game.SoftDrop, ',': game.WallLeft, '.': game.WallRight, '/': game.Floor,
		'x': game.TurnClockwise, 'z': game.TurnAnticlockwise, 'a': game.TurnHalf, 'c': game.Hold, ' ': game.HardDrop,
	}
	for _, key := range keys {
		actions = append(actions, actionOf[key])
	}
	return actions
}

// played starts a game, and makes some actions 100 ms apart.
func played(setup game.Setup, actions ...game.Action) *game.Stage {
	s := game.New(setup)
	for _, action := range actions {
		s.Do(s.Now()+100*time.Millisecond, action)
	}
	return s
}

// solved plays a lesson's solution in a real mode, where bags follow its queue.
func solved(t *testing.T, l *lesson.Lesson, mode game.Mode) *game.Stage {
	t.Helper()
	s, attempt := game.New(game.Setup{Mode: mode, Board: l.Start.Board, Queue: l.Start.Queue}), l.Attempt()
	for !attempt.Passed() {
		view := s.Snapshot()
		next, found := attempt.Next(&view)
		if !found {
			t.Fatalf("%s has no piece %d", l.Name, view.Pieces+1)
		}
		for _, key := range bot.Keys(&view, next) {
			s.Do(s.Now()+10*time.Millisecond, key)
		}
		attempt.Follow(new(s.Snapshot()))
	}
	return s
}

func wantNoMistakes(t *testing.T, what any, s *game.Stage) {
	t.Helper()
	for _, m := range reviewOf(t, s.Recording()).Mistakes {
		t.Errorf("%v, piece %d: %s", what, m.Piece, m.Why)
	}
}

func TestAnOpenerIsNoMistake(t *testing.T) {
	file, err := os.ReadFile("testdata/openers.jsonl")
	expect.NoError(t, err)
	for line := range strings.Lines(string(file)) {
		var opener struct {
			Seed   uint64
			Pieces int
			Keys   string
		}
		expect.NoError(t, json.Unmarshal([]byte(line), &opener))
		s := played(game.Setup{Mode: game.Ultra, Seed: opener.Seed}, typed(opener.Keys)...)
		if stats := s.Stats(); stats.Pieces != opener.Pieces || stats.Spins+stats.Perfects == 0 {
			t.Errorf("%s ends with %+v", line, stats)
		}
		wantNoMistakes(t, line, s)
	}
}

func TestWhatTheOpenerDrillTeachesIsNoMistake(t *testing.T) {
	random := rand.New(rand.NewPCG(*firstSeed, 3))
	for _, opener := range lesson.Openers {
		for _, mode := range slices.Repeat([]game.Mode{game.Ultra, game.Duel, game.Sprint}, int(*games)) {
			l := opener.Deal(random)
			wantNoMistakes(t, []any{opener.Name, mode, l.Start.Queue}, solved(t, l, mode))
		}
	}
}

// These boards have garbage or a stack already, so none is excused as an opener.
func TestALessonsSpinOrComboIsNoMistake(t *testing.T) {
	for _, l := range lesson.All() {
		if slices.Contains([]string{"T-spins", "Perfect clears"}, l.Chapter) || slices.Contains([]string{"four-wide", "pc-finish", "dt-fire", "dt-cannon"}, l.Name) {
			wantNoMistakes(t, l.Name, solved(t, l, game.Ultra))
		}
	}
}

func TestARoofThatNeverPaysOffIsAMistake(t *testing.T) {
	// A DT Cannon, whose last piece goes to the right wall instead of down the barrel.
	s := played(game.Setup{Mode: game.Ultra, Seed: 9}, typed("c x> . ,  . c .< > cx> z< x, x. c. ")...)
	if counts := reviewOf(t, s.Recording()).Counts; counts[Holes]+counts[CoveredWell] == 0 {
		t.Errorf("the habits are %v", counts)
	}
}

func TestADTCannonOnTopOfAStackIsNoMistake(t *testing.T) {
	board, err := game.ParseField("##.#######")
	expect.NoError(t, err)
	s := played(game.Setup{Mode: game.Ultra, Seed: 9, Board: board}, typed("c x> . ,  . c .< > cx> z< x, x. cx,/zz/z ")...)
	expect.Equal(t, "spins", s.Stats().Spins, 1)
	wantNoMistakes(t, "the cannon", s)
}

// A scorer values a placement by the stack that it leaves, or bars it.
type scorer func(after stack.Measures, b game.Block) (value int, allowed bool)

// bestMove returns the first of the placements that score the most over some pieces.
func bestMove(view *game.Snapshot, depth int, score scorer) (move bot.Placement, best int) {
	for _, p := range bot.Placements(view) {
		value, allowed := score(outcomeOf(&view.Field, p.Block), p.Block)
		if allowed && depth > 1 {
			next, _ := enact(view, p)
			_, more := bestMove(&next, depth-1, score)
			value += more
		}
		if allowed && value > best {
			move, best = p, value
		}
	}
	return move, best
}

func TestATowerIsNoMistakeIfItsComboFollows(t *testing.T) {
	board, err := game.ParseField(".......###")
	expect.NoError(t, err)
	s := game.New(game.Setup{Mode: game.Duel, Board: board})
	play := func(pieces, depth int, score scorer) {
		for range pieces {
			view := s.Snapshot()
			best, _ := bestMove(&view, depth, score)
			for _, key := range bot.Keys(&view, best) {
				s.Do(s.Now()+10*time.Millisecond, key)
			}
		}
	}
	play(18, 2, func(after stack.Measures, b game.Block) (int, bool) {
		cells := stack.OfBlock(b)
		return 1000 - 5*bottom(b) - after.Steps - after.Height, slices.Max(cells[:]) < 1<<6 && after.Holes == 0
	})
	if len(reviewOf(t, s.Recording()).Mistakes) == 0 {
		t.Error("the tower needs no excuse")
	}
	play(10, 4, func(after stack.Measures, _ game.Block) (int, bool) { return 1, after.Lines == 1 })
	expect.Equal(t, "the combo", s.Snapshot().Last.Combo, 9)
	wantNoMistakes(t, "the tower", s)
}
