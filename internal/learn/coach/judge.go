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
	// pressTime is how long a move sideways takes in a mode with no lock delay.
	pressTime = 100 * time.Millisecond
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
		return judgeDrops(m)
	}
	judge := bot.Judge{Goal: bot.GoalOf(m.Before.Mode), Level: quickLevel}
	all := reachable(&m.Before)
	if s, ok := against(m, judge, all); ok {
		return s, true
	}
	// The best move may be a roof for a T-spin, beside which holes look no worse.
	cells := stack.Of(&m.Before.Field)
	if cells.NewHoles(m.Played.Block).Count() < 2 {
		return Mistake{}, false
	}
	return against(m, judge, slices.DeleteFunc(all, func(p bot.Placement) bool { return cells.NewHoles(p.Block).Count() > 0 }))
}

// against compares a move with the best of some placements.
func against(m *Move, judge bot.Judge, others []bot.Placement) (Mistake, bool) {
	best, ok := judge.BestOf(&m.Before, others)
	if !ok || best.Lost || best.Placement == m.Played {
		return Mistake{}, false
	}
	played, ok := judge.Value(&m.Before, m.Played)
	if !ok {
		return Mistake{}, false
	}
	s, ok := mistake(m, best.Placement, cost(m.Before.Mode, &played, &best))
	if !ok || !underRoof(&m.Before, s.Better) {
		return s, ok
	}
	if s.BetterKeys = keysTo(&m.Before, s.Better); s.BetterKeys != nil {
		return s, true
	}
	// No keys are sure to make that move at this speed, so it is no advice.
	return against(m, judge, slices.DeleteFunc(slices.Clone(others), func(p bot.Placement) bool {
		return underRoof(&m.Before, p) && keysTo(&m.Before, p) == nil
	}))
}

// confirm values both placements of a suspect again, by the longest search, and
// reports whether it is still a mistake. Holes that cost nothing by that search,
// and that the player soon mended, were planned.
func confirm(s *Mistake) bool {
	if !s.Before.Mode.Has(game.Kicks) {
		return true
	}
	judge := bot.Judge{Goal: bot.GoalOf(s.Before.Mode), Level: bot.MaxLevel}
	played, _ := judge.Value(&s.Before, s.Played)
	better, _ := judge.Value(&s.Before, s.Better)
	s.cost = cost(s.Before.Mode, &played, &better)
	planned := s.mended && played.Value >= better.Value
	return s.cost >= leastCost(s.Before.Mode) && !planned
}

// Assess compares a placement with the coach's, in a mode with Kicks. It returns
// true if the placement is about as good, and otherwise says why it is not.
func Assess(view *game.Snapshot, played, coachs bot.Placement) (why string, good bool) {
	s := Mistake{Move: Move{Before: *view, Played: played}, Better: coachs}
	costly := confirm(&s)
	switch reason, visible := explain(&s.Move, coachs); {
	case visible && 2*s.cost >= leastCost(view.Mode):
		return reason.Why, false
	case costly:
		return "This leaves no good place for the pieces that follow.", false
	default:
		return "", true
	}
}

// cost returns how much worse one placement is than another. The search forgives
// holes that it can soon mend, but they are work for a person. One hole is free
// if it is the slot for a T-spin.
func cost(mode game.Mode, played, better *bot.Verdict) int {
	cost, holes := better.Value-played.Value, played.Holes-better.Holes
	if bot.GoalOf(mode) == bot.Clear || played.SlotLines == 0 {
		cost += holes * bot.RowValue / 2
	}
	return cost + max(holes-1, 0)*bot.RowValue/2
}

// mistake returns a move as a Mistake, if it cost enough and the board shows why.
func mistake(m *Move, better bot.Placement, cost int) (Mistake, bool) {
	if cost < leastCost(m.Before.Mode) {
		return Mistake{}, false
	}
	reason, ok := explain(m, better)
	return Mistake{Move: *m, Better: better, Reason: reason, cost: cost}, ok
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

// judgeDrops compares a move with every plain drop of its piece that gravity allows.
// It is for rules that the bots' search does not know, and looks at no later piece.
func judgeDrops(m *Move) (Mistake, bool) {
	view, field := &m.Before, &m.Before.Field
	if !field.Fits(view.Block) {
		return Mistake{}, false
	}
	value := func(b game.Block) int {
		o := outcomeOf(field, b)
		value := 60*o.Lines - 2*bot.RowValue*o.Holes - 10*o.Buried - 20*o.Steps - 60*o.Shafts - 20*bottom(b)
		if o.Lines == 4 {
			value += bot.RowValue
		}
		return value
	}
	best := m.Played.Block
	for _, l := range landings(view, view.Block, int(pressTime/view.RowTime())) {
		if b := l.Block; value(b) > value(best) && dropsStraight(field, b) && outcomeOf(field, b).Height <= view.Mode.Rows() {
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
