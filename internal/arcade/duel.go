package arcade

import (
	"errors"
	"time"

	"github.com/sshtris/sshtris/game"
	"github.com/sshtris/sshtris/internal/bot"
	"github.com/sshtris/sshtris/store"
)

var errNoBots = errors.New("every bot on this server is busy; try again in a minute")

// ChallengeBot seats the visitor in a duel against a bot.
func (v *Visitor) ChallengeBot(level bot.Level) error {
	return v.sit(func(a *Arcade) error {
		if !a.hasBotFor(BotDuel) {
			return errNoBots
		}
		r := a.newRoom(BotDuel, MinSeats)
		r.addPerson(v)
		r.addBot(level)
		r.startDuel()
		return nil
	})
}

func (r *room) startDuel() {
	for _, s := range r.seats {
		s.wins, s.rounds = 0, nil
		if s.visitor != nil {
			s.rating = s.visitor.Player().Rating
		}
	}
	r.verdict = nil
	r.startRound()
}

func (r *room) rated() bool {
	players := r.round.players
	return r.format == Duel && players[0].account.Key != "" && players[1].account.Key != ""
}

// keepRound adds the round as it stands to the duel's replay.
func (r *room) keepRound() {
	for _, s := range r.round.players {
		s.rounds = append(s.rounds, s.frame.bookmark.Recording())
	}
}

func (r *room) forfeit(loser *seat) {
	if r.phase == Playing || r.round.winner == nil {
		r.keepRound()
	}
	r.endDuel(without(append([]*seat(nil), r.round.players...), loser)[0])
}

// A verdict is what the store made of a duel.
type verdict struct {
	saved [2]store.SavedDuel // in the order of the round's players
	known bool
	err   error
}

func (r *room) endDuel(winner *seat) {
	r.phase, r.until, r.round.winner = Over, time.Time{}, winner
	r.changed()

	duel := store.Duel{Serial: r.random.Uint64(), At: time.Now()}
	if r.rated() {
		duel.Rate = rateDuel
	}
	var keys []store.Key
	bytes := 0
	for i, s := range r.round.players {
		duel.Sides[i] = store.Side{Account: s.account, Name: s.name, Result: s.frame.result, Rounds: s.rounds}
		switch end := &duel.Sides[i].Result.End; {
		case s == winner:
			duel.Winner, *end = i, game.Finished
		case winner.wins == RoundsToWin:
			*end = game.ToppedOut
		default: // a forfeit
			*end = game.Stopped
		}
		if s.account.Key != "" {
			keys = append(keys, s.account.Key)
		}
		for _, recording := range s.rounds {
			bytes += len(recording)
		}
	}
	if len(keys) > 0 {
		r.verdict = &verdict{}
		r.saveDuel(duel, bytes, keys)
	}
}

func (r *room) saveDuel(duel store.Duel, bytes int, keys []store.Key) {
	a, v := r.arcade, r.verdict
	deliver := func(outcome verdict) {
		a.locked(func() {
			if !v.known {
				*v = outcome
				r.changed()
			}
		})
	}
	a.spawn("saving a duel", func() {
		_, err := a.saveResult(bytes, func() error {
			saved, err := a.store.SaveDuel(duel)
			if err == nil {
				a.Refresh(keys...)
				deliver(verdict{saved: saved, known: true})
			}
			return err
		})
		deliver(verdict{err: err})
	})
}
