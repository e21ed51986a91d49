package cli

import (
	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/sshtris/sshtris/internal/client"
	"github.com/sshtris/sshtris/internal/command"
)

func newPlayCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "play [MODE]",
		Short: "Play in this terminal, with no server",
		Long: "Play in this terminal, with no server. With no MODE, it opens the menu.\n" +
			"MODE may also be resume [MODE], lesson [NAME], drill, practice [FUMEN],\n" +
			"bot LEVEL, royale, room, replay ID or review ID.",
		Example: "  sshtris play\n  sshtris play sprint\n  sshtris play zen --seed 7\n  sshtris play bot 3\n  sshtris play bot 7 --pace 1.5 --rules league",
	}
	// The values are only passed on, so that a wrong one gets the message that it does over SSH.
	screenFlags := pflag.NewFlagSet("screens", pflag.ContinueOnError)
	for name, usage := range command.ScreenFlags() {
		screenFlags.String(name, "", usage)
	}
	cmd.Flags().AddFlagSet(screenFlags)
	var data string
	pathVar(cmd.Flags(), &data, "data", "", "the `directory` for your records (default: your own)")
	cmd.RunE = func(cmd *cobra.Command, words []string) error {
		screenFlags.VisitAll(func(flag *pflag.Flag) {
			if flag.Changed {
				words = append(words, "--"+flag.Name+"="+flag.Value.String())
			}
		})
		return client.Play(cmd.Context(), data, words)
	}
	return cmd
}
