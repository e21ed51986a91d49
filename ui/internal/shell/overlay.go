package shell

import (
	tea "charm.land/bubbletea/v2"

	"github.com/sshtris/sshtris/internal/wire"
)

// ChatMode says what part chat has on a screen.
type ChatMode uint8

// The modes.
const (
	NoChat      ChatMode = iota
	ChatInLobby          // the screen shows the messages itself
	ChatInRoom           // the messages go under the screen
	ChatPaused           // in a room, while the player has a game to play
)

// A Chatter is a screen on which the player can chat. The [Overlay] does the rest.
type Chatter interface{ Chat() ChatMode }

// ChatMode returns the part that chat has on the top screen.
func (s *stack) ChatMode() ChatMode {
	if c, ok := s.top().(Chatter); ok {
		return c.Chat()
	}
	return NoChat
}

func (m ChatMode) topic() wire.Topics {
	return [...]wire.Topics{ChatInLobby: wire.LobbyChat, ChatInRoom: wire.RoomChat, ChatPaused: wire.RoomChat}[m]
}

// An Overlay adds to whichever screen is on top, below it.
type Overlay interface {
	Typist
	// Open gives it the keyboard.
	Open()
	// Intercept is offered each message first, and reports whether it took it.
	Intercept(tea.Msg) bool
	// Decorate returns the top screen's view with the overlay added. free is how
	// many rows lie unused between the view and its hints.
	Decorate(v View, free int) View
	// WantsRows returns how many rows pages should leave free, where the window has room.
	WantsRows() int
}

// topView returns the view of the top screen, under any overlay.
func (a *App) topView() View {
	if a.Overlay == nil {
		return a.top().View()
	}
	if rows := a.Overlay.WantsRows(); rows != a.reservedRows {
		a.reservedRows = rows
		a.StyleVersion++
	}
	v := a.top().View()
	if a.ChatMode() == NoChat {
		return v
	}
	return a.Overlay.Decorate(v, a.freeRows(v))
}
