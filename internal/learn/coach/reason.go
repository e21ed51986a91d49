package coach

import (
	"fmt"
	"math/bits"
	"strconv"

	"github.com/sshtris/sshtris/game"
	"github.com/sshtris/sshtris/internal/bot"
	"github.com/sshtris/sshtris/internal/bot/stack"
)

const (
	// A stack is high within this many rows of the top of the well.
	highWithin = 6
	// roughBy is the least difference in steps that the eye takes for a rougher top.
	roughBy = 4
)

var clearNames = [...]string{1: "single", 2: "double", 3: "triple", 4: "quad"}

// A Reason is what two boards show to be wrong with a placement.
type Reason struct {
	Habit Habit
	Label string      // a word or two, such as "two holes"
	Why   string      // what went wrong and, if it can be seen, what the better move gains
	Holes stack.Cells // that the placement made or buried, if Why speaks of them
}

// explain says what a better placement does that the one played does not. It says
// only what the two boards show, and returns false if they show nothing, as when
// the gain lies several pieces ahead.
func explain(m *Move, better bot.Placement) (Reason, bool) {
	c := compare(m, better)
	if r, ok := c.missedChance(); ok {
		return r, true
	}
	r, ok := c.damage()
	if gain := c.gain(); ok && gain != "" {
		r.Why += " The better move " + gain + "."
	}
	return r, ok
}

// A comparison sets a move beside a better placement.
type comparison struct {
	*Move
	view   *game.Snapshot
	stack  stack.Cells
	better bot.Placement
	// These measure the stack before the move, after it, and after the better one.
	was, got, could stack.Measures
	holes           stack.Cells // that the move made
	attacks         bool        // the mode rewards spins and back-to-back
}

func compare(m *Move, better bot.Placement) *comparison {
	view, cells := &m.Before, stack.Of(&m.Before.Field)
	return &comparison{
		Move: m, view: view, stack: cells, better: better, holes: cells.NewHoles(m.Played.Block),
		was: cells.Measure(), got: cells.With(m.Played.Block).Measure(), could: cells.With(better.Block).Measure(),
		attacks: view.Mode.Has(game.Combos) && bot.GoalOf(view.Mode) == bot.Attack,
	}
}

// missedChance finds the reasons that are about a clear that the better move makes.
func (c *comparison) missedChance() (Reason, bool) {
	spins := func(p bot.Placement, o stack.Measures) bool { return p.Spin == game.FullSpin && o.Lines > 0 }
	got, could := c.got, c.could
	// Where quads score best, a smaller clear is worth taking only to bring a high stack down.
	savesForQuads := c.attacks || c.view.Mode.Has(game.TetrisStats)
	switch {
	case c.toppedOut && survives(c.view, c.better, could):
		return Reason{Habit: HighStack, Label: "topped out", Why: "This ended the game, and there was still room."}, true
	case c.attacks && could.Height == 0 && got.Height > 0:
		return Reason{Habit: MissedClears, Label: "missed clear", Why: "A perfect clear was open."}, true
	case c.attacks && spins(c.better, could) && (!spins(c.Played, got) || got.Lines < could.Lines):
		return Reason{Habit: MissedSpins, Label: "missed T-spin", Why: "A T-spin " + clearNames[could.Lines] + " was open."}, true
	case c.leftHoles(), could.Lines <= got.Lines:
		return Reason{}, false
	case could.Lines == 4, !c.buriedHole() && (!savesForQuads || could.Height < got.Height && high(c.view, got)):
		name := clearNames[could.Lines]
		if could.Lines == 4 && c.view.Mode.Has(game.TetrisStats) {
			name = "tetris"
		}
		return Reason{Habit: MissedClears, Label: "missed " + name, Why: "A " + name + " was open."}, true
	default:
		return Reason{}, false
	}
}

