package menu

import (
	"fmt"
	"slices"

	tea "charm.land/bubbletea/v2"

	"github.com/sshtris/sshtris/game"
	"github.com/sshtris/sshtris/internal/learn/lesson"
	"github.com/sshtris/sshtris/ui/internal/learn"
	"github.com/sshtris/sshtris/ui/internal/practice"
	"github.com/sshtris/sshtris/ui/internal/review"
	"github.com/sshtris/sshtris/ui/internal/shell"
	"github.com/sshtris/sshtris/ui/internal/typeset"
)

// learnChoices leads with the player's habits, once they have a game to find some in.
func learnChoices(a *shell.App) []choice {
	choices := []choice{
		lessonsChoice(a),
		drillChoice(a),
		{label: "Opener drill", about: "Build TKI, a perfect clear or a DT Cannon on random bags.", more: "The hints fade as you improve.", do: func() { learn.OpenOpeners(a) }},
		puzzlesChoice(a),
		{label: "Practice", about: "No clock, with undo, hints and a board of your own.", more: "Paste a fumen into it to open that.", do: func() { practice.Start(a, nil) }},
	}
	if review.HasGames(a) {
		return slices.Insert(choices, 0, habitsChoice(a))
	}
	return append(choices, habitsChoice(a))
}

// reviewRecentGames brings the habits and the puzzles up to date while they are on the screen.
func (m *menu) reviewRecentGames(msg tea.Msg) {
	if m.section == learnSection && m.catchUp.Update(m.app, msg) {
		m.offer = offer{}
	}
}

func habitsChoice(a *shell.App) choice {
	c := choice{label: "Your habits", do: func() { review.OpenHabits(a) }}
	c.aside, c.about, c.more = review.Headline(a)
	return c
}

func puzzlesChoice(a *shell.App) choice {
	c := choice{
		label: "Your puzzles", about: "Mistakes from your own games, to try again.", more: "One that you miss comes back.",
		do: func() { review.AfterCatchingUp(a, func() { learn.OpenPuzzles(a) }) },
	}
	if n := learn.PuzzlesDue(a); n > 0 {
		c.aside = fmt.Sprint(n, " waiting")
	}
	return c
}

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
	c := choice{label: "Finesse drill", about: "Learn the fewest keys for each place.", more: "It returns to what you miss most.", do: func() { learn.OpenDrill(a, nil) }}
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
