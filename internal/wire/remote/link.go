package remote

import (
	"cmp"
	"context"
	"errors"
	"io"
	"maps"
	"sync"
	"sync/atomic"
	"time"

	"github.com/sshtris/sshtris/internal/wire"
)

const (
	// leaveWithin is how long a player who is leaving waits for the server's last word.
	leaveWithin = 5 * time.Second
	// maxUnsent is how many bytes can wait for a stream before it counts as lost.
	maxUnsent = 2 * maxRejoin
	// ownTags marks the asks that the link makes for itself.
	ownTags = 1 << 63
)

// OfflineRefusal answers every [wire.Ask] while a link is down.
const OfflineRefusal = "the connection is down; it is being tried again"

// Config is what a [Link] needs. Neither Wake nor End may block.
type Config struct {
	// Dial starts a stream that runs [Command], and that lasts until ctx ends or it
	// is closed. replaces is empty the first time. When the stream ends, the error
	// of its Read should say why, and wrap [ErrNoProtocol] if the command was unknown.
	Dial func(ctx context.Context, replaces string) (io.ReadWriteCloser, error)
	Wake func()            // there is something to Poll
	End  func(cause error) // the session cannot go on
	Edge *Edge             // nil on a player's own machine
}

type linkState uint8

const (
	offline    linkState = iota
	catchingUp           // a stream has begun, and the solo games are being rejoined
	online
	ended
)

// Link is a [wire.Link] to an arcade on another machine. When its stream is lost
// it dials again, and brings the server up to date with the solo games that went
// on meanwhile. All that it hears is checked, and its text is made printable.
type Link struct {
	config    Config
	stop      context.CancelFunc
	stopped   chan struct{}
	roundTrip atomic.Int64

	mu        sync.Mutex
	state     linkState
	conn      *conn // nil while offline
	hello     wire.Hello
	status    *wire.Status // the latest
	events    []wire.Event
	leaving   bool
	left      bool   // the server has answered Leave
	explained string // why the last try to reconnect failed

	asked    map[uint64]func(*wire.Answer) // by tag
	lastTag  uint64
	settings map[string]string // changes that the server has yet to answer
	soloGames
	batch
}

// Connect returns a Link once the server has let it in. ctx only bounds that
// wait. The caller must Close it.
func Connect(ctx context.Context, config Config) (*Link, error) {
	life, stop := context.WithCancel(context.WithoutCancel(ctx))
	l := newLink(config, stop)
	defer context.AfterFunc(ctx, stop)()
	first, err := dial(life, config, "", true)
	if err != nil {
		stop()
		return nil, err
	}
	l.state, l.conn, l.hello = online, first, first.hello
	l.hearLocked(first.status)
	go l.run(life, first)
	return l, nil
}

// Begin returns a Link that is offline, and dials until it is not. The session is
// given status meanwhile. The caller must Close it.
func Begin(config Config, status *wire.Status) *Link {
	life, stop := context.WithCancel(context.Background())
	l := newLink(config, stop)
	l.hearLocked(status)
	l.postLocked(&wire.Connection{})
	go l.run(life, nil)
	return l
}

func newLink(config Config, stop context.CancelFunc) *Link {
	return &Link{config: config, stop: stop, stopped: make(chan struct{}), asked: map[uint64]func(*wire.Answer){}, settings: map[string]string{}}
}

// Hello returns how the server introduced itself.
func (l *Link) Hello() wire.Hello {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.hello
}

// Left reports whether the server has answered [wire.Leave], which it does once the
// session's writes have had their try.
func (l *Link) Left() bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.left
}

// RoundTrip returns how long the latest ping took, or 0 while that is unknown.
func (l *Link) RoundTrip() time.Duration { return time.Duration(l.roundTrip.Load()) }

// Close ends the link. Its error says what the server never got.
func (l *Link) Close() error {
	l.stop()
	<-l.stopped
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.undeliveredLocked()
}

func (l *Link) undeliveredLocked() error {
	var err error
	if l.config.Edge == nil { // An edge has delivered its games.
		err = l.unsentGamesLocked()
	}
	if len(l.settings) > 0 {
		err = errors.Join(err, errors.New("your latest settings were not saved, since the connection had dropped"))
	}
	return err
}

// Send implements [wire.Link].
func (l *Link) Send(request wire.Request) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if played, ok := request.(*wire.Played); ok {
		l.playedLocked(played)
		return
	}
	if read, ok := request.(*wire.ReadRoom); ok && l.holdReadRoomLocked(read) {
		return
	}
	l.sendBatchLocked()
	switch r := request.(type) {
	case *wire.CloseGame:
		l.endGameLocked(r.Game, new(*r))
	case *wire.DiscardGame:
		l.endGameLocked(r.Game, new(*r))
	case *wire.SaveSettings:
		maps.Copy(l.settings, r.Changes)
		l.saveSettingsLocked()
	case *wire.Ask:
		l.passAskLocked(r)
	case *wire.Leave:
		l.leaveLocked()
	default:
		if l.state == online {
			l.conn.send(request)
		}
	}
}

