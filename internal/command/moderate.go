package command

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/sshtris/sshtris/internal/arcade"
	"github.com/sshtris/sshtris/store"
)

const (
	noSuchPlayer = "no player has that name"
	orByKey      = "A SHA256: fingerprint will do in place of the name."
)

// findPlayer returns the player with a name or a key. One who is here but has
// yet to save anything has an ID of 0.
func (r *request) findPlayer(who string) (store.Player, error) {
	key := store.Key(who)
	if !isFingerprint(who) {
		keys, err := r.arcade.KeysOf(who)
		if err != nil {
			return store.Player{}, r.explain(err, noSuchPlayer)
		}
		key = keys[0]
	}
	player, err := r.store.Player(key)
	if err == nil && player.ID == 0 && len(r.sessionsOf(player)) == 0 {
		return player, errors.New("no player has that key")
	}
	return player, r.players.Explain(err)
}

const fingerprintPrefix = "SHA256:"

func isFingerprint(text string) bool { return strings.HasPrefix(text, fingerprintPrefix) }

func (r *request) sessionsOf(player store.Player) []arcade.Person {
	return slices.DeleteFunc(r.arcade.Who(), func(p arcade.Person) bool { return !slices.Contains(player.Keys, p.Key) })
}

// changingPlayer returns the RunE of a command that changes the player whom its first argument names.
func (r *request) changingPlayer(change func(player store.Player, rest []string) error) func(*cobra.Command, []string) error {
	return func(_ *cobra.Command, args []string) error {
		player, err := r.findPlayer(args[0])
		switch {
		case err != nil:
			return err
		case player.ID == 0:
			return fmt.Errorf("%s has yet to save anything, so there is nothing to change; kick and ban still work", player.Name)
		default:
			return change(player, args[1:])
		}
	}
}

func newAdminPlayer(r *request) *cobra.Command {
	return &cobra.Command{
		Use: "player NAME", Short: "a player's keys, records and bans", Args: between(1, 1), Long: orByKey, SuggestFor: []string{"whois"},
		RunE: func(_ *cobra.Command, args []string) error { return r.showPlayer(args[0]) },
	}
}

func (r *request) showPlayer(who string) error {
	player, err := r.findPlayer(who)
	if err != nil {
		return err
	}
	bans, bansErr := r.store.Bans(time.Now())
	held, heldErr := r.store.Held()
	if err := cmp.Or(bansErr, heldErr); err != nil {
		return r.players.Explain(err)
	}
	out := struct {
		playerJSON
		Sessions []personJSON `json:"sessions"`
		Bans     []banJSON    `json:"bans"`
		Held     []heldJSON   `json:"held"`
	}{playerOf(player), []personJSON{}, []banJSON{}, []heldJSON{}}

	var text, heldText strings.Builder
	text.WriteString(playerSummary(player))
	for _, p := range r.sessionsOf(player) {
		out.Sessions = append(out.Sessions, personJSON{p.Name, p.Activity, p.Watchable, p.Addr.String(), p.Bot})
		fmt.Fprintf(&text, "Here\t%s, from %s\n", p.Activity, p.Addr)
	}
	for _, ban := range bans {
		if slices.ContainsFunc(player.Keys, func(key store.Key) bool { return slices.Contains(ban.Keys, key) }) {
			out.Bans = append(out.Bans, banOf(ban))
			fmt.Fprintf(&text, "Banned\t%s\n", strings.TrimSuffix(fmt.Sprintf("as %s %s: %s", ban.Target, lengthOf(ban), ban.Reason), ": "))
		}
	}
	for _, row := range held {
		if row.Name == player.Name {
			out.Held = append(out.Held, heldOf(row))
			heldText.WriteString("  " + heldColumns(row.Game) + "\n")
		}
	}
	if len(out.Held) > 0 {
		text.WriteString("\nHeld for review\n" + heldText.String())
	}
	return reply(r, out, text.String()+playerGames(player))
}

func newKick(r *request) *cobra.Command {
	return &cobra.Command{
		Use: "kick NAME", Short: "disconnect a player or a guest", Args: between(1, 1),
		RunE: func(_ *cobra.Command, args []string) error { return r.kick(args[0]) },
	}
}

func (r *request) kick(name string) error {
	n := r.arcade.Kick(name, errors.New("an admin has disconnected you"))
	if n == 0 {
		return errors.New("nobody of that name is here; admin who lists who is")
	}
	return r.done("Sessions ended: %d.", n)
}

func newRename(r *request) *cobra.Command {
	cmd := &cobra.Command{
		Use: "rename OLD NEW [--lock]", Short: "rename a player", Args: between(2, 2),
		Long: "Without --lock, any lock is lifted. To keep the name, give it twice.\n" +
			"Nobody can take the old name again, unless you give it to them.\n" + orByKey,
	}
	lock := cmd.Flags().Bool("lock", false, "keep the player from changing it")
	cmd.RunE = r.changingPlayer(func(player store.Player, rest []string) error {
		name, note := rest[0], ""
		if err := r.players.RenamePlayer(player.Keys[0], name, *lock); err != nil {
			return err
		}
		if renamed, err := r.store.Player(player.Keys[0]); err == nil {
			name = renamed.Name // A bot's has a prefix.
		}
		switch {
		case *lock:
			note = " The name is locked."
		case player.NameLocked:
			note = " The name is no longer locked."
		}
		return r.done("%s is now %s.%s", player.Name, name, note)
	})
	return cmd
}

func newResetRating(r *request) *cobra.Command {
	return &cobra.Command{
		Use: "reset-rating NAME", Short: "start a player's rating afresh", Args: between(1, 1),
		Long: "Their rivals' ratings stay as they are.\n" + orByKey,
		RunE: r.changingPlayer(func(player store.Player, _ []string) error {
			if err := r.players.ResetRating(player.Keys[0]); err != nil {
				return err
			}
			return r.done("Reset the rating of %s, which was %.0f (won %d, lost %d).", player.Name, player.Rating.Value, player.Wins, player.Losses)
		}),
	}
}

func newPurge(r *request) *cobra.Command {
	return &cobra.Command{
		Use: "purge NAME", Short: "delete a player's games and rating", Args: between(1, 1), SuggestFor: []string{"wipe"},
		Long: "It cannot be undone. Their name, keys and settings stay, and it is not a ban.\n" + orByKey,
		RunE: r.changingPlayer(func(player store.Player, _ []string) error {
			if err := r.players.Purge(player.Keys[0]); err != nil {
				return err
			}
			return r.done("Deleted the games of %s, and reset their rating. Games played: %d.", player.Name, player.Games)
		}),
	}
}

func newRemoveScore(r *request) *cobra.Command {
	return &cobra.Command{
		Use: "remove-score ID", Short: "delete a game, by its replay's ID", Args: between(1, 1), SuggestFor: []string{"reject"},
		Long: "What a duel did to the ratings is taken back from both players.",
		RunE: func(_ *cobra.Command, args []string) error { return r.removeScore(args[0]) },
	}
}

func (r *request) removeScore(id string) error {
	stored, err := r.gameToModerate(id)
	if err != nil {
		return err
	}
	if err := r.players.RemoveScore(stored.Game.ID); err != nil {
		return err
	}
	if stored.Rival != "" {
		return r.done("Removed a %s game of %s. It no longer counts for them or for %s.", stored.Game.Mode, stored.Name, stored.Rival)
	}
	return r.done("Removed a %s game of %s.", stored.Game.Mode, stored.Name)
}
