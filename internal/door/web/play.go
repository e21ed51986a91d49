package web

import (
	"net/http"
	"strings"

	"github.com/sshtris/sshtris/game"
	"github.com/sshtris/sshtris/internal/catalog"
)

// play answers with the page that opens a screen. For a room, standings is the path of
// its standings page.
func (q *request) play(v view, command, standings string) error {
	if !q.config.IsScreen(command) {
		return errNoPage
	}
	data := struct{ Command, Standings, WhyGuest string }{Command: command, Standings: standings}
	if q.issueSecret(q.w, q.r) == "" {
		data.WhyGuest = whyGuest
	}
	v.Data = data
	q.render(http.StatusOK, "play", v)
	return nil
}

func (q *request) playMenu() error {
	return q.play(view{Title: "Play", Description: "Play in your browser, with nothing to install."}, "", "")
}

func (q *request) playMode() error {
	name, err := word(strings.ToLower(q.r.PathValue("mode")))
	var mode game.Mode
	switch {
	case err != nil:
		return err
	case name == "royale":
		return q.play(view{Title: "Royale", Description: "A match of 99, with bots in the empty seats."}, name, "")
	case mode.UnmarshalText([]byte(name)) != nil:
		return &failure{http.StatusNotFound, "No such mode", "There is no mode with that name. The menu lists them all."}
	case mode != game.Duel:
		name = "play " + name
	}
	return q.play(view{Title: mode.Title(), Description: catalog.Goal(mode)}, name, "")
}

func (q *request) playWatch() error {
	name, err := word(q.r.PathValue("name"))
	if err != nil {
		return err
	}
	return q.play(view{Title: "Watch " + name, Description: "Watch " + name + " play, live."}, "watch "+name, "")
}

func (q *request) playRace() error {
	r, err := q.lookUpReplay(q.r.PathValue("id"))
	if err != nil {
		return err
	}
	v := view{Title: "Race " + r.title(), Description: "Play the same pieces against this game's ghost. " + r.summary(), Picture: r.picture()}
	return q.play(v, "race "+r.Replay, "")
}

func (q *request) playReview() error {
	id, err := word(q.r.PathValue("id"))
	if err != nil {
		return err
	}
	return q.play(view{Title: "Review", Description: "A game's costliest placements, each beside a better one."}, "review "+id, "")
}
