package shell

import (
	"time"
	"unicode/utf8"

	tea "charm.land/bubbletea/v2"

	"github.com/sshtris/sshtris/game"
	"github.com/sshtris/sshtris/internal/controls"
	"github.com/sshtris/sshtris/internal/terminal"
	"github.com/sshtris/sshtris/internal/wire"
)

// maxReadKeys is above the number of different keys that anyone plays with.
const maxReadKeys = 64

// keyInput is what a session knows of its keyboard.
type keyInput struct {
	Keyboard        controls.Keyboard
	typedAhead      []keptMsg                   // during a wait
	ReportsReleases bool                        // whether or not the player wants them
	readKeys        map[tea.KeyPressMsg]tea.Msg // so that a key allocates only the first time
}

// A Typist is a screen that may want letters of any alphabet.
type Typist interface{ Typing() bool }

func (a *App) typing() bool {
	t, ok := a.top().(Typist)
	return ok && t.Typing() || a.Overlay != nil && a.Overlay.Typing()
}

// readKeyboard takes what a message that came at some moment says of the keyboard.
// It returns the message as the top screen should have it, or nil if it should not.
func (a *App) readKeyboard(msg tea.Msg, at time.Time) tea.Msg {
	switch msg := msg.(type) {
	case terminal.ReleasesMsg:
		a.Keyboard.SetLive(msg.Live)
		if msg.Reported != a.ReportsReleases {
			a.ReportsReleases = msg.Reported
			a.ApplySettings()
		}
	case terminal.BunchMsg:
		a.Keyboard.Bunch(int(msg))
		return nil
	}
	sent, ok := msg.(tea.KeyPressMsg)
	if !ok {
		return msg
	}
	a.noteKey(at)
	key := a.Keyboard.Read(sent, at)
	typing := a.typing()
	switch {
	case a.disconnects(key):
		a.disconnect()
		return nil
	case a.Cramped(), key.Mod&tea.ModAlt != 0 && !typing:
		return nil
	case a.Keyboard.Foreign(key) && !typing:
		a.Say("That letter is not a key here. Switch to an English keyboard layout.")
	}
	if key == sent {
		return msg
	}
	if a.readKeys[key] == nil {
		if a.readKeys == nil || len(a.readKeys) == maxReadKeys {
			a.readKeys = map[tea.KeyPressMsg]tea.Msg{}
		}
		a.readKeys[key] = key
	}
	return a.readKeys[key]
}

func (a *App) disconnects(key tea.KeyPressMsg) bool {
	is := func(letter rune) bool {
		return key.Code == letter || key.Code >= utf8.RuneSelf && key.BaseCode == letter
	}
	return is('c') && key.Mod == tea.ModCtrl || is('q') && key.Mod == 0 && a.Cramped()
}

// disconnect quits on purpose, so no seat is to be held.
func (a *App) disconnect() {
	a.Send(&wire.LeaveRoom{})
	a.Quit()
}

// losesReleases reports whether, after a message, a held key's release may never come.
func losesReleases(msg tea.Msg) bool {
	switch msg.(type) {
	case tea.BlurMsg, tea.WindowSizeMsg, terminal.ReleasesMsg, terminal.OfflineMsg:
		return true
	default:
		return false
	}
}

// keyboardFlags is what a view needs the terminal to report. Flags spoil the
// player's shell if the connection drops, so they are on no longer than they must be.
func (a *App) keyboardFlags(v View) tea.KeyboardEnhancements {
	return tea.KeyboardEnhancements{ReportEventTypes: v.Playing && a.Settings.HeldKeys}
}

// Control returns what a message means as a key, or controls.None.
func (k *keyInput) Control(msg tea.Msg, mode game.Mode) controls.Control {
	if key, ok := msg.(tea.KeyPressMsg); ok {
		return k.Keyboard.Control(key, mode)
	}
	return controls.None
}

// FollowKeys keeps track of what is held, and returns the action that a message
// calls for in a game that is running.
func (k *keyInput) FollowKeys(msg tea.Msg, mode game.Mode) (game.Action, bool) {
	switch msg := msg.(type) {
	case tea.KeyPressMsg:
		return k.Keyboard.Press(msg, k.Keyboard.Control(msg, mode), time.Now())
	case tea.KeyReleaseMsg:
		if c, _ := k.Keyboard.Release(msg); c != controls.None {
			return c.Released(), true
		}
	}
	return game.ReleaseAll, losesReleases(msg) && k.Keyboard.LetGo()
}
