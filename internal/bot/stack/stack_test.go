package stack

import (
	"testing"

	"github.com/sshtris/sshtris/game"
	"github.com/sshtris/sshtris/internal/test/expect"
)

func cells(t *testing.T, board string) Cells {
	t.Helper()
	f, err := game.ParseField(board)
	expect.NoError(t, err)
	return Of(&f)
}

func TestMeasureDescribesWhatIsLeftAfterClearing(t *testing.T) {
	stack := cells(t, `
		##.#......
		##.#......
		.#.#......
		######..##
		#####...##`)
	expect.Equal(t, "as it stands", stack.Measure(), Measures{Height: 5, Holes: 2, Buried: 3, Shafts: 1, Steps: 13})

	square := game.Block{Kind: game.O, X: 6}
	expect.Equal(t, "with a square in the gap", stack.With(square).Measure(), Measures{Lines: 1, Height: 4, Holes: 1, Buried: 2, Shafts: 1, Steps: 9})
	field := stack.With(square).Cleared().Field()
	expect.Equal(t, "the field that is left", Of(&field), cells(t, `
		##.#......
		##.#......
		.#.#......
		#####.####`))
}

func TestOnlyCellsThatStayCoverNewHoles(t *testing.T) {
	square := game.Block{Kind: game.O, Y: 1}
	for board, want := range map[string]int{
		".#........":                       1,
		"..########/.#........":            1, // Its upper half stays.
		"..########/..########/.#........": 0,
	} {
		expect.Equal(t, board, cells(t, board).NewHoles(square).Count(), want)
	}
}
