package command

import (
	"strings"

	"github.com/spf13/cobra"

	"github.com/sshtris/sshtris/internal/arcade"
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
			return r.listPeople(func(arcade.Person) string { return "" })
		},
	}
}

func newAdminWho(r *request) *cobra.Command {
	return &cobra.Command{
		Use: "who", Short: "who is here, with their addresses", Args: between(0, 0),
		RunE: func(*cobra.Command, []string) error {
			return r.listPeople(func(p arcade.Person) string { return p.Addr.String() })
		},
	}
}

func (r *request) listPeople(address func(arcade.Person) string) error {
	people := []personJSON{}
	var text strings.Builder
	for _, p := range r.arcade.Who() {
		people = append(people, personJSON{p.Name, p.Doing, p.Watchable, address(p), p.Bot})
		text.WriteString(strings.TrimSpace(p.Name+"\t"+p.Doing+"\t"+address(p)) + "\n")
	}
	if len(people) == 0 {
		text.WriteString("Nobody is here.")
	}
	return reply(r, people, text.String())
}
