package web

import (
	"cmp"
	"fmt"
	"net/http"
	"strings"
)

// cardPlayers is how many names a room's picture has room for.
const cardPlayers = 5

// A room is what the room command gives.
type room struct {
	Code, Name    string
	Format, Rules string
	FirstTo       int `json:"first_to"`
	Players       []struct {
		Name       string
		Wins       int
		Host, Away bool
	}
	Standings []struct {
		Name                 string
		Points, Wins, Rounds int
	}
}

// Address returns what names the room in a command or a link.
func (r *room) Address() string { return cmp.Or(r.Name, r.Code) }

func (r *room) Title() string { return "Room " + r.Address() }

func (r *room) Summary() string {
	summary := fmt.Sprintf("%s by %s rules", r.Format, r.Rules)
	if r.FirstTo > 0 {
		summary += fmt.Sprintf(", first to %d", r.FirstTo)
	}
	return sentence(summary)
}

func (r *room) path() string { return "/room/" + r.Address() }

// view returns a view with the room's title and picture.
func (r *room) view(data any) view {
	return view{Title: r.Title(), Description: r.Summary() + " Join in your browser or over SSH.", Picture: r.path() + ".png", Data: data}
}

// card lists the season's leaders or, if there are none, who is in the room.
func (r *room) card() card {
	var lines []string
	for i, row := range r.Standings {
		lines = append(lines, fmt.Sprintf("%d. %-16s %4d", i+1, row.Name, row.Points))
	}
	if lines == nil {
		for _, player := range r.Players {
			lines = append(lines, player.Name)
		}
	}
	return card{sampleBoard, strings.TrimSuffix(r.Summary(), "."), r.Address(), lines[:min(len(lines), cardPlayers)]}
}

func (q *request) lookUpRoom(text string) (*room, error) {
	address, err := word(text)
	if err != nil {
		return nil, err
	}
	r := new(room)
	return r, q.lookUp(r, "room "+address)
}

func (q *request) playRoom() error {
	address, picture := strings.CutSuffix(q.r.PathValue("room"), ".png")
	r, err := q.lookUpRoom(address)
	switch {
	case err != nil:
		return err
	case picture:
		return q.sendCard(r.card())
	}
	return q.play(r.view(nil), "room "+r.Address(), r.path()+"/standings")
}

func (q *request) playProjector() error {
	r, err := q.lookUpRoom(q.r.PathValue("room"))
	if err != nil {
		return err
	}
	return q.play(r.view(nil), "room "+r.Address()+" --watch", r.path()+"/standings")
}

func (q *request) standings() error {
	r, err := q.lookUpRoom(q.r.PathValue("room"))
	if err == nil {
		q.render(http.StatusOK, "room", r.view(r))
	}
	return err
}
