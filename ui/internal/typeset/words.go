package typeset

import (
	"fmt"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/dustin/go-humanize/english"
)

// KeyDelayTip is for clients that send keys on a 20 ms grid.
const KeyDelayTip = "Tip: ssh -o ObscureKeystrokeTiming=no gets each key here 10 ms sooner."

// GuestAdvice tells a guest how to become a player.
const GuestAdvice = "You are a guest. To keep your scores, run ssh-keygen and connect again."

// Title returns the name of a mode or a format, with a capital.
func Title(word fmt.Stringer) string {
	if titled, ok := word.(interface{ Title() string }); ok {
		return titled.Title()
	}
	return Capital(word.String())
}

// Capital puts a text's first letter in upper case.
func Capital(text string) string {
	_, size := utf8.DecodeRuneInString(text)
	return strings.ToUpper(text[:size]) + text[size:]
}

// Sentence turns the text of an error into a line for the screen.
func Sentence(reason string) string { return Capital(reason) + "." }

// Plural writes a count with its noun, as in "1 line" and "2 lines".
func Plural(n int, noun string) string { return fmt.Sprint(n, " ", english.PluralWord(n, noun, "")) }

// Ago writes how long ago a moment was, in its largest whole unit.
func Ago(t time.Time) string {
	switch d := time.Since(t); {
	case d < time.Minute:
		return "now"
	case d < time.Hour:
		return fmt.Sprintf("%dm ago", d/time.Minute)
	case d < 48*time.Hour:
		return fmt.Sprintf("%dh ago", d/time.Hour)
	default:
		return fmt.Sprintf("%dd ago", d/(24*time.Hour))
	}
}

// PerSecond returns a rate, which is 0 over no time.
func PerSecond(n int, d time.Duration) float64 {
	if d <= 0 {
		return 0
	}
	return float64(n) / d.Seconds()
}

// Pace writes the pieces that were placed a second.
func Pace(pieces int, d time.Duration) string { return fmt.Sprintf("%.2f", PerSecond(pieces, d)) }
