package server

import (
	"fmt"
	"math"
	"strings"
	"time"

	"github.com/sshtris/sshtris/game"
	"github.com/sshtris/sshtris/internal/arcade"
	"github.com/sshtris/sshtris/store"
	"github.com/sshtris/sshtris/ui"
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
	Ranked   bool      `json:"ranked"`
	Unranked string    `json:"unranked,omitempty"` // the reason
	At       time.Time `json:"at"`
	Replay   string    `json:"replay"`
}

func resultOf(g store.Game) resultJSON {
	result := resultJSON{totalsJSON: totalsOf(g.Result), Ranked: g.Unranked == game.Ranked, At: g.At.UTC().Truncate(time.Second), Replay: g.ID.String()}
	if !result.Ranked {
		result.Unranked = g.Unranked.String()
	}
	return result
}

// columns writes a game for a table.
func columns(g store.Game) string {
	return fmt.Sprintf("%s\t%s\treplay %s", ui.Figure(g.Result), g.At.UTC().Format(time.DateOnly), g.ID)
}

func roundRating(rating float64) float64 { return math.Round(rating*100) / 100 }

type rowJSON struct {
	Rank   int     `json:"rank"`
	Name   string  `json:"name"`
	Rating float64 `json:"rating,omitzero"`
	resultJSON
}

func (r *request) scores() error {
	mode, err := modeOf(r.args[0], ui.RankedModes)
	period := store.AllTime
	switch f := r.flags; {
	case err != nil:
		return err
	case f.limit < 1 || f.limit > maxRows:
		return misused("--limit must be from 1 to %d", maxRows)
	case f.today && f.week:
		return misused("give --today or --week, not both")
	case (f.today || f.week) && mode == game.Duel:
		return misused("ratings have no period; leave out --today and --week")
	case f.today:
		period = store.Today
	case f.week:
		period = store.ThisWeek
	}
	board, err := r.store.Board(mode, period, time.Now(), r.flags.limit, r.account.Key)
	if err != nil {
		return r.arcade.Explain(err)
	}

	rows := []rowJSON{}
	var text strings.Builder
	for _, row := range board.Rows {
		rows = append(rows, rowJSON{row.Rank, row.Name, roundRating(row.Rating), resultOf(row.Game)})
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
		line += fmt.Sprintf("%.0f\treplay %s", row.Rating, row.Game.ID)
	} else {
		line += columns(row.Game)
	}
	if row.Own {
		line += "  (you)"
	}
	return line + "\n"
}

func (r *request) storedGame(text string) (stored store.Replay, err error) {
	id, err := store.ParseID(text)
	if err != nil {
		err = store.ErrNotFound
	} else {
		stored, err = r.store.Replay(id)
	}
	return stored, r.explain(err, "no replay has that ID; the me and scores commands list them")
}

func (r *request) replay() error {
	stored, err := r.storedGame(r.args[0])
	switch {
	case err != nil:
		return err
	case r.flags.json && r.flags.cast:
		return misused("give --json or --cast, not both")
	case r.flags.cast:
		return ui.Cast(r.out, stored)
	case !r.flags.json:
		return r.open(func(app *ui.App) error { return app.Replay(stored) })
	}
	stage, err := stored.Rounds[len(stored.Rounds)-1].Play()
	if err != nil {
		return err
	}
	return reply(r, struct {
		totalsJSON
		Name  string   `json:"name"`
		Board []string `json:"board"`
	}{totalsOf(stage.Result()), stored.Name, stage.Board()}, "")
}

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
