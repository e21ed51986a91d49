package coach

import (
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/sshtris/sshtris/game"
	"github.com/sshtris/sshtris/internal/bot"
	"github.com/sshtris/sshtris/internal/test/expect"
)

// movesOf returns every move of a game.
func movesOf(t *testing.T, s *game.Stage) (moves []Move) {
	t.Helper()
	f, err := Follow(s.Recording())
	expect.NoError(t, err)
	f.onMove = func(m *Move) { moves = append(moves, *m) }
	for arrived := false; !arrived; {
		arrived = f.Approach(f.Length())
	}
	return moves
}

// enact makes a placement on a real Stage that stands where a move began.
func enact(view *game.Snapshot, p bot.Placement) (after game.Snapshot, ok bool) {
	from := game.Position{Rules: view.Rules, Board: view.Field, Held: view.Held}
	for _, kind := range append([]game.Kind{view.Block.Kind}, view.Next[:]...) {
		from.Queue += game.Queue(" IOTSZJL"[kind : kind+1])
	}
	if view.Chain {
		from.Chain = 1
	}
	s, keys := from.Start(), bot.Keys(view, p)
	for _, key := range keys {
		s.Do(0, key)
	}
	return s.Snapshot(), keys != nil
}

func number(word string) int {
	if n, err := strconv.Atoi(word); err == nil {
		return n
	}
	return max(slices.Index(strings.Fields("no one two three four five six seven eight nine"), word), slices.Index(strings.Fields("- single double triple quad"), word))
}

// allowsTSpinDouble reports whether a T could be played for one.
func allowsTSpinDouble(after *game.Snapshot) bool {
	view := game.Snapshot{Mode: game.Zen, Rules: after.Rules, Field: after.Field, Block: game.Spawn(game.T)}
	return slices.ContainsFunc(bot.Placements(&view), func(p bot.Placement) bool {
		_, lines := boardOf(&view.Field).with(p.Block)
		return p.Spin == game.FullSpin && lines == 2
	})
}

// claim is what a reason is checked against.
type claim struct {
	was, got, could      board
	gotLines, couldLines int
	played, better       game.Snapshot // by the game's own rules; zero in Classic
	lost                 bool
	words                []string // that the reason's pattern captured
}

var claims = map[string]func(c *claim) bool{
	`This ended the game, and there was still room`: func(c *claim) bool { return c.lost && c.better.End == game.Playing },
	`A perfect clear was open`:                      func(c *claim) bool { return c.better.Last.Perfect && !c.played.Last.Perfect },
	`A T-spin (\w+) was open`: func(c *claim) bool {
		return c.better.Last.Spin == game.FullSpin && c.better.Last.Lines == number(c.words[0]) && c.played.Last != c.better.Last
	},
	`A (single|double|triple|quad) was open`: func(c *claim) bool { return c.couldLines == number(c.words[0]) && c.gotLines < c.couldLines },
	`This left (\w+) holes?`: func(c *claim) bool {
		// A line that clears can uncover old holes as well.
		added := c.got.holes() - c.was.holes()
		return (added == number(c.words[0]) || c.gotLines > 0 && added < number(c.words[0])) && c.could.holes() < c.got.holes()
	},
	`This (\w+) broke the back-to-back chain`: func(c *claim) bool { return c.gotLines == number(c.words[0]) && !c.played.Chain && c.better.Chain },
	`The better one leaves a slot for a T-spin double, and this does not`: func(c *claim) bool {
		return allowsTSpinDouble(&c.better) && !allowsTSpinDouble(&c.played)
	},
	`This piled (\w+) more cells? over a hole`: func(c *claim) bool {
		return c.got.cellsOverHoles()-c.was.cellsOverHoles() == number(c.words[0]) && c.could.cellsOverHoles() < c.got.cellsOverHoles()
	},
	`This left (\w+) deep gaps that only an I can fill cleanly`: func(c *claim) bool {
		return c.got.deepGaps() == number(c.words[0]) && c.could.deepGaps() < c.got.deepGaps()
	},
	`This took the stack to (\d+) rows, against (\d+)`: func(c *claim) bool {
		return slices.Max(c.got.heights()) == number(c.words[0]) && slices.Max(c.could.heights()) == number(c.words[1])
	},
	`This left a rough top: its steps add up to (\d+) rows, against (\d+)`: func(c *claim) bool {
		return c.got.steps() == number(c.words[0]) && c.could.steps() == number(c.words[1])
	},
}

