package shell

import (
	"errors"
	"time"

	"github.com/sshtris/sshtris/internal/wire"
	"github.com/sshtris/sshtris/store"
)

// client is a session's end of the link: what it last heard from the arcade, and
// the requests that await answers.
type client struct {
	Status  *wire.Status
	Viewers int
	Offline bool // the link has lost the arcade, and is trying to find it again

	link    wire.Link
	toast   *toast              // shows refusals
	asked   map[uint64]Answered // by tag
	lastTag uint64
	wait    wait
}

// Answered takes the outcome of a request. The error is in words for the player.
type Answered func(result wire.Event, refusal error)

// Player returns the player's records, which must not be changed.
func (c *client) Player() *store.Player { return &c.Status.Player }

// Send makes a request whose outcome the screen does not need. A refusal is shown as a toast.
func (c *client) Send(request wire.Request) { c.link.Send(request) }

// Ask makes a request, and calls then from this Update or a later one. The screen carries on meanwhile.
func (c *client) Ask(request wire.Request, then Answered) {
	if c.asked == nil {
		c.asked = map[uint64]Answered{}
	}
	c.lastTag++
	c.asked[c.lastTag] = then
	c.Send(&wire.Ask{Tag: c.lastTag, Request: request})
}

func (c *client) hearAnswer(answer *wire.Answer) {
	then, known := c.asked[answer.Tag]
	delete(c.asked, answer.Tag)
	switch {
	case !known:
	case answer.Refusal != "":
		then(nil, errors.New(answer.Refusal))
	default:
		then(answer.Result, nil)
	}
}

func (c *client) waiting() bool { return !c.wait.since.IsZero() }

// AwaitAnswer is Ask for a request that the screens must wait for.
func (c *client) AwaitAnswer(request wire.Request, then Answered) {
	c.wait = wait{since: time.Now()}
	c.Ask(request, func(result wire.Event, refusal error) {
		c.wait = wait{refusal: refusal}
		then(result, refusal)
	})
}

// Await is AwaitAnswer with a refusal shown as a toast.
func (c *client) Await(request wire.Request, granted func(result wire.Event)) {
	c.AwaitAnswer(request, func(result wire.Event, refusal error) {
		if c.toast.Try(refusal) {
			granted(result)
		}
	})
}

// AwaitResult is Await for a request that has one type of result.
func AwaitResult[R wire.Event](a *App, request wire.Request, granted func(R)) {
	a.Await(request, func(result wire.Event) {
		if result, ok := result.(R); ok {
			granted(result)
		}
	})
}
