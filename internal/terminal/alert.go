package terminal

import "github.com/charmbracelet/x/ansi"

// An Alert asks for the attention of a player who is in another window: it rings
// the bell and sets the window's title. The zero Alert puts the title back.
type Alert struct {
	Title string // printable text
}

// An Alerter is a Model that raises alerts.
type Alerter interface {
	// TakeAlert returns an Alert that it has yet to return, if it has one.
	TakeAlert() (Alert, bool)
}

func (s *session) takeAlert() (Alert, bool) {
	if alerter, ok := s.model.(Alerter); ok {
		return alerter.TakeAlert()
	}
	return Alert{}, false
}

// The terminal keeps a stack of titles.
const (
	pushTitle = "\x1b[22;2t"
	popTitle  = "\x1b[23;2t"
)

// A titleBar tracks whether an alert's title covers the player's own.
type titleBar struct{ covered bool }

func (t *titleBar) appendAlert(dst []byte, alert Alert) []byte {
	if t.covered {
		// A terminal with no stack of titles is left with an empty one, and not a stale alert.
		dst = append(append(dst, ansi.SetWindowTitle("")...), popTitle...)
	}
	if t.covered = alert.Title != ""; t.covered {
		dst = append(append(append(dst, pushTitle...), ansi.SetWindowTitle(alert.Title)...), ansi.BEL)
	}
	return dst
}
