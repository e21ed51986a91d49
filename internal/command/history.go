package command

import (
	"fmt"
	"math"
	"strings"

	"github.com/spf13/cobra"

	"github.com/sshtris/sshtris/game"
	"github.com/sshtris/sshtris/store"
)

const defaultHistoryRows = 50

func newHistory(r *request) *cobra.Command {
	cmd := &cobra.Command{
		Use: "history [MODE] [--limit N]", Short: "your games, newest first", Args: between(0, 1), PreRunE: r.needsKey,
		SuggestFor: []string{"games", "log", "replays"}, Annotations: takesModes(game.Modes()),
		Long: "Every result is kept. A replay is kept until the server needs its room.",
	}
	limit := cmd.Flags().Int("limit", defaultHistoryRows, fmt.Sprintf("show `N` games, in place of %d as text or all as JSON", defaultHistoryRows))
	cmd.RunE = func(_ *cobra.Command, args []string) error {
		query := store.HistoryQuery{Limit: *limit}
		switch {
		case *limit < 1:
			return misused("--limit must be at least 1")
		case r.json && !cmd.Flags().Changed("limit"):
			query.Limit = math.MaxInt
		}
		if len(args) > 0 {
			mode, err := modeOf(args[0], game.Modes())
			if err != nil {
				return err
			}
			query.Mode = &mode
		}
		return r.longJob(func(func() error) error { return r.history(query) })
	}
	return cmd
}

func (r *request) history(query store.HistoryQuery) error {
	games, err := r.store.History(r.Account.Key, query)
	if err != nil {
		return r.players.Explain(err)
	}
	list := []resultJSON{}
	var text strings.Builder
	for _, g := range games {
		list = append(list, resultOf(g))
		text.WriteString(historyLine(g))
	}
	switch {
	case len(games) == 0:
		text.WriteString("No games yet.")
	case len(games) == query.Limit && len(games) < r.player().Games:
		fmt.Fprintf(&text, "These are the last %d. For more, give a higher --limit.", len(games))
	}
	return reply(r, list, text.String())
}
