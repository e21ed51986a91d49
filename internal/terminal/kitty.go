package terminal

import (
	"cmp"
	"slices"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/x/ansi"
)

// maxKeysDown is more keys than two hands can hold.
const maxKeysDown = 16

// kitty tracks the kitty keyboard protocol on one terminal.
type kitty struct {
	answered bool
	pushed   bool // our entry is on the terminal's stack of flags
	awaited  int  // queries that have yet to be answered, besides the first
	state    ReleasesMsg
	down     [maxKeysDown]rune // the keys whose release is due, and zeros
}

// hear takes an answer to askFlags, and reports whether state has changed. The first
// answer only suggests that the terminal can report releases, since one with the
// protocol turned off may still answer. Its flags after a push settle that.
func (k *kitty) hear(flags flagsAnswer) bool {
	was := k.state
	k.awaited = max(k.awaited-1, 0)
	settled := k.pushed && k.awaited == 0
	switch {
	case !k.answered:
		k.answered, k.state.Reported = true, true
	case settled:
		k.state.Reported = flags&ansi.KittyReportEventTypes != 0
	}
	k.state.Live = k.state.Reported && settled
	k.forgetKeys()
	return k.state != was
}

// appendChange appends what turns the flags on or off. The answer to the
// query that follows shows which keys were sent before the change.
func (k *kitty) appendChange(dst []byte, wanted bool) []byte {
	if wanted = wanted && k.answered; wanted == k.pushed {
		return dst
	}
	k.pushed = wanted
	k.awaited++
	if wanted {
		return append(dst, pushFlags+askFlags...)
	}
	return append(dst, emptyFlags+askFlags...)
}

// reset notes that enterModes is being written again.
func (k *kitty) reset() {
	if k.pushed = false; k.answered {
		k.awaited++
	}
}

// markRepeats follows which keys are down, and marks a press of one of them as a
// repeat. Some terminals, such as xterm.js, send repeats as new presses.
func (k *kitty) markRepeats(msg tea.Msg) tea.Msg {
	switch key := msg.(type) {
	case tea.KeyPressMsg:
		id := cmp.Or(key.BaseCode, key.Code)
		switch {
		case !k.state.Live, key.BaseCode == 0 && key.Code < tea.KeyExtended: // No release will come.
		case !slices.Contains(k.down[:], id):
			k.replaceKey(0, id)
		case !key.IsRepeat:
			key.IsRepeat = true
			return key
		}
	case tea.KeyReleaseMsg:
		k.replaceKey(cmp.Or(key.BaseCode, key.Code), 0)
	case tea.BlurMsg:
		k.forgetKeys()
	}
	return msg
}

func (k *kitty) replaceKey(from, to rune) {
	if i := slices.Index(k.down[:], from); i >= 0 {
		k.down[i] = to
	}
}

func (k *kitty) forgetKeys() { clear(k.down[:]) }