// Poll implements [wire.Link].
func (l *Link) Poll() []wire.Event {
	l.mu.Lock()
	defer l.mu.Unlock()
	events := l.events
	l.events = nil
	if l.conn != nil {
		l.conn.polled()
	}
	return events
}

func (l *Link) postLocked(event wire.Event) {
	l.events = append(l.events, event)
	l.config.Wake()
}

func (l *Link) passAskLocked(ask *wire.Ask) {
	start, starts := ask.Request.(*wire.StartGame)
	if starts {
		start = new(*start) // The session may reuse its request.
	}
	then := func(answer *wire.Answer) {
		if dealt, ok := answer.Result.(*wire.Dealt); ok {
			l.dealt = dealt.Game
		} else if starts && answer.Refusal == OfflineRefusal && l.config.Edge != nil {
			var err error
			answer.Refusal = ""
			if answer.Result, err = l.dealLocked(*start); err != nil {
				answer.Refusal = err.Error()
			}
		}
		l.postLocked(answer)
	}
	if l.state != online {
		then(&wire.Answer{Tag: ask.Tag, Refusal: OfflineRefusal})
		return
	}
	l.asked[ask.Tag] = then
	l.conn.send(ask)
}

// askLocked makes a request of the link's own. If the stream is lost first, then is never called.
func (l *Link) askLocked(request wire.Request, then func(*wire.Answer)) {
	l.lastTag++
	l.asked[ownTags|l.lastTag] = then
	l.conn.send(&wire.Ask{Tag: ownTags | l.lastTag, Request: request})
}

func (l *Link) saveSettingsLocked() {
	if l.state != online || len(l.settings) == 0 {
		return
	}
	sent := maps.Clone(l.settings)
	l.askLocked(&wire.SaveSettings{Changes: sent}, func(answer *wire.Answer) {
		maps.DeleteFunc(l.settings, func(name, value string) bool {
			was, ok := sent[name]
			return ok && was == value
		})
		if answer.Refusal != "" {
			l.postLocked(&wire.Notice{Text: "Sorry: " + answer.Refusal + "."})
		}
	})
}

// leaveLocked gives a stream that is catching up the time to finish.
func (l *Link) leaveLocked() {
	if l.config.Edge != nil && len(l.games) > 0 {
		id := l.games[len(l.games)-1].id
		l.endGameLocked(id, &wire.CloseGame{Game: id})
	}
	l.leaving = true
	switch l.state {
	case offline, ended:
		l.finishLocked()
		return
	case online:
		l.conn.send(&wire.Leave{})
	}
	time.AfterFunc(leaveWithin, l.stop)
}

// finishLocked ends the link. Left is kept until the session has asked to leave,
// since only then does it listen for that.
func (l *Link) finishLocked() {
	l.state = ended
	l.stop()
	if l.leaving {
		l.leaving = false
		l.postLocked(&wire.Left{Status: l.status})
	}
}

func (l *Link) hearLocked(event wire.Event) {
	switch event := event.(type) {
	case *wire.Status:
		l.status = event
		l.postLocked(event)
	case *wire.Answer:
		if then := l.asked[event.Tag]; then != nil {
			delete(l.asked, event.Tag)
			then(event)
		}
	case *wire.Viewers:
		l.watched = event.Count > 0
		l.sendBatchLocked()
		l.postLocked(event)
	case *wire.Receipt:
		if g := l.gameLocked(event.Game); l.config.Edge == nil || g != nil && g.over() {
			l.forgetGameLocked(event.Game)
		}
		l.postLocked(event)
	case *wire.Left:
		l.left = true
		l.hearLastLocked(event.Status, "the server ended the session")
	case *wire.Ended:
		l.hearLastLocked(event.Status, event.Why)
	default:
		l.postLocked(event)
	}
}

// hearLastLocked takes the server's last word, which follows all that it has stored.
func (l *Link) hearLastLocked(status *wire.Status, why string) {
	l.status = cmp.Or(status, l.status)
	if l.config.Edge == nil { // An edge has yet to deliver its game.
		l.games = nil
	}
	clear(l.settings)
	l.failLocked(errors.New(why))
}

// failLocked ends the link, and the session too unless it is already leaving.
func (l *Link) failLocked(cause error) {
	if !l.leaving && l.state != ended {
		l.config.End(cause)
	}
	l.finishLocked()
}
