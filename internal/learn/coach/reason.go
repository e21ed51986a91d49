package coach

import (
	"fmt"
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

// explain says what a better placement does that the one played does not, in a
// word or two and in a sentence. It says only what the two boards show, and
// returns false if they show nothing, as when the gain lies several pieces ahead.
func explain(m *Move, better bot.Placement) (label, why string, ok bool) {
	view, field := &m.Before, &m.Before.Field
	// These measure the stack before the move, after it, and after the better one.
	was, got, could := stack.Of(field).Measure(), outcomeOf(field, m.Played.Block), outcomeOf(field, better.Block)
	holes, otherHoles := stack.Of(field).NewHoles(m.Played.Block).Count(), stack.Of(field).NewHoles(better.Block).Count()
	attacks := view.Mode.Has(game.Combos) && bot.GoalOf(view.Mode) == bot.Attack
	spins := func(p bot.Placement, o stack.Measures) bool { return p.Spin == game.FullSpin && o.Lines > 0 }
	breaksChain := func(p bot.Placement, o stack.Measures) bool {
		_, chain := view.Worth(game.Clear{Lines: o.Lines, Spin: p.Spin, Perfect: o.Height == 0}, 1)
		return o.Lines > 0 && chain == 0
	}

	switch {
	case m.toppedOut && survives(view, better, could):
		return "topped out", "This ended the game, and there was still room.", true
	case attacks && could.Height == 0 && got.Height > 0:
		return "missed clear", "A perfect clear was open.", true
	case attacks && spins(better, could) && (!spins(m.Played, got) || got.Lines < could.Lines):
		return "missed T-spin", "A T-spin " + clearNames[could.Lines] + " was open.", true
	case holes > otherHoles && got.Holes > could.Holes && (got.Lines > 0 || got.Holes == was.Holes+holes):
		return count(holes, "hole"), "This left " + count(holes, "hole") + ".", true
	case could.Lines == 4 && got.Lines < 4:
		return "missed quad", "A quad was open.", true
	case attacks && view.Chain && breaksChain(m.Played, got) && !breaksChain(better, could):
		return "broke the chain", "This " + clearNames[got.Lines] + " broke the back-to-back chain.", true
	case attacks && slotLines(view, better) == 2 && slotLines(view, m.Played) < 2:
		return "no T slot", "The better one leaves a slot for a T-spin double, and this does not.", true
	case got.Buried > was.Buried && got.Buried >= could.Buried+2 && holes == 0:
		return "buried a hole", "This piled " + count(got.Buried-was.Buried, "more cell") + " over a hole.", true
	case could.Lines > got.Lines && (!attacks || could.Height < got.Height && high(view, got)):
		return "missed " + clearNames[could.Lines], "A " + clearNames[could.Lines] + " was open.", true
	case got.Shafts > max(was.Shafts, could.Shafts, 1):
		return "deep gaps", "This left " + count(got.Shafts, "deep gap") + " that only an I can fill cleanly.", true
	case high(view, got) && got.Height > was.Height && got.Height >= could.Height+2:
		return "too high", fmt.Sprintf("This took the stack to %d rows, against %d.", got.Height, could.Height), true
	case got.Steps > was.Steps && got.Steps >= could.Steps+roughBy:
		return "rough top", fmt.Sprintf("This left a rough top: its steps add up to %d rows, against %d.", got.Steps, could.Steps), true
	default:
		return "", "", false
	}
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
