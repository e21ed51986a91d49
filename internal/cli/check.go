package cli

import (
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/sshtris/sshtris/store"
)

func newCheckCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "check FILE",
		Short: "Verify a database, and play every recording against its result",
		RunE: func(cmd *cobra.Command, args []string) error {
			if len(args) != 1 {
				return errors.New("name one backup, snapshot or database: sshtris check FILE")
			}
			path, err := pathArgument(args[0])
			if err != nil {
				return err
			}
			counts, err := store.Check(path)
			if err == nil {
				_, err = fmt.Fprintf(cmd.OutOrStdout(), "%s is sound: %s\n", path, counts)
			}
			return err
		},
	}
}
