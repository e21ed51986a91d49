package controls

import (
	"time"

	tea "charm.land/bubbletea/v2"

	"github.com/sshtris/sshtris/game"
)

// classicKeys are Classic's original keys.
var classicKeys = map[Key]Control{{code: 'a'}: Left, {code: 'd'}: Right, {code: 'w'}: Clockwise, {code: 's'}: HardDrop}

var (
	presses  = [...]game.Action{Left: game.PressLeft, Right: game.PressRight, SoftDrop: game.PressDown}
	charges  = [...]game.Action{Left: game.ChargeLeft, Right: game.ChargeRight, SoftDrop: game.PressDown}
	releases = [...]game.Action{Left: game.ReleaseLeft, Right: game.ReleaseRight, SoftDrop: game.ReleaseDown}
)

// Keyboard follows one player's keys.
type Keyboard struct {
	Bindings *Bindings
	Releases bool // the terminal reports them in play, and the player wants that

	live     bool // it is reporting them now
	held     [SoftDrop + 1]heldKey
	initial  initialKeys
	layout   layout
	guard    repeatGuard
	repeated bool      // the guard takes the latest press for the desktop's
	movedAt  time.Time // the latest move that was made while releases were reported
}

// A heldKey is the key that holds a control down, or zero.
type heldKey struct {
	id    rune
	since time.Time // zero if it went down before the terminal was reporting
}

// identify names a key in a way that no modifier changes between press and release.
func identify(event tea.Key) rune {
	if event.BaseCode != 0 {
		return event.BaseCode
	}
	return event.Code
}

// SetLive says whether the keys that follow come with releases.
func (k *Keyboard) SetLive(live bool) { k.live = live }

// releaseFollows is false for plain text, which an input method sends even in play.
func (k *Keyboard) releaseFollows(event tea.KeyPressMsg) bool {
	return k.live && (event.BaseCode != 0 || event.Code > tea.KeyExtended)
}

// Control returns what a key that has been Read means in a mode, or None.
func (k *Keyboard) Control(event tea.KeyPressMsg, mode game.Mode) Control {
	key, ok := KeyOf(event.Key())
	if !ok {
		return None
	}
	c := k.Bindings.Find(key)
	if c == None && key.mod == tea.ModShift {
		c = k.Bindings.Find(Key{code: key.code})
	}
	if c.IsMove() && !mode.Allows(controls[c].action) {
		c = None
	}
	if own, ok := classicKeys[key]; ok && mode.Has(game.LetterKeys) && (c == None || c == Target) {
		c = own
	}
	if event.IsRepeat && !c.canBeHeld() {
		return None
	}
	return c
}

// Charges reports whether a key is a direction that will be held until its release.
func (k *Keyboard) Charges(event tea.KeyPressMsg, c Control) bool {
	return c <= Right && k.releaseFollows(event)
}

// Press returns the action for the key that was last Read, if it makes one.
func (k *Keyboard) Press(event tea.KeyPressMsg, c Control, now time.Time) (game.Action, bool) {
	if !c.IsMove() {
		return 0, false
	}
	if k.live {
		k.movedAt = now
	}
	k.initial.press(c, identify(event.Key()), k.releaseFollows(event))
	switch {
	case c == HardDrop && k.repeated:
		return 0, false
	case !c.canBeHeld() || !k.releaseFollows(event):
		return controls[c].action, true
	case !event.IsRepeat:
		k.held[c] = heldKey{identify(event.Key()), now}
		return presses[c], true
	case k.held[c].id == 0:
		k.held[c] = heldKey{id: identify(event.Key())}
		return presses[c], true
	default:
		return 0, false
	}
}

// Release returns the control that a key was holding, or None, and when it went down.
func (k *Keyboard) Release(event tea.KeyReleaseMsg) (c Control, since time.Time) {
	k.initial.release(identify(event.Key()))
	for c, key := range k.held {
		if key.id != 0 && key.id == identify(event.Key()) {
			k.held[c] = heldKey{}
			return Control(c), key.since
		}
	}
	return None, time.Time{}
}

// Held returns the actions that bring the held keys into a game that begins at
// a moment. A direction that has been down for das is charged.
func (k *Keyboard) Held(at time.Time, das time.Duration) (actions []game.Action) {
	order := [...]Control{Left, Right, SoftDrop}
	if k.held[Right].since.Before(k.held[Left].since) {
		order[0], order[1] = Right, Left
	}
	// Of two directions the newer wins, so the older must not reach its wall first.
	older := k.held[order[0]].id != 0 && k.held[order[1]].id != 0
	for _, c := range order {
		switch key := k.held[c]; {
		case key.id == 0:
		case older || at.Sub(key.since) < das:
			actions = append(actions, presses[c])
		default:
			actions = append(actions, charges[c])
		}
		older = false
	}
	return actions
}

// LetGo forgets every held key, and reports whether there was one.
func (k *Keyboard) LetGo() bool {
	some := k.held != [len(k.held)]heldKey{}
	clear(k.held[:])
	clear(k.initial.down[:])
	return some
}