// checkReason checks a reason against the boards, and returns its pattern.
func checkReason(t *testing.T, m *Move, better bot.Placement, why string) string {
	t.Helper()
	field := &m.Before.Field
	c, possible := claim{was: boardOf(field), lost: m.toppedOut}, field.Fits(better.Block) && field.Drop(better.Block) == better.Block
	c.got, c.gotLines = c.was.with(m.Played.Block)
	c.could, c.couldLines = c.was.with(better.Block)
	if m.Before.Mode != game.Classic {
		c.played, _ = enact(&m.Before, m.Played)
		c.better, possible = enact(&m.Before, better)
	}
	why, gain, _ := strings.Cut(why, " The better move ")
	if words := strings.Fields(gain); gain == "fills a hole." && c.could.holes() >= c.was.holes() ||
		strings.HasPrefix(gain, "clears") && c.couldLines != max(number(words[1]), 1) {
		t.Errorf("%v, piece %d: it is not true that %+v %s", m.Before.Mode, m.Piece, better, gain)
	}
	for pattern, holds := range claims {
		if match := patterns[pattern].FindStringSubmatch(why); match != nil {
			if c.words = match[1:]; !possible || !holds(&c) {
				t.Errorf("%v, piece %d: %q is not true of %+v against %+v", m.Before.Mode, m.Piece, why, m.Played, better)
			}
			return pattern
		}
	}
	t.Errorf("nothing checks %q", why)
	return ""
}

var patterns = func() map[string]*regexp.Regexp {
	compiled := map[string]*regexp.Regexp{}
	for pattern := range claims {
		compiled[pattern] = regexp.MustCompile("^" + pattern + `\.$`)
	}
	return compiled
}()

// fumble returns some random keys and a drop, with every way there is to move.
func fumble(random *rand.Rand) (keys []game.Action) {
	all := []game.Action{game.Left, game.Right, game.WallLeft, game.WallRight, game.TurnClockwise, game.TurnAnticlockwise, game.TurnHalf, game.Hold}
	for range random.IntN(6) {
		keys = append(keys, all[random.IntN(len(all))])
	}
	return append(keys, game.HardDrop)
}

func carelessGame(setup game.Setup, level bot.Level, oneIn int) *game.Stage {
	random := rand.New(rand.NewPCG(setup.Seed, 2))
	return playGame(setup, level, func(view *game.Snapshot) []game.Action {
		if view.Mode == game.Classic || random.IntN(oneIn) == 0 {
			return fumble(random)
		}
		return nil
	})
}

// Every move is set against a good placement, whatever it cost, so that far more
// reasons are checked than reviews would show.
func TestEveryReasonIsTrueOfItsBoard(t *testing.T) {
	expect.Slow(t)
	seen := map[string]int{}
	for _, setup := range []game.Setup{{Mode: game.Sprint}, {Mode: game.Dig}, {Mode: game.Ultra}, {Mode: game.Duel, Rules: game.League}, {Mode: game.Classic}} {
		for setup.Seed = range 3 * *games {
			for _, m := range movesOf(t, carelessGame(setup, 6, 2+4*int(setup.Seed%3))) {
				better := bot.Placement{}
				if setup.Mode == game.Classic {
					found, _ := judgeDrops(&m)
					better = found.Better
				} else if best, ok := (bot.Judge{Goal: bot.GoalOf(setup.Mode), Level: quickLevel}).Best(&m.Before); ok {
					better = best.Placement
				}
				if reason, ok := explain(&m, better); ok && better.Block.Kind != game.Empty {
					why := reason.Why
					if holes := reason.Holes.Count(); (holes > 0) != regexp.MustCompile(`^This [^.]*hole`).MatchString(why) {
						t.Errorf("%q has %d holes marked", why, holes)
					}
					seen[checkReason(t, &m, better, why)]++
					if setup.Mode.Ranking() == game.ByTime && strings.Contains(why, "T-spin") {
						t.Errorf("a %v is told %q", setup.Mode, why)
					}
				}
			}
		}
	}
	t.Log(seen)
	if len(seen) < len(claims)-3 {
		t.Errorf("only %d kinds of reason came up: %v", len(seen), seen)
	}
}

// onBoard is played from a board and a queue.
func onBoard(t *testing.T, mode game.Mode, board string, queue game.Queue, actions ...game.Action) *game.Stage {
	t.Helper()
	field, err := game.ParseField(board)
	expect.NoError(t, err)
	return played(game.Setup{Mode: mode, Board: field, Queue: queue}, actions...)
}

func TestATSpinIsAskedForOnlyWhereItServesTheGoal(t *testing.T) {
	const slot = "####....../###...####/####.#####"
	for mode, want := range map[game.Mode]bool{game.Ultra: true, game.Sprint: false} {
		review := reviewOf(t, onBoard(t, mode, slot, "TOSZOSZ", game.WallRight, game.HardDrop).Recording())
		told := slices.ContainsFunc(review.Mistakes, func(m Mistake) bool { return m.Why == "A T-spin double was open." })
		expect.Equal(t, fmt.Sprint(mode, " is told of the T-spin"), told, want)
	}
}

