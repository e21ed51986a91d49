package linktest

import (
	"sync"
	"testing/synctest"
	"time"

	"github.com/sshtris/sshtris/game"
	"github.com/sshtris/sshtris/internal/wire"
)

// A Network makes links that carry every message as bytes, and late. It is for
// use within one synctest bubble.
type Network struct {
	Delay time.Duration // each way

	mu        sync.Mutex
	busyUntil time.Time // when the last message that Settle waits for arrives
}

// Settle lets time pass until every message has arrived and been acted on, and
// so have those that it caused. It does not wait for the routine messages of a
// game in play, which never stop. With nothing on its way, no time passes.
func (n *Network) Settle() {
	for synctest.Wait(); n.busyFor() > 0; synctest.Wait() {
		time.Sleep(n.busyFor())
	}
}

func (n *Network) busyFor() time.Duration {
	n.mu.Lock()
	defer n.mu.Unlock()
	return time.Until(n.busyUntil)
}

// Link returns a slow link for the session that wake wakes. Its far end is made
// by connect, which is given that end's own way to be woken.
func (n *Network) Link(wake func(), connect func(wake func()) (wire.Link, error)) (wire.Link, error) {
	woken := make(chan struct{}, 1)
	wakeFarEnd := func() {
		select {
		case woken <- struct{}{}:
		default:
		}
	}
	far, err := connect(wakeFarEnd)
	if err != nil {
		return nil, err
	}
	l := &slowLink{requests: lane{network: n, arrived: wakeFarEnd}, events: lane{network: n, arrived: wake}}
	go l.serve(far, woken)
	return l, nil
}

// A lane is one direction of a link.
type lane struct {
	network *Network
	arrived func()

	mu       sync.Mutex
	messages []message
}

type message struct {
	data    []byte
	routine bool
	due     time.Time
}

func (l *lane) put(data []byte, routine bool) {
	n := l.network
	due := time.Now().Add(n.Delay)
	if !routine {
		n.mu.Lock()
		n.busyUntil = due
		n.mu.Unlock()
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	l.messages = append(l.messages, message{data, routine, due})
	time.AfterFunc(n.Delay, l.arrived)
}

// take removes and returns the messages that have arrived.
func (l *lane) take() (arrived []message) {
	l.mu.Lock()
	defer l.mu.Unlock()
	for len(l.messages) > 0 && !time.Now().Before(l.messages[0].due) {
		arrived, l.messages = append(arrived, l.messages[0]), l.messages[1:]
	}
	return arrived
}

type slowLink struct {
	requests, events lane
	others           int // how many other wells the session last asked for
	sent             int // rows of garbage, as of its last report
}

func (l *slowLink) Send(request wire.Request) {
	l.requests.put(must(wire.EncodeRequest(request)), l.isRoutine(request))
}

// isRoutine reports whether a request only keeps wells up to date. One that asks
// for other wells is more than that, as is a report of an attack or a game's end.
func (l *slowLink) isRoutine(request wire.Request) bool {
	others, sent := l.others, l.sent
	switch r := request.(type) {
	case *wire.ReadRoom:
		l.others = r.Others
		return l.others == others
	case *wire.ReadWatched:
		l.others = r.Others
		return l.others == others
	case *wire.Played:
		snapshot := r.Stage.Snapshot()
		l.sent = snapshot.Sent
		return !r.Stage.Over() && (snapshot.Mode != game.Duel || l.sent <= sent)
	default:
		return false
	}
}

func (l *slowLink) Poll() (events []wire.Event) {
	for _, m := range l.events.take() {
		events = append(events, must(wire.DecodeEvent(m.data)))
	}
	return events
}

// serve runs the far end of the link, until the session has left.
func (l *slowLink) serve(far wire.Link, woken <-chan struct{}) {
	for left := false; !left; {
		<-woken
		left = l.forward(far.Poll(), false)
		for _, m := range l.requests.take() {
			far.Send(must(wire.DecodeRequest(m.data)))
			left = l.forward(far.Poll(), m.routine) || left
		}
	}
}

// forward sends events to the session, and reports whether Left was one of them.
func (l *slowLink) forward(events []wire.Event, routine bool) (left bool) {
	for _, event := range events {
		l.events.put(must(wire.EncodeEvent(event)), routine)
		if _, ok := event.(*wire.Left); ok {
			left = true
		}
	}
	return left
}

// must fails the tests if a message does not survive its encoding.
func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}
