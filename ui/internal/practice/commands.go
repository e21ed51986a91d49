package practice

import (
	"slices"

	tea "charm.land/bubbletea/v2"

	"github.com/sshtris/sshtris/internal/controls"
	"github.com/sshtris/sshtris/ui/internal/shell"
)

// A command is something that Practice does besides the game's own controls.
type command uint8

const (
	hint command = iota
	edit
	export
	browse
	slower
	faster
)

// commandKeys has the keys of each command. One that the player has bound to a
// control is theirs, so each has others behind it. The menu reaches them all.
var commandKeys = [...][]string{
	hint:   {"h", "i", "f1"},
	edit:   {"e", "f3"},
	export: {"f", "f4"},
	browse: {"tab", "f5"},
	slower: {"-", "f6"},
	faster: {"+", "=", "f7"},
}

// commandOf returns the command of a key that is bound to no control.
func commandOf(pressed tea.KeyPressMsg) (command, bool) {
	key, ok := controls.KeyOf(pressed.Key())
	for c, names := range commandKeys {
		if ok && slices.Contains(names, key.String()) {
			return command(c), true
		}
	}
	return 0, false
}

// key names the first of the command's keys that is free, or is "" if none is.
func (c command) key(a *shell.App) string { return a.Settings.Bindings.FirstUnbound(commandKeys[c]...) }
