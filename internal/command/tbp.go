package command

import (
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/sshtris/sshtris/internal/bot"
	"github.com/sshtris/sshtris/keys"
)

// A BotEntry is what an outside bot asks for.
type BotEntry struct {
	Against bot.Level // or 0 for anyone
	Matches int       // or 0 for no end
}

// ParseLevel reads one of our bots' levels, as 3 or L3.
func ParseLevel(text string) (bot.Level, error) {
	n, err := strconv.Atoi(strings.TrimPrefix(strings.ToLower(strings.TrimSpace(text)), "l"))
	if level := bot.Level(n); err == nil && level >= bot.MinLevel && level <= bot.MaxLevel {
		return level, nil
	}
	return 0, misused("%.40q is not a bot's level; choose from %d to %d", text, bot.MinLevel, bot.MaxLevel)
}

func newTBP(r *request) *cobra.Command {
	var entry BotEntry
	cmd := &cobra.Command{
		Use: "tbp [LEVEL] [--games N]", Short: "enter a bot of your own", Args: between(0, 1), PreRunE: r.logIn,
		Long: "It speaks the Tetris Bot Protocol on standard input and output, and the key\n" +
			"becomes the bot's account. With no level, it plays other people's bots.\n" +
			"To wire a program to it: sshtris tbp --host HOST -i botkey -- ./mybot",
	}
	cmd.Flags().IntVar(&entry.Matches, "games", 0, "leave after `N` matches")
	cmd.RunE = func(_ *cobra.Command, args []string) (err error) {
		if len(args) > 0 {
			entry.Against, err = ParseLevel(args[0])
		}
		switch {
		case err != nil:
			return err
		case cmd.Flags().Changed("games") && entry.Matches < 1:
			return misused("--games must be at least 1")
		case r.Terminal:
			return misused("this is for a program, and a terminal would garble it; run ssh with -T, or see help tbp")
		}
		if err := r.checkBotKey(); err != nil {
			return err
		}
		r.EnterBot(entry)
		return nil
	}
	return cmd
}

// checkBotKey refuses a key that should not be a bot's, before the bot is asked anything.
func (r *request) checkBotKey() error {
	var problem string
	switch player := r.player(); {
	case r.Account.Key == "":
		problem = "a bot needs an SSH key, which is its account."
	case !player.MayBeBot():
		problem = fmt.Sprintf("this key is %s's, and a person's records must not mix with a bot's.", player.Name)
	case !player.Bot && r.config.Admins.Has(keys.Fingerprint(r.Account.Key)):
		problem = "this key is an admin's."
	default:
		return nil
	}
	return errors.New(problem + "\nMake the bot a key of its own: ssh-keygen -t ed25519 -N \"\" -f botkey\n" +
		"Then run: sshtris tbp --host HOST -i botkey -- ./mybot\n" +
		"Plain ssh needs: -i botkey -o IdentitiesOnly=yes -o IdentityAgent=none")
}
