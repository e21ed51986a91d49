package menu

import (
	"fmt"

	"github.com/sshtris/sshtris/game"
	"github.com/sshtris/sshtris/internal/learn/lesson"
	"github.com/sshtris/sshtris/ui/internal/learn"
	"github.com/sshtris/sshtris/ui/internal/shell"
	"github.com/sshtris/sshtris/ui/internal/typeset"
)

func lessonsChoice(a *shell.App) choice {
	c := choice{
		label: "Lessons", aside: fmt.Sprintf("%d of %d", learn.Done(a), len(lesson.All())),
		about: "From the first move to T-spins and openers.", do: func() { learn.Open(a, nil) },
	}
	if next := learn.Next(a); next != nil {
		c.more = "Next: " + next.Title + "."
	}
	return c
}

func drillChoice(a *shell.App) choice {
	c := choice{label: "Finesse drill", about: "Learn the fewest keys for each place.", more: "It returns to what you miss most.", do: func() { learn.OpenDrill(a) }}
	if n := learn.WeakSpots(a); n > 0 {
		c.more = "It will return to " + typeset.Plural(n, "place") + " that you missed."
	}
	return c
}

// newcomerLeads offers a game first, so that the lesson beside it is easy to ignore.
func newcomerLeads(a *shell.App) []choice {
	first := playChoice(a, game.Marathon)
	first.label, first.aside, first.more = "Play your first game", "Marathon", "It starts slowly."
	next := learn.Next(a)
	if next == nil {
		return []choice{first}
	}
	first.more = a.Theme.Spell("New to this? Press → for a lesson.")
	offer := choice{
		label: "Take your first lesson", aside: fmt.Sprintf("%d of %d", next.Number, len(lesson.All())),
		about: next.Title + ".", more: "There is no clock, and you can undo.", do: func() { learn.Open(a, next) },
	}
	if learn.Done(a) > 0 {
		offer.label = "Take the next lesson"
	}
	return []choice{first, offer}
}
