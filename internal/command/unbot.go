package command

import (
	"errors"

	"github.com/dustin/go-humanize/english"
	"github.com/spf13/cobra"
)

func newUnbot(r *request) *cobra.Command {
	cmd := &cobra.Command{
		Use: "unbot [--yes]", Short: "make a bot's key a person's again", Args: between(0, 0), PreRunE: r.needsKey,
		Long: "It is for a key that the tbp command was run with by mistake. The bot's games\nand rating are deleted, and the name loses its bot- prefix.",
	}
	sure := cmd.Flags().Bool("yes", false, "go ahead even if the bot has games; it cannot be undone")
	cmd.RunE = func(*cobra.Command, []string) error {
		switch bot := r.player(); {
		case !bot.Bot:
			return errors.New("this key is already a person's")
		case bot.Games > 0 && !*sure:
			return misused("this permanently deletes the rating and the %s of %s; to go ahead, run unbot --yes", english.Plural(bot.Games, "game", ""), bot.Name)
		}
		if err := r.login.ReleaseBot().Wait(); err != nil {
			return err
		}
		return r.done("This key is a person's again, and plays as %s.", r.player().Name)
	}
	return cmd
}
