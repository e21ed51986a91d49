package server

import (
	"io"
	"strings"
	"time"

	"github.com/sshtris/sshtris/internal/door"
)

// A tap is stretched when its release is delayed by more than its press. If both
// directions are alike, that difference varies just as a round trip does, so
// its standard deviation is half of door.Timing's Spread.
const (
	// steadySpread is the smallest spread that gets any slack. Below it, fewer than one
	// tap in 2,000 is stretched by 20 ms.
	steadySpread = 12 * time.Millisecond
	// keyGrid is the most spread that OpenSSH's key delay gives a steady connection.
	keyGrid = 20 * time.Millisecond

	// Beyond maxSlack, as many holds would be lost as taps were saved.
	maxSlack = 60 * time.Millisecond
	// The slack is a multiple of slackStep, and moves by two steps or not at
	// all, so that the player's fingers can get used to it.
	slackStep = 5 * time.Millisecond

	// slowTrip is the round trip from which sshtris connect is recommended.
	slowTrip = 60 * time.Millisecond
)

// A connection implements ui.Config's Connection for a client of the door.
// Only the session's goroutine may use it.
type connection struct {
	door.Console
	address Address
	steady  time.Duration // any less spread is ignored
	slack   time.Duration
	goodbye []string
}

func newConnection(client door.Console, address Address) *connection {
	c := &connection{Console: client, address: address, steady: steadySpread}
	if delaysKeys(client.ClientVersion()) {
		c.steady = keyGrid
	}
	return c
}

func (c *connection) roundTrip() time.Duration { return c.Timing().RoundTrip }

func (c *connection) TapSlack() time.Duration {
	c.slack = nextSlack(c.slack, c.Timing().Spread, c.steady)
	return c.slack
}

// nextSlack returns the new slack: two and a half standard deviations of the jitter.
func nextSlack(slack, spread, steady time.Duration) time.Duration {
	if slack > 0 {
		steady -= steady / 4 // so that slack does not turn on and off at the threshold
	}
	switch wanted := min(spread*5/4, maxSlack).Round(slackStep); {
	case spread < steady:
		return 0
	case (wanted - slack).Abs() > slackStep:
		return wanted
	default:
		return slack
	}
}

// Poor is false in a browser, whose player may have no terminal to run the advice in.
func (c *connection) Poor() bool {
	_, inBrowser := c.Console.(door.Browser)
	return !inBrowser && (c.roundTrip() >= slowTrip || c.TapSlack() > 0)
}

func (c *connection) ConnectCommand() string { return c.address.Connect() }

func (c *connection) SayOnLeaving(lines []string) { c.goodbye = lines }

func (c *connection) writeGoodbye(out io.Writer) (err error) {
	if c.goodbye != nil {
		_, err = io.WriteString(out, "\n"+strings.Join(c.goodbye, "\n")+"\n")
	}
	return err
}
