package region

import (
	"errors"
	"math/rand/v2"
	"time"

	"github.com/sshtris/sshtris/game"
	"github.com/sshtris/sshtris/internal/wire"
)

// lastGame is what a link knows of the latest solo game that its session has ended.
type lastGame struct {
	id       wire.GameID
	over     bool     // it was played to its end, so its screen waits for a receipt
	pending  *pending // nil for a guest, or if the outbox had no room
	answered bool     // the home has sent a receipt
	told     string   // the status that the player was last shown
}

// seed picks the pieces of a game that starts while the home is away.
func (e *Edge) seed(mode game.Mode) (uint64, error) {
	switch {
	case mode == game.Daily:
		for _, s := range e.latestRegistration().Seeds {
			if s.Day == dayOf(time.Now()) {
				return s.Seed, nil
			}
		}
		return 0, errors.New("today's Daily needs the main server, which is out of reach")
	case e.config.Seed != nil:
		return e.config.Seed(), nil
	default:
		return rand.Uint64(), nil
	}
}

// deliver sends a game that has ended to the home, through the stream.
func (l *link) deliver(d wire.Delivery, over bool) {
	g := lastGame{id: d.Game, over: over}
	if d.Account = l.account; d.Account.Key != "" {
		g.pending = l.edge.outbox.add(d, l.player.Wake)
	}
	if d.Outcome == wire.GameDiscarded {
		return
	}
	l.last = g
	if l.down && !over && g.pending != nil {
		l.post(&wire.Notice{Text: "Your game waits for the main server to come back."})
	}
}

// reportWaiting tells the player where their result is, while the home cannot.
func (l *link) reportWaiting() {
	g := &l.last
	if !g.over || g.answered {
		return
	}
	receipt := wire.Receipt{Game: g.id, Outcome: wire.Retrying}
	switch guest := l.account.Key == ""; {
	case guest && l.down:
		receipt.Outcome, receipt.Why = wire.GuestGame, "you are a guest"
	case guest:
		return
	case g.pending == nil:
		receipt.Outcome, receipt.Why = wire.NotSaved, "too many games are waiting for the main server"
	case g.pending.inStream.Load() && (l.down || g.told != ""):
		receipt.Why = "it is safe, and waits for the main server"
	case !g.pending.inStream.Load() && (l.down || g.pending.refused.Load()):
		receipt.Why = "it waits in this server's memory"
	default:
		return
	}
	if receipt.Why != g.told {
		g.told = receipt.Why
		l.post(new(receipt))
	}
}

// undelivered says where the player's last game is as they leave, unless the home
// has said that it has everything.
func (l *link) undelivered(homeHasAll bool) string {
	switch g := &l.last; {
	case g.id == 0 || g.answered || l.account.Key == "":
		return ""
	case g.pending == nil:
		return "Your last game could not be kept: too many wait for the main server."
	case homeHasAll:
		return ""
	case g.pending.inStream.Load():
		return "The main server is out of reach.\nYour last game is safe, and will be saved when it is back."
	case l.down:
		return "The main server is out of reach.\nYour last game will be saved when it is back, unless this server stops first."
	default:
		return "Your last game is not saved yet.\nIt will be once the main server can take it, unless this server stops first."
	}
}
