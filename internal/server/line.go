package server

import (
	"io"
	"strings"
	"time"

	"github.com/sshtris/sshtris/internal/door"
)

// A tap is stretched when its release is delayed by more than its press. If both
// ways of a line are alike, that difference varies just as a round trip does, so
// its standard deviation is half of door.Timing's Spread.
const (
	// steadySpread is the least that is made up for. Below it, fewer than one
	// tap in 2,000 is stretched by 20 ms.
	steadySpread = 12 * time.Millisecond
	// keyGrid is the most spread that OpenSSH's key delay gives a steady line.
	keyGrid = 20 * time.Millisecond

	// Beyond mostSlack, as many holds would be lost as taps were saved.
	mostSlack = 60 * time.Millisecond
	// The slack is a multiple of slackStep, and moves by two steps or not at
	// all, so that the player's fingers can get used to it.
	slackStep = 5 * time.Millisecond

	// slowTrip is the round trip from which a line is worth a tip.
	slowTrip = 60 * time.Millisecond
)

// A line is the network between a player and their screens, as ui.Config wants
// it. Only the session's goroutine may use it.
type line struct {
	door.Console
	address   Address
	steady    time.Duration // any less spread is ignored
	slack     time.Duration
	lastWords []string
}

func newLine(client door.Console, address Address) *line {
	l := &line{Console: client, address: address, steady: steadySpread}
	if delaysKeys(client.ClientVersion()) {
		l.steady = keyGrid
	}
	return l
}

func (l *line) roundTrip() time.Duration { return l.Timing().RoundTrip }

func (l *line) TapSlack() time.Duration {
	l.slack = nextSlack(l.slack, l.Timing().Spread, l.steady)
	return l.slack
}

// nextSlack follows a line's spread with two and a half standard deviations of slack.
func nextSlack(slack, spread, steady time.Duration) time.Duration {
	if slack > 0 {
		steady -= steady / 4 // so that a line on the edge does not flicker
	}
	switch wanted := min(spread*5/4, mostSlack).Round(slackStep); {
	case spread < steady:
		return 0
	case (wanted - slack).Abs() > slackStep:
		return wanted
	default:
		return slack
	}
}

// Poor is false in a browser, whose player may have no terminal to run the advice in.
func (l *line) Poor() bool {
	_, inBrowser := l.Console.(door.Browser)
	return !inBrowser && (l.roundTrip() >= slowTrip || l.TapSlack() > 0)
}

func (l *line) ConnectCommand() string { return l.address.Connect() }

func (l *line) SayOnLeaving(lines []string) { l.lastWords = lines }

func (l *line) sayLastWords(out io.Writer) (err error) {
	if l.lastWords != nil {
		_, err = io.WriteString(out, "\n"+strings.Join(l.lastWords, "\n")+"\n")
	}
	return err
}
