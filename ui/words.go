package ui

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/sshtris/sshtris/game"
)

// keyDelayTip is for clients that send keys on a 20 ms grid.
const keyDelayTip = "Tip: ssh -o ObscureKeystrokeTiming=no gets each key here 10 ms sooner."

const guestAdvice = "You are a guest. To keep your scores, run ssh-keygen and connect again."

// SoloModes lists the modes that one plays alone, in the menu's order.
func SoloModes() []game.Mode {
	return []game.Mode{game.Marathon, game.Sprint, game.Ultra, game.Dig, game.Daily, game.Zen, game.Classic}
}

// RankedModes lists the modes that have a leaderboard.
func RankedModes() []game.Mode {
	return slices.DeleteFunc(append(SoloModes(), game.Duel), func(m game.Mode) bool { return m.Ranking() == game.NotRanked })
}

var goals = map[game.Mode]string{
	game.Marathon: "Clear 150 lines as the speed rises, for the highest score.",
	game.Sprint:   "Clear 40 lines as fast as you can.",
	game.Ultra:    "Score all you can in two minutes.",
	game.Dig:      "Dig through 18 rows of garbage as fast as you can.",
	game.Daily:    "Two minutes, the same pieces for everyone today. One try.",
	game.Zen:      "No goal and no losing, with undo, at your own speed.",
	game.Classic:  "The original: eight pieces, a short well, no hold or preview.",
	game.Duel:     "Send garbage until your opponent tops out. First to two rounds.",
}

func title(word fmt.Stringer) string { return capital(word.String()) }

func capital(text string) string { return strings.ToUpper(text[:1]) + text[1:] }

// sentence turns an error into a line for the screen.
func sentence(err error) string { return capital(err.Error()) + "." }

// stopwatch writes a time to the millisecond.
func stopwatch(d time.Duration) string {
	ms := d.Milliseconds()
	return fmt.Sprintf("%d:%02d.%03d", ms/60_000, ms/1000%60, ms%1000)
}

// Figure writes the number that a result is ranked by, or says that it has none.
func Figure(r game.Result) string {
	switch {
	case r.Mode == game.Duel && r.End == game.Finished:
		return "won"
	case r.Mode == game.Duel:
		return "lost"
	case r.Mode.Ranking() != game.ByTime:
		return strconv.Itoa(r.Score)
	case r.End == game.Finished:
		return stopwatch(r.Time)
	default:
		return "unfinished"
	}
}

func plural(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return fmt.Sprint(n, " ", noun)
}

func ago(t time.Time) string {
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

func perSecond(n int, d time.Duration) float64 {
	if d <= 0 {
		return 0
	}
	return float64(n) / d.Seconds()
}
