package command

import (
	"fmt"
	"net/netip"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/sshtris/sshtris/store"
)

// Bans changes who the server keeps out.
type Bans interface {
	// Add stores a ban, and ends the sessions that it covers.
	Add(store.Ban) (ended int, err error)
	// Lift removes the ban on a target.
	Lift(target string) error
	// KeysOf returns the keys that a ban on the target keeps out now.
	KeysOf(target string) []store.Key
}

func newBan(r *request) *cobra.Command {
	cmd := &cobra.Command{
		Use: "ban TARGET [REASON...] [--for 7d] [--reason TEXT]", Short: "keep out a name, a key or a range", Args: between(1, 2),
		Long: "TARGET is a name, a SHA256: fingerprint, an address or a range such as\n" +
			"203.0.113.0/24. The reason is kept as typed, and the banned player sees it.\n" +
			"A banned player is left off the leaderboards until the ban ends.",
		Annotations: takesText(1),
	}
	lasting := cmd.Flags().String("for", "", "end it after a `LENGTH` such as 30m, 12h or 7d, in place of never")
	reason := cmd.Flags().String("reason", "", "another way to give the reason's `TEXT`")
	cmd.RunE = func(_ *cobra.Command, args []string) error {
		return r.ban(args[0], plainText(*reason, strings.Join(args[1:], " ")), *lasting)
	}
	return cmd
}

func (r *request) ban(target, reason, lasting string) error {
	ban, err := r.parseTarget(target)
	if err != nil {
		return err
	}
	if ban.Reason, err = message(reason); err != nil {
		return err
	}
	if lasting != "" {
		length, err := parseLength(lasting)
		if err != nil {
			return err
		}
		ban.Until = time.Now().Add(length).Truncate(time.Second)
	}
	n, err := r.config.Bans.Add(ban)
	if err != nil {
		return err
	}
	r.players.RevokeLinks(ban.Keys)
	r.arcade.Withdraw(ban.Keys, ban.Range)
	var advice string
	if length := lengthInReason.FindString(ban.Reason); length != "" && lasting == "" {
		advice = fmt.Sprintf(" %q was taken as part of the reason; for a ban that ends, run it again with --for.", length)
	}
	return r.done("Banned %s %s. Sessions ended: %d.%s", ban.Target, lengthOf(ban), n, advice)
}

// lengthInReason matches what may have been meant as --for, as in "spam for 2d".
var lengthInReason = regexp.MustCompile(`(?i)\b(?:for )?\d+ ?(?:[mhdw]|mins?|minutes?|hours?|days?|weeks?|months?)$`)

func lengthOf(ban store.Ban) string {
	if ban.Until.IsZero() {
		return "for ever"
	}
	return "until " + ban.Until.UTC().Format(time.RFC3339)
}

// parseTarget reads an address, a range, a key's fingerprint or a player's name.
func (r *request) parseTarget(target string) (store.Ban, error) {
	if network, ok := r.parseRange(target); ok {
		return store.Ban{Target: network.String(), Range: network}, nil
	}
	if isFingerprint(target) {
		return store.Ban{Target: plainText(target), Keys: []store.Key{store.Key(target)}}, nil
	}
	banned, err := r.arcade.KeysOf(target)
	// A name may have changed hands, and its last holder must not get back in by that.
	banned = slices.Concat(banned, r.config.Bans.KeysOf(target))
	slices.Sort(banned)
	return store.Ban{Target: target, Keys: slices.Compact(banned)},
		r.explain(err, noSuchPlayer+", and it is not an address range; for a guest, ban the address that admin who shows")
}

// parseRange reads a range, or an address as all that its owner is likely to have.
func (r *request) parseRange(text string) (netip.Prefix, bool) {
	if addr, err := netip.ParseAddr(text); err == nil {
		return r.config.Network(addr), true
	}
	network, err := netip.ParsePrefix(text)
	return network.Masked(), err == nil
}

// parseLength reads a duration that may be in days.
func parseLength(text string) (time.Duration, error) {
	length, err := time.ParseDuration(text)
	if days, ok := strings.CutSuffix(text, "d"); ok {
		var n uint64
		n, err = strconv.ParseUint(days, 10, 16)
		length = time.Duration(n) * 24 * time.Hour
	}
	if err != nil || length <= 0 {
		return 0, misused("--for cannot be %.40q; give a length such as 30m, 12h or 7d", text)
	}
	return length, nil
}

func newUnban(r *request) *cobra.Command {
	return &cobra.Command{
		Use: "unban TARGET", Short: "lift a ban", Args: between(1, 1),
		RunE: func(_ *cobra.Command, args []string) error { return r.unban(args[0]) },
	}
}

func (r *request) unban(target string) error {
	if network, ok := r.parseRange(target); ok {
		target = network.String()
	}
	if err := r.config.Bans.Lift(target); err != nil {
		return r.explain(err, "there is no ban on that; admin bans lists them")
	}
	return r.done("Lifted the ban on %s.", plainText(target))
}

func newBans(r *request) *cobra.Command {
	return &cobra.Command{
		Use: "bans", Short: "list the bans", Args: between(0, 0),
		RunE: func(*cobra.Command, []string) error { return r.listBans() },
	}
}

type banJSON struct {
	Target string    `json:"target"`
	Reason string    `json:"reason"`
	Until  time.Time `json:"until,omitzero"`
}

func banOf(ban store.Ban) banJSON { return banJSON{ban.Target, ban.Reason, ban.Until.UTC()} }

func (r *request) listBans() error {
	stored, err := r.store.Bans(time.Now())
	if err != nil {
		return err
	}
	list := []banJSON{}
	var text strings.Builder
	for _, ban := range stored {
		list = append(list, banOf(ban))
		fmt.Fprintf(&text, "%s\t%s\t%s\n", ban.Target, lengthOf(ban), ban.Reason)
	}
	if len(list) == 0 {
		text.WriteString("Nobody is banned.")
	}
	return reply(r, list, text.String())
}
