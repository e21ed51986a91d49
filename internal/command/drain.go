package command

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/spf13/cobra"
)

const (
	drainCheckEvery = 250 * time.Millisecond
	// timedGamesWait is longer than an Ultra or a Daily, and than nearly any Sprint or Dig.
	timedGamesWait = 5 * time.Minute
)

func newDrain(r *request) *cobra.Command {
	cmd := &cobra.Command{
		Use: "drain [--undo]", Short: "let matches and timed games end first", Args: between(0, 0),
		SuggestFor: []string{"maintenance", "restart"},
		Long: "It waits for every match, and up to 5 minutes for timed games such as Sprint and\n" +
			"the Daily, and then exits with status 0. Other solo games go on, since a restart\n" +
			"only suspends them. No match or timed game starts until a restart or --undo,\n" +
			"even if you leave.",
	}
	undo := cmd.Flags().Bool("undo", false, "let matches start again")
	cmd.RunE = func(*cobra.Command, []string) error {
		if *undo {
			return r.undoDrain()
		}
		return r.drain(r.Interrupted())
	}
	return cmd
}

func (r *request) undoDrain() error {
	if !r.arcade.SetDraining(false) {
		return r.done("The server was not draining.")
	}
	return r.done("Matches can start again.")
}

func (r *request) drain(ctx context.Context) error {
	if r.arcade.SetDraining(true) { // The command's own line is logged only once it ends.
		r.config.Log.Info("draining", "key", r.Account.Key, "address", r.Addr)
	}
	told, deadline := "", time.Now().Add(timedGamesWait)
	for {
		matches, timed := r.arcade.UnderWay(), r.arcade.TimedGames()
		progress := fmt.Sprintf("Draining. Matches still being played: %d.", matches)
		if timed > 0 {
			progress += fmt.Sprintf(" Timed games: %d (%.0f minutes at most).", timed, timedGamesWait.Minutes())
		}
		switch {
		case !r.arcade.Draining():
			return errors.New("the drain was undone, so matches can start again")
		case matches == 0 && timed == 0:
			return r.done("Drained: no match or timed game is being played, and none will start.\nRestart now, or run admin drain --undo.")
		case matches == 0 && time.Now().After(deadline):
			return r.done("Drained, except for timed games: %d still going. A restart leaves them unranked.", timed)
		case progress != told && !r.json:
			told = progress
			if _, err := fmt.Fprintln(r.Out, progress); err != nil {
				return err
			}
		}
		select {
		case <-time.After(drainCheckEvery):
		case <-ctx.Done():
			return fmt.Errorf("stopped waiting for the last match, without undoing the drain: %w", context.Cause(ctx))
		}
	}
}
