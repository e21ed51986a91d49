package coach

import (
	"slices"
	"time"

	"github.com/sshtris/sshtris/game"
	"github.com/sshtris/sshtris/internal/bot"
	"github.com/sshtris/sshtris/internal/bot/stack"
)

const (
	// quickLevel asks a Judge for its short search.
	quickLevel = bot.MaxLevel - 1
	// heavyRowTime is the gravity from which a piece lands before it can be steered far.
	heavyRowTime = 30 * time.Millisecond
	// lastMoments is the end of a timed game, when the state of the stack no longer matters.
	lastMoments = 3 * time.Second
)

// leastCost is how much a placement must lose to be a mistake. Play for attack
// has the higher bar, as its values swing by a whole T-spin with the search's luck.
func leastCost(mode game.Mode) int {
	if !mode.Has(game.Combos) || bot.GoalOf(mode) == bot.Clear {
		return bot.RowValue * 5 / 4
	}
	return bot.RowValue * 3 / 2
}

// suspect takes a quick look at a move, and returns it as a Mistake if it seems one.
func suspect(m *Move) (Mistake, bool) {
	if harmless(m) {
		return Mistake{}, false
	}
	if !m.Before.Mode.Has(game.Kicks) {
		return judgeClassic(m)
	}
	judge := bot.Judge{Goal: bot.GoalOf(m.Before.Mode), Level: quickLevel}
	best, ok := judge.Best(&m.Before)
	if !ok || best.Lost || best.Placement == m.Played {
		return Mistake{}, false
	}
	played, ok := judge.Value(&m.Before, m.Played)
	if !ok || !reachable(&m.Before, best.Placement) {
		return Mistake{}, false
	}
	return mistake(m, best.Placement, cost(m, &played, &best))
}

// confirm values both placements of a suspect again, by the longest search.
func confirm(s *Mistake) (Mistake, bool) {
	if !s.Before.Mode.Has(game.Kicks) {
		return *s, true
	}
	judge := bot.Judge{Goal: bot.GoalOf(s.Before.Mode), Level: bot.MaxLevel}
	played, _ := judge.Value(&s.Before, s.Played)
	better, _ := judge.Value(&s.Before, s.Better)
	s.cost = cost(&s.Move, &played, &better)
	return *s, s.cost >= leastCost(s.Before.Mode)
}

// cost returns how much worse one placement is than another. The search forgives
// a hole that it can soon mend, but that is work for a person, unless the hole is
// the slot for a T-spin.
func cost(m *Move, played, better *bot.Verdict) int {
	cost := better.Value - played.Value
	if bot.GoalOf(m.Before.Mode) == bot.Clear || played.SlotLines == 0 {
		cost += (played.Holes - better.Holes) * bot.RowValue / 2
	}
	return cost
}

// mistake returns a move as a Mistake, if it cost enough and the board shows why.
func mistake(m *Move, better bot.Placement, cost int) (Mistake, bool) {
	if cost < leastCost(m.Before.Mode) {
		return Mistake{}, false
	}
	label, why, ok := explain(m, better)
	return Mistake{Move: *m, Better: better, Label: label, Why: why, cost: cost}, ok
}

// harmless reports whether the game's goal is so near that a move cannot have cost anything.
func harmless(m *Move) bool {
	view, goal := &m.Before, m.Before.Mode.Goal()
	lines := outcomeOf(&view.Field, m.Played.Block).Lines
	switch {
	case m.toppedOut:
		return false
	case goal.Time > 0:
		return goal.Time-view.Time < lastMoments
	case goal.Garbage > 0:
		return view.Dug+lines >= goal.Garbage
	case goal.Lines > 0:
		// A piece above the rows that are still needed is only being put out of the way.
		needed := goal.Lines - view.Lines
		return lines >= needed || bottom(m.Played.Block) >= needed && stack.Of(&view.Field).Measure().Holes == 0 &&
			!coversRows(stack.Of(&view.Field).NewHoles(m.Played.Block), needed)
	default:
		return false
	}
}

// coversRows reports whether any of some holes is within so many rows of the floor.
func coversRows(holes stack.Cells, rows int) bool {
	return slices.Max(holes[:min(rows, len(holes))]) != 0
}

// reachable reports whether gravity left the player a way to a placement.
func reachable(view *game.Snapshot, p bot.Placement) bool {
	if row := view.RowTime(); row == 0 || row > heavyRowTime {
		return true
	}
	return slices.ContainsFunc(landings(view, view.Spawn(p.Block.Kind), true), func(b game.Block) bool {
		return p.SameCells(bot.Placement{Block: b})
	})
}

// judgeClassic compares a move with every plain drop of its piece. Classic shows
// no piece ahead, so there is nothing to search.
func judgeClassic(m *Move) (Mistake, bool) {
	field := &m.Before.Field
	value := func(b game.Block) int {
		o := outcomeOf(field, b)
		return 60*o.Lines - 2*bot.RowValue*o.Holes - 10*o.Buried - 20*o.Steps - 60*o.Shafts - 20*bottom(b)
	}
	best := m.Played.Block
	for _, b := range landings(&m.Before, m.Before.Block, false) {
		if value(b) > value(best) && outcomeOf(field, b).Height <= m.Before.Mode.Rows() {
			best = b
		}
	}
	return mistake(m, bot.Placement{Block: best}, value(best)-value(m.Played.Block))
}

// outcomeOf describes a field once a block has locked and its lines have gone.
func outcomeOf(f *game.Field, b game.Block) stack.Measures { return stack.Of(f).With(b).Measure() }

// bottom returns a block's lowest row.
func bottom(b game.Block) int {
	lowest := game.Height
	for _, y := range b.Cells() {
		lowest = min(lowest, y)
	}
	return lowest
}
