package controls

import (
	"fmt"
	"slices"
	"strings"
)

// MaxKeys is how many keys one control can have.
const MaxKeys = 3

// Bindings gives each control its keys. Change it only by replacing a control's slice.
type Bindings [Count][]Key

// PresetNames names the Presets.
var PresetNames = []string{"arrows", "wasd", "vim"}

// Presets are whole sets of bindings. The first is the default. Y turns as Z does,
// because on a QWERTZ keyboard it is the key beside X.
var Presets = []Bindings{
	preset("left", "right", "down", "up x", "z y", "a", "c"),
	preset("a", "d", "s", "w l", "j", "k", "c"),
	preset("h", "l", "j", "k x", "z y", "a", "c"),
}

func preset(left, right, down, clockwise, anticlockwise, half, hold string) (b Bindings) {
	for c, names := range [Count]string{
		Left: left, Right: right, SoftDrop: down, HardDrop: "space",
		Clockwise: clockwise, Anticlockwise: anticlockwise, HalfTurn: half, Hold: hold,
		WallLeft: ", shift+left", WallRight: ". shift+right", Floor: "/ shift+down",
		Undo: "u ctrl+z", Redo: "ctrl+y", Target: "t", Pause: "p esc", Retry: "r", Back: "q",
	} {
		var err error
		if b[c], err = Control(c).ParseKeys(names); err != nil {
			panic(err)
		}
	}
	return b
}

// ParseKeys reads keys for the control, with spaces between them.
func (c Control) ParseKeys(names string) (keys []Key, err error) {
	for _, name := range splitKeys(names) {
		key, err := ParseKey(name)
		if err != nil {
			return nil, err
		}
		// A slow link can make any arrow look like Esc, which must not cost a game.
		if name := key.String(); name == "esc" && c != Pause {
			return nil, fmt.Errorf("%s can only pause; choose another key", name)
		}
		if !slices.Contains(keys, key) {
			keys = append(keys, key)
		}
	}
	if len(keys) == 0 || len(keys) > MaxKeys {
		return nil, fmt.Errorf("give 1 to %d keys, with spaces between them", MaxKeys)
	}
	return keys, nil
}

// Find returns the control that a key is bound to, or None.
func (b *Bindings) Find(key Key) Control {
	for c := range Count {
		if slices.Contains(b[c], key) {
			return c
		}
	}
	return None
}

// FirstUnbound returns the first of some keys' names that no control has, or "".
// A screen's own commands use it, since a key that the player has bound is theirs.
func (b *Bindings) FirstUnbound(names ...string) string {
	for _, name := range names {
		if key, err := ParseKey(name); err == nil && b.Find(key) == None {
			return name
		}
	}
	return ""
}

// Clash explains why keys cannot be bound to a control, or returns nil.
func (b *Bindings) Clash(c Control, keys ...Key) error {
	for _, key := range keys {
		if other := b.Find(key); other != None && other != c {
			return fmt.Errorf("%s is already the key for %q", key, other.Does())
		}
	}
	return nil
}

// Restore gives a control the keys that were stored for it. Any other control
// that has one of them, as a newer default may, gives it up unless it has no other.
func (b *Bindings) Restore(c Control, keys []Key) {
	for other := range Count {
		left := slices.DeleteFunc(slices.Clone(b[other]), func(k Key) bool { return slices.Contains(keys, k) })
		if len(left) > 0 {
			b[other] = left
		}
	}
	b[c] = keys
}

// Take binds one key to a control, in place of its keys. If the key was
// another's only one, the two swap.
func (b *Bindings) Take(c Control, key Key) error {
	if other := b.Find(key); other != None && other != c {
		left := slices.DeleteFunc(slices.Clone(b[other]), func(k Key) bool { return k == key })
		if len(left) == 0 {
			var err error
			if left, err = other.ParseKeys(b[c][0].String()); err != nil {
				return fmt.Errorf("%q would be left with no key; give it another first", other.Does())
			}
		}
		b[other] = left
	}
	b[c] = []Key{key}
	return nil
}

// Names writes a control's keys as ParseKeys reads them.
func (b *Bindings) Names(c Control) string { return b.join(c, Key.String) }

// Labels writes a control's keys for the screen.
func (b *Bindings) Labels(c Control) string { return b.join(c, Key.Label) }

func (b *Bindings) join(c Control, spell func(Key) string) string {
	names := make([]string, len(b[c]))
	for i, key := range b[c] {
		names[i] = spell(key)
		// The keys left and shift must not be read back as Left Shift.
		if i > 0 && isOneName(names[i-1], names[i]) {
			names[i-1] = b[c][i-1].Label()
		}
		// Nor must the keys ctrl, + and z be read back as Ctrl+Z.
		if i > 0 && names[i] == "+" && b[c][i-1].IsModifier() {
			names[i] = "plus"
		}
	}
	return strings.Join(names, " ")
}

// Hint writes the first key of each control, for a line of hints.
func (b *Bindings) Hint(controls ...Control) string {
	labels := make([]string, len(controls))
	for i, c := range controls {
		labels[i] = b[c][0].Label()
	}
	return strings.Join(labels, " ")
}

// NeedsHeldKeys reports whether every key of a control is Shift or Ctrl.
func (b *Bindings) NeedsHeldKeys(c Control) bool {
	return !slices.ContainsFunc(b[c], func(key Key) bool { return !key.IsModifier() })
}
