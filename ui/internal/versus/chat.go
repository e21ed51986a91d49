package versus

import (
	"github.com/sshtris/sshtris/ui/internal/shell"
)

// Chat implements shell.Chatter.
func (m *match) Chat() shell.ChatMode {
	if m.atStake() {
		return shell.ChatPaused
	}
	return shell.ChatInRoom
}

// Chat implements shell.Chatter.
func (w *watch) Chat() shell.ChatMode {
	if w.inRoom {
		return shell.ChatInRoom
	}
	return shell.NoChat
}

// Chat implements shell.Chatter.
func (p *projector) Chat() shell.ChatMode { return shell.ChatInRoom }
