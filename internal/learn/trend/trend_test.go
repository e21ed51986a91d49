package trend

import (
	"fmt"
	"testing"

	"github.com/sshtris/sshtris/internal/learn/coach"
	"github.com/sshtris/sshtris/internal/test/expect"
)

func holes(count, pieces int) Game {
	return Game{Pieces: pieces, Habits: coach.Counts{coach.Holes: count}}
}

func TestATrendComparesTheRatesOfNewerAndOlderGames(t *testing.T) {
	for _, c := range []struct {
		newestFirst []Game
		want        Direction
	}{
		{[]Game{holes(5, 100)}, Unknown},
		{[]Game{holes(2, 100), holes(9, 100)}, Improving},
		{[]Game{holes(0, 100), holes(0, 100), holes(4, 100)}, Improving},
		{[]Game{holes(9, 100), holes(2, 100)}, Worsening},
		{[]Game{holes(10, 100), holes(9, 100)}, Steady},
		{[]Game{holes(5, 29), holes(7, 31)}, Steady},     // So few prove nothing.
		{[]Game{holes(9, 300), holes(5, 20)}, Improving}, // A longer game has more holes.
	} {
		expect.Equal(t, fmt.Sprint(c.newestFirst), Of(c.newestFirst)[0].Direction, c.want)
	}
	expect.Equal(t, "the trends of one slip", len(Of([]Game{holes(1, 100), holes(0, 100)})), 0)
}

func TestTheCostliestHabitOverAllTheGamesComesFirst(t *testing.T) {
	trends := Of([]Game{{Pieces: 50, Habits: coach.Counts{coach.WastedKeys: 20, coach.Holes: 1}}, holes(7, 50)})
	expect.Equal(t, "the first", trends[0], Trend{coach.Tally{Habit: coach.Holes, Count: 8}, 14, 2, Improving})
}

func TestALogKeepsExactlyTheRecentGames(t *testing.T) {
	settings := map[string]string{setting(3): "nonsense"}
	load := func() *Log { return new(Load(func(name string) string { return settings[name] })) }
	var recent []uint64
	for id := uint64(1); id <= 3*MaxGames; id++ {
		recent = append([]uint64{id}, recent[:min(len(recent), MaxGames-1)]...)
		name, value := load().Add(Game{ID: id, Pieces: int(id)}, recent)
		settings[name] = value
		for _, want := range recent {
			got, _ := load().Find(want)
			expect.Equal(t, "pieces", got.Pieces, int(want))
		}
	}
	expect.Equal(t, "settings", len(settings), MaxGames)
}
