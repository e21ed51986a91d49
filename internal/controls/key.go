package controls

import (
	"errors"
	"fmt"
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

	tea "charm.land/bubbletea/v2"
)

// Key is a key that can be bound. Letters are lower-case, so Caps Lock changes nothing.
type Key struct {
	code rune
	mod  tea.KeyMod // none, Shift or Ctrl
}

// Either Shift is the same Key, and so is either Ctrl.
var shiftKey, ctrlKey = Key{code: tea.KeyLeftShift}, Key{code: tea.KeyLeftCtrl}

const functionKeys = 20

// keyNames gives each key that is no character its stored name, and then its other spellings.
var keyNames = func() map[rune][]string {
	names := map[rune][]string{
		tea.KeyLeft:      {"left", "←", "⬅", "leftarrow", "arrowleft"},
		tea.KeyRight:     {"right", "→", "➡", "rightarrow", "arrowright"},
		tea.KeyUp:        {"up", "↑", "⬆", "uparrow", "arrowup"},
		tea.KeyDown:      {"down", "↓", "⬇", "downarrow", "arrowdown"},
		tea.KeySpace:     {"space", "spacebar", "spc", "␣"},
		tea.KeyEnter:     {"enter", "return", "ret", "↵", "⏎", "↩"},
		tea.KeyTab:       {"tab", "⇥"},
		tea.KeyBackspace: {"backspace", "bksp", "bs", "⌫"},
		tea.KeyEscape:    {"esc", "escape", "⎋"},
		tea.KeyHome:      {"home"},
		tea.KeyEnd:       {"end"},
		tea.KeyPgUp:      {"pgup", "pageup"},
		tea.KeyPgDown:    {"pgdown", "pagedown", "pgdn"},
		tea.KeyInsert:    {"insert", "ins"},
		tea.KeyDelete:    {"delete", "del", "⌦"},
		shiftKey.code:    {"shift", "⇧", "lshift", "rshift", "leftshift", "rightshift"},
		ctrlKey.code:     {"ctrl", "control", "ctl", "⌃", "lctrl", "rctrl", "leftctrl", "rightctrl"},
	}
	for i := range rune(functionKeys) {
		names[tea.KeyF1+i] = []string{fmt.Sprint("f", i+1)}
	}
	return names
}()

// spellings also has words for the symbols that a shell makes awkward to type.
var spellings = func() map[string]rune {
	codes := map[string]rune{
		"comma": ',', "period": '.', "dot": '.', "fullstop": '.', "slash": '/', "backslash": '\\', "semicolon": ';',
		"quote": '\'', "apostrophe": '\'', "backtick": '`', "grave": '`', "minus": '-', "plus": '+', "equals": '=',
	}
	for code, names := range keyNames {
		for _, name := range names {
			codes[name] = code
		}
	}
	return codes
}()

var (
	shiftPrefix = regexp.MustCompile(`^(?:shift[+-]|⇧\+?)(.+)`)
	ctrlPrefix  = regexp.MustCompile(`^(?:(?:ctrl|control|ctl|strg)[+-]|c-|\^|⌃\+?)(.+)`)
	// spacedPlus matches the start of a name such as "Ctrl + Z".
	spacedPlus = regexp.MustCompile(`(?i)(ctrl|control|strg|shift)\s*\+\s*(\S)`)
	// The second is the selector that turns an arrow into an emoji.
	withoutJoiners = strings.NewReplacer("-", "", "\ufe0f", "", "_", "")
)

// KeyOf returns the Key of an event, or false if a modifier such as Alt is held with it.
// Shift does not count together with Ctrl, since most terminals do not report it.
func KeyOf(event tea.Key) (Key, bool) {
	switch event.Code {
	case tea.KeyLeftShift, tea.KeyRightShift:
		return shiftKey, true
	case tea.KeyLeftCtrl, tea.KeyRightCtrl:
		return ctrlKey, true
	}
	key := Key{event.Code, event.Mod & tea.ModShift}
	if event.Mod&tea.ModCtrl != 0 {
		key.mod = tea.ModCtrl
	}
	return key, event.Mod&^(tea.ModShift|tea.ModCtrl) == 0
}

// ParseKey reads a key as String or Label writes it, or by another usual name.
func ParseKey(name string) (Key, error) {
	var key Key
	bare := strings.ToLower(name)
	if match := shiftPrefix.FindStringSubmatch(bare); match != nil {
		bare, key.mod = match[1], tea.ModShift
	} else if match := ctrlPrefix.FindStringSubmatch(bare); match != nil {
		bare, key.mod = match[1], tea.ModCtrl
	}
	if code, ok := spellings[withoutJoiners.Replace(bare)]; ok {
		key.code = code
	} else if code, size := utf8.DecodeRuneInString(bare); size == len(bare) && code != utf8.RuneError && unicode.IsPrint(code) {
		key.code = code
	}
	switch {
	case key.mod == tea.ModCtrl:
		if err := checkWithCtrl(key.code); err != nil {
			return Key{}, fmt.Errorf("%q cannot be bound: %w", name, err)
		}
	case key.code == '?':
		return Key{}, fmt.Errorf("%q always shows the help; choose another key", key.code)
	case key.code == 0, key.mod == tea.ModShift && (unicode.IsPrint(key.code) || key.IsModifier()):
		return Key{}, fmt.Errorf("%q is not a key; give one character, or a name such as left, shift+left, ctrl+z, space, shift or f1", name)
	}
	return key, nil
}

// checkWithCtrl refuses a key that terminals cannot report together with Ctrl.
func checkWithCtrl(code rune) error {
	switch {
	case code == 'c':
		return errors.New("it always quits")
	case strings.ContainsRune("hijm", code):
		return errors.New("terminals send Ctrl with H, I, J and M as Backspace, Tab or Enter")
	case 'a' <= code && code <= 'z', code == tea.KeySpace, code > tea.KeyExtended && !(Key{code: code}).IsModifier():
		return nil
	default:
		return errors.New("with Ctrl, give one letter from a to z, space, or a key such as left, home or f1")
	}
}

// splitKeys parts a list of keys at its spaces, but not inside a name such as "page up".
func splitKeys(list string) (names []string) {
	for word := range strings.FieldsSeq(spacedPlus.ReplaceAllString(list, "$1+$2")) {
		if last := len(names) - 1; last >= 0 && isOneName(names[last], word) {
			names[last] += word
		} else {
			names = append(names, word)
		}
	}
	return names
}

// isOneName reports whether two words name one key. Single letters are always keys of their own.
func isOneName(first, second string) bool {
	_, ok := spellings[strings.ToLower(first+second)]
	return ok && len(first) > 1 && len(second) > 1
}

func (k Key) String() string {
	name := string(k.code)
	if names, ok := keyNames[k.code]; ok {
		name = names[0]
	}
	switch k.mod {
	case tea.ModShift:
		return "shift+" + name
	case tea.ModCtrl:
		return "ctrl+" + name
	default:
		return name
	}
}

var arrows = strings.NewReplacer("left", "←", "right", "→", "pgup", "pgup", "pgdown", "pgdown", "up", "↑", "down", "↓")

// Label is the key's name on screen.
func (k Key) Label() string { return arrows.Replace(k.String()) }

// IsModifier reports whether the key is Shift or Ctrl, which a terminal reports
// only if it has held keys.
func (k Key) IsModifier() bool { return k.code == shiftKey.code || k.code == ctrlKey.code }
