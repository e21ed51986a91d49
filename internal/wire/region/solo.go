package region

import (
	"math/rand/v2"
	"slices"
	"time"

	"github.com/sshtris/sshtris/game"
	"github.com/sshtris/sshtris/internal/arcade/players"
	"github.com/sshtris/sshtris/internal/wire"
)

// A soloGame is the latest that a session was dealt.
type soloGame struct {
	id     wire.GameID
	began  time.Time
	setup  game.Setup
	latest game.Bookmark
	played bool
	hasTry bool // as far as the edge knows, it is the day's try at the Daily

	ended    bool     // the session has finished it or given it up
	over     bool     // it was played to its end
	returned bool     // the edge's stop gave its try back
	pending  *pending // the delivery of its end, unless the outbox had no room
	earlier  *pending // that of the game before it
	answered bool     // the home has said what became of it
	told     string   // the edge's latest word on that
}

// deal starts a game while the home is away. It returns nil if the link is up
// again by now, and has asked the home instead.
func (l *link) deal(tag uint64, start wire.StartGame) *wire.Answer {
	if displaces := start.Conflict(l.status.Resumable); displaces != nil {
		return &wire.Answer{Tag: tag, Result: displaces}
	}
	setup, err := start.Setup()
	switch {
	case err != nil:
		return &wire.Answer{Tag: tag, Refusal: err.Error()}
	case start.Chosen:
	case start.Mode == game.Daily:
		seeds := l.edge.latestClaim().Seeds
		i := slices.IndexFunc(seeds, func(s seed) bool { return s.Day == dayOf(time.Now()) })
		if i < 0 {
			return &wire.Answer{Tag: tag, Refusal: "today's Daily needs the main server, which is out of reach"}
		}
		setup.Seed = seeds[i].Seed
	case l.edge.config.Seed != nil:
		setup.Seed = l.edge.config.Seed()
	default:
		setup.Seed = rand.Uint64()
	}
	id, stage := wire.GameID(rand.Uint64()), game.New(setup)
	if !l.remote.Adopt(id, stage) {
		l.ask(&wire.Ask{Tag: tag, Request: &start})
		return nil
	}
	return &wire.Answer{Tag: tag, Result: &wire.Dealt{Game: id, Recording: stage.Recording(), Played: stage}}
}

func (l *link) played(report *wire.Played) {
	g, stage := &l.solo, report.Stage
	if report.Game != g.id || g.ended {
		return
	}
	first := !g.played && stage.Played()
	g.setup, g.latest, g.played, g.over = stage.Setup(), stage.Bookmark(), stage.Played(), stage.Over()
	if first && g.setup.Mode == game.Daily && !g.setup.Chosen && !l.status.Guest() {
		l.spendTry()
	}
	if g.over {
		l.endGame(players.Closed)
	}
}

// spendTry sends word of a Daily's first key, so that not even a crash gives another try.
func (l *link) spendTry() {
	g := &l.solo
	today := g.began.UTC().Truncate(24 * time.Hour)
	g.hasTry = !l.status.Player.DailyTried.Equal(today)
	if g.hasTry {
		l.deliver(players.TrySpent)
		status := *l.status
		status.Player.DailyTried = today
		l.setStatus(&status)
	}
}

// closeGame passes on the request that gives a game up.
func (l *link) closeGame(id wire.GameID, request wire.Request, fate players.Fate) {
	g := &l.solo
	if id != g.id || g.ended {
		l.remote.Send(request)
		return
	}
	l.edge.mu.Lock()
	g.returned = g.hasTry && l.edge.stopping
	l.edge.mu.Unlock()
	if g.returned {
		request, fate = &wire.DiscardGame{Game: id, Void: true}, players.TryReturned
	} else if g.setup.Mode == game.Daily {
		fate = players.Closed
	}
	l.remote.Send(request)
	l.endGame(fate)
	if l.down && g.pending != nil && fate == players.Closed {
		l.post(&wire.Notice{Text: "Your game is kept until the main server is back."})
	}
}

func (l *link) endGame(fate players.Fate) {
	g := &l.solo
	g.ended = true
	if g.played && !l.status.Guest() {
		g.pending = l.deliver(fate)
	}
}

func (l *link) deliver(fate players.Fate) *pending {
	g := &l.solo
	d := players.Delivery{Account: l.account, Game: g.id, Mode: g.setup.Mode, Fate: fate}
	if fate != players.Discarded {
		d.Vouched = wire.Vouched{Recording: g.latest.Recording(), Began: g.began, At: time.Now()}
	}
	return l.edge.outbox.add(d, l.player.Wake)
}

func (g *soloGame) hearReceipt(receipt *wire.Receipt) {
	if receipt.Game != g.id {
		return
	}
	g.answered = true
	if receipt.Outcome == wire.Saved && g.pending != nil {
		g.pending.savedAtHome.Store(true)
	}
}

// reportWaiting tells the player where their result is, while the home cannot.
func (l *link) reportWaiting() {
	g := &l.solo
	if !l.down || !g.over || g.answered {
		return
	}
	receipt := wire.Receipt{Game: g.id, Outcome: wire.Retrying}
	switch {
	case !g.played:
		receipt.Outcome, receipt.Why = wire.NotSaved, "no key was pressed"
	case l.status.Guest():
		receipt.Outcome, receipt.Why = wire.GuestGame, "you are a guest"
	case g.pending == nil:
		receipt.Why = "too many games are waiting; it is lost if you leave this screen"
	case g.pending.inStream.Load():
		receipt.Why = "it is safe, and waits for the main server"
	default:
		receipt.Why = "it waits in this server's memory"
	}
	if receipt.Why != g.told {
		g.told = receipt.Why
		l.post(new(receipt))
	}
}

// undelivered says where the player's last game is as they leave, unless the home has it.
func (l *link) undelivered() string {
	g := &l.solo
	last := g.pending
	if !g.played {
		last = g.earlier
	}
	switch {
	case l.remote.Parted() || g.answered || g.returned || last == nil && !g.played:
		return ""
	case last == nil:
		return "Your last game could not be kept: too many wait for the main server."
	case last.savedAtHome.Load():
		return ""
	case last.inStream.Load():
		return "The main server is out of reach.\nYour last game is safe, and will be saved when it is back."
	default:
		return "The main server is out of reach.\nYour last game will be saved when it is back, unless this server stops first."
	}
}
