package coach

import (
	"github.com/sshtris/sshtris/internal/bot"
	"github.com/sshtris/sshtris/internal/bot/stack"
)

// maxAlike is how many of a review's mistakes may show the same habit.
const maxAlike = 5

// markLost marks the last moves of a round that topped out, from where its stack
// was too high and too full of holes to be saved.
func markLost(moves []Move, round int) {
	for i := len(moves) - 1; i >= 0 && moves[i].Round == round; i-- {
		m := &moves[i]
		if before := stack.Of(&m.Before.Field).Measure(); before.Height+before.Holes/3 < m.Before.Mode.Rows()*4/5 {
			return
		}
		m.lost = true
	}
}

// importance orders mistakes. Costs soar on a stack that is already ruined, but
// the move to learn from is the one that spoiled a good stack.
func (m *Mistake) importance() int {
	const mostCost, halvingHoles = 8 * bot.RowValue, 8
	holes := stack.Of(&m.Before.Field).Measure().Holes
	return min(m.cost+m.Holes.Count()*bot.RowValue/2, mostCost) * halvingHoles / (halvingHoles + holes)
}

// addsTo reports whether a mistake would teach something beside those already
// chosen. One moment is enough from the end of a game that was already lost.
func (m *Mistake) addsTo(chosen []Mistake) bool {
	alike := 0
	for i := range chosen {
		other := &chosen[i]
		if other.lost && m.lost && other.Round == m.Round {
			return false
		}
		if other.Habit.group() == m.Habit.group() {
			alike++
		}
	}
	return alike < maxAlike
}
