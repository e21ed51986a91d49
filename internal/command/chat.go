package command

import (
	"cmp"
	"fmt"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/sshtris/sshtris/internal/arcade"
	"github.com/sshtris/sshtris/internal/wire"
)

// logInAnyone is logIn for a command in which a guest needs a name too.
func (r *request) logInAnyone(*cobra.Command, []string) (err error) {
	r.login, err = r.players.Login(r.Account, nil)
	return err
}

func newChatSay(r *request) *cobra.Command {
	return &cobra.Command{
		Use: "say TEXT...", Short: "post to the lobby's chat", Args: between(1, 1), PreRunE: r.logInAnyone, Annotations: takesText(0),
		Long: fmt.Sprintf("The text is kept as typed, less any quotes around the whole of it.\nIt can have %d characters.", wire.MaxChatLength),
		RunE: func(_ *cobra.Command, args []string) error {
			if err := r.arcade.Say(arcade.AuthorAt(r.login.Player(), r.Account, r.Addr), args[0]); err != nil {
				return err
			}
			return r.done("Posted as %s.", r.login.Player().Name)
		},
	}
}

type chatLineJSON struct {
	At   time.Time `json:"at"`
	Name string    `json:"name"`
	Text string    `json:"text"`
}

func newChat(r *request) *cobra.Command {
	return &cobra.Command{
		Use: "chat", Short: "the lobby's recent messages", Args: between(0, 0), PreRunE: r.logIn,
		Long: "They are oldest first, with times in UTC.\nChat is kept only until the server restarts.",
		RunE: func(*cobra.Command, []string) error {
			lines := []chatLineJSON{}
			var text strings.Builder
			for _, line := range r.arcade.LobbyChat(new(r.player())) {
				lines = append(lines, chatLineJSON{line.At.UTC().Truncate(time.Second), line.Name, line.Text})
				fmt.Fprintf(&text, "%s %s: %s\n", line.At.UTC().Format("Mon 15:04"), line.Name, line.Text)
			}
			if len(lines) == 0 {
				text.WriteString("Nobody has said anything. To be the first: say TEXT")
			}
			return reply(r, lines, text.String())
		},
	}
}

func newMute(r *request) *cobra.Command {
	return &cobra.Command{
		Use: "mute [NAME]", Short: "hide someone's chat, challenges and races", Args: between(0, 1), PreRunE: r.needsKey,
		Long: "They are not told. With no name, it lists those whom you have muted.", SuggestFor: []string{"ignore", "block"},
		RunE: func(_ *cobra.Command, args []string) error {
			if len(args) == 1 {
				return r.setMuted(args[0], true, "Muted")
			}
			names, err := r.store.Muted(r.Account.Key)
			if err != nil {
				return r.players.Explain(err)
			}
			return reply(r, append([]string{}, names...), cmp.Or(strings.Join(names, "\n"), "You have muted nobody."))
		},
	}
}

func newUnmute(r *request) *cobra.Command {
	return &cobra.Command{
		Use: "unmute NAME", Short: "undo mute", Args: between(1, 1), PreRunE: r.needsKey,
		RunE: func(_ *cobra.Command, args []string) error { return r.setMuted(args[0], false, "Unmuted") },
	}
}

func (r *request) setMuted(name string, muted bool, verb string) error {
	if err := r.login.Mute(name, muted).Wait(); err != nil {
		return err
	}
	return r.done("%s %s.", verb, name)
}

// silencedForEver is the end of an admin's mute that has none.
var silencedForEver = time.Date(2200, 1, 1, 0, 0, 0, 0, time.UTC)

func newAdminMute(r *request) *cobra.Command {
	cmd := &cobra.Command{
		Use: "mute NAME [--for 1h]", Short: "stop someone from chatting", Args: between(1, 1),
		Long: "It removes their messages, and stops their challenges and sent races too.\n" +
			"Muting a guest mutes the guests at that address, until a restart at the latest.",
	}
	lasting := cmd.Flags().String("for", "", "end it after a `LENGTH` such as 30m, 12h or 7d, in place of never")
	cmd.RunE = func(_ *cobra.Command, args []string) error {
		until, words := silencedForEver, "until you unmute them"
		if *lasting != "" {
			length, err := parseLength(*lasting)
			if err != nil {
				return err
			}
			until = time.Now().Add(length).Truncate(time.Second)
			words = "until " + until.UTC().Format(time.RFC3339)
		}
		if err := r.arcade.Silence(args[0], until); err != nil {
			return r.explain(err, noSuchPlayer)
		}
		return r.done("Muted %s %s.", args[0], words)
	}
	return cmd
}

func newAdminUnmute(r *request) *cobra.Command {
	return &cobra.Command{
		Use: "unmute NAME", Short: "let someone chat again", Args: between(1, 1),
		RunE: func(_ *cobra.Command, args []string) error {
			if err := r.arcade.Silence(args[0], time.Time{}); err != nil {
				return r.explain(err, noSuchPlayer)
			}
			return r.done("%s can chat again.", args[0])
		},
	}
}
