package server

import (
	"strings"

	"github.com/sshtris/sshtris/internal/arcade"
)

type personJSON struct {
	Name    string `json:"name"`
	Doing   string `json:"doing"`
	Address string `json:"address,omitempty"`
}

func (r *request) who() error { return r.listPeople(func(arcade.Person) string { return "" }) }

func (r *request) listPeople(address func(arcade.Person) string) error {
	people := []personJSON{}
	var text strings.Builder
	for _, p := range r.arcade.Who() {
		people = append(people, personJSON{p.Name, p.Doing, address(p)})
		text.WriteString(strings.TrimSpace(p.Name+"\t"+p.Doing+"\t"+address(p)) + "\n")
	}
	if len(people) == 0 {
		text.WriteString("Nobody is here.")
	}
	return reply(r, people, text.String())
}