// damage finds the reasons that are about what the move did to the stack.
func (c *comparison) damage() (Reason, bool) {
	was, got, could := c.was, c.got, c.could
	breaksChain := func(p bot.Placement, o stack.Measures) bool {
		_, chain := c.view.Worth(game.Clear{Lines: o.Lines, Spin: p.Spin, Perfect: o.Height == 0}, 1)
		return o.Lines > 0 && chain == 0
	}
	switch holes := count(c.holes.Count(), "hole"); {
	case c.leftHoles() && c.coversWell():
		return Reason{CoveredWell, "covered the well", "This left " + holes + ".", c.holes}, true
	case c.leftHoles():
		return Reason{Holes, holes, "This left " + holes + ".", c.holes}, true
	case c.attacks && c.view.Chain && breaksChain(c.Played, got) && !breaksChain(c.better, could):
		return Reason{Habit: BrokenChain, Label: "broke the chain", Why: "This " + clearNames[got.Lines] + " broke the back-to-back chain."}, true
	case c.attacks && slotLines(c.view, c.better) == 2 && slotLines(c.view, c.Played) < 2:
		return Reason{Habit: MissedSpins, Label: "no T slot", Why: "The better one leaves a slot for a T-spin double, and this does not."}, true
	case c.buriedHole():
		why := "This piled " + count(got.Buried-was.Buried, "more cell") + " over a hole."
		return Reason{BuriedHoles, "buried a hole", why, c.stack.HolesUnder(c.Played.Block)}, true
	case got.Shafts > max(was.Shafts, could.Shafts, 1):
		return Reason{Habit: UnevenStack, Label: "deep gaps", Why: "This left " + count(got.Shafts, "deep gap") + " that only an I can fill cleanly."}, true
	case high(c.view, got) && got.Height > was.Height && got.Height >= could.Height+2:
		return Reason{Habit: HighStack, Label: "too high", Why: fmt.Sprintf("This took the stack to %d rows, against %d.", got.Height, could.Height)}, true
	case got.Steps > was.Steps && got.Steps >= could.Steps+roughBy:
		why := fmt.Sprintf("This left a rough top: its steps add up to %d rows, against %d.", got.Steps, could.Steps)
		return Reason{Habit: UnevenStack, Label: "rough top", Why: why}, true
	default:
		return Reason{}, false
	}
}

// gain says what the better move is seen to do that the move played does not, or is "".
func (c *comparison) gain() string {
	switch {
	case c.could.Lines == 1 && c.got.Lines == 0:
		return "clears a line"
	case c.could.Lines > c.got.Lines:
		return "clears " + count(c.could.Lines, "line")
	case c.could.Holes < min(c.was.Holes, c.got.Holes) && c.could.Lines == 0:
		return "fills a hole"
	default:
		return ""
	}
}

func (c *comparison) leftHoles() bool {
	holes := c.holes.Count()
	return holes > c.stack.NewHoles(c.better.Block).Count() && c.got.Holes > c.could.Holes &&
		(c.got.Lines > 0 || c.got.Holes == c.was.Holes+holes)
}

func (c *comparison) buriedHole() bool {
	return c.got.Buried > c.was.Buried && c.got.Buried >= c.could.Buried+2 && c.holes.Count() == 0
}

// coversWell reports whether the move roofed the one gap in two rows or more.
func (c *comparison) coversWell() bool {
	rows := 0
	for y, holes := range c.holes {
		if bits.OnesCount16(holes) == 1 && c.stack[y]|holes == stack.FullRow {
			rows++
		}
	}
	return rows >= 2
}

func high(view *game.Snapshot, o stack.Measures) bool { return o.Height > view.Mode.Rows()-highWithin }

// survives reports whether a placement is sure to leave the next piece room,
// whatever it is, even if all the garbage that may rise does.
func survives(view *game.Snapshot, p bot.Placement, o stack.Measures) bool {
	// Garbage may also have come while the piece fell, and the player is not to blame for that.
	rise := 0
	if o.Lines == 0 && view.Mode == game.Duel {
		rise = view.MaxRise()
	}
	return o.Height+rise <= view.Mode.Rows() && bottom(p.Block) < view.Mode.Rows()
}

// slotLines returns the most lines that a T could clear with a full spin, after
// a placement.
func slotLines(view *game.Snapshot, p bot.Placement) (most int) {
	next := game.Snapshot{Mode: view.Mode, Rules: view.Rules, Block: game.Spawn(game.T)}
	next.Field = stack.Of(&view.Field).With(p.Block).Cleared().Field()
	for _, t := range bot.Placements(&next) {
		if t.Spin == game.FullSpin {
			most = max(most, outcomeOf(&next.Field, t.Block).Lines)
		}
	}
	return most
}

// count writes a number of things, in words while it is small.
func count(n int, noun string) string {
	words := [...]string{"no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine"}
	if n != 1 {
		noun += "s"
	}
	if n < len(words) {
		return words[n] + " " + noun
	}
	return strconv.Itoa(n) + " " + noun
}
