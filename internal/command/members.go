package command

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"github.com/dustin/go-humanize/english"
	"github.com/spf13/cobra"
	"golang.org/x/text/width"

	"github.com/sshtris/sshtris/internal/arcade/code"
	"github.com/sshtris/sshtris/keys"
	"github.com/sshtris/sshtris/store"
)

// Members is who belongs to a private arcade. It may change while the server runs.
type Members interface {
	// Private reports whether only members may come in.
	Private() bool
	IsMember(keys.Fingerprint) bool
}

const (
	invitationLength = 12 // 60 bits
	linkCodeLength   = 10
)

var errPublic = errors.New("this arcade is open to everyone, so it has no members; --members makes it private")

// AsksToJoin reports whether a line is join, or link with a code.
func AsksToJoin(line string) bool {
	t := (&request{}).commands(line)
	words, err := t.split(line)
	if err != nil {
		return false
	}
	cmd, rest, err := t.root.Find(words)
	if err != nil || cmd.Parent() != t.root {
		return false
	}
	return cmd.Name() == "join" || cmd.Name() == "link" && cmd.ParseFlags(rest) == nil && cmd.Flags().NArg() > 0
}

// JoinLine returns the command that makes a stranger a member by a code, which is an
// invitation's or a link's.
func JoinLine(typed string) string {
	secret := lettersOf(typed)
	if len(secret) == linkCodeLength {
		return "link " + secret
	}
	return "join " + cmp.Or(secret[:min(len(secret), 2*invitationLength)], "0")
}

// lettersOf returns a typed code without the spaces, dashes and punctuation around and within it.
func lettersOf(typed string) string {
	return strings.Map(func(r rune) rune {
		if r < utf8.RuneSelf && (unicode.IsLetter(r) || unicode.IsDigit(r)) {
			return unicode.ToUpper(r)
		}
		return -1
	}, width.Fold.String(typed))
}

// HowToJoin is all that a private arcade tells a stranger, who has a key or "".
func HowToJoin(name, ssh string, key keys.Fingerprint) string {
	if name == "" {
		name = "this arcade"
	}
	if key == "" {
		return fmt.Sprintf("%s is private, and you connected without an SSH key.\n"+
			"To join, make a key with ssh-keygen, ask an admin for an invitation, and run: %s join CODE", name, ssh)
	}
	return fmt.Sprintf("%s is private, and this key is not a member.\n"+
		"To join, ask an admin for an invitation, and run: %s join CODE\n"+
		"If another key of yours is a member, run link with that one.\n"+
		"This key is %s", name, ssh, key)
}

func newJoin(r *request) *cobra.Command {
	return &cobra.Command{
		Use: "join CODE", Short: "become a member of a private arcade", Args: between(1, many), PreRunE: r.needsKey,
		Long: "An admin gives you the code. To join a room, use room CODE.",
		RunE: func(_ *cobra.Command, args []string) error { return r.join(args) },
	}
}

func (r *request) join(typed []string) error {
	roomAdvice := "To join a room, run: " + r.config.SSH("-t") + " room CODE"
	switch members := r.config.Members; {
	case !members.Private():
		return errors.New("this arcade is open to everyone, so there is nothing to join.\n" + roomAdvice)
	case members.IsMember(keys.Fingerprint(r.Account.Key)):
		return r.done("You are a member already. %s", roomAdvice)
	}
	if err := r.config.Guesses.Allow(r.Account); err != nil {
		return err
	}
	// The code is last, even if the whole line of an invitation was pasted.
	if i := slices.Index(typed, "join"); i >= 0 {
		typed = typed[i+1:]
	}
	err := r.store.Join(r.Account, lettersOf(strings.Join(typed, "")), time.Now())
	if errors.Is(err, store.ErrNotFound) {
		r.config.Guesses.Missed(r.Account)
	}
	if err != nil {
		return r.explain(err, "that invitation is wrong, used up or expired; check it, or ask an admin for another")
	}
	player, err := r.store.Player(r.Account.Key)
	if err != nil {
		return r.players.Explain(err)
	}
	r.config.Log.Info("joined", "name", player.Name, "key", r.Account.Key, "address", r.Addr)
	return r.done("Welcome to %s, %s.\nPlay with: %s\nChoose another name with: %[3]s name NEW", r.arcadeName(), player.Name, r.config.SSH())
}

