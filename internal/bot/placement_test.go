package bot

import (
	"slices"
	"testing"

	"github.com/sshtris/sshtris/game"
	"github.com/sshtris/sshtris/internal/test/expect"
)

var bothRules = []game.Rules{game.Guideline, game.League}

// position returns a Duel that begins with a board and some pieces.
func position(t *testing.T, rules game.Rules, board string, queue game.Queue) *game.Stage {
	t.Helper()
	field, err := game.ParseField(board)
	if err != nil {
		t.Fatal(err)
	}
	return game.New(game.Setup{Mode: game.Duel, Rules: rules, Board: field, Queue: queue})
}

func press(s *game.Stage, keys []game.Action) {
	for _, key := range keys {
		s.Do(s.Now(), key)
	}
}

func TestKeysMakeEveryPlacementWithItsSpin(t *testing.T) {
	var spins [game.FullSpin + 1]int
	for _, rules := range bothRules {
		for seed := range sample(20) {
			setup := game.Setup{Mode: game.Duel, Rules: rules, Seed: seed, Board: raggedZen(seed, 7).Snapshot().Field, Queue: "T"}
			if setup.Validate() != nil {
				continue
			}
			view := game.New(setup).Snapshot()
			for _, p := range Placements(&view) {
				s := game.New(setup)
				press(s, Keys(&view, p))
				if after := s.Snapshot(); !p.SameCells(Placement{Block: after.Drop.Block}) || after.Last.Spin != p.Spin || after.Pieces != 1 {
					t.Fatalf("%v, seed %d: want %+v, got %+v with spin %d", rules, seed, p, after.Drop.Block, after.Last.Spin)
				}
				spins[p.Spin]++
			}
		}
	}
	if spins[game.MiniSpin] == 0 {
		t.Errorf("placements by spin: %v", spins)
	}
}

func TestKeysCanStopASoftDropShort(t *testing.T) {
	view := position(t, game.Guideline, "##......../........../........../##......../##......../##........", "O").Snapshot()
	keys := Keys(&view, Placement{Block: game.Block{Kind: game.O, Y: 3}})
	expect.Equal(t, "soft drops", slices.Contains(keys, game.SoftDrop), true)
}

func TestThereAreNoKeysForAPlacementOutOfReach(t *testing.T) {
	view := position(t, game.Guideline, "#########./..########/..########", "OI").Snapshot()
	for name, p := range map[string]Placement{
		"walled in":     {Block: game.Block{Kind: game.O}},
		"in the air":    {Block: game.Block{Kind: game.O, Y: 9}},
		"another piece": {Block: game.Block{Kind: game.I, Y: 1}},
		"a false spin":  {Block: game.Block{Kind: game.O, Y: 3}, Spin: game.FullSpin},
		"no piece":      {},
		"nonsense":      {Block: game.Block{Kind: 200, Turn: 9, X: -50}},
	} {
		expect.Equal(t, name, len(Keys(&view, p)), 0)
	}
}
