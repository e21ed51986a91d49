package catalog

import (
	"fmt"
	"strings"

	"github.com/dustin/go-humanize/english"

	"github.com/sshtris/sshtris/game"
	"github.com/sshtris/sshtris/store"
)

// Race is the screen that plays a stored game's pieces against its ghost.
type Race struct{ ID store.ID }

func (Race) isScreen() {}

// RaceMargin says how far apart two results of a race are, as in "by 1.250 s".
// It is empty if they are level, or if the loser is a Dig that was stored without its GarbageLeft.
func RaceMargin(first, second game.Result) string {
	count := func(n int, noun string) string {
		n = max(n, -n)
		return fmt.Sprintf("by %d %s", n, english.PluralWord(n, noun, ""))
	}
	switch finished := first.End == game.Finished; {
	case store.CompareRace(first, second) == 0:
		return ""
	case first.Mode.Ranking() != game.ByTime:
		return count(first.Score-second.Score, "point")
	case knowsGarbageLeft(first) && knowsGarbageLeft(second) && first.GarbageLeft != second.GarbageLeft:
		return count(first.GarbageLeft-second.GarbageLeft, "row")
	case finished != (second.End == game.Finished):
		if left := first.Mode.Goal().Lines - min(first.Lines, second.Lines); left > 0 {
			return count(left, "line")
		}
		return ""
	case finished:
		return fmt.Sprintf("by %.3f s", (first.Time - second.Time).Abs().Seconds())
	default:
		return count(first.Lines-second.Lines, "line")
	}
}

func knowsGarbageLeft(r game.Result) bool { return r.End == game.Finished || r.GarbageLeft > 0 }

// RaceOutcome says how a race went for the first result, as in "won by 120 points".
func RaceOutcome(first, second game.Result) string {
	verb := [...]string{"lost", "drew", "won"}[store.CompareRace(first, second)+1]
	return strings.TrimSpace(verb + " " + RaceMargin(first, second))
}

// TallyWords writes the reader's tally with a rival, as in "you lead 3-1". It is
// empty if they have none.
func TallyWords(t store.Tally, rival string) string {
	switch {
	case t == store.Tally{}:
		return ""
	case t.Won > t.Lost:
		return fmt.Sprintf("you lead %d-%d", t.Won, t.Lost)
	case t.Won < t.Lost:
		return fmt.Sprintf("%s leads %d-%d", rival, t.Lost, t.Won)
	default:
		return fmt.Sprintf("you are level at %d-%d", t.Won, t.Lost)
	}
}

// RaceInvitation returns a line to paste to anyone, which invites them to race a
// player's game.
func (v Venue) RaceInvitation(player string, g store.Game) string {
	line := fmt.Sprintf("Race %s's %s (%s)", player, g.Mode.Title(), Figure(g.Result))
	if v.Name != "" {
		line += " at " + v.Name
	}
	return line + ": " + v.ScreenSSH + " race " + g.ID.String() + v.OrLink("/race/"+g.ID.String())
}
