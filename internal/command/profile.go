package command

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/sshtris/sshtris/game"
	"github.com/sshtris/sshtris/internal/catalog"
	"github.com/sshtris/sshtris/store"
)

// profileJSON is what anyone may know of a player.
type profileJSON struct {
	Name        string                      `json:"name"`
	Bot         bool                        `json:"bot,omitzero"`
	Private     bool                        `json:"private,omitzero"` // all but their leaderboard rows is hidden
	Games       int                         `json:"games"`
	Rating      float64                     `json:"rating"`
	Deviation   float64                     `json:"deviation"` // as it has grown since LastDuel
	Provisional bool                        `json:"provisional"`
	LastDuel    time.Time                   `json:"last_duel,omitzero"`
	Wins        int                         `json:"wins"`
	Losses      int                         `json:"losses"`
	RoyaleWins  int                         `json:"royale_wins"`
	Streak      int                         `json:"streak"`
	Medals      map[game.Mode]catalog.Medal `json:"medals"`
	ZenLines    int                         `json:"zen_lines"`
	Months      map[game.Mode][]monthJSON   `json:"months"`
	Best        map[game.Mode]resultJSON    `json:"best"`
	Recent      []resultJSON                `json:"recent"`
	HeadToHead  *tallyJSON                  `json:"head_to_head,omitempty"` // the caller's with them
}

type monthJSON struct {
	Month string `json:"month"`
	Score int    `json:"score"`
	MS    int64  `json:"ms"`
}

func profileOf(p store.Player) profileJSON {
	rating := catalog.RatingNow(&p)
	out := profileJSON{
		Name: p.Name, Bot: p.Bot, Private: p.Private, Games: p.Games,
		Rating: roundRating(rating.Value), Deviation: roundRating(rating.Deviation), Provisional: rating.Provisional(),
		LastDuel: p.LastDuel.Truncate(time.Second), Wins: p.Wins, Losses: p.Losses, RoyaleWins: p.RoyaleWins,
		Streak: catalog.Streak(&p), Medals: map[game.Mode]catalog.Medal{}, ZenLines: p.ZenLines,
		Months: map[game.Mode][]monthJSON{}, Best: map[game.Mode]resultJSON{}, Recent: []resultJSON{},
	}
	for _, mode := range catalog.MedalModes() {
		if medal := catalog.MedalOf(&p, mode); medal != catalog.NoMedal {
			out.Medals[mode] = medal
		}
	}
	for _, best := range p.Months {
		month := catalog.MonthStart(best.Month).Format("2006-01")
		out.Months[best.Mode] = append(out.Months[best.Mode], monthJSON{month, best.Score, best.Time.Milliseconds()})
	}
	for mode, best := range p.Best {
		out.Best[mode] = resultOf(best)
	}
	for _, g := range p.Recent {
		out.Recent = append(out.Recent, resultOf(g))
	}
	return out
}

// playerMedals lists the medals that a player holds, each with the next.
func playerMedals(p store.Player) string {
	var text strings.Builder
	for _, mode := range catalog.MedalModes() {
		switch medal := catalog.MedalOf(&p, mode); medal {
		case catalog.NoMedal:
		case catalog.Platinum:
			fmt.Fprintf(&text, "  %s\t%s\tthe highest\n", mode, medal)
		default:
			fmt.Fprintf(&text, "  %s\t%s\tnext: %s\n", mode, medal, (medal + 1).Target(mode))
		}
	}
	if text.Len() == 0 {
		return ""
	}
	return "\nMedals\n" + text.String()
}

func newProfile(r *request) *cobra.Command {
	return &cobra.Command{
		Use: "profile NAME", Short: "someone's medals and records", Args: between(1, 1), SuggestFor: []string{"whois", "player", "medals"},
		RunE: func(_ *cobra.Command, args []string) error { return r.profile(args[0]) },
	}
}

func (r *request) profile(name string) error {
	// A chat puts @ before a name, and no name has one.
	p, err := r.store.Profile(strings.TrimPrefix(strings.TrimSpace(name), "@"), r.viewer(), time.Now())
	if err != nil {
		return r.explain(err, fmt.Sprintf("nobody called %.40q has records here; the scores command lists some who have", name))
	}
	out, summary := profileOf(p), playerSummary(p)
	if p.Private {
		summary = p.Name + " has spectators off, so only their leaderboard rows are shown.\n"
	}
	if tally := catalog.TallyWords(p.Tally, p.Name); tally != "" {
		out.HeadToHead = &tallyJSON{Won: p.Tally.Won, Lost: p.Tally.Lost}
		summary += "Head to head: " + tally + ".\n"
	}
	return reply(r, out, summary+playerGames(p))
}

func newShare(r *request) *cobra.Command {
	return &cobra.Command{
		Use: "share", Short: "a line to paste about your last Daily", Args: between(0, 0), PreRunE: r.needsKey, SuggestFor: []string{"streak"},
		RunE: func(*cobra.Command, []string) error { return r.share() },
	}
}

// shareSearch is how many Dailies are searched for a ranked one, since most may be practice.
const shareSearch = 1000

func (r *request) share() error {
	p := r.player()
	games, err := r.store.History(r.Account.Key, store.HistoryQuery{Mode: new(game.Daily), Limit: shareSearch})
	if err != nil {
		return r.players.Explain(err)
	}
	i := slices.IndexFunc(games, store.Game.Ranked)
	if i < 0 {
		return errors.New("you have no ranked Daily to share; play today's with: " + r.config.SSH("-t") + " play daily")
	}
	line := r.config.Venue.ShareLine(&p, games[i])
	return reply(r, struct {
		Text string `json:"text"`
	}{line}, r.config.Venue.OnSeparateLines(line))
}
