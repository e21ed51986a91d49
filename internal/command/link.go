package command

import (
	"errors"
	"fmt"
	"strings"

	"github.com/dustin/go-humanize/english"
	"github.com/spf13/cobra"

	"github.com/sshtris/sshtris/internal/arcade/players"
	"github.com/sshtris/sshtris/store"
)

func newLink(r *request) *cobra.Command {
	cmd := &cobra.Command{
		Use: "link [CODE] [--yes]", Short: "get a code, or join this key by one", Args: between(0, many), PreRunE: r.needsKey,
		Long: "To be one player on two machines, run link on one and link CODE on the other.\n" +
			"Use only a code that you made: whoever made it shares your records from then on.",
	}
	sure := cmd.Flags().Bool("yes", false, "go ahead even if this key has records; it cannot be undone")
	cmd.RunE = func(_ *cobra.Command, args []string) error {
		if len(args) == 0 {
			return r.offerLink()
		}
		return r.link(strings.Join(args, ""), *sure)
	}
	return cmd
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

func (r *request) link(code string, sure bool) error {
	err := r.login.Link(code, sure)
	if merge, needsYes := asUnconfirmed(err); needsYes {
		return misused("%s\nIf that key is yours too, run: %s link %s --yes", describeLink(merge), r.config.SSH(), plainText(code))
	} else if err != nil {
		return err
	}
	return r.done("This key now plays as %s.", r.player().Name)
}

func asUnconfirmed(err error) (*players.UnconfirmedLinkError, bool) {
	return errors.AsType[*players.UnconfirmedLinkError](err)
}

// describeLink tells the joining player what a link would change.
func describeLink(link *players.UnconfirmedLinkError) string {
	you, other := link.Joining, link.Owner
	outcome := store.OutcomeOfLink(you, other)
	settings := "the settings of " + other.Name + " replace yours"
	if outcome.JoiningSettings {
		settings = "your settings stay"
	}
	return fmt.Sprintf("this would merge you, %s (%s), with %s (%s), and it cannot be undone.\n"+
		"The one player would be called %s, and %s.\n"+
		"Whoever has the key %s\ncould then play as you, delete your records and unlink your key.",
		you.Name, english.Plural(you.Games, "game", ""), other.Name, english.Plural(other.Games, "game", ""), outcome.Name, settings, link.OwnerKey)
}

func newUnlink(r *request) *cobra.Command {
	return &cobra.Command{
		Use: "unlink FINGERPRINT", Short: "take a key off your player", Args: between(1, 1), PreRunE: r.needsKey,
		Long: "The me command lists your keys. The last one cannot be taken off.",
		RunE: func(_ *cobra.Command, args []string) error { return r.unlink(keyOf(args[0])) },
	}
}

// keyOf reads a fingerprint, with or without its prefix.
func keyOf(fingerprint string) store.Key {
	return store.Key(fingerprintPrefix + strings.TrimPrefix(fingerprint, fingerprintPrefix))
}

func (r *request) unlink(key store.Key) error {
	name := r.player().Name // A caller who unlinks their own key is someone else afterwards.
	if err := r.login.Unlink(key).Wait(); err != nil {
		return err
	}
	return r.done("%s no longer plays as %s.", key, name)
}
