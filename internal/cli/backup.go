package cli

import (
	"errors"

	"github.com/spf13/cobra"

	"github.com/sshtris/sshtris/internal/client"
)

func newBackupCommand() *cobra.Command {
	var server client.Server
	cmd := &cobra.Command{
		Use:   "backup [flags] HOST DIR",
		Short: "Save a checked copy of a server's database, and its host key",
		Long: "Save a copy of HOST's database in DIR, under a name with the date and time, and\n" +
			"its host key as host_key. The copy is checked first, and a failure changes no\n" +
			"earlier backup. Play goes on meanwhile. Your SSH key must be an admin's.",
		Example: "  sshtris backup tetris.example.com backups\n  sshtris backup -p 23234 -i ~/.ssh/admin localhost /srv/backups",
		RunE: func(cmd *cobra.Command, args []string) error {
			if len(args) != 2 {
				return errors.New("name a server and a directory, such as: sshtris backup tetris.example.com backups")
			}
			dir, err := pathArgument(args[1])
			if err != nil {
				return err
			}
			server.Host = args[0]
			return client.Backup(cmd.Context(), server, dir, cmd.OutOrStdout())
		},
	}
	addSSHFlags(cmd, &server)
	return cmd
}
