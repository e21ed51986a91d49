package arcade

import (
	"github.com/sshtris/sshtris/game"
	"github.com/sshtris/sshtris/internal/arcade/players"
	"github.com/sshtris/sshtris/internal/arcade/room"
	"github.com/sshtris/sshtris/internal/wire"
	"github.com/sshtris/sshtris/store"
)

func (seat *seat) beginRoundLocked() {
	seat.dropRoundLocked()
	seat.round = seat.login.BeginRound()
}

// dropRoundLocked gives up a round that will not be recorded, if there is one.
func (seat *seat) dropRoundLocked() {
	if seat.round != nil {
		seat.round.Cancel()
		seat.round = nil
	}
}

func (seat *seat) saveRoundLocked(ended room.RoundEnded) {
	if seat.round == nil { // The room has closed.
		return
	}
	result := ended.Result
	switch {
	case result.Mode == game.Duel && ended.Won: // as a duel's winner is stored
		result.End = game.Finished
	case result.End == game.Playing:
		result.End = game.Stopped
	}
	seat.round.Save(result, ended.Game, store.Placing{Place: ended.Place, Of: ended.Players, Royale: seat.room.format == wire.Royale}, ended.Round)
	seat.round = nil
}

func (r *runningRoom) beginDuelLocked(began room.MatchBegan) {
	var logins [2]*players.Login
	for i, id := range began.Seats {
		if seat := r.seats[id]; seat != nil {
			logins[i] = seat.login
		}
	}
	r.duel = r.arcade.config.Players.BeginDuel(logins)
}

func (r *runningRoom) saveDuelLocked(ended room.MatchEnded) {
	duel := store.Duel{Winner: ended.Winner, Reason: ended.Reason}
	for i, side := range ended.Sides {
		duel.Sides[i] = store.Side{Name: side.Name, Result: side.Result, Rounds: side.Rounds, Fixed: side.Fixed}
	}
	r.duel.Save(duel, ended.Rated, func(saved [2]store.SavedDuel, err error) {
		r.notify(room.Saved{Match: ended.Match, Sides: saved, Failed: err != nil})
	})
	r.duel = nil
}
