package bot

import (
	"testing"

	"github.com/sshtris/sshtris/game"
	"github.com/sshtris/sshtris/internal/test/expect"
)

const openDouble = `
	###.......
	##...#####
	###.######`

func TestTheJudgePrefersAnOpenSpinToSpoilingIt(t *testing.T) {
	view := position(t, game.Guideline, openDouble, "TOOOOO").Snapshot()
	view.CanHold = false
	best, _ := Judge{}.Best(&view)
	played := position(t, game.Guideline, openDouble, "TOOOOO")
	press(played, Keys(&view, best.Placement))
	if after := played.Snapshot(); best.Spin != game.FullSpin || best.Holes != 0 || after.Lines != 2 || after.Attack() != 4 || after.Field.Top() != 1 {
		t.Fatalf("best: %+v", best)
	}
	spoilt, ok := Judge{}.Value(&view, Placement{Block: view.Field.Drop(view.Block)})
	if !ok || spoilt.Holes != 4 || best.Value-spoilt.Value < 3*RowValue {
		t.Errorf("dropped on the slot: %+v, against %d", spoilt, best.Value)
	}
	aside, _ := Judge{}.Value(&view, Placement{Block: game.Block{Kind: game.T, X: 7, Y: 1}})
	expect.Equal(t, "lines in the slot that is left open", aside.SlotLines, 2)
	again, _ := Judge{}.Value(&view, best.Placement)
	expect.Equal(t, "the best, valued again", again, best)
}

func TestTheJudgeRefusesWhatCannotBePlayed(t *testing.T) {
	view := position(t, game.Guideline, openDouble, "OI").Snapshot()
	for name, p := range map[string]Placement{
		"in the air":     {Block: view.Block},
		"in the stack":   {Block: game.Block{Kind: game.O}},
		"outside":        {Block: game.Block{Kind: game.O, X: 50}},
		"not held":       {Block: view.Field.Drop(view.Block), Hold: true},
		"an O that spun": {Block: view.Field.Drop(view.Block), Spin: game.FullSpin},
		"no piece":       {},
	} {
		_, ok := Judge{}.Value(&view, p)
		expect.Equal(t, name, ok, false)
	}
	for _, kind := range []game.Kind{game.Empty, game.ClassicBar} {
		view.Next[2] = kind
		_, ok := Judge{}.Best(&view)
		expect.Equal(t, "a game with a preview that is no piece has a best", ok, false)
	}
	view = game.New(game.Setup{Mode: game.Classic}).Snapshot()
	_, ok := Judge{}.Best(&view)
	expect.Equal(t, "Classic has a best", ok, false)
}

func TestTheJudgesGoalDecidesItsStyle(t *testing.T) {
	play := func(goal Goal) game.Stats {
		s := game.New(game.Setup{Mode: game.Sprint, Seed: 3})
		for !s.Over() {
			view := s.Snapshot()
			best, _ := Judge{Goal: goal}.Best(&view)
			press(s, Keys(&view, best.Placement))
		}
		expect.Equal(t, "the end", s.Result().End, game.Finished)
		return s.Stats()
	}
	if race := play(GoalOf(game.Sprint)); race.Spins > 1 || race.Pieces > 106 {
		t.Errorf("a race took %d pieces, with %d spins", race.Pieces, race.Spins)
	}
	if attack := play(GoalOf(game.Ultra)); attack.Spins < 8 {
		t.Errorf("an attack made %d spins", attack.Spins)
	}
}
