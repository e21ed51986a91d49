package review

import (
	"fmt"
	"strings"

	tea "charm.land/bubbletea/v2"

	"github.com/sshtris/sshtris/internal/learn/coach"
	"github.com/sshtris/sshtris/internal/learn/trend"
	"github.com/sshtris/sshtris/ui/internal/shell"
	"github.com/sshtris/sshtris/ui/internal/typeset"
)

var directionWords = [...]string{trend.Steady: "steady", trend.Improving: "improving", trend.Worsening: "getting worse"}

// Headline describes the costliest habit of the player's recent games, for the
// menu: in a word or two on how it is going, and in two sentences.
func Headline(a *shell.App) (direction, habit, detail string) {
	games, waiting := sortRecent(a)
	switch trends := trend.Of(games); {
	case len(trends) == 0 && len(waiting) > 0:
		return "", "What costs you the most.", "Going over " + typeset.Plural(len(waiting), "new game") + "."
	case len(trends) == 0:
		return "", "What costs you the most.", noHabits(a, len(games))
	default:
		t := trends[0]
		detail = t.Amount() + " " + inLast(len(games))
		if direction = directionWords[t.Direction]; direction != "" {
			detail += ": " + direction
		}
		return direction, "Costliest: " + strings.ToLower(t.Habit.Title()) + ".", detail + "."
	}
}

func inLast(games int) string {
	if games == 1 {
		return "in your last game"
	}
	return fmt.Sprintf("in your last %d games", games)
}

func noHabits(a *shell.App, games int) string {
	switch {
	case a.Status.Guest():
		return "A guest's games are not kept, but each result has a review."
	case games == 0:
		return "Play a game, and the coach will look for your habits."
	default:
		return "The coach found no costly habit " + inLast(games) + "."
	}
}

// trendScreen shows the costliest habits of the player's recent games.
type trendScreen struct {
	app    *shell.App
	games  int
	trends []trend.Trend
}

// OpenHabits shows the habits of the player's recent games.
func OpenHabits(a *shell.App) {
	AfterCatchingUp(a, func() {
		games, _ := sortRecent(a)
		a.Push(&trendScreen{a, len(games), trend.Of(games)})
	})
}

func (s *trendScreen) Update(msg tea.Msg) {
	var habits []coach.Tally
	for _, t := range s.trends {
		habits = append(habits, t.Tally)
	}
	if key := shell.Pressed(msg); !practiseHabit(s.app, key, habits) {
		s.app.Navigate(key)
	}
}

func (s *trendScreen) View() shell.View {
	a, t, width := s.app, s.app.Theme, s.app.DialogRoom()
	hints := a.Hints(append(practiseHint(len(s.trends)), shell.HelpHint, shell.BackHint)...)
	if len(s.trends) == 0 {
		return a.Dialog("YOUR HABITS", hints, " "+noHabits(a, s.games))
	}
	rows := []string{" " + t.Dim.Render(typeset.Capital(inLast(s.games))+":")}
	for i, habit := range s.trends {
		title := typeset.Fitting(width-4, t.Strong.Render(habit.Habit.Title())+", "+habit.Amount(), t.Strong.Render(habit.Habit.Title()))
		rows = append(append(rows, ""), numbered(a, i+1, width, title, s.change(habit, width-4), t.Dim.Render(remedy(habit.Habit)))...)
	}
	return a.Dialog("YOUR HABITS", hints, rows...)
}

// change says how a habit is going, with its rates if there is room.
func (s *trendScreen) change(habit trend.Trend, width int) string {
	t := s.app.Theme
	ink := &t.Text
	switch habit.Direction {
	case trend.Unknown:
		return "Play again to see the trend."
	case trend.Improving:
		ink = &t.Good
	case trend.Worsening:
		ink = &t.Bad
	case trend.Steady:
	}
	word := ink.Render(typeset.Capital(directionWords[habit.Direction]))
	return typeset.Fitting(width,
		fmt.Sprintf("%s: from %.1f to %.1f in every 100 pieces", word, habit.Earlier, habit.Later),
		fmt.Sprintf("%s: %.0f%% to %.0f%% of pieces", word, habit.Earlier, habit.Later), word)
}
