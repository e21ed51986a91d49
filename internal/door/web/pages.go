package web

import (
	"cmp"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"time"

	"github.com/sshtris/sshtris/game"
	"github.com/sshtris/sshtris/internal/catalog"
)

// How much the pages list.
const (
	frontPeople = 24
	frontRows   = 5
	boardRows   = 100
)

// A result is a game, as the commands give it.
type result struct {
	Mode                 game.Mode
	Score, Lines, Pieces int
	Level                int // at the start
	MS                   int64
	At                   time.Time
	Replay               string
	NoReplay             bool   `json:"replay_deleted"`
	Text                 string `json:"figure"`
	Round                *struct{ In string }

	// A leaderboard's rows have these too.
	Rank        int
	Name        string
	Rating      float64
	Provisional bool
}

// Figure returns the number that the row is ranked by: a score, a time or a rating.
func (r result) Figure() string {
	if r.Rating != 0 {
		return catalog.RatingFigure(r.Rating, r.Provisional)
	}
	return r.Text
}

// Kind returns the game's mode, or the kind of match that it was a round of.
func (r result) Kind() string {
	if r.Round != nil {
		return strings.TrimSuffix(sentence(r.Round.In), ".")
	}
	return r.Mode.Title()
}

func (r result) CanWatch() bool { return r.Replay != "" && !r.NoReplay }

func (r result) CanRace() bool {
	return r.CanWatch() && r.Round == nil && r.Mode != game.Duel && r.Mode.Ranking() != game.NotRanked
}

func (r result) Time() string { return catalog.Stopwatch(time.Duration(r.MS) * time.Millisecond) }

func (r result) Pace() string {
	return fmt.Sprintf("%.2f", float64(r.Pieces)*1000/float64(max(r.MS, 1)))
}

type board struct {
	Mode game.Mode
	Rows []result
	Full bool // with dates and links to race
}

// Measure returns the heading of the column that the board is sorted by.
func (b board) Measure() string {
	switch {
	case b.Mode == game.Duel:
		return "Rating"
	case b.Mode.Ranking() == game.ByTime:
		return "Time"
	default:
		return "Score"
	}
}

// A person is a row of the who command.
type person struct {
	Name, Doing string
	Watchable   bool
}

func (q *request) front() error {
	var data struct {
		People []person
		More   int
		Boards []board
	}
	// An edge that has lost its home cannot answer, but people can still play on it.
	err := q.query(&data.People, "who")
	listed := map[string]bool{} // The command has a row for each of a player's sessions.
	data.People = slices.DeleteFunc(data.People, func(p person) bool {
		repeated := listed[p.Name]
		listed[p.Name] = true
		return repeated
	})
	data.More = max(len(data.People)-frontPeople, 0)
	data.People = data.People[:len(data.People)-data.More]
	for _, mode := range []game.Mode{game.Daily, game.Sprint, game.Marathon, game.Ultra} {
		b := board{Mode: mode}
		if err == nil {
			err = q.query(&b.Rows, fmt.Sprintf("scores %s --today --limit %d", mode, frontRows))
		}
		data.Boards = append(data.Boards, b)
	}
	v := view{Description: "A falling-block arcade. Play in your browser or over SSH, with nothing to install."}
	if err == nil {
		v.Data = data
	}
	q.render(http.StatusOK, "front", v)
	return nil
}

func (q *request) scores() error {
	type period struct {
		Name, Title string
		Current     bool
	}
	data := struct {
		Modes   []game.Mode
		Periods []period
		Board   board
	}{Modes: catalog.RankedModes(), Board: board{Full: true}}
	mode := &data.Board.Mode
	if mode.UnmarshalText([]byte(cmp.Or(q.r.PathValue("mode"), game.Sprint.String()))) != nil || !slices.Contains(data.Modes, *mode) {
		return &failure{http.StatusNotFound, "No such leaderboard", "There is no leaderboard for that mode."}
	}

	command := fmt.Sprintf("scores %s --limit %d", mode, boardRows)
	if *mode != game.Duel && *mode != game.Daily {
		data.Periods = []period{{Name: "all", Title: "All time"}, {Name: "week", Title: "This week"}, {Name: "today", Title: "Today"}}
		chosen := max(slices.IndexFunc(data.Periods, func(p period) bool { return p.Name == q.r.FormValue("period") }), 0)
		if data.Periods[chosen].Current = true; chosen > 0 {
			command += " --" + data.Periods[chosen].Name
		}
	} else if *mode == game.Daily {
		command += " --today"
	}
	if err := q.query(&data.Board.Rows, command); err != nil {
		return err
	}
	q.render(http.StatusOK, "scores", view{Title: mode.Title() + " leaderboard", Description: catalog.Goal(*mode), Data: data})
	return nil
}

type profile struct {
	Name                string
	Private             bool
	Games, Wins, Losses int
	RoyaleWins          int `json:"royale_wins"`
	Streak              int
	Rating              float64
	Provisional         bool
	Medals              map[game.Mode]string
	Best                map[game.Mode]result
	Recent              []result
	Keys                []string // only in the player's own
}

func (p profile) RatingFigure() string { return catalog.RatingFigure(p.Rating, p.Provisional) }

func (q *request) player() error {
	var p profile
	name, err := word(q.r.PathValue("name"))
	if err == nil {
		err = q.lookUp(&p, "profile "+name)
	}
	if err != nil {
		return err
	}
	q.render(http.StatusOK, "player", view{Title: p.Name, Description: "The medals and best games of " + p.Name + ".", Data: p})
	return nil
}

// A replay is a result, and the board at the moment that is most worth a picture.
type replay struct {
	result
	Highlight []string
}

func (r *replay) title() string { return fmt.Sprintf("%s · %s · %s", r.Name, r.Kind(), r.Figure()) }

func (r *replay) summary() string {
	return fmt.Sprintf("%d lines and %d pieces in %s, at %s pieces a second.", r.Lines, r.Pieces, r.Time(), r.Pace())
}

func (r *replay) picture() string { return "/replay/" + r.Replay + ".png" }

func (q *request) lookUpReplay(text string) (*replay, error) {
	id, err := word(text)
	if err != nil {
		return nil, err
	}
	r := new(replay)
	return r, q.lookUp(r, "replay "+id)
}

func (q *request) replay() error {
	id, picture := strings.CutSuffix(q.r.PathValue("id"), ".png")
	r, err := q.lookUpReplay(id)
	switch {
	case err != nil:
		return err
	case picture:
		return q.sendCard(card{r.Highlight, r.Name + " · " + r.Kind(), r.Figure(), []string{
			fmt.Sprintf("%d lines · %d pieces", r.Lines, r.Pieces), r.Pace() + " pieces a second", r.At.UTC().Format("2 January 2006"),
		}})
	}
	q.render(http.StatusOK, "replay", view{Title: r.title(), Description: r.summary(), Picture: r.picture(), Data: r.result})
	return nil
}
