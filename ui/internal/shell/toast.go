package shell

import (
	"time"

	"github.com/sshtris/sshtris/ui/internal/typeset"
)

// A toast that needs more rows than it can have is shown a part at a time.
const (
	toastFor     = 4 * time.Second
	noticeFor    = 2 * toastFor
	maxToastRows = 3
)

// toast is a message that is shown for a few seconds, on whatever screen.
type toast struct {
	toastText  string
	toastUntil time.Time
}

// Say shows a toast.
func (t *toast) Say(text string) { t.sayFor(toastFor, text) }

func (t *toast) sayFor(d time.Duration, text string) { *t = toast{text, time.Now().Add(d)} }

// Try says what went wrong, if anything did, and reports success.
func (t *toast) Try(err error) bool {
	if err != nil {
		t.Say(typeset.Sentence(err.Error()))
	}
	return err == nil
}

// expireToast ends a toast whose time is up, and shows the rest of it if there is more.
func (t *toast) expireToast(rest string) {
	if !t.toastUntil.IsZero() && !time.Now().Before(t.toastUntil) {
		*t = toast{}
		if rest != "" {
			t.Say(rest)
		}
	}
}
