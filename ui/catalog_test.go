package ui

import (
	"slices"
	"testing"
	"time"

	"github.com/sshtris/sshtris/game"
	"github.com/sshtris/sshtris/internal/test/expect"
)

func TestAnOutsideProgramCanChangeAndListASetting(t *testing.T) {
	stored, err := ChangeSetting(nil, "das", "90")
	expect.NoError(t, err)
	list := Settings(stored)
	das := list[slices.IndexFunc(list, func(s Setting) bool { return s.Name == "das" })]
	// The literal has no keys, so a new field would break it as it would such a program.
	expect.Equal(t, "the setting", das, Setting{"das", "90", das.Takes})
}

func TestAnOutsideProgramCanListModesAndWriteFigures(t *testing.T) {
	solo := []game.Mode{game.Marathon, game.Sprint, game.Ultra, game.Dig, game.Daily, game.Zen, game.Classic}
	ranked := []game.Mode{game.Marathon, game.Sprint, game.Ultra, game.Dig, game.Daily, game.Classic, game.Duel}
	if !slices.Equal(SoloModes(), solo) || !slices.Equal(RankedModes(), ranked) {
		t.Errorf("the solo modes are %d, and the ranked ones %d", SoloModes(), RankedModes())
	}
	expect.Equal(t, "a score", Figure(game.Result{Mode: game.Marathon, End: game.ToppedOut, Score: 1200}), "1200")
	expect.Equal(t, "a time", Figure(game.Result{Mode: game.Sprint, End: game.Finished, Time: 58260 * time.Millisecond}), "0:58.260")
}
