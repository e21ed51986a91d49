package players

import (
	"maps"

	"github.com/sshtris/sshtris/game"
	"github.com/sshtris/sshtris/store"
)

const guestHistory = 20 // games

// remember adds a game to a guest's records.
func (l *Login) remember(finished store.Solo) store.Saved {
	player := *l.Player()
	played := store.Game{Result: finished.Result, At: finished.At}
	saved := store.Saved{Game: played, Name: player.Name}
	if best, ok := player.Best[played.Mode]; ok {
		saved.Previous = &best
	}
	saved.Best = played.Ranked() && (saved.Previous == nil || played.Beats(saved.Previous.Result))
	if saved.Best {
		player.Best = map[game.Mode]store.Game{}
		maps.Copy(player.Best, l.Player().Best)
		player.Best[played.Mode] = played
	}
	player.Games++
	player.Recent = append([]store.Game{played}, player.Recent[:min(len(player.Recent), guestHistory-1)]...)
	l.player.Store(&player)
	l.session.Changed()
	return saved
}
