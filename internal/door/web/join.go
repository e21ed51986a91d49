package web

import (
	"errors"
	"net/http"

	"github.com/sshtris/sshtris/internal/door"
)

// invitation asks before joining, since a chat program fetches every link that is pasted into it.
func (s *Server) invitation(w http.ResponseWriter, r *http.Request) {
	q := s.newRequest(w, r)
	switch err := s.config.Door.Check(q.client); {
	case err == nil:
		http.Redirect(w, r, "/", http.StatusSeeOther)
	case errors.Is(err, door.ErrNotMember):
		code, _ := word(r.PathValue("code"))
		q.renderJoin(http.StatusOK, code, "")
	default:
		q.fail(err)
	}
}

// join makes the browser a member.
func (s *Server) join(w http.ResponseWriter, r *http.Request) {
	q := s.newRequest(w, r)
	err := s.config.Door.Check(q.client)
	if errors.Is(err, door.ErrNotMember) {
		code := q.formCode()
		if q.client.Key = s.issueSecret(w, r); q.client.Key == "" {
			q.renderJoin(http.StatusForbidden, code, "")
			return
		}
		if err = s.config.Join(r.Context(), q.client, code); err != nil {
			q.renderJoin(http.StatusForbidden, code, sentence(err.Error()))
			return
		}
	}
	if err != nil {
		q.fail(err)
		return
	}
	http.Redirect(w, r, "/", http.StatusSeeOther)
}

// renderJoin answers with all that a stranger may learn of a private arcade: its name, and how to join.
func (q *request) renderJoin(status int, code, problem string) {
	data := struct {
		Code, Problem, WhyGuest string
		HasKey                  bool
	}{Code: code, Problem: problem, HasKey: q.secretOf(q.r) != ""}
	if q.cookieName(q.r) == "" {
		data.WhyGuest = "A browser cannot join over plain HTTP, where others could read the secret that identifies it. Use an https:// address, or ssh."
	}
	title := "This arcade is private"
	if code != "" {
		title = "You are invited"
	}
	q.render(status, "join", view{Title: title, Description: "A falling-block arcade for its members.", Data: data})
}