func TestPiecesThatCouldNotBeSeenChangeNothing(t *testing.T) {
	review := func(unseen game.Queue) []Mistake {
		return reviewOf(t, onBoard(t, game.Ultra, "#########./#########./#########.", "OTSZJL"+unseen, game.WallRight, game.HardDrop).Recording()).Mistakes
	}
	first := review("IIII")
	if len(first) != 1 {
		t.Fatalf("there are %d mistakes", len(first))
	}
	expect.Equal(t, "the reason", first[0].Why, "This left three holes.")
	expect.Equal(t, "with other pieces to come", fmt.Sprint(review("SSSS")), fmt.Sprint(first))
}

func TestFaultsAreThoseThatTheGameCounted(t *testing.T) {
	expect.Slow(t)
	for _, rules := range []game.Rules{game.Guideline, game.League} {
		for seed := range uint64(4) {
			s := carelessGame(game.Setup{Mode: game.Marathon, Rules: rules, Seed: seed}, 1, 1)
			review := reviewOf(t, s.Recording())
			expect.Equal(t, "faults", len(review.Faults), s.Stats().Faults)
			for _, f := range review.Faults {
				again := game.New(game.Setup{Mode: game.Zen, Rules: rules, Queue: game.Queue(" IOTSZJL"[f.Played.Block.Kind:][:1])})
				for _, key := range append(f.Fewest, game.HardDrop) {
					again.Do(0, key)
				}
				got := again.Snapshot()
				same := bot.Placement{Block: got.Drop.Block}.SameCells(bot.Placement{Block: new(game.Field).Drop(f.Played.Block)})
				if !same || got.Faults > 0 || len(f.Fewest) >= f.Presses {
					t.Errorf("piece %d: %v is not a shorter way than %v to %+v", f.Piece, f.Fewest, f.Keys, f.Played.Block)
				}
			}
		}
	}
}

func TestTheFewestKeysSuitTheKeyboard(t *testing.T) {
	const left, down, up = game.Left, game.PressLeft, game.ReleaseLeft
	for name, c := range map[string]struct{ actions, pressed, fewest []game.Action }{
		"tap keys":  {[]game.Action{left, left, left}, []game.Action{left, left, left}, []game.Action{game.WallLeft}},
		"held keys": {[]game.Action{down, up, down, up, down, up}, []game.Action{left, left, left}, []game.Action{down}},
		// Releasing Down only lets time pass, so that the key repeats.
		"held too late": {[]game.Action{down, up, down, game.ReleaseDown, game.ReleaseDown, up}, []game.Action{left, down}, []game.Action{down}},
		"after a hold":  {[]game.Action{game.Right, game.Hold, left, left, left}, []game.Action{left, left, left}, []game.Action{game.WallLeft}},
	} {
		faults := reviewOf(t, onBoard(t, game.Sprint, "", "TJ", append(c.actions, game.HardDrop)...).Recording()).Faults
		if len(faults) != 1 || !slices.Equal(faults[0].Keys, c.pressed) || !slices.Equal(faults[0].Fewest, c.fewest) {
			t.Errorf("%s: the faults are %+v", name, faults)
		}
	}
}

func TestAPieceThatWasUndoneIsNotReviewed(t *testing.T) {
	review := reviewOf(t, onBoard(t, game.Zen, "", "TJ", game.Left, game.Right, game.HardDrop, game.Undo, game.HardDrop, game.Left, game.Right, game.HardDrop, game.Undo).Recording())
	expect.Equal(t, "pieces", review.Pieces, 1)
	expect.Equal(t, "faults", len(review.Faults), 0)
}

func TestClassicGetsMistakesAndNoFinesse(t *testing.T) {
	review := reviewOf(t, carelessGame(game.Setup{Mode: game.Classic}, 1, 1).Recording())
	if len(review.Mistakes) == 0 || len(review.Faults) > 0 {
		t.Errorf("there are %d mistakes and %d faults", len(review.Mistakes), len(review.Faults))
	}
}

func TestEachRoundCountsItsOwnPieces(t *testing.T) {
	round := onBoard(t, game.Duel, "", "TJ", game.HardDrop, game.Left, game.Right, game.HardDrop).Recording()
	var got [][2]int
	for _, f := range reviewOf(t, round, round).Faults {
		got = append(got, [2]int{f.Round, f.Piece})
	}
	expect.Equal(t, "rounds and pieces", got, [][2]int{{0, 2}, {1, 2}})
}

func TestALongGameIsReviewedInPart(t *testing.T) {
	s := game.New(game.Setup{Mode: game.Zen})
	for range 3 * MaxPieces {
		s.Do(s.Now()+100*time.Millisecond, game.HardDrop)
	}
	w := Begin([]game.Recording{s.Recording()})
	for w.judged == 0 {
		_, err := w.Step()
		expect.NoError(t, err)
	}
	expect.Equal(t, "pieces to judge", len(w.moves), MaxPieces)
	expect.Equal(t, "partial", w.review.Partial, true)
}

func TestADamagedRecordingIsAnError(t *testing.T) {
	_, err := Begin([]game.Recording{[]byte("nonsense")}).Finish(func() error { return nil })
	expect.Error(t, err, "damaged")
}
