package web

import (
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"net"
	"net/http"
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/sshtris/sshtris/internal/door"
)

// A request is one HTTP request for a page.
type request struct {
	*Server
	w       http.ResponseWriter
	r       *http.Request
	client  door.Client
	session *door.Session // nil unless the door has admitted it
	keptOut error         // why the policy keeps the client out, if it was admitted only for its own data
}

func (s *Server) newRequest(w http.ResponseWriter, r *http.Request) *request {
	return &request{Server: s, w: w, r: r, client: s.clientOf(r)}
}

// A failure is an error with a page of its own.
type failure struct {
	status      int
	title, text string
}

func (f *failure) Error() string { return f.text }

var errNoPage = &failure{http.StatusNotFound, "No such page", "There is nothing at this address. Check that the link is whole."}

func (q *request) notFound() error { return errNoPage }

// serve admits the request, and has a page answer it.
func (q *request) serve(page func(*request) error) {
	conn := q.r.Context().Value(connKey{}).(net.Conn)
	session, err := q.config.Door.Admit(q.client, q.r.UserAgent(), func() { _ = conn.Close() })
	if err == nil {
		defer session.Close()
		session.NoteCommand("page")
		q.session = session
		err = page(q)
	}
	if err != nil {
		q.fail(err)
	}
}

// serveOwnData is serve for a page that stays open to a player who is banned, or is no longer a member.
func (q *request) serveOwnData(page func(*request) error) {
	if q.keptOut = q.config.Door.Check(q.client); q.keptOut == nil || q.client.Key == "" {
		q.serve(page)
		return
	}
	conn := q.r.Context().Value(connKey{}).(net.Conn)
	session, err := q.config.Door.AdmitForwarded(q.client, func() { _ = conn.Close() })
	if session != nil {
		defer session.Close()
		q.session = session
		err = page(q)
	}
	if err != nil {
		q.fail(err)
	}
}

// fail answers with the page that explains an error.
func (q *request) fail(err error) {
	f, ok := errors.AsType[*failure](err)
	switch {
	case ok:
	case errors.Is(err, door.ErrNotMember):
		q.renderJoin(http.StatusForbidden, "", "")
		return
	case errors.As(err, &door.BannedError{}):
		hasKey := q.client.Key != ""
		q.render(http.StatusForbidden, "error", view{Title: "Banned", Description: err.Error(), Data: hasKey})
		return
	default:
		f = &failure{http.StatusServiceUnavailable, "Try again soon", err.Error()}
	}
	q.render(f.status, "error", view{Title: f.title, Description: f.text})
}

// commandWord matches a name, ID or code that a command cannot take for a flag or for two words.
var commandWord = regexp.MustCompile(`^\w[\w-]{0,63}$`)

// word returns a part of the path that is safe to put in a command.
func word(text string) (string, error) {
	// A link that is pasted in a sentence picks up its punctuation.
	if text = strings.TrimRight(text, ".,;:!)>"); !commandWord.MatchString(text) {
		return "", errNoPage
	}
	return text, nil
}

// A commandError is what a command printed when it failed.
type commandError struct {
	text    string
	misused bool // its exit status was 2
}

func (e *commandError) Error() string { return e.text }

// run runs a command as the client, and writes its output.
func (q *request) run(out io.Writer, command string) error {
	c := &commandSession{Session: q.session, Writer: out, command: command}
	if err := q.session.Limiter().Wait(q.session.Context(), door.Sessions, 1); err != nil {
		return err
	}
	handle := q.config.Handle
	if q.keptOut != nil {
		handle = func(c door.Console) int { return q.config.HandleStranger(c) }
	}
	if status := handle(c); status != 0 {
		return &commandError{sentence(c.errors.String()), status == 2}
	}
	return nil
}

// query runs a command, and decodes its JSON.
func (q *request) query(result any, command string) error {
	var out bytes.Buffer
	if err := q.run(&out, command+" --json"); err != nil {
		return err
	}
	return json.Unmarshal(out.Bytes(), result)
}

// lookUp is query for the thing that a page is about.
func (q *request) lookUp(result any, command string) error {
	err := q.query(result, command)
	if refusal, ok := errors.AsType[*commandError](err); ok {
		// What follows a semicolon is advice about other commands.
		reason, _, _ := strings.Cut(refusal.text, ";")
		return &failure{http.StatusNotFound, "Nothing to show", sentence(reason)}
	}
	return err
}

// sentence makes a command's error into a sentence.
func sentence(text string) string {
	text = strings.TrimPrefix(strings.TrimSpace(text), "sshtris: ")
	first, size := utf8.DecodeRuneInString(text)
	if size == 0 {
		return ""
	}
	return string(unicode.ToUpper(first)) + strings.TrimSuffix(text[size:], ".") + "."
}

// A commandSession is the door.Console of a page's command. It has no input and no terminal.
type commandSession struct {
	*door.Session
	io.Writer
	command string
	errors  strings.Builder
}

func (c *commandSession) Read([]byte) (int, error)               { return 0, io.EOF }
func (c *commandSession) Stderr() io.Writer                      { return &c.errors }
func (c *commandSession) Command() string                        { return c.command }
func (c *commandSession) Terminal() (width, height int, ok bool) { return 0, 0, false }
func (c *commandSession) OnResize(func(width, height int))       {}
func (c *commandSession) Environ() []string                      { return nil }
func (c *commandSession) Timing() door.Timing                    { return door.Timing{} }
func (c *commandSession) Probe()                                 {}
