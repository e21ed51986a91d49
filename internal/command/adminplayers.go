package command

import (
	"fmt"
	"regexp"
	"strings"
	"time"

	"github.com/dustin/go-humanize/english"
	"github.com/spf13/cobra"

	"github.com/sshtris/sshtris/keys"
	"github.com/sshtris/sshtris/store"
)

type listingJSON struct {
	Name       string      `json:"name"`
	Keys       []store.Key `json:"keys"`
	Games      int         `json:"games"`
	LastPlayed time.Time   `json:"last_played,omitzero"`
	Bot        bool        `json:"bot"`
	Banned     bool        `json:"banned"`
	Member     bool        `json:"member"`
}

func newPlayers(r *request) *cobra.Command {
	return &cobra.Command{
		Use: "players", Short: "list every stored player", Args: between(0, 0), SuggestFor: []string{"users", "accounts"},
		RunE: func(*cobra.Command, []string) error {
			return r.longJob(func(func() error) error { return r.listPlayers() })
		},
	}
}

func (r *request) listPlayers() error {
	players, err := r.store.Players(time.Now())
	if err != nil {
		return r.players.Explain(err)
	}
	if len(players) == 0 {
		return reply(r, []listingJSON{}, "No player is stored.")
	}
	var list []listingJSON
	var text strings.Builder
	text.WriteString("NAME\tGAMES\tLAST PLAYED\tKEYS\n")
	for _, p := range players {
		member := r.config.Members.IsMember(keys.Fingerprint(p.Keys[0]))
		list = append(list, listingJSON{p.Name, p.Keys, p.Games, p.LastPlayed.Truncate(time.Second), p.Bot, p.Banned, member})
		last := "never"
		if !p.LastPlayed.IsZero() {
			last = p.LastPlayed.Format(time.DateOnly)
		}
		fmt.Fprintf(&text, "%s\t%d\t%s\t%d", p.Name, p.Games, last, len(p.Keys))
		if member {
			text.WriteString("  member")
		}
		if p.Banned {
			text.WriteString("  banned")
		}
		text.WriteString("\n")
	}
	return reply(r, list, text.String())
}

func newAdminExport(r *request) *cobra.Command {
	return &cobra.Command{
		Use: "export NAME", Short: "all of a player's data, as JSON", Args: between(1, 1), Long: orByKey,
		RunE: func(_ *cobra.Command, args []string) error {
			player, err := r.findPlayer(args[0])
			if err != nil {
				return err
			}
			return r.export(player.Keys[0])
		},
	}
}

func newErase(r *request) *cobra.Command {
	return &cobra.Command{
		Use: "erase NAME", Short: "delete a player and all of their data", Args: between(1, 1), SuggestFor: []string{"forget", "delete"},
		Long: "It does what their own forget --yes does, and cannot be undone. It is not a ban.\n" + orByKey,
		RunE: r.changingPlayer(func(player store.Player, _ []string) error {
			if err := r.players.Erase(player.Keys[0]); err != nil {
				return err
			}
			return r.finishDeleting(player)
		}),
	}
}

var validFingerprint = regexp.MustCompile(`^` + fingerprintPrefix + `[A-Za-z0-9+/]{43}$`)

func newAddKey(r *request) *cobra.Command {
	cmd := &cobra.Command{
		Use: "add-key NAME FINGERPRINT [--yes]", Short: "give a player who lost their key a new one", Args: between(2, 2),
		Long: "The new key's fingerprint is shown by me, and by ssh-keygen -lf KEY.\n" +
			"Afterwards they can remove the lost key with unlink.",
	}
	sure := cmd.Flags().Bool("yes", false, "go ahead even if the key has records of its own, which are merged in")
	cmd.RunE = r.changingPlayer(func(player store.Player, rest []string) error {
		key := keyOf(rest[0])
		if !validFingerprint.MatchString(string(key)) {
			return misused("%.60q is not a key's fingerprint, which is %s and 43 characters; ssh-keygen -lf KEY prints it", rest[0], fingerprintPrefix)
		}
		err := r.players.AddKey(player.Keys[0], key, *sure)
		if merge, needsYes := asUnconfirmed(err); needsYes {
			return misused("that key belongs to %s, who has %s. Adding it merges them into %s permanently; to go ahead, add --yes",
				merge.Joining.Name, english.Plural(merge.Joining.Games, "game", ""), player.Name)
		} else if err != nil {
			return err
		}
		joined, err := r.store.Player(key)
		if err != nil {
			return r.players.Explain(err)
		}
		return r.done("%s now plays as %s.", key, joined.Name)
	})
	return cmd
}
