package controls

import (
	"slices"
	"strings"
	"testing"

	tea "charm.land/bubbletea/v2"

	"github.com/sshtris/sshtris/game"
)

func keyNamed(t *testing.T, name string) Key {
	t.Helper()
	key, err := ParseKey(name)
	if err != nil {
		t.Fatal(err)
	}
	return key
}

func TestKeysAreNamedAndLabelled(t *testing.T) {
	for _, c := range []struct{ typed, name, label string }{
		{"X", "x", "x"},
		{"É", "é", "é"},
		{"+", "+", "+"},
		{"Space", "space", "space"},
		{"up", "up", "↑"},
		{"pgup", "pgup", "pgup"},
		{"pgdown", "pgdown", "pgdown"},
		{"Shift+Left", "shift+left", "shift+←"},
		{"Escape", "esc", "esc"},
		{"Return", "enter", "enter"},
		{"Page_Up", "pgup", "pgup"},
		{"left-arrow", "left", "←"},
		{"⬅\ufe0f", "left", "←"},
		{"⇧↓", "shift+down", "shift+↓"},
		{"Control", "ctrl", "ctrl"},
		{"Ctrl-R", "ctrl+r", "ctrl+r"},
		{"^Z", "ctrl+z", "ctrl+z"},
		{"C-z", "ctrl+z", "ctrl+z"},
		{"⌃←", "ctrl+left", "ctrl+←"},
		{"control+Space", "ctrl+space", "ctrl+space"},
		{"^", "^", "^"},
		{"⇧", "shift", "shift"},
		{"F12", "f12", "f12"},
		{"comma", ",", ","},
		{"-", "-", "-"},
	} {
		if key := keyNamed(t, c.typed); key.String() != c.name || key.Label() != c.label {
			t.Errorf("%q is named %q and labelled %q, want %q and %q", c.typed, key, key.Label(), c.name, c.label)
		}
	}
}

func TestEveryKeyIsReadAsItIsPrinted(t *testing.T) {
	for code := range keyNames {
		keys := []Key{{code: code}}
		if code != tea.KeySpace && !keys[0].IsModifier() {
			keys = append(keys, Key{code, tea.ModShift})
		}
		if checkWithCtrl(code) == nil {
			keys = append(keys, Key{code, tea.ModCtrl})
		}
		for _, key := range keys {
			if keyNamed(t, key.String()) != key || keyNamed(t, key.Label()) != key {
				t.Errorf("%s, labelled %s, is read as another key", key, key.Label())
			}
		}
	}
}

func TestANameOfTwoWordsIsOneKey(t *testing.T) {
	for typed, want := range map[string]string{
		"Left Shift":             "shift",
		"right ctrl c":           "ctrl c",
		"page up Page Down":      "pgup pgdown",
		"left arrow right arrow": "left right",
		"space bar":              "space",
		"Ctrl + Z u":             "ctrl+z u",
		"shift + left":           "shift+left",
		"ctrl plus z":            "ctrl plus z",
		"u p":                    "u p",
		"f 1":                    "f 1",
		"f1 2":                   "f1 2",
		"← shift":                "← shift",
	} {
		var b Bindings
		var err error
		if b[Hold], err = Hold.ParseKeys(typed); err != nil || b.Names(Hold) != want {
			t.Errorf("%q was read as %q (%v), want %q", typed, b.Names(Hold), err, want)
		}
	}
}

func TestKeysThatCannotBeBound(t *testing.T) {
	for _, names := range []string{"", "?", "xy", "shift+x", "shift+space", "shift+", "shift+shift", "f0", "alt", "ctrl+c", "ctrl+m", "ctrl+1", "ctrl+enter", "ctrl+shift", "ctrl+shift+z", "ctrl+", "\x01", "\xff", "esc", "a b c d"} {
		if keys, err := Hold.ParseKeys(names); err == nil {
			t.Errorf("%q was read as %v", names, keys)
		}
	}
}

func FuzzParseKeys(f *testing.F) {
	for _, names := range []string{"x", "UP x x", ", shift+left", "esc", "left shift", "→ ctrl", "^Z ctrl + y", "shift plus", "İ", "\x1b[A"} {
		f.Add(uint8(Pause), names)
	}
	f.Fuzz(func(t *testing.T, n uint8, names string) {
		c := Control(n) % Count
		keys, err := c.ParseKeys(names)
		if err != nil {
			return
		}
		var b Bindings
		b[c] = keys
		if again, err := c.ParseKeys(b.Names(c)); err != nil || !slices.Equal(again, keys) || len(keys) > MaxKeys {
			t.Errorf("%q is written as %q, which reads as %v, %v", names, b.Names(c), again, err)
		}
	})
}

