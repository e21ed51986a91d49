package server

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strings"
	"text/tabwriter"
	"unicode"

	"github.com/charmbracelet/x/ansi"

	"github.com/sshtris/sshtris/internal/gate"
	"github.com/sshtris/sshtris/store"
)

// A request is one session's command.
type request struct {
	*Server
	session  *gate.Session
	account  store.Account
	terminal bool
	out      io.Writer // for text; the session itself takes raw bytes
	args     []string  // after the command's name, without the flags
	flags    flags
}

// Exit statuses.
const (
	statusFailed = 1
	statusUsage  = 2
)

// A usageError is a command that was not written as it should be.
type usageError struct{ error }

func misused(format string, args ...any) error { return usageError{fmt.Errorf(format, args...)} }

func (s *Server) handle(session *gate.Session) (status int) {
	r := &request{Server: s, session: session, out: session, account: store.Account{Key: store.Key(session.Key())}}
	if s.config.MaxPerAddress > 0 {
		r.account.Network = gate.Network(session.Addr())
	}
	errOut := session.Stderr()
	if _, _, r.terminal = session.Terminal(); r.terminal {
		r.out, errOut = crlfWriter{session}, crlfWriter{errOut}
	}

	var err error
	if words := session.Args(); len(words) == 0 {
		err = r.menu()
	} else {
		err = r.dispatch("command", commands, words)
	}
	if err == nil {
		return 0
	}
	_, _ = fmt.Fprintln(errOut, "sshtris:", err) // there is nobody else to tell
	if errors.As(err, &usageError{}) {
		return statusUsage
	}
	return statusFailed
}

// crlfWriter starts each line at the left of a raw terminal.
type crlfWriter struct{ io.Writer }

func (w crlfWriter) Write(text []byte) (int, error) {
	if _, err := w.Writer.Write(bytes.ReplaceAll(text, []byte("\n"), []byte("\r\n"))); err != nil {
		return 0, err
	}
	return len(text), nil
}

// reply prints value if JSON was asked for, and otherwise text, in which tabs
// separate columns.
func reply[T any](r *request, value T, text string) error {
	if r.flags.json {
		return json.NewEncoder(r.out).Encode(value)
	}
	var aligned bytes.Buffer
	columns := tabwriter.NewWriter(&aligned, 0, 0, 2, ' ', 0)
	_, _ = io.WriteString(columns, strings.TrimRight(text, "\n")+"\n") // a Buffer takes everything
	_ = columns.Flush()
	_, err := r.out.Write(aligned.Bytes())
	return err
}

// done replies to a command that only makes a change.
func (r *request) done(format string, args ...any) error {
	text := fmt.Sprintf(format, args...)
	return reply(r, struct {
		Message string `json:"message"`
	}{text}, text)
}

// explain words an error from the store, with missing in place of store.ErrNotFound.
func (r *request) explain(err error, missing string) error {
	if errors.Is(err, store.ErrNotFound) {
		return errors.New(missing)
	}
	return r.arcade.Explain(err)
}

// plainText makes one printable line of words that others will see.
func plainText(words ...string) string {
	printable := strings.Map(func(r rune) rune {
		if !unicode.IsPrint(r) {
			return ' '
		}
		return r
	}, ansi.Strip(strings.Join(words, " ")))
	return strings.Join(strings.Fields(printable), " ")
}
