package catalog

import (
	"testing"
	"time"

	"github.com/sshtris/sshtris/game"
	"github.com/sshtris/sshtris/internal/test/expect"
)

func TestRaceOutcome(t *testing.T) {
	score := func(points int) game.Result { return game.Result{Mode: game.Marathon, Score: points} }
	sprint := func(lines int, end game.End, ms time.Duration) game.Result {
		return game.Result{Mode: game.Sprint, Lines: lines, End: end, Time: ms * time.Millisecond}
	}
	dig := func(lines, left int, end game.End) game.Result {
		return game.Result{Mode: game.Dig, Lines: lines, GarbageLeft: left, End: end}
	}
	for want, results := range map[string][2]game.Result{
		"won by 11 rows":     {dig(25, 0, game.Finished), dig(30, 11, game.ToppedOut)},
		"lost by 1 row":      {dig(20, 12, game.ToppedOut), dig(9, 11, game.ToppedOut)},
		"won":                {dig(25, 0, game.Finished), dig(9, 0, game.ToppedOut)}, // The loser is from an earlier format.
		"won by 1612 points": {score(2050), score(438)},
		"lost by 1 point":    {score(1), score(2)},
		"drew":               {score(5), score(5)},
		"won by 1.250 s":     {sprint(40, game.Finished, 60000), sprint(42, game.Finished, 61250)},
		"lost by 28 lines":   {sprint(12, game.ToppedOut, 9000), sprint(42, game.Finished, 61250)},
		"won by 2 lines":     {sprint(12, game.ToppedOut, 9000), sprint(10, game.ToppedOut, 5000)},
	} {
		expect.Equal(t, "the outcome", RaceOutcome(results[0], results[1]), want)
	}
}