// sound checks that every control has keys of its own, which can be stored and read back.
func sound(t *testing.T, what string, b *Bindings) {
	t.Helper()
	for c := range Count {
		if _, err := c.ParseKeys(b.Names(c)); err != nil {
			t.Fatalf("%s: %s has %q: %v", what, c, b.Names(c), err)
		}
		for _, key := range b[c] {
			if other := b.Find(key); other != c {
				t.Fatalf("%s: %s is the key for both %s and %s", what, key, other, c)
			}
		}
	}
}

func TestPresetsHaveNoClash(t *testing.T) {
	for i, name := range PresetNames {
		sound(t, name, &Presets[i])
	}
}

func TestTakingAKeyLeavesEveryControlWithOne(t *testing.T) {
	var moves []func(*Bindings) string
	for c := range Count {
		for _, name := range []string{"p", "q", "x", "space", "v"} {
			key := keyNamed(t, name)
			moves = append(moves, func(b *Bindings) string {
				if err := b.Take(c, key); (err == nil) != (b.Find(key) == c) {
					t.Fatalf("%s is the key for control %d after %s took it: %v", key, b.Find(key), c, err)
				}
				return c.String() + " takes " + name
			})
		}
	}
	for _, first := range moves {
		for _, second := range moves {
			b := Presets[0]
			sound(t, first(&b)+", then "+second(&b), &b)
		}
	}
	if names := Presets[0].Names(Pause); names != "p esc" {
		t.Errorf("the preset itself was changed: it pauses with %q", names)
	}
}

func TestAClashNamesTheOtherControl(t *testing.T) {
	b := Presets[0]
	if err := b.Clash(Hold, keyNamed(t, "v"), keyNamed(t, "c")); err != nil {
		t.Errorf("a free key and its own clash: %v", err)
	}
	if err := b.Clash(Hold, keyNamed(t, "v"), keyNamed(t, "space")); err == nil || !strings.Contains(err.Error(), "hard drop") {
		t.Errorf("the clash with Space is explained as: %v", err)
	}
}

func TestWhatAKeyMeans(t *testing.T) {
	const arrows, wasd = 0, 1
	for _, c := range []struct {
		name   string
		preset int
		mode   game.Mode
		key    tea.KeyPressMsg
		want   Control
	}{
		{"a is a half turn", arrows, game.Sprint, tea.KeyPressMsg{Code: 'a'}, HalfTurn},
		{"but moves left in Classic", arrows, game.Classic, tea.KeyPressMsg{Code: 'a'}, Left},
		{"s drops in Classic", arrows, game.Classic, tea.KeyPressMsg{Code: 's'}, HardDrop},
		{"unless it has another Classic action", wasd, game.Classic, tea.KeyPressMsg{Code: 's'}, SoftDrop},
		{"s is nothing elsewhere", arrows, game.Sprint, tea.KeyPressMsg{Code: 's'}, Count},
		{"undo is for Zen", arrows, game.Zen, tea.KeyPressMsg{Code: 'u'}, Undo},
		{"and Zen alone", arrows, game.Sprint, tea.KeyPressMsg{Code: 'u'}, Count},
		{"Shift counts where it is bound", arrows, game.Sprint, tea.KeyPressMsg{Code: tea.KeyLeft, Mod: tea.ModShift}, WallLeft},
		{"and is ignored where it is not", arrows, game.Sprint, tea.KeyPressMsg{Code: tea.KeyUp, Mod: tea.ModShift}, Clockwise},
		{"Ctrl makes it another key", arrows, game.Sprint, tea.KeyPressMsg{Code: 'r', Mod: tea.ModCtrl}, Count},
		{"which can be bound", arrows, game.Zen, tea.KeyPressMsg{Code: 'z', Mod: tea.ModCtrl}, Undo},
		{"Ctrl+Z never turns", arrows, game.Sprint, tea.KeyPressMsg{Code: 'z', Mod: tea.ModCtrl}, None},
		{"Ctrl+Y is redo", wasd, game.Zen, tea.KeyPressMsg{Code: 'y', Mod: tea.ModCtrl}, Redo},
		{"Alt is never part of a key", arrows, game.Zen, tea.KeyPressMsg{Code: 'z', Mod: tea.ModCtrl | tea.ModAlt}, None},
		{"y turns, for QWERTZ", arrows, game.Sprint, tea.KeyPressMsg{Code: 'y'}, Anticlockwise},
		{"a held Space drops one piece", arrows, game.Sprint, tea.KeyPressMsg{Code: tea.KeySpace, IsRepeat: true}, Count},
	} {
		keyboard := Keyboard{Bindings: &Presets[c.preset]}
		if got := keyboard.Control(c.key, c.mode); got != c.want {
			t.Errorf("%s: the control is %d, want %d", c.name, got, c.want)
		}
	}
}
