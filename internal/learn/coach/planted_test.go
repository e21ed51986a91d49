package coach

import (
	"flag"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/sshtris/sshtris/game"
	"github.com/sshtris/sshtris/internal/bot"
	"github.com/sshtris/sshtris/internal/test/expect"
)

var (
	firstSeed = flag.Uint64("first-seed", 1000, "of the games in which mistakes are planted")
	games     = flag.Uint64("games", 1, "of each mode, in which mistakes are planted")
)

func reviewOf(tb testing.TB, rounds ...game.Recording) *Review {
	tb.Helper()
	review, err := Begin(rounds).Finish(func() error { return nil })
	expect.NoError(tb, err)
	return review
}

// playGame plays up to 100 pieces at a level. Before each, meddle may return other keys.
func playGame(setup game.Setup, level bot.Level, meddle func(*game.Snapshot) []game.Action) *game.Stage {
	s := game.New(setup)
	for !s.Over() && s.Stats().Pieces < 100 {
		if setup.Mode == game.Duel && s.Stats().Pieces%12 == 11 {
			s.Receive(s.Now(), 2)
		}
		s.Advance(s.Now() + 300*time.Millisecond)
		view := s.Snapshot()
		var keys []game.Action
		if meddle != nil {
			keys = meddle(&view)
		}
		if keys == nil {
			keys = bot.Plan(&view, level)
		}
		for _, key := range keys {
			s.Do(s.Now(), key)
		}
	}
	return s
}

// misdrop returns the keys of a random plain drop that seals two cells or more
// under the piece. It knows nothing of the coach's values.
func misdrop(view *game.Snapshot, random *rand.Rand) []game.Action {
	all := bot.Placements(view)
	random.Shuffle(len(all), func(i, j int) { all[i], all[j] = all[j], all[i] })
	before := boardOf(&view.Field)
	for _, p := range all {
		if after, lines := before.with(p.Block); !p.Hold && lines == 0 && after.holes() >= before.holes()+2 {
			return bot.Keys(view, p)
		}
	}
	return nil
}

var setups = map[string]game.Setup{
	"sprint": {Mode: game.Sprint}, "dig": {Mode: game.Dig}, "ultra": {Mode: game.Ultra},
	"duel": {Mode: game.Duel}, "league": {Mode: game.Duel, Rules: game.League},
}

func TestPlantedMistakesAreFoundAndLevel7HasFew(t *testing.T) {
	expect.Slow(t)
	var allPlanted, allFound, allFlagged, allPieces int
	for name, setup := range setups {
		var planted, found, flagged, pieces int
		for seed := range *games {
			setup.Seed = *firstSeed + seed
			clean := reviewOf(t, playGame(setup, bot.MaxLevel, nil).Recording())
			flagged, pieces = flagged+len(clean.Mistakes), pieces+clean.Pieces

			var at []int
			random := rand.New(rand.NewPCG(setup.Seed, 1))
			review := reviewOf(t, playGame(setup, bot.MaxLevel, func(view *game.Snapshot) (keys []game.Action) {
				if len(at) < 3 && view.Pieces >= 10+25*len(at) {
					if keys = misdrop(view, random); keys != nil {
						at = append(at, view.Pieces+1)
					}
				}
				return keys
			}).Recording())
			planted += len(at)
			for _, m := range review.Mistakes {
				if slices.Contains(at, m.Piece) {
					found++
				}
			}
		}
		t.Logf("%-6s found %d of %d planted; flagged %d of level 7's %d pieces", name, found, planted, flagged, pieces)
		allPlanted, allFound, allFlagged, allPieces = allPlanted+planted, allFound+found, allFlagged+flagged, allPieces+pieces
	}
	if allPlanted == 0 || allFound*100 < allPlanted*95 {
		t.Errorf("found %d of %d planted mistakes", allFound, allPlanted)
	}
	if allFlagged*100 > allPieces {
		t.Errorf("flagged %d of level 7's %d pieces", allFlagged, allPieces)
	}
}

func BenchmarkSprint(b *testing.B) {
	recording := playGame(game.Setup{Mode: game.Sprint, Seed: 1}, 2, nil).Recording()
	for b.Loop() {
		reviewOf(b, recording)
	}
}
