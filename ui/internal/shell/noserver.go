package shell

import (
	"github.com/sshtris/sshtris/game"
	"github.com/sshtris/sshtris/internal/catalog"
)

// wording has the phrases that differ when the arcade is the player's own.
type wording struct{ noServer bool }

// Exit is the word for ending the session at once.
func (w wording) Exit() string {
	if w.noServer {
		return "quit"
	}
	return "disconnect"
}

// ExitHint says what Ctrl+C does.
func (w wording) ExitHint() Hint { return Key("ctrl+c", w.Exit()) }

// Goal is [catalog.Goal], except that with no server nobody else shares the Daily.
func (w wording) Goal(mode game.Mode) string {
	if w.noServer && mode == game.Daily {
		return "Two minutes, with new pieces each day. One try."
	}
	return catalog.Goal(mode)
}
