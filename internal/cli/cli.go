// Package cli is the program's own command line: its flags and variables, the files
// that they name, its signals, and the commands that play on the user's machine.
package cli

import (
	"fmt"
	"log/slog"
	"os"
	"runtime/debug"

	"github.com/spf13/cobra"

	"github.com/sshtris/sshtris/internal/client"
	"github.com/sshtris/sshtris/internal/server"
)

// options are the server's flags.
type options struct {
	server                               server.Config
	listen, metricsListen, publicAddress string
	data, adminKeys, hostKey, restore    string
	blockedNames, maxData                string
	nats, web, webURL                    string
	members                              string
	makePublic                           bool
	edge                                 bool
}

// Main runs this process's command line, and returns its exit status. An empty
// version is read from the build.
func Main(version string) int {
	if err := newRoot(version).Execute(); err != nil {
		fmt.Fprintln(os.Stderr, "sshtris:", err)
		return client.Status(err)
	}
	return 0
}

func newRoot(version string) *cobra.Command {
	var o options
	build, _ := debug.ReadBuildInfo()
	o.server.Version = versionOf(version, build)
	root := &cobra.Command{
		Use:               "sshtris",
		Long:              "sshtris serves a falling-block arcade over SSH.\nEach flag is also a variable: --max-players is SSHTRIS_MAX_PLAYERS.\nSIGHUP reloads --admin-keys, --members and --blocked-names.",
		Version:           o.server.Version,
		Args:              noArguments,
		SilenceErrors:     true,
		SilenceUsage:      true,
		CompletionOptions: cobra.CompletionOptions{DisableDefaultCmd: true},
		RunE: func(cmd *cobra.Command, _ []string) error {
			o.server.Log = slog.New(slog.NewTextHandler(os.Stderr, nil))
			warnOfUnknownVariables(o.server.Log, cmd.Flags())
			if err := readVariables(cmd.Flags()); err != nil {
				return err
			}
			if err := o.checkRegionFlags(cmd.Flags()); err != nil {
				return err
			}
			return o.serve(cmd.Context(), cmd.OutOrStdout())
		},
	}
	root.SetFlagErrorFunc(func(_ *cobra.Command, err error) error { return fmt.Errorf("%w; see sshtris --help", err) })
	flags := root.Flags()
	flags.SortFlags = false
	flags.StringVar(&o.listen, "listen", "127.0.0.1:23234", "the `address` to serve SSH on")
	pathVar(flags, &o.data, "data", "data", "the `directory` for the database and the host key")
	flags.StringVar(&o.publicAddress, "public-address", "", "the `HOST[:PORT]` in ssh lines that players see (default: --listen)")
	flags.StringVar(&o.web, "web", "", "the `address` to serve browsers on, over HTTP, such as 127.0.0.1:8080")
	flags.StringVar(&o.webURL, "web-url", "", "the `URL` in links that players see, such as https://tetris.example.com (default: from --web)")
	flags.StringVar(&o.server.Web.AddressHeader, "web-address-header", "", "the `name` of the header in which a proxy gives a browser's address, such as X-Forwarded-For")
	flags.StringVar(&o.server.ArcadeName, "name", "", "the arcade's name, as `text` for the menu, invitations and the web")
	flags.IntVar(&o.server.MaxPlayers, "max-players", 2000, "connections in all")
	flags.IntVar(&o.server.MaxPerAddress, "max-per-address", server.DefaultMaxPerAddress, "connections from one address; 0 lifts every per-address limit")
	flags.IntVar(&o.server.MaxBots, "max-bots", 500, "bots in all; a strong or fast one counts as several")
	flags.StringVar(&o.maxData, "max-data", "", "the `size` that the database may reach, such as 200MB; 0 for no limit (default: sized to the disk)")
	flags.Float64Var(&o.server.ReviewAbove, "review-above", 6, "where there is an admin, hold a faster ranked game for review, in `pieces` a second; 0 for never")
	pathVar(flags, &o.adminKeys, "admin-keys", "", "the admins' keys, as an authorized_keys `file`")
	pathVar(flags, &o.members, "members", "", "make the arcade private: an authorized_keys `file` of its members, which may be empty")
	flags.BoolVar(&o.makePublic, "make-public", false, "open an arcade that was private to everyone")
	pathVar(flags, &o.blockedNames, "blocked-names", "", "a `file` of words, one a line, that are refused in new names and masked in chat")
	flags.BoolVar(&o.server.ProxyProtocol, "proxy-protocol", false, "expect a PROXY header on every connection")
	flags.StringVar(&o.metricsListen, "metrics-listen", "", "the `address` to serve /metrics and /healthz on")
	pathVar(flags, &o.hostKey, "host-key", "", "a private host key `file`, in place of the one in --data")
	pathVar(flags, &o.restore, "restore", "", "a backup `file` to check and put in place before serving; each path is restored only once")
	flags.StringVar(&o.nats, "nats", "", "the `URL` of a NATS server, through which to serve edges or, with --edge, to reach the home")
	flags.BoolVar(&o.edge, "edge", false, "run sessions only, with no database; it needs --nats, and the home's --host-key")
	flags.StringVar(&o.server.Region, "region", "", "the `name` of this server's region, for players and metrics (default: $FLY_REGION)")

	root.AddCommand(newBackupCommand(), newCheckCommand(), o.newHealthCommand(flags), newPlayCommand(), newConnectCommand(), newTBPCommand())
	return root
}

func noArguments(_ *cobra.Command, args []string) error {
	if len(args) > 0 {
		return fmt.Errorf("unknown command %q; see sshtris --help", args[0])
	}
	return nil
}
