package review

import (
	"fmt"
	"strconv"

	"github.com/sshtris/sshtris/internal/learn/coach"
	"github.com/sshtris/sshtris/internal/learn/lesson"
	"github.com/sshtris/sshtris/ui/internal/learn"
	"github.com/sshtris/sshtris/ui/internal/shell"
	"github.com/sshtris/sshtris/ui/internal/typeset"
)

// practiseHabit opens the lesson or the drill for the habit that a digit names.
// It reports whether the key was such a digit.
func practiseHabit(a *shell.App, key string, habits []coach.Tally) bool {
	n, _ := strconv.Atoi(key)
	switch {
	case n < 1 || n > len(habits):
		return false
	case habits[n-1].Habit == coach.WastedKeys:
		learn.OpenDrill(a, nil)
	default:
		learn.OpenAlone(a, lesson.Find(habits[n-1].Habit.Lesson()))
	}
	return true
}

// practiseHint offers the keys of so many habits.
func practiseHint(habits int) []shell.Hint {
	switch habits {
	case 0:
		return nil
	case 1:
		return []shell.Hint{shell.Key("1", "practise")}
	default:
		return []shell.Hint{shell.Key(fmt.Sprint("1-", habits), "practise")}
	}
}

// remedy names what a habit's key opens.
func remedy(h coach.Habit) string {
	if h == coach.WastedKeys {
		return "The finesse drill"
	}
	return "Lesson: " + lesson.Find(h.Lesson()).Title
}

// habitRows lists a game's habits by their keys. With room, it says what each key opens.
func habitRows(a *shell.App, habits []coach.Tally, width int, roomy bool) (rows []string) {
	for i, h := range habits {
		paragraphs := []string{a.Theme.Strong.Render(h.Text())}
		if roomy {
			paragraphs = append(paragraphs, a.Theme.Dim.Render(remedy(h.Habit)), "")
		}
		rows = append(rows, numbered(a, i+1, width, paragraphs...)...)
	}
	return rows
}

// numbered wraps paragraphs to the right of a key.
func numbered(a *shell.App, key, width int, paragraphs ...string) (rows []string) {
	const indent = 3
	for _, p := range paragraphs {
		rows = append(rows, typeset.Indent(indent, typeset.Wrap(width-indent-1, p))...)
	}
	rows[0] = " " + a.Theme.Gold.Render(strconv.Itoa(key)) + rows[0][indent-1:]
	return rows
}
