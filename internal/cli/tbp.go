package cli

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"time"

	"github.com/spf13/cobra"

	"github.com/sshtris/sshtris/internal/bot"
	"github.com/sshtris/sshtris/internal/bot/tbp"
	"github.com/sshtris/sshtris/internal/client"
	"github.com/sshtris/sshtris/internal/command"
)

const (
	practiceLevel bot.Level = 3
	practiceGames           = 10
	maxThink                = time.Minute
)

type tbpOptions struct {
	practice tbp.Series
	server   client.Server
	against  string
	json     bool
}

func newTBPCommand() *cobra.Command {
	var o tbpOptions
	cmd := &cobra.Command{
		Use:   "tbp [flags] -- BOT...",
		Short: "Duel a bot of your own against ours, or enter it in a server's arcade",
		Long: "Run BOT, a program that speaks the Tetris Bot Protocol, and duel it against one\n" +
			"of our bots as fast as it thinks. With --host, enter it on that server's ladder.\n" +
			"Its SSH key is then its account, so give it one of its own.",
		Example: "  sshtris tbp --against 5 --games 20 -- ./mybot\n" +
			"  sshtris tbp --host tetris.example.com -i botkey -- python3 bot.py",
		RunE: o.run,
	}
	flags := cmd.Flags()
	flags.SortFlags = false
	flags.SetInterspersed(false) // The bot has flags of its own.
	flags.StringVar(&o.against, "against", "", fmt.Sprintf("the `level` to play (default: %d, or with --host, other people's bots)", practiceLevel))
	flags.IntVar(&o.practice.Games, "games", 0, fmt.Sprintf("stop after `N` games (default: %d, or with --host, never)", practiceGames))
	flags.DurationVar(&o.practice.Think, "think", 10*time.Millisecond, "how long the bot thinks before it is asked for each move")
	flags.Uint64Var(&o.practice.Seed, "seed", 1, "deal the games of seed `N`")
	flags.BoolVar(&o.json, "json", false, "print the tally as JSON")
	flags.StringVar(&o.server.Host, "host", "", "the `server` to play on")
	addSSHFlags(cmd, &o.server)
	return cmd
}

func (o *tbpOptions) run(cmd *cobra.Command, program []string) (err error) {
	if err := o.check(cmd, program); err != nil {
		return err
	}
	p := o.practice
	if cmd.Flags().Changed("against") {
		if p.Against, err = command.ParseLevel(o.against); err != nil {
			return err
		}
	}
	if cmd.Flags().Changed("host") {
		return client.EnterBot(cmd.Context(), program, o.server, command.BotEntry{Against: p.Against, Matches: p.Games})
	}
	p.Against, p.Games, p.Log = cmp.Or(p.Against, practiceLevel), cmp.Or(p.Games, practiceGames), cmd.ErrOrStderr()
	tally, err := client.PractiseBot(cmd.Context(), program, p)
	switch {
	case tally.Games == 0:
		return err
	case o.json:
		return errors.Join(err, json.NewEncoder(cmd.OutOrStdout()).Encode(tally))
	default:
		return errors.Join(err, printTally(cmd.OutOrStdout(), tally, p.Against))
	}
}

func (o *tbpOptions) check(cmd *cobra.Command, program []string) error {
	given := cmd.Flags().Changed
	for _, flag := range []string{"think", "seed", "json"} {
		if given(flag) && given("host") {
			return fmt.Errorf("--%s is for offline games; leave it out, or leave out --host", flag)
		}
	}
	switch {
	case len(program) == 0:
		return errors.New("name the bot's program after --, such as: sshtris tbp -- ./mybot")
	case cmd.ArgsLenAtDash() < 0 && len(program) > 1: // What follows it might be meant for either.
		return errors.New("put this command's flags first, then --, then the bot's program and its arguments")
	case !given("host") && (given("ssh") || given("port") || len(o.server.Options) > 0):
		return errors.New("--ssh, --port and the other flags for ssh need --host")
	case given("games") && o.practice.Games < 1:
		return errors.New("--games must be at least 1")
	case o.practice.Think < 0 || o.practice.Think > maxThink:
		return errors.New("--think must be from 0 to 60s, such as 10ms")
	default:
		return nil
	}
}

func printTally(out io.Writer, t tbp.Tally, against bot.Level) error {
	text := fmt.Sprintf("Won %d and lost %d against level %d.\n", t.Wins, t.Losses, against)
	if t.Forfeits > 0 {
		text += fmt.Sprintf("Lost by mistakes: %d.\n", t.Forfeits)
	}
	row := func(who string, side tbp.Totals) string {
		return fmt.Sprintf("%-9s %7d %10d %15.2f\n", who, side.Pieces, side.Sent, float64(side.Attack)/float64(max(side.Pieces, 1)))
	}
	_, err := fmt.Fprint(out, text, "\n           Pieces  Rows sent  Attack a piece\n", row("Your bot", t.Totals), row(fmt.Sprint("Level ", int(against)), t.Opponent))
	return err
}
