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

// toast is a message that is shown for a few seconds. It ends early if the player
// sees it and then moves to another screen, unless it is a notice from the server.
type toast struct {
	toastText   string
	toastUntil  time.Time
	isNotice    bool
	toastSeenOn Screen // where the player last pressed a key while it was shown, or nil
}

// Say shows a toast.
func (t *toast) Say(text string) { *t = toast{toastText: text, toastUntil: time.Now().Add(toastFor)} }

func (t *toast) sayNotice(text string) {
	*t = toast{toastText: text, toastUntil: time.Now().Add(noticeFor), isNotice: true}
}

// dismissSeenToast ends a toast that was seen on another screen than the top one.
func (t *toast) dismissSeenToast(top Screen) {
	if t.toastSeenOn != nil && t.toastSeenOn != top && !t.isNotice {
		*t = toast{}
	}
}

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
