package command

import (
	"fmt"
	"net/netip"
	"strings"

	"github.com/spf13/cobra"

	"github.com/sshtris/sshtris/internal/arcade/players"
	"github.com/sshtris/sshtris/store"
)

func newName(r *request) *cobra.Command {
	return &cobra.Command{
		Use: "name NEW", Short: "change your name", Args: between(1, 1), PreRunE: r.needsKey, SuggestFor: []string{"rename", "nick"},
		Long: "A name is 2 to 16 ASCII letters, digits, - or _, and is unique in any case.\nIt cannot begin with -, or pass for a bot, a guest or an admin.",
		RunE: func(_ *cobra.Command, args []string) error { return r.rename(args[0]) },
	}
}

func (r *request) rename(name string) error {
	if err := r.login.Rename(name).Wait(); err != nil {
		return err
	}
	name = r.player().Name // A bot's has a prefix.
	return reply(r, struct {
		Name string `json:"name"`
	}{name}, "You are now "+name+".")
}

func newLink(r *request) *cobra.Command {
	return &cobra.Command{
		Use: "link [CODE]", Short: "get a code, or join this key by one", Args: between(0, many), PreRunE: r.needsKey,
		Long: "To be one player on two machines, run link on one and link CODE on the other.",
		RunE: func(_ *cobra.Command, args []string) error {
			if len(args) == 0 {
				return r.offerLink()
			}
			return r.link(strings.Join(args, ""))
		},
	}
}

func (r *request) link(code string) error {
	if err := r.login.Link(code); err != nil {
		return err
	}
	return r.done("This key now plays as %s.", r.player().Name)
}

func (r *request) offerLink() error {
	code, err := r.login.OfferLink()
	if err != nil {
		return err
	}
	return reply(r, struct {
		Code    string `json:"code"`
		Seconds int    `json:"seconds"`
	}{code, int(players.LinkLife.Seconds())}, fmt.Sprintf(
		"With your other key, within %.0f minutes, run:\n\n  %s link %s\n\nThe code works once. Whoever uses it becomes you, so share it with nobody.",
		players.LinkLife.Minutes(), r.config.SSH(), code))
}

func newUnlink(r *request) *cobra.Command {
	return &cobra.Command{
		Use: "unlink FINGERPRINT", Short: "take a key off your player", Args: between(1, 1), PreRunE: r.needsKey,
		Long: "The me command lists your keys. The last one cannot be taken off.",
		RunE: func(_ *cobra.Command, args []string) error { return r.unlink(args[0]) },
	}
}

func (r *request) unlink(fingerprint string) error {
	key := store.Key(fingerprintPrefix + strings.TrimPrefix(fingerprint, fingerprintPrefix))
	name := r.player().Name // A caller who unlinks their own key is someone else afterwards.
	if err := r.login.Unlink(key).Wait(); err != nil {
		return err
	}
	return r.done("%s no longer plays as %s.", key, name)
}

func newForget(r *request) *cobra.Command {
	var sure bool
	cmd := &cobra.Command{
		Use: "forget [--yes]", Short: "delete all of your data", Args: between(0, 0), PreRunE: r.needsKey,
		RunE: func(*cobra.Command, []string) error { return r.forget(sure) },
	}
	cmd.Flags().BoolVar(&sure, "yes", false, "go ahead; it cannot be undone")
	return cmd
}

func (r *request) forget(sure bool) error {
	player := r.player()
	if !sure {
		return misused("this deletes the name, scores, replays and settings of %s for good; to go ahead, run forget --yes", player.Name)
	}
	keys := r.login.Player().Keys
	if err := r.login.Forget().Wait(); err != nil {
		return err
	}
	r.arcade.Withdraw(keys, netip.Prefix{})
	return r.done("Everything that was stored about %s has been deleted.", player.Name)
}
