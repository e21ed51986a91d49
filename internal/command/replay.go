package command

import (
	"errors"
	"fmt"
	"time"

	"github.com/spf13/cobra"

	"github.com/sshtris/sshtris/game"
	"github.com/sshtris/sshtris/internal/catalog"
	"github.com/sshtris/sshtris/internal/learn/fumen"
	"github.com/sshtris/sshtris/store"
)

const noSuchReplay = "no replay has that ID; the history and scores commands list them"

// storedGame returns a game with its recordings, if the caller may see it.
func (r *request) storedGame(text string) (stored store.Replay, err error) {
	id, err := store.ParseID(text)
	if err == nil {
		stored, err = r.store.ReplayFor(id, r.viewer(), time.Now())
	}
	if errors.Is(err, store.ErrReplayDeleted) {
		return stored, err
	}
	return stored, r.explain(err, noSuchReplay)
}

// gameToModerate returns any game for an admin to act on, even one with no replay.
func (r *request) gameToModerate(text string) (stored store.Replay, err error) {
	id, err := store.ParseID(text)
	if err == nil {
		stored, err = r.store.Game(id)
	}
	return stored, r.explain(err, noSuchReplay)
}

func newReplayScreen(open func(catalog.Screen)) *cobra.Command {
	cmd := &cobra.Command{Use: "replay ID", Short: "watch a game", Args: between(1, 1), Long: "The history and scores commands list the IDs."}
	return screenCommand(cmd, open, func(args []string) (catalog.Screen, error) {
		id, err := store.ParseID(args[0])
		return catalog.Replay{ID: id}, err
	})
}

// newReplay adds to the screen's command the ways to print a game.
func newReplay(r *request) *cobra.Command {
	cmd := newReplayScreen(r.open)
	cmd.Use, cmd.Short = "replay ID [--cast] [--fumen]", "watch a game, or print it [--json]"
	cast := cmd.Flags().Bool("cast", false, "print an asciicast v2 file")
	asFumen := cmd.Flags().Bool("fumen", false, "print a fumen, with a page for each piece; of a duel, its last round")
	cmd.RunE = func(_ *cobra.Command, args []string) error { return r.replay(args[0], *cast, *asFumen) }
	return cmd
}

func (r *request) replay(id string, cast, asFumen bool) error {
	stored, err := r.storedGame(id)
	switch {
	case err != nil:
		return err
	case r.json && cast:
		return misused("give --json or --cast, not both")
	case asFumen && (r.json || cast):
		return misused("give --fumen without --json or --cast")
	case asFumen:
		return r.longJob(func(pause func() error) error { return r.printFumen(stored.Rounds[len(stored.Rounds)-1], pause) })
	case cast:
		return r.longJob(func(pause func() error) error { return r.config.Cast(r.Out, stored, pause) })
	case !r.json:
		r.open(catalog.Replay{ID: stored.Game.ID})
		return nil
	}
	out := playedJSON{resultJSON: resultOf(stored.Game), Name: stored.Name}
	if err := r.longJob(func(pause func() error) error { return out.play(stored.Rounds[len(stored.Rounds)-1], pause) }); err != nil {
		return err
	}
	return reply(r, out, "")
}

type playedJSON struct {
	resultJSON
	Name      string   `json:"name"`
	Board     []string `json:"board"`
	Highlight []string `json:"highlight"`
}

// play fills in what a recording gives when it is played.
func (out *playedJSON) play(rec game.Recording, pause func() error) error {
	stage, err := rec.PlayInSteps(pause)
	if err != nil {
		return err
	}
	out.totalsJSON, out.Board = totalsOf(stage.Result()), stage.Board()
	out.Highlight, err = highlight(rec, pause)
	return err
}

func (r *request) printFumen(rec game.Recording, pause func() error) error {
	encoder, err := fumen.NewGameEncoder(rec)
	for err == nil && !encoder.Step() {
		err = pause()
	}
	if err == nil {
		_, err = fmt.Fprintln(r.Out, encoder.String())
	}
	return err
}
