package web

import (
	"errors"
	"net/http"
	"strings"
	"unicode"

	"github.com/sshtris/sshtris/internal/door"
)

// accountView is the account page, with the outcome of any form.
type accountView struct {
	WhyGuest      string
	Me            profile
	Key           string
	Done, Problem string
	Code          string // a link code that was entered
	Confirm       bool   // linking with it needs a yes
	Offer         *linkOffer
}

type linkOffer struct {
	Code    string
	Seconds int
}

func (o *linkOffer) Minutes() int { return o.Seconds / 60 }

func (q *request) account() error {
	if q.client.Key == "" && q.r.URL.RawQuery == "" && q.issueSecret(q.w, q.r) != "" {
		// The next request has the key, unless the browser refuses cookies.
		http.Redirect(q.w, q.r, "/account?new", http.StatusSeeOther)
		return nil
	}
	return q.renderAccount(http.StatusOK, accountView{})
}

func (q *request) renderAccount(status int, data accountView) error {
	data.Key = string(q.client.Key)
	if q.cookieName(q.r) == "" {
		data.WhyGuest = whyGuest
	} else if data.Key == "" {
		data.WhyGuest = "You are a guest, because this browser did not keep the cookie that identifies you. Allow cookies for this site, and open this page again."
	} else if err := q.query(&data.Me, "me"); err != nil {
		return err
	}
	q.render(status, "account", view{Title: "Your account", Data: data})
	return nil
}

// formCode returns the letters and digits of a code, however it was spaced.
func (q *request) formCode() string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return r
		}
		return -1
	}, q.r.PostFormValue("code"))
}

func (q *request) changeAccount() error {
	var (
		data   accountView
		answer struct{ Message string }
		err    error
		yes    string
	)
	if q.r.PostFormValue("yes") != "" {
		yes = " --yes"
	}
	switch q.r.PathValue("action") {
	case "offer":
		err = q.query(&data.Offer, "link")
	case "link":
		if data.Code = q.formCode(); data.Code == "" {
			data.Problem = "Enter the code first."
		} else {
			err = q.query(&answer, "link "+data.Code+yes)
		}
	case "unlink":
		// Quoting makes the key one word, and the prefix stops it being read as a flag.
		key := strings.TrimPrefix(strings.ReplaceAll(q.r.PostFormValue("key"), "'", ""), "SHA256:")
		err = q.query(&answer, "unlink 'SHA256:"+key+"'")
	default:
		return errNoPage
	}

	if refusal, ok := errors.AsType[*commandError](err); ok {
		data.Problem = refusal.text
		// The command's message says what will change. Its last line is how to confirm over SSH.
		if data.Confirm = data.Code != "" && strings.Contains(refusal.text, "--yes"); data.Confirm {
			data.Problem = refusal.text[:strings.LastIndex(refusal.text, "\n")+1]
		}
		return q.renderAccount(http.StatusUnprocessableEntity, data)
	} else if err != nil {
		return err
	}
	data.Done, data.Code = answer.Message, ""
	return q.renderAccount(http.StatusOK, data)
}

func (q *request) forget() error {
	command := "forget"
	if q.r.PostFormValue("yes") != "" {
		command += " --yes"
	}
	var answer struct{ Message string }
	if err := q.query(&answer, command); err != nil {
		return notDone(err)
	}
	q.render(http.StatusOK, "error", view{Title: "Forgotten", Description: answer.Message})
	return nil
}

// notDone turns a command's refusal into an error page.
func notDone(err error) error {
	if refusal, ok := errors.AsType[*commandError](err); ok {
		return &failure{http.StatusUnprocessableEntity, "Nothing was done", refusal.text}
	}
	return err
}

func (q *request) export() error {
	out := &download{request: q}
	err := q.run(out, "export")
	if err != nil && out.started {
		panic(http.ErrAbortHandler) // so that the browser does not keep part of a file
	}
	return notDone(err)
}

// A download sends its headers with its first bytes, so that an earlier error can still be a page.
type download struct {
	*request
	started bool
}

func (d *download) Write(data []byte) (int, error) {
	if !d.started {
		d.started = true
		d.w.Header().Set("Content-Type", "application/json")
		d.w.Header().Set("Content-Disposition", `attachment; filename="sshtris.json"`)
	}
	if err := d.session.Limiter().Wait(d.session.Context(), door.BytesOut, len(data)); err != nil {
		return 0, err
	}
	return d.w.Write(data)
}
