package command

import (
	"strings"

	"github.com/spf13/cobra"
)

type personJSON struct {
	Name      string `json:"name"`
	Doing     string `json:"doing"`
	Watchable bool   `json:"watchable"`
	Address   string `json:"address,omitempty"`
	Bot       bool   `json:"bot,omitzero"`
}

func newWho(r *request) *cobra.Command {
	return &cobra.Command{
		Use: "who", Short: "who is here", Args: between(0, 0), SuggestFor: []string{"online", "players"},
		RunE: func(*cobra.Command, []string) error {
			return r.listPeople(false)
		},
	}
}

func newAdminWho(r *request) *cobra.Command {
	return &cobra.Command{
		Use: "who", Short: "who is here, with their addresses", Args: between(0, 0),
		RunE: func(*cobra.Command, []string) error {
			return r.listPeople(true)
		},
	}
}

func (r *request) listPeople(forAdmin bool) error {
	people := []personJSON{}
	var text strings.Builder
	for _, p := range r.arcade.Who() {
		var address string
		if forAdmin {
			address, p.Doing = p.Addr.String(), p.Activity
		}
		people = append(people, personJSON{p.Name, p.Doing, p.Watchable, address, p.Bot})
		text.WriteString(strings.TrimSpace(p.Name+"\t"+p.Doing+"\t"+address) + "\n")
	}
	if len(people) == 0 {
		text.WriteString("Nobody is here.")
	}
	return reply(r, people, text.String())
}
