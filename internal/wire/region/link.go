package region

import (
	"context"
	"errors"
	"io"
	"net/netip"
	"strings"
	"sync/atomic"
	"time"

	"golang.org/x/crypto/ssh"

	"github.com/sshtris/sshtris/internal/door"
	"github.com/sshtris/sshtris/internal/panics"
	"github.com/sshtris/sshtris/internal/wire"
	"github.com/sshtris/sshtris/internal/wire/remote"
	"github.com/sshtris/sshtris/keys"
	"github.com/sshtris/sshtris/store"
)

const (
	awayNotice  = "The main server is out of reach. Solo games play on, and new ones can start."
	awayRefusal = "that needs the main server, which is out of reach; solo games can still be played"
)

// Player is a session whose screens run on the edge. Neither function may block.
type Player struct {
	Key  store.Key // empty for a guest
	Addr netip.Addr
	Wake func()            // there is something to Poll
	End  func(cause error) // disconnect it
}

// A link connects a session on an edge to the arcade. It forwards every message over a
// [remote.Link], which reconnects when a tunnel is lost. It intervenes only to keep
// solo games going without the home, and to use the feeds that all sessions share.
type link struct {
	edge    *Edge
	player  Player
	account store.Account
	remote  *remote.Link
	dialled atomic.Pointer[string] // for dialledHome

	// Only Send and Poll touch these.
	home        string // the home that the link was last up with
	down        bool
	status      *wire.Status
	events      []wire.Event // for the next Poll
	last        lastGame
	tryReturned bool // the edge's stop cut a Daily short
	viewer      viewer

	closedAt time.Time // when a room last closed
	lastNews string    // why
}

// Connect returns a link for a player. If the home is away, the link begins offline.
func (e *Edge) Connect(player Player) (wire.Link, error) {
	l := &link{edge: e, player: player, account: store.Account{Key: player.Key}}
	if rules := e.latestRegistration().Rules; rules.ByAddress && !rules.Private { // Members are not counted by address.
		l.account.Network = door.Network(player.Addr)
	}
	config := remote.Config{Dial: l.dial, Wake: player.Wake, End: player.End, Edge: &remote.Edge{
		Seed: e.seed, Deliver: l.deliver, Panicked: func(cause any) { panics.Log(e.config.Log, "a link", cause) },
	}}
	err := errHomeAway
	if e.HomeIsThere() {
		ctx, cancel := context.WithTimeout(context.Background(), requestTimeout)
		defer cancel()
		l.remote, err = remote.Connect(ctx, config)
	}
	if isRefusal(err) {
		return nil, err
	} else if err != nil {
		l.remote = remote.Begin(config, e.statuses.recall(player.Key))
	}
	l.home = l.dialledHome()
	return l, nil
}

func (l *link) dial(ctx context.Context, replaces string) (io.ReadWriteCloser, error) {
	l.edge.awaitHome(ctx)
	o := opening{Key: keys.Fingerprint(l.player.Key), Addr: l.player.Addr, Command: replaces, Own: true}
	v, err := l.edge.open(ctx, o)
	if err != nil {
		return nil, err
	}
	go ssh.DiscardRequests(v.requests)
	l.dialled.Store(&v.home)
	return linkStream{v}, nil
}

// A linkStream is the channel of an edge's own link. Its last error says why it ended.
type linkStream struct{ ssh.Channel }

func (s linkStream) Read(p []byte) (int, error) {
	n, err := s.Channel.Read(p)
	if err == nil {
		return n, nil
	}
	if why, _ := io.ReadAll(s.Stderr()); len(why) > 0 {
		return n, refusal{errors.New(strings.TrimPrefix(strings.TrimSpace(string(why)), "sshtris: "))}
	}
	return n, errHomeAway
}

// dialledHome returns the home that the latest channel led to, or "" before the first.
func (l *link) dialledHome() string {
	if home := l.dialled.Load(); home != nil {
		return *home
	}
	return ""
}

// Send implements [wire.Link].
func (l *link) Send(request wire.Request) {
	switch r := request.(type) {
	case *wire.Ask:
		if lobby := l.edge.latestLobby(); lobby != nil && isA[*wire.ReadLobby](r.Request) {
			l.post(&wire.Answer{Tag: r.Tag, Result: lobby})
			return
		}
	case *wire.ReadWatched:
		l.readWatched(r)
		return
	case *wire.Unwatch:
		l.unwatch()
	case *wire.Leave:
		l.unwatch()
		l.voidDailyIfStopping()
	case *wire.CloseGame:
		l.voidDailyIfStopping()
	}
	l.remote.Send(request)
}

func isA[R wire.Request](request wire.Request) bool {
	_, is := request.(R)
	return is
}

func (l *link) voidDailyIfStopping() {
	if l.edge.stopping.Load() && l.remote.VoidDaily() {
		l.tryReturned = true
	}
}

// Poll implements [wire.Link].
func (l *link) Poll() []wire.Event {
	for _, event := range l.remote.Poll() {
		l.hear(event)
	}
	l.reportWaiting()
	l.pollFeed()
	events := l.events
	l.events = nil
	return events
}

func (l *link) post(event wire.Event) { l.events = append(l.events, event) }

func (l *link) hear(event wire.Event) {
	switch event := event.(type) {
	case *wire.Status:
		l.setStatus(event)
	case *wire.Answer:
		l.hearAnswer(event)
	case *wire.Receipt:
		l.last.answered = l.last.answered || event.Game == l.last.id
		l.post(event)
	case *wire.Room:
		if event.Phase == wire.Closed && len(event.News) > 0 {
			l.lastNews, l.closedAt = event.News[len(event.News)-1].Text, time.Now()
		}
		l.post(event)
	case *wire.Connection:
		l.hearConnection(event.Up)
	case *wire.Left:
		l.post(&wire.Left{Status: l.lastStatus(event.Status)})
	default:
		l.post(event)
	}
}

func (l *link) setStatus(status *wire.Status) {
	l.status = status
	l.edge.statuses.remember(status)
	l.post(status)
}

func (l *link) hearAnswer(answer *wire.Answer) {
	if answer.Refusal == remote.OfflineRefusal {
		answer.Refusal = awayRefusal
	}
	if watched, ok := answer.Result.(*wire.Watched); ok {
		l.unwatch()
		l.viewer.feed = watched.Feed
	}
	l.post(answer)
}

func (l *link) hearConnection(up bool) {
	l.unwatch()
	l.down = !up
	if l.down {
		l.post(&wire.Connection{})
		notice := awayNotice
		if time.Since(l.closedAt) < heartbeatEvery { // A home that stops says first that the match is void.
			notice = l.lastNews
		}
		l.post(&wire.Notice{Text: notice})
		return
	}
	was := l.home
	l.home = l.dialledHome()
	l.post(&wire.Connection{Up: true, Restarted: was != l.home})
}

// lastStatus closes the link, and adds to the player's status what the home does not know.
func (l *link) lastStatus(heard *wire.Status) *wire.Status {
	status := *heard
	if l.down {
		status = *l.status
	}
	status.DailyReturned = status.DailyReturned || l.tryReturned
	status.Undelivered = l.undelivered(l.remote.Left() && !status.Unsaved)
	if l.remote.Close() != nil {
		status.Undelivered = strings.TrimSpace(status.Undelivered + "\nYour latest settings were not saved, since the main server is out of reach.")
	}
	l.edge.statuses.remember(&status)
	return &status
}
