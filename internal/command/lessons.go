package command

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/sshtris/sshtris/internal/catalog"
	"github.com/sshtris/sshtris/internal/learn/drill"
	"github.com/sshtris/sshtris/internal/learn/lesson"
)

func newLesson(open func(catalog.Screen)) *cobra.Command {
	cmd := &cobra.Command{
		Use: "lesson [NAME]", Short: "learn to play, from the first move to openers", Args: between(0, many), SuggestFor: []string{"learn", "tutorial"},
		Long: "NAME may also be a lesson's title or number. With none, the list opens.",
	}
	return screenCommand(cmd, open, func(args []string) (catalog.Screen, error) {
		typed := strings.Join(args, " ")
		found := lesson.Find(typed)
		if found == nil && len(args) > 0 {
			names := namesOf(lesson.All(), func(l *lesson.Lesson) string { return l.Name })
			return nil, misused("there is no lesson %.40q%s; give no name to choose from the list", typed, catalog.Suggest(typed, names))
		}
		return catalog.Lesson{Lesson: found}, nil
	})
}

func newDrill(open func(catalog.Screen)) *cobra.Command {
	names := namesOf(lesson.Openers, func(o *lesson.Opener) string { return o.Name })
	cmd := &cobra.Command{
		Use: "drill [OPENER]", Short: "practise finesse, or an opener on random bags", Args: between(0, many), SuggestFor: []string{"finesse", "opener"},
		Long: "With no OPENER, it drills the fewest keys for each place.\nOPENER is one of " + strings.Join(names, ", ") + ". Its hints fade as you improve.",
	}
	return screenCommand(cmd, open, func(args []string) (catalog.Screen, error) {
		typed := strings.Join(args, " ")
		found := lesson.FindOpener(typed)
		if found == nil && len(args) > 0 && !strings.EqualFold(typed, "finesse") {
			return nil, misused("there is no opener %.40q%s; the openers are %s", typed, catalog.Suggest(typed, names), strings.Join(names, ", "))
		}
		return catalog.Drill{Opener: found}, nil
	})
}

type lessonJSON struct {
	Name    string `json:"name"`
	Title   string `json:"title"`
	Chapter string `json:"chapter"`
	Done    bool   `json:"done"`
}

func lessonsOf(settings map[string]string) (list []lessonJSON) {
	for _, l := range lesson.All() {
		list = append(list, lessonJSON{l.Name, l.Title, l.Chapter, settings[l.Setting()] != ""})
	}
	return list
}

func newLessons(r *request) *cobra.Command {
	return &cobra.Command{
		Use: "lessons", Short: "the lessons, and which you have done", Args: between(0, 0), PreRunE: r.logIn,
		RunE: func(*cobra.Command, []string) error {
			list, done := lessonsOf(r.player().Settings), 0
			var text strings.Builder
			for i, l := range list {
				mark := "-"
				if l.Done {
					mark, done = "done", done+1
				}
				fmt.Fprintf(&text, "%2d\t%s\t%s\t%s\t%s\n", i+1, l.Name, mark, l.Chapter, l.Title)
			}
			fmt.Fprintf(&text, "\n%d of %d done. Open one with: %s lesson NAME", done, len(list), r.config.SSH("-t"))
			return reply(r, list, text.String())
		},
	}
}

// weakSpotJSON is a target of the drill, and the clean tries that it is owed.
type weakSpotJSON struct {
	pieceJSON
	Owed uint8 `json:"owed"`
}

func weakSpotsOf(settings map[string]string) []weakSpotJSON {
	spots := []weakSpotJSON{}
	for target, owed := range drill.ParseMisses(settings[drill.Setting]) {
		if owed > 0 {
			spots = append(spots, weakSpotJSON{pieceOf(drill.Target(target).Block()), owed})
		}
	}
	return spots
}