func (r *request) arcadeName() string {
	if r.config.Venue.Name == "" {
		return "the arcade"
	}
	return r.config.Venue.Name
}

func newInvite(r *request) *cobra.Command {
	cmd := &cobra.Command{
		Use: "invite [--uses N] [--for 7d]", Short: "make a code for new members", Args: between(0, 0),
		Long: "The arcade must be private (--members). The code is shown only once.",
	}
	uses := cmd.Flags().Int("uses", 1, "let `N` people join with it; 1 by default")
	lasting := cmd.Flags().String("for", "7d", "end it after a `LENGTH` such as 12h or 30d; 7d by default")
	cmd.RunE = func(*cobra.Command, []string) error { return r.invite(*uses, *lasting) }
	return cmd
}

func (r *request) invite(uses int, lasting string) error {
	if !r.config.Members.Private() {
		return errPublic
	}
	length, err := parseLength(lasting)
	if err != nil {
		return err
	}
	if uses < 1 {
		return misused("--uses cannot be %d; give 1 or more", uses)
	}
	secret, until := code.New(invitationLength), time.Now().Add(length).UTC().Truncate(time.Second)
	if err := r.store.Invite(secret, uses, time.Now(), until); err != nil {
		return r.players.Explain(err)
	}
	shown := secret[:4] + "-" + secret[4:8] + "-" + secret[8:]
	people := "one person"
	if uses > 1 {
		people = fmt.Sprint(uses, " people")
	}
	var link, orBrowser string
	if url := r.config.Venue.WebURL; url != "" {
		link = url + "/join/" + shown
		orBrowser = "\n\nOr open this in a browser:\n\n  " + link
	}
	return reply(r, struct {
		Code  string    `json:"code"`
		Link  string    `json:"link,omitempty"`
		Uses  int       `json:"uses"`
		Until time.Time `json:"until"`
	}{shown, link, uses, until}, fmt.Sprintf("You are invited to %s. To join, run:\n\n  %s join %s%s\n\nThis works for %s, until %s.",
		r.arcadeName(), r.config.SSH(), shown, orBrowser, people, until.Format("2006-01-02 15:04 UTC")))
}

func newUninvite(r *request) *cobra.Command {
	return &cobra.Command{
		Use: "uninvite", Short: "cancel every open invitation", Args: between(0, 0),
		Long: "Those who have already joined stay members.",
		RunE: func(*cobra.Command, []string) error {
			count, err := r.store.CancelInvitations(time.Now())
			if err != nil {
				return r.players.Explain(err)
			}
			return r.done("Cancelled %s.", english.Plural(count, "invitation", ""))
		},
	}
}

func newRemoveMember(r *request) *cobra.Command {
	return &cobra.Command{
		Use: "remove-member NAME", Short: "end a membership, and disconnect them", Args: between(1, 1),
		Long: "Their records stay, and the invitation that they used stops working.\n" + orByKey,
		RunE: func(_ *cobra.Command, args []string) error { return r.removeMember(args[0]) },
	}
}

func (r *request) removeMember(who string) error {
	if !r.config.Members.Private() {
		return errPublic
	}
	player, err := r.findPlayer(who)
	if err != nil {
		return err
	}
	revoked, err := r.store.RemoveMember(player.Keys[0], time.Now())
	if err != nil && !errors.Is(err, store.ErrNotFound) {
		return r.players.Explain(err)
	}
	switch {
	case r.config.Members.IsMember(keys.Fingerprint(player.Keys[0])):
		return fmt.Errorf("%s is still a member, because --members or --admin-keys lists a key of theirs; delete that line, and send the server SIGHUP", player.Name)
	case err != nil:
		return fmt.Errorf("%s is not a member", player.Name)
	case revoked:
		return r.done("%s is no longer a member, and the invitation that they used no longer works.", player.Name)
	default:
		return r.done("%s is no longer a member.", player.Name)
	}
}
