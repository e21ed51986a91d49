package web

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"embed"
	"fmt"
	"html/template"
	"net/http"
	"sync"
	"time"

	"github.com/sshtris/sshtris/game"
	"github.com/sshtris/sshtris/internal/door"
)

//go:embed assets templates
var files embed.FS

// templates are parsed on first use, so that a server with no browser door spends nothing on them.
var templates = sync.OnceValue(func() map[string]*template.Template {
	functions := template.FuncMap{
		"title": game.Mode.Title,
		"date":  func(t time.Time) string { return t.UTC().Format("2 Jan 2006") },
		"place": func(index int) int { return index + 1 },
	}
	all := map[string]*template.Template{}
	for _, name := range []string{"front", "scores", "player", "replay", "room", "play", "account", "join", "error"} {
		all[name] = template.Must(template.New(name).Funcs(functions).ParseFS(files, "templates/layout.html", "templates/"+name+".html"))
	}
	return all
})

// A view is what a template is given.
type view struct {
	Title, Description string
	Picture            string // the path of the picture for link previews, if any
	Data               any

	Site   site
	Closed bool // the client was not admitted, so the page links to no other
}

type site struct {
	Name, URL      string
	Named          bool // the operator chose the name
	SSH, ScreenSSH string
}

func (s *Server) site() site {
	name := s.config.Name()
	return site{Name: cmp.Or(name, "sshtris"), Named: name != "", URL: s.config.URL.String(), SSH: s.config.SSH(), ScreenSSH: s.config.SSH("-t")}
}

// render answers with a page.
func (q *request) render(status int, name string, v view) {
	v.Site, v.Closed = q.site(), q.session == nil || q.keptOut != nil
	var html bytes.Buffer
	if err := templates()[name].ExecuteTemplate(&html, "page", v); err != nil {
		q.config.Log.Error("a web page could not be made", "page", name, "error", err)
		http.Error(q.w, "This page could not be made.", http.StatusInternalServerError)
		return
	}
	q.send(status, "text/html; charset=utf-8", html.Bytes())
}

func (q *request) send(status int, contentType string, body []byte) {
	if q.session != nil {
		_ = q.session.Limiter().Wait(q.session.Context(), door.BytesOut, len(body))
	}
	q.w.Header().Set("Content-Type", contentType)
	q.w.WriteHeader(status)
	_, _ = q.w.Write(body) // The client has gone.
}

// asset serves a script, a style sheet or an icon. They are the same in every
// arcade, so they are open to anyone.
func (s *Server) asset(w http.ResponseWriter, r *http.Request) {
	name := r.PathValue("file")
	content, err := files.ReadFile("assets/" + name)
	if err != nil {
		s.newRequest(w, r).serve((*request).notFound)
		return
	}
	w.Header().Set("Cache-Control", "no-cache")
	w.Header().Set("ETag", fmt.Sprintf(`"%.8x"`, sha256.Sum256(content)))
	http.ServeContent(w, r, name, time.Time{}, bytes.NewReader(content))
}
