package arcade

import (
	"math/rand/v2"
	"time"

	"github.com/sshtris/sshtris/internal/arcade/room"
	"github.com/sshtris/sshtris/internal/bot"
	"github.com/sshtris/sshtris/internal/wire"
)

func (r *runningRoom) carryOutLocked(effects []room.Effect) {
	for _, effect := range effects {
		switch e := effect.(type) {
		case room.Changed:
			r.saveLocked(effects)
			r.changedLocked()
		case room.Deal:
			r.dealLocked(e)
		case room.Garbage:
			r.deliverLocked(e)
		case room.Unseated:
			r.unseatLocked(e)
		case room.Vacated:
			r.seats[e.Seat].emptyLocked()
			r.seats[e.Seat].dropRoundLocked()
		case room.Kicked:
			if s := r.seats[e.Seat].session; s != nil {
				s.outbox.post(&wire.Kicked{})
			}
		case room.RoundBegan:
			r.seats[e.Seat].beginRoundLocked()
		case room.RoundEnded:
			r.seats[e.Seat].saveRoundLocked(e)
		case room.WantsBots:
			r.fillLocked(e.Count)
		case room.MatchBegan:
			r.beginDuelLocked(e)
		case room.MatchEnded:
			r.saveDuelLocked(e)
		}
	}
}

func (r *runningRoom) changedLocked() {
	if r.duel != nil && r.rules.Phase() == wire.Closed {
		r.duel.Cancel()
		r.duel = nil
	}
	for _, seat := range r.seats {
		if r.rules.Phase() == wire.Closed {
			seat.dropRoundLocked()
		}
		if seat.session != nil {
			seat.session.outbox.mark(staleRoom)
		}
	}
	r.wakeLoop()
}

func (r *runningRoom) dealLocked(deal room.Deal) {
	defer r.wakeLoop()
	r.unattended = without(r.unattended, r.unattendedLocked(deal.Seat))
	if deal.Unattended {
		g := &unattendedGame{seat: deal.Seat, deal: deal.Number, from: deal.From, start: deal.Start}
		if deal.Level != 0 {
			g.bot = bot.New(deal.Level, deal.BotSeed)
			g.bot.SetPace(deal.Pace)
		}
		r.unattended = append(r.unattended, g)
		return
	}
	seat := r.seats[deal.Seat]
	g := &matchGame{id: wire.GameID(rand.Uint64()), seat: seat, deal: deal.Number}
	g.follower.Bookmark = deal.From
	seat.session.game.Store(g)
	seat.session.outbox.post(&wire.Dealt{Game: g.id, Recording: deal.From.Recording(), StartsIn: time.Until(deal.Start)})
}

// deliverLocked passes an attack on. One for a seat that has been given up goes nowhere.
func (r *runningRoom) deliverLocked(attack room.Garbage) {
	if g := r.unattendedLocked(attack.Seat); g != nil {
		g.attacks = append(g.attacks, attack.Rows)
	} else if seat := r.seats[attack.Seat]; seat != nil && seat.session != nil {
		if g := seat.session.game.Load(); g != nil {
			seat.session.outbox.post(&wire.Garbage{Game: g.id, Number: attack.Number, Rows: attack.Rows})
		}
	}
}

func (r *runningRoom) unseatLocked(unseated room.Unseated) {
	if unseated.Bot {
		r.releaseBotLocked(unseated.Seat)
		return
	}
	seat := r.seats[unseated.Seat]
	seat.emptyLocked()
	seat.dropRoundLocked()
	delete(r.seats, seat.id)
	r.arcade.seats.remove(seat)
}
