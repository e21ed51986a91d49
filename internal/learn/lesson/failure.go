package lesson

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/sshtris/sshtris/game"
	"github.com/sshtris/sshtris/internal/bot"
	"github.com/sshtris/sshtris/internal/bot/stack"
)

// A Failure says why an attempt can no longer pass.
type Failure struct {
	Why   string
	Brief string // for one line of the smallest window
}

var (
	mustTurn  = Failure{"You dropped it; the last move must be a turn.", "The last move must be a turn."}
	mustSlide = Failure{"You dropped it on top; lower it first, then slide it under the roof.", "Lower it first, then slide it under."}
)

// Failure explains an attempt that has Failed, by its last piece.
func (a *Attempt) Failure() Failure {
	l, now := a.lesson, a.now()
	before, move := &a.states[len(a.states)-2], a.moves[len(a.moves)-1]
	goal, counted := l.ruledOut(now)
	goal = cmp.Or(goal, l.unmet(now))
	_, cleared := l.after(before, move)
	covered := before.stack.NewHoles(move.Block).Count() > 0

	cause := counted
	switch missed := l.missedMove(before, move); {
	case now.faults > before.faults && goal.Words == goals["finesse"].Words:
	case goal.spin != game.NoSpin && cleared.Kind == game.T && cleared.Spin != game.NoSpin:
		cause = wrongSpin(goal, cleared)
	case missed != nil:
		return *missed
	case goal.spin != game.NoSpin && cleared.Kind == game.T:
		cause = "The T went before its slot was ready."
	case counted != "" && counted != tooFewPieces:
	case covered:
		cause = "That piece covered a gap."
	case cleared.Lines > 0:
		cause = fmt.Sprint("That cleared ", lineWords[cleared.Lines], ", which spoils it.")
		if len(now.pieces) == 0 {
			cause = fmt.Sprint("The last piece cleared only ", lineWords[cleared.Lines], ".")
		}
	case len(now.pieces) == 0:
		cause = "The last piece missed the gap."
	default:
		cause = "The pieces left do not fit that stack."
	}
	return Failure{cause + " You can no longer " + strings.ToLower(goal.Words[:1]) + goal.Words[1:] + ".", cause}
}

var lineWords = [...]string{"no line", "one line", "two lines", "three lines", "four lines"}

func wrongSpin(goal *Goal, c game.Clear) string {
	switch c.Spin {
	case goal.spin:
		return "That spin cleared " + lineWords[c.Lines] + "."
	case game.MiniSpin:
		return "That was only a T-spin mini."
	default:
		return "That was a full T-spin, not a mini."
	}
}

// missedMove reports that a piece was dropped although it could have been turned
// into a T-spin that a goal asks for, or turned or slid into the solution's place.
func (l *Lesson) missedMove(before *state, move bot.Placement) *Failure {
	view := game.Snapshot{Mode: game.Zen, Field: before.stack.Field(), Block: game.Spawn(move.Block.Kind)}
	if lowers(bot.Keys(&view, move)) {
		return nil
	}
	all, steps := bot.Placements(&view), l.stepsFrom(before)
	for _, p := range all {
		if next, _ := l.after(before, p); p.Spin != game.NoSpin && next.cleared != before.cleared {
			return &mustTurn
		}
	}
	wanted := slices.IndexFunc(all, func(p bot.Placement) bool {
		return slices.ContainsFunc(steps, func(s step) bool { return s.cells == stack.OfBlock(p.Block) })
	})
	if wanted < 0 {
		return nil
	}
	switch keys := bot.Keys(&view, all[wanted]); {
	case !lowers(keys):
		return nil
	case slices.Contains([]game.Action{game.TurnClockwise, game.TurnAnticlockwise, game.TurnHalf}, keys[len(keys)-2]):
		return &mustTurn
	default:
		return &mustSlide
	}
}

func lowers(keys []game.Action) bool {
	return slices.Contains(keys, game.Floor) || slices.Contains(keys, game.SoftDrop)
}
