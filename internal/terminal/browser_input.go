package terminal

import (
	"cmp"
	"fmt"
	"time"
	"unicode"
	"unicode/utf8"

	tea "charm.land/bubbletea/v2"
)

// maxTypedRunes is the most characters of one message that count as typed. More are a paste.
const maxTypedRunes = 4

// A browserInput is one message from a page.
type browserInput struct {
	// Type is down, repeat or up for a key; press or release for a button; or
	// text, paste, tap, blur, size or offline.
	Type string `json:"type"`
	// Code and Key are those of a KeyboardEvent. For a button, Key is its control.
	Code  string `json:"code"`
	Key   string `json:"key"`
	Ctrl  bool   `json:"ctrl"`
	Shift bool   `json:"shift"`
	Text  string `json:"text"`
	X     int    `json:"x"`
	Y     int    `json:"y"`

	at time.Time // when it was read
}

// namedKeys gives the keys that type nothing, by KeyboardEvent.key or KeyboardEvent.code.
var namedKeys = func() map[string]rune {
	keys := map[string]rune{
		"ArrowLeft": tea.KeyLeft, "ArrowRight": tea.KeyRight, "ArrowUp": tea.KeyUp, "ArrowDown": tea.KeyDown,
		"Enter": tea.KeyEnter, "Tab": tea.KeyTab, "Backspace": tea.KeyBackspace, "Escape": tea.KeyEscape,
		"Home": tea.KeyHome, "End": tea.KeyEnd, "PageUp": tea.KeyPgUp, "PageDown": tea.KeyPgDown,
		"Insert": tea.KeyInsert, "Delete": tea.KeyDelete,
		"ShiftLeft": tea.KeyLeftShift, "ShiftRight": tea.KeyRightShift, "ControlLeft": tea.KeyLeftCtrl, "ControlRight": tea.KeyRightCtrl,
	}
	for i := range rune(20) {
		keys[fmt.Sprint("F", i+1)] = tea.KeyF1 + i
	}
	return keys
}()

// usPositions gives what each KeyboardEvent.code types on a US keyboard.
var usPositions = func() map[string]rune {
	keys := map[string]rune{
		"Space": ' ', "Backquote": '`', "Minus": '-', "Equal": '=', "BracketLeft": '[', "BracketRight": ']',
		"Backslash": '\\', "Semicolon": ';', "Quote": '\'', "Comma": ',', "Period": '.', "Slash": '/',
	}
	for r := 'a'; r <= 'z'; r++ {
		keys["Key"+string(unicode.ToUpper(r))] = r
	}
	for r := '0'; r <= '9'; r++ {
		keys["Digit"+string(r)], keys["Numpad"+string(r)] = r, r
	}
	return keys
}()

// translate delivers what the input means to a model. Unless releases are live,
// keys arrive as a terminal without the kitty protocol would send them.
func (in *browserInput) translate(live bool, deliver func(tea.Msg)) {
	switch in.Type {
	case "down", "repeat":
		if key, ok := in.key(live); ok {
			key.IsRepeat = live && in.Type == "repeat"
			deliver(tea.KeyPressMsg(key))
		}
	case "up":
		if key, ok := in.key(live); ok && live {
			deliver(tea.KeyReleaseMsg(key))
		}
	case "press", "release":
		deliver(ButtonMsg{Control: in.Key, Pressed: in.Type == "press"})
	case "text", "paste":
		text := oneLine(in.Text)
		if in.Type == "text" && utf8.RuneCountInString(text) <= maxTypedRunes {
			for _, r := range text {
				deliver(tea.KeyPressMsg{Code: unicode.ToLower(r), Text: string(r)})
			}
		} else if text != "" {
			deliver(tea.PasteMsg{Content: text})
		}
	case "tap":
		deliver(TapMsg{in.X, in.Y})
	case "blur":
		deliver(tea.BlurMsg{})
	case "offline":
		deliver(OfflineMsg{})
	}
}

// key reads a key by its position in a game, and elsewhere by the character on it,
// which is what the hints name. It reports false for a key that means nothing.
func (in *browserInput) key(byPosition bool) (key tea.Key, ok bool) {
	if in.Ctrl {
		key.Mod = tea.ModCtrl
	}
	if key.Code = cmp.Or(namedKeys[in.Key], namedKeys[in.Code]); key.Code != 0 {
		if in.Shift {
			key.Mod |= tea.ModShift
		}
		modifier := key.Code >= tea.KeyLeftShift
		return key, byPosition || !modifier
	}

	key.BaseCode = usPositions[in.Code]
	if r, size := utf8.DecodeRuneInString(in.Key); size == len(in.Key) && printable(r) {
		key.Code = unicode.ToLower(r)
		if !in.Ctrl {
			key.Text = in.Key
		}
	}
	shortcut := in.Ctrl && 'a' <= key.Code && key.Code <= 'z' // Ctrl+Z is the key marked Z, wherever that is.
	if byPosition && key.BaseCode != 0 && !shortcut {
		if in.Shift && key.Code != key.BaseCode && !unicode.IsLetter(key.Code) {
			key.ShiftedCode = key.Code
		}
		key.Code = key.BaseCode
	}
	return key, key.Code != 0
}

// oneLine treats text as the decoder treats a terminal's paste.
func oneLine(text string) string {
	var d decoder
	for _, r := range text {
		if unicode.IsSpace(r) {
			r = ' '
		} else if unicode.IsControl(r) {
			continue
		}
		d.paste(r)
	}
	return string(d.pasted)
}
