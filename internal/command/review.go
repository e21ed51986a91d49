package command

import (
	"github.com/spf13/cobra"

	"github.com/sshtris/sshtris/game"
	"github.com/sshtris/sshtris/internal/catalog"
	"github.com/sshtris/sshtris/internal/controls"
	"github.com/sshtris/sshtris/internal/learn/coach"
	"github.com/sshtris/sshtris/store"
)

type reviewJSON struct {
	Summary  []habitJSON   `json:"summary"`
	Finesse  []faultJSON   `json:"finesse"`
	Mistakes []mistakeJSON `json:"mistakes"`
	Pieces   int           `json:"pieces"`
	Partial  bool          `json:"partial"`
}

type habitJSON struct {
	Text   string `json:"text"`
	Count  int    `json:"count"`
	Lesson string `json:"lesson"`
}

// momentJSON counts a piece from 1 in its round, and a round from 1.
type momentJSON struct {
	Round int   `json:"round"`
	Piece int   `json:"piece"`
	MS    int64 `json:"ms"`
}

type faultJSON struct {
	momentJSON
	Pressed     int      `json:"pressed"`
	Fewest      int      `json:"fewest"`
	PressedKeys []string `json:"pressed_keys"`
	FewestKeys  []string `json:"fewest_keys"`
}

type mistakeJSON struct {
	momentJSON
	Played     [][2]int `json:"played"`
	Better     [][2]int `json:"better"`
	BetterKeys []string `json:"better_keys,omitempty"` // if it needs a tuck or a spin
	Why        string   `json:"why"`
}

func newReviewScreen(open func(catalog.Screen)) *cobra.Command {
	cmd := &cobra.Command{
		Use: "review ID", Short: "see a game's mistakes", Args: between(1, 1), SuggestFor: []string{"coach", "analyse", "analyze"},
		Long: "It shows your habits, the placements that cost the most, and the finesse faults.\nThe me and scores commands list the IDs.",
	}
	return screenCommand(cmd, open, func(args []string) (catalog.Screen, error) {
		id, err := store.ParseID(args[0])
		return catalog.Review{ID: id}, err
	})
}

// newReview adds to the screen's command a way to print the review.
func newReview(r *request) *cobra.Command {
	cmd := newReviewScreen(r.open)
	cmd.Short += " [--json]"
	cmd.RunE = func(_ *cobra.Command, args []string) error { return r.review(args[0]) }
	return cmd
}

func (r *request) review(id string) error {
	stored, err := r.storedGame(id)
	if err != nil {
		return err
	}
	if !r.json {
		r.open(catalog.Review{ID: stored.Game.ID})
		return nil
	}
	var review *coach.Review
	err = r.longJob(func(pause func() error) (err error) {
		review, err = coach.Begin(stored.Rounds).Finish(pause)
		return err
	})
	if err != nil {
		return err
	}
	printed := reviewJSON{[]habitJSON{}, []faultJSON{}, []mistakeJSON{}, review.Pieces, review.Partial}
	for _, t := range review.Counts.Summary() {
		printed.Summary = append(printed.Summary, habitJSON{t.Text(), t.Count, t.Habit.Lesson()})
	}
	for _, f := range review.Faults {
		printed.Finesse = append(printed.Finesse, faultJSON{momentOf(&f.Move), f.Presses, len(f.Fewest), namesOf(f.Keys, keyName), namesOf(f.Fewest, keyName)})
	}
	for _, m := range review.Mistakes {
		printed.Mistakes = append(printed.Mistakes, mistakeJSON{momentOf(&m.Move), cellsOf(m.Played.Block), cellsOf(m.Better.Block), namesOf(m.BetterKeys, keyName), m.Why})
	}
	return reply(r, printed, "")
}

func momentOf(m *coach.Move) momentJSON { return momentJSON{m.Round + 1, m.Piece, m.At.Milliseconds()} }

// keyName names a key as the settings command does.
func keyName(key game.Action) string {
	control, held := controls.Of(key)
	if held {
		return "held-" + control.String()
	}
	return control.String()
}
