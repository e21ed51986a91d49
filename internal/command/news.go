package command

import (
	"fmt"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/sshtris/sshtris/internal/catalog"
	"github.com/sshtris/sshtris/store"
)

type newsJSON struct {
	At     time.Time      `json:"at"`
	Kind   store.NewsKind `json:"kind"`
	Text   string         `json:"text"`
	Replay string         `json:"replay"` // empty if the game is private
	Name   string         `json:"name"`
	Unread bool           `json:"unread"`
}

func (r *request) newsOf(key store.Key) ([]newsJSON, error) {
	items, err := r.store.News(key, time.Now())
	list := []newsJSON{}
	for _, item := range items {
		out := newsJSON{At: item.At.UTC().Truncate(time.Second), Kind: item.Kind, Text: catalog.NewsText(item), Name: item.Name, Unread: item.Unread}
		if item.Game.ID != 0 {
			out.Replay = item.Game.ID.String()
		}
		list = append(list, out)
	}
	return list, r.players.Explain(err)
}

func newNews(r *request) *cobra.Command {
	return &cobra.Command{
		Use: "news", Short: "what happened while you were away", Args: between(0, 0), PreRunE: r.logIn, SuggestFor: []string{"inbox"},
		Long: "It lists records of yours that were beaten, races sent to you or answered, and\nyesterday's Daily, newest first. An item lasts for 30 days.",
		RunE: func(*cobra.Command, []string) error {
			list, err := r.newsOf(r.Account.Key)
			if err != nil {
				return err
			}
			var text strings.Builder
			for _, item := range list {
				fmt.Fprintf(&text, "%s\t%s", item.At.Format("Jan 02 15:04"), item.Text)
				if item.Replay != "" {
					text.WriteString("\trace " + item.Replay)
				}
				text.WriteString("\n")
			}
			if len(list) == 0 {
				text.WriteString("There is no news for you.")
			}
			return reply(r, list, text.String())
		},
	}
}

type tallyJSON struct {
	Name string `json:"name,omitempty"`
	Won  int    `json:"won"`
	Lost int    `json:"lost"`
}
