package command

import (
	"cmp"
	"fmt"
	"strings"
	"time"

	"github.com/sshtris/sshtris/internal/arcade"
	"github.com/sshtris/sshtris/internal/wire"
)

type roomPlayerJSON struct {
	Name       string        `json:"name"`
	Host       bool          `json:"host"`
	Wins       int           `json:"wins"`
	Team       *string       `json:"team"`
	SeriesWon  int           `json:"series_won"`
	Handicap   wire.Handicap `json:"handicap"`
	Bot        bool          `json:"bot"`
	Ready      bool          `json:"ready"`
	SittingOut bool          `json:"sitting_out"`
	Away       bool          `json:"away"`
}

type seriesPlaceJSON struct {
	Place  int     `json:"place"`
	Name   string  `json:"name"`
	Team   *string `json:"team"`
	Wins   int     `json:"wins"`
	Attack int     `json:"attack"`
	Score  int     `json:"score"` // in score matches, and otherwise 0
	Pieces int     `json:"pieces"`
	TimeMS int64   `json:"time_ms"`
}

type matchJSON struct {
	Stage   int        `json:"stage"`
	Players [2]*string `json:"players"`
	Wins    [2]int     `json:"wins"`
	State   string     `json:"state"`
	Winner  *string    `json:"winner"`
}

var matchStates = [...]string{wire.Pending: "pending", wire.Running: "running", wire.Won: "won", wire.Forfeited: "forfeited", wire.Awarded: "awarded"}

func orNull(text string) *string {
	if text == "" {
		return nil
	}
	return &text
}

// roomJSON is a map, since each room option has a field.
func roomJSON(info *arcade.RoomInfo) map[string]any {
	players, results, bracket := []roomPlayerJSON{}, []seriesPlaceJSON{}, []matchJSON{}
	for i := range info.Players {
		p := &info.Players[i]
		players = append(players, roomPlayerJSON{
			Name: p.Name, Host: p.Host, Wins: p.Wins, Team: orNull(p.Team.String()), SeriesWon: p.SeriesWon, Handicap: p.Handicap,
			Bot: p.Level != 0, Ready: p.Ready, SittingOut: p.SittingOut, Away: p.HeldFor > 0,
		})
	}
	for _, p := range cmp.Or(info.Series, new(wire.Series)).Places {
		results = append(results, seriesPlaceJSON{p.Place, p.Name, orNull(p.Team.String()), p.Wins, p.Attack, p.Score, p.Pieces, p.Time.Milliseconds()})
	}
	for _, m := range cmp.Or(info.Bracket, new(wire.Bracket)).Matches {
		match := matchJSON{Stage: m.Stage, State: matchStates[m.State]}
		for i, side := range m.Sides {
			match.Players[i], match.Wins[i] = orNull(side.Name), side.Wins
		}
		if m.State.Decided() {
			match.Winner = match.Players[m.Winner]
		}
		bracket = append(bracket, match)
	}
	out := map[string]any{
		"code": info.Code, "name": orNull(info.Name), "owner": orNull(info.Owner), "players": players, "results": results, "bracket": bracket,
		"season": info.Season.Number, "seasons": info.Seasons, "standings": append([]wire.SeasonRow{}, info.Season.Table...),
	}
	for _, option := range wire.RoomOptions {
		field, value := option.JSON(info.Terms)
		out[field] = value
	}
	return out
}

// codeBlock fences a heading and a table, so that Slack and Discord keep its columns
// and take nothing in a name for markup.
func codeBlock(heading, table string) string {
	return "```\n" + heading + "\n\n" + align(table) + "\n```"
}

func resultsText(info *arcade.RoomInfo) string {
	series := info.Series
	won, note := "ROUNDS WON", ""
	if series.Terms.Contest == wire.Knockout {
		won, note = "MATCHES WON", "\nPlaces come from the bracket. A bye is not a match won."
	}
	table := " #\tNAME\t" + won + "\t APM\t PPS\n"
	if series.Terms.NES {
		table = " #\tNAME\t" + won + "\t  SCORE\tTETRIS RATE\n"
	}
	for _, p := range series.Places {
		name, seconds := p.Name, max(p.Time, time.Second).Seconds()
		if p.Team != wire.NoTeam {
			name += " (" + p.Team.String() + ")"
		}
		figures := fmt.Sprintf("%4.0f\t%4.2f", 60*float64(p.Attack)/seconds, float64(p.Pieces)/seconds)
		if series.Terms.NES {
			figures = fmt.Sprintf("%7d\t%10d%%", p.Score, p.TetrisRate())
		}
		table += fmt.Sprintf("%2d\t%s\t%*d\t%s\n", p.Place, name, len(won), p.Wins, figures)
	}
	heading := fmt.Sprintf("%s, %s\n%s", cmp.Or(info.Name, "Room "+info.Code), series.At.UTC().Format(time.DateOnly), strings.ReplaceAll(series.Terms.Summary(), " ·", ","))
	return codeBlock(heading, table+note)
}

func standingsText(info *arcade.RoomInfo) string {
	season := &info.Season
	table := " #\tNAME\tPOINTS\tROUNDS WON\n"
	for i, row := range season.Table {
		table += fmt.Sprintf("%2d\t%s\t%6d\t%10s\n", i+1, row.Name, row.Points, fmt.Sprint(row.Wins, " of ", row.Rounds))
	}
	if len(season.Table) == 0 {
		table = "Nobody has played yet."
	}
	return codeBlock(fmt.Sprintf("%s, season %d, from %s", info.Name, season.Number, season.Began.UTC().Format(time.DateOnly)), table)
}
