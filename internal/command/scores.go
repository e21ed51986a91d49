package command

import (
	"fmt"
	"math"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/sshtris/sshtris/game"
	"github.com/sshtris/sshtris/internal/catalog"
	"github.com/sshtris/sshtris/store"
)

const (
	defaultRows = 10
	maxRows     = 1000
)

// totalsJSON is what playing a recording gives.
type totalsJSON struct {
	Mode   game.Mode `json:"mode"`
	Score  int       `json:"score"`
	Lines  int       `json:"lines"`
	Pieces int       `json:"pieces"`
	MS     int64     `json:"ms"`
}

func totalsOf(r game.Result) totalsJSON {
	return totalsJSON{r.Mode, r.Score, r.Lines, r.Pieces, r.Time.Milliseconds()}
}

type resultJSON struct {
	totalsJSON
	Figure   string     `json:"figure"`          // what it is ranked by, as screens write it
	Level    *int       `json:"level,omitempty"` // at the start, in a mode that has a choice
	Ranked   bool       `json:"ranked"`
	Unranked string     `json:"unranked,omitempty"` // the reason
	At       time.Time  `json:"at"`
	Replay   string     `json:"replay"`
	NoReplay bool       `json:"replay_deleted,omitzero"`
	Round    *roundJSON `json:"round,omitempty"`
}

// roundJSON is what a round in a room or a royale has besides.
type roundJSON struct {
	In      string `json:"in"`
	Place   int    `json:"place"`
	Players int    `json:"players"`
}

func resultOf(g store.Game) resultJSON {
	result := resultJSON{totalsJSON: totalsOf(g.Result), Figure: catalog.GameFigure(g), Ranked: g.Ranked(), At: g.At.UTC().Truncate(time.Second), Replay: g.ID.String(), NoReplay: g.NoReplay}
	if g.Mode.ChoosesLevel() {
		result.Level = new(g.StartLevel())
	}
	if !result.Ranked {
		result.Unranked = g.Reason.String()
	}
	if g.Placing.Of > 0 {
		result.Round = &roundJSON{catalog.GameName(g), g.Placing.Place, g.Placing.Of}
	}
	return result
}

// gameColumns writes a game for a table.
func gameColumns(g store.Game) string {
	columns := fmt.Sprintf("%s\t%s\treplay %s", catalog.GameFigure(g), g.At.UTC().Format(time.DateOnly), g.ID)
	if g.NoReplay {
		columns += " (deleted)"
	}
	if g.Level > 0 || g.Mode.Has(game.TetrisStats) {
		columns += fmt.Sprint("  from level ", g.StartLevel())
	}
	return columns
}

func roundRating(rating float64) float64 { return math.Round(rating*100) / 100 }

// provisionalNote ends a line that has a rating. The number itself stays plain for scripts.
func provisionalNote(provisional bool) string {
	if provisional {
		return "  provisional"
	}
	return ""
}

type rowJSON struct {
	Rank        int     `json:"rank"`
	Name        string  `json:"name"`
	Rating      float64 `json:"rating,omitzero"`
	Provisional *bool   `json:"provisional,omitzero"` // only beside a rating
	resultJSON
}

func rowOf(row store.Row) rowJSON {
	out := rowJSON{Rank: row.Rank, Name: row.Name, resultJSON: resultOf(row.Game)}
	if row.Game.Mode == game.Duel {
		out.Rating, out.Provisional = roundRating(row.Rating), &row.Provisional
	}
	return out
}

func newScores(r *request) *cobra.Command {
	cmd := &cobra.Command{
		Use: "scores MODE [--today] [--week] [--date DAY]", Short: "a leaderboard", Args: between(1, 1),
		SuggestFor:  []string{"leaderboard", "leaderboards", "top", "highscores"},
		Annotations: takesModes(catalog.RankedModes()),
		Long:        "scores bots is the ladder of people's own bots.",
	}
	today := cmd.Flags().Bool("today", false, "only today's games, in UTC")
	week := cmd.Flags().Bool("week", false, "only this week's games")
	date := cmd.Flags().String("date", "", "the board of a UTC `DAY` such as 2026-03-04, or its --week")
	limit := cmd.Flags().Int("limit", defaultRows, fmt.Sprintf("show `N` rows, up to %d, in place of %d", maxRows, defaultRows))
	lines := cmd.Flags().Int("lines", 0, "the board of "+sprintLinesUsage)
	cmd.RunE = func(_ *cobra.Command, args []string) error {
		ladder := strings.EqualFold(args[0], "bots") || strings.EqualFold(args[0], "bot")
		if ladder {
			args = []string{game.Duel.String()}
		}
		mode, err := modeWithLines(args[0], catalog.Flag{Value: *lines, Given: cmd.Flags().Changed("lines")}, catalog.RankedModes())
		period, now, dated := store.AllTime, time.Now(), cmd.Flags().Changed("date")
		switch {
		case err != nil:
			return err
		case *limit < 1 || *limit > maxRows:
			return misused("--limit must be from 1 to %d", maxRows)
		case *today && (*week || dated):
			return misused("give either --today or another period, not both")
		case (*today || *week || dated) && mode == game.Duel:
			return misused("ratings have no period; leave out --today, --week and --date")
		case ladder:
			return r.listBoard(r.store.Ladder(now, *limit, r.Account.Key))
		case *week:
			period = store.ThisWeek
		case *today || dated:
			period = store.Today
		}
		day := now
		if dated {
			if day, err = parseDate(*date, now); err != nil {
				return err
			}
		}
		return r.listBoard(r.store.PastBoard(mode, period, day, now, *limit, r.Account.Key))
	}
	return cmd
}

// parseDate reads a UTC date that has begun. Only the year-first order is unambiguous.
func parseDate(text string, now time.Time) (time.Time, error) {
	date, err := time.Parse("2006-1-2", strings.NewReplacer("/", "-", ".", "-").Replace(strings.TrimSpace(text)))
	switch today := now.UTC().Format(time.DateOnly); {
	case err != nil || date.Year() < 1970:
		return date, misused("--date cannot be %.40q; give the year, the month and the day, as in %s", text, today)
	case date.After(now):
		return date, misused("that day has not begun; in UTC it is %s", today)
	default:
		return date, nil
	}
}

func (r *request) listBoard(board store.Board, err error) error {
	if err != nil {
		return r.players.Explain(err)
	}

	rows := []rowJSON{}
	var text strings.Builder
	for _, row := range board.Rows {
		rows = append(rows, rowOf(row))
		text.WriteString(rowLine(row))
	}
	switch {
	case len(rows) == 0:
		text.WriteString("Nobody is on this board yet.")
	case board.Own != nil && board.Own.Rank > len(rows):
		text.WriteString(rowLine(*board.Own))
	}
	return reply(r, rows, text.String())
}

func rowLine(row store.Row) string {
	line := fmt.Sprintf("%d\t%s\t", row.Rank, row.Name)
	if row.Game.Mode == game.Duel {
		line += fmt.Sprintf("%.0f\treplay %s%s", row.Rating, row.Game.ID, provisionalNote(row.Provisional))
	} else {
		line += gameColumns(row.Game)
	}
	if row.Own {
		line += "  (you)"
	}
	return line + "\n"
}
