package command

import (
	"net/netip"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/sshtris/sshtris/internal/catalog"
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
		return misused("this permanently deletes the name, scores, replays and settings of %s; to go ahead, run forget --yes", player.Name)
	}
	if err := r.login.Forget().Wait(); err != nil {
		return err
	}
	return r.finishDeleting(player)
}

// finishDeleting takes a player who is no longer stored out of chat and rooms, and replies.
func (r *request) finishDeleting(player store.Player) error {
	r.arcade.Withdraw(player.Keys, netip.Prefix{})
	r.arcade.ForgetSeats(player.Keys)
	var kept []string
	bans, _ := r.store.Bans(time.Now()) // They only choose the wording.
	if slices.ContainsFunc(bans, func(ban store.Ban) bool {
		return slices.ContainsFunc(player.Keys, func(key store.Key) bool { return slices.Contains(ban.Keys, key) })
	}) {
		kept = append(kept, "the ban")
	}
	if catalog.TriedToday(&player) {
		kept = append(kept, "a note that today's Daily try is spent, which is kept until the day ends (UTC)")
	}
	if len(kept) > 0 {
		return r.done("Everything that was stored about %s has been deleted, except %s.", player.Name, strings.Join(kept, " and "))
	}
	return r.done("Everything that was stored about %s has been deleted.", player.Name)
}

// IsAboutOwnData reports whether a line is export or forget, which stay open to a
// player who is banned or is no longer a member.
func IsAboutOwnData(line string) bool {
	t := (&request{}).commands(line)
	words, err := t.split(line)
	if err != nil {
		return false
	}
	cmd, _, err := t.root.Find(words)
	return err == nil && cmd.Parent() == t.root && (cmd.Name() == "export" || cmd.Name() == "forget")
}
