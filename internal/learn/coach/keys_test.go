package coach

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/sshtris/sshtris/game"
	"github.com/sshtris/sshtris/internal/bot"
	"github.com/sshtris/sshtris/internal/learn/fumen"
	"github.com/sshtris/sshtris/internal/test/expect"
)

// landsAt reports whether some keys make a placement, on a real Stage with a view's stack and speed.
func landsAt(view *game.Snapshot, keys []game.Action, pace time.Duration, want bot.Placement) bool {
	s := game.New(game.Setup{Mode: game.Marathon, Level: view.Level, Board: view.Field, Queue: game.Queue(fumen.Letter(want.Block.Kind))})
	for _, key := range keys {
		if key != game.Hold {
			s.Do(s.Now()+pace, key)
		}
	}
	got := s.Snapshot()
	return got.Pieces == 1 && want.SameCells(bot.Placement{Block: got.Drop.Block}) && (want.Spin == game.NoSpin || got.Spins == 1)
}

func TestAdvisedKeysWorkAtTheGamesSpeed(t *testing.T) {
	expect.Slow(t)
	for _, level := range []int{1, 10, 15, game.MaxLevel} {
		faults, tucks := 0, 0
		for seed := range 3 * *games {
			random, s := rand.New(rand.NewPCG(seed, 4)), game.New(game.Setup{Mode: game.Marathon, Level: level, Seed: seed})
			for !s.Over() {
				for _, key := range fumble(random) {
					s.Do(s.Now()+60*time.Millisecond, key)
				}
			}
			review := reviewOf(t, s.Recording())
			for _, pace := range []time.Duration{40 * time.Millisecond, 200 * time.Millisecond} {
				for _, f := range review.Faults {
					if faults++; !landsAt(&f.Before, append(slices.Clip(f.Fewest), game.HardDrop), pace, bot.Placement{Block: f.Played.Block}) {
						t.Errorf("level %d, seed %d, piece %d: the fewest keys %v land elsewhere", level, seed, f.Piece, f.Fewest)
					}
				}
				for _, m := range review.Mistakes {
					if m.BetterKeys == nil {
						continue
					}
					if tucks++; !landsAt(&m.Before, m.BetterKeys, pace, m.Better) {
						t.Errorf("level %d, seed %d, piece %d, %v apart: the better keys %v land elsewhere", level, seed, m.Piece, pace, m.BetterKeys)
					}
				}
			}
		}
		if t.Logf("level %d: %d faults, %d tucks", level, faults/2, tucks/2); faults == 0 {
			t.Errorf("level %d has no fault to check", level)
		}
	}
}

func TestABetterMoveUnderARoofComesWithItsKeys(t *testing.T) {
	spin := reviewOf(t, onBoard(t, game.Ultra, "####....../###...####/####.#####", "TOSZOSZ", game.WallRight, game.HardDrop).Recording()).Mistakes[0]
	expect.Equal(t, "the keys make the spin", spin.Better.Spin == game.FullSpin && landsAt(&spin.Before, spin.BetterKeys, 0, spin.Better), true)
	drop := reviewOf(t, onBoard(t, game.Ultra, "#########./#########./#########.", "OTSZJL", game.WallRight, game.HardDrop).Recording()).Mistakes[0]
	expect.Equal(t, "keys for a plain drop", len(drop.BetterKeys), 0)
}

func TestAnNESReviewAsksForNothingThatTheNESLacks(t *testing.T) {
	for _, level := range []int{0, 9, 19} {
		random, s := rand.New(rand.NewPCG(1, 5)), game.New(game.Setup{Mode: game.NES, Level: level, Seed: 1})
		for !s.Over() {
			s.Do(s.Now()+100*time.Millisecond, []game.Action{game.Left, game.Right, game.TurnClockwise, game.SoftDrop}[random.IntN(4)])
		}
		review := reviewOf(t, s.Recording())
		if review.Pieces < leastUnheld || len(review.Mistakes) == 0 || len(review.Faults) > 0 || review.Counts[NoHold] > 0 {
			t.Errorf("level %d: %d pieces have %d mistakes and the habits %v", level, review.Pieces, len(review.Mistakes), review.Counts)
		}
		for _, m := range review.Mistakes {
			if m.Played.Hold || m.Better.Hold || m.Better.Block.Kind != m.Played.Block.Kind || !dropsStraight(&m.Before.Field, m.Better.Block) ||
				strings.Contains(m.Why, "spin") || strings.Contains(m.Why, "quad") {
				t.Errorf("level %d, piece %d: %+v is set against %+v: %s", level, m.Piece, m.Played, m.Better, m.Why)
			}
		}
	}
}
