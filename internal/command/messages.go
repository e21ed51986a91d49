package command

import (
	"github.com/charmbracelet/x/ansi"
	"github.com/spf13/cobra"
)

// maxMessage is the columns of one line of an 80-column screen.
const maxMessage = 78

// message reads text that must fit one line of every screen.
func message(typed string) (string, error) {
	text := plainText(typed)
	if width := ansi.StringWidth(text); width > maxMessage {
		return "", misused("that is %d columns long; shorten it to %d", width, maxMessage)
	}
	return text, nil
}

func newSay(r *request) *cobra.Command {
	return &cobra.Command{
		Use: "say TEXT...", Short: "show everyone a line", Args: between(1, 1), SuggestFor: []string{"announce", "broadcast", "wall"},
		Long:        "The text is kept as typed, unless the whole of it is one quoted word.",
		Annotations: takesText(0),
		RunE:        func(_ *cobra.Command, args []string) error { return r.say(args[0]) },
	}
}

func (r *request) say(typed string) error {
	text, err := message(typed)
	if err != nil {
		return err
	}
	return r.done("Sessions told: %d.", r.arcade.Announce(text))
}

func newMOTD(r *request) *cobra.Command {
	return &cobra.Command{
		Use: "motd [TEXT...]", Short: `show or set the menu's message; "-" clears it`, Args: between(0, 1),
		Long:        "The text is kept as typed, unless the whole of it is one quoted word.",
		Annotations: takesText(0),
		RunE: func(_ *cobra.Command, args []string) error {
			if len(args) == 0 {
				return r.done("%s", r.arcade.MOTD())
			}
			return r.setMOTD(args[0])
		},
	}
}

func (r *request) setMOTD(typed string) error {
	text, err := message(typed)
	if err != nil {
		return err
	}
	outcome := "set"
	if text == "-" {
		text, outcome = "", "cleared"
	}
	if err := r.store.SetMOTD(text); err != nil {
		return r.players.Explain(err)
	}
	r.arcade.ShowMOTD(text)
	return r.done("The message of the day is %s.", outcome)
}
