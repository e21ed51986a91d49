package store

import "github.com/sshtris/sshtris/game"

// An export is a player with all their games.
type export struct {
	Player    Player
	Games     []Replay
	Suspended []game.Recording // in the order of Player.Suspended
}

// exportOf reads a player as the export command does.
func exportOf(s *Store, key Key) export {
	e := export{Player: must(s.Player(key))}
	for replay, err := range s.Replays(key) {
		e.Games = append(e.Games, must(replay, err))
	}
	for _, suspended := range e.Player.Suspended {
		_, recording, err := s.Resume(key, suspended.Mode)
		e.Suspended = append(e.Suspended, must(recording, err))
	}
	return e
}
