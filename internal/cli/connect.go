package cli

import (
	"errors"

	"github.com/spf13/cobra"

	"github.com/sshtris/sshtris/internal/client"
)

func newConnectCommand() *cobra.Command {
	var server client.Server
	cmd := &cobra.Command{
		Use:   "connect [flags] HOST [SCREEN COMMAND]",
		Short: "Play in this terminal, in a server's arcade, with no lag",
		Long: "Play in this terminal, in HOST's arcade, with no lag. It runs your own ssh,\n" +
			"so you are the same player as over plain ssh. You can paste an invitation's\n" +
			"whole ssh line after connect.",
		Example: "  sshtris connect tetris.example.com\n  sshtris connect -p 23234 localhost play sprint\n" +
			"  sshtris connect -i ~/.ssh/games tetris.example.com duel",
	}
	flags := cmd.Flags()
	flags.SetInterspersed(false) // A screen command has flags of its own.
	addSSHFlags(cmd, &server)
	// takeWord removes the first argument, and reads any flags that follow it.
	takeWord := func() (string, error) {
		word := flags.Arg(0)
		if word == "" {
			return "", errors.New("name a server straight after connect, such as: sshtris connect tetris.example.com")
		}
		if err := flags.Parse(flags.Args()[1:]); err != nil {
			return "", cmd.FlagErrorFunc()(cmd, err)
		}
		return word, nil
	}
	cmd.RunE = func(cmd *cobra.Command, args []string) (err error) {
		server.Host, err = takeWord()
		if err == nil && server.Host == "ssh" && len(args) > 1 {
			server.Host, err = takeWord()
		}
		switch {
		case flags.Changed("help"):
			return cmd.Help()
		case err != nil:
			return err
		default:
			return client.Connect(cmd.Context(), server, flags.Args())
		}
	}
	return cmd
}
