package terminal

import (
	"bufio"
	"encoding/json"
	"time"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/x/ansi"
)

// MaxBrowserInput is the most bytes in one message from a page. It has room for
// the longest paste, even if JSON spells each character in six bytes.
const MaxBrowserInput = 6*maxPaste + 256

// BrowserOffline is the message that a transport adds to the input when it loses its
// connection to the browser. The model receives it as an [OfflineMsg].
const BrowserOffline = `{"type":"offline"}` + "\n"

// OfflineMsg says that the page's connection has dropped. If the page reconnects, a
// tea.WindowSizeMsg follows.
type OfflineMsg struct{}

// A BrowserModel is a Model that tells a browser's page more than its cells.
type BrowserModel interface {
	// BrowserState follows each View.
	BrowserState() BrowserState
	// TakeSound returns the name of a sound that it has yet to return, or "".
	TakeSound() string
}

// BrowserState is what a page needs to know about the screen that is up.
type BrowserState struct {
	Playing bool `json:"playing,omitempty"` // a game has the keyboard
	Typing  bool `json:"typing,omitempty"`  // a line of text has it
	// Keys names the keys in use that the page would otherwise leave to the browser,
	// with spaces between them: "ctrl+z f1".
	Keys string `json:"keys,omitempty"`
	// Lacks names the controls that do nothing in the game's mode, in the same way.
	Lacks string `json:"lacks,omitempty"`
	// Back is the command that returns to this screen after a reconnection.
	Back string `json:"back,omitempty"`
}

// TapMsg is a click or a tap on a cell.
type TapMsg struct{ X, Y int }

// ButtonMsg is a press or a release of an on-screen button, which is named after a game's control.
type ButtonMsg struct {
	Control string
	Pressed bool
}

// A browser is the device that is sent cells, and reports every key's position and release.
type browser struct {
	*session
	state  BrowserState // as last sent
	wanted bool         // the view asks for releases
	live   bool         // the model has been told that they are reported
}

// listen ends the program at the end of the input, or at a message that no page would send.
func (b *browser) listen() {
	defer b.program.Send(tea.QuitMsg{}) // Program.Quit would do nothing if the program had yet to start.
	lines := bufio.NewScanner(b.terminal.conn)
	lines.Buffer(make([]byte, 0, readSize), MaxBrowserInput)
	for lines.Scan() && b.ctx.Err() == nil {
		input := &browserInput{at: time.Now()}
		if json.Unmarshal(lines.Bytes(), input) != nil {
			return
		}
		b.program.Send(input)
	}
}

func (b *browser) start() {
	b.deliver(tea.BackgroundColorMsg{Color: ansi.RGBColor{R: pageBackground >> 16, G: pageBackground >> 8 & 0xff, B: pageBackground & 0xff}})
	b.deliver(ReleasesMsg{Reported: true})
}

func (b *browser) receive(msg tea.Msg) {
	input := msg.(*browserInput)
	if input.Type == "size" {
		b.terminal.Resize(input.X, input.Y)
		return
	}
	if b.live != b.wanted {
		b.live = b.wanted
		b.deliver(ReleasesMsg{Reported: true, Live: b.live})
	}
	input.translate(b.live, b.deliver)
	b.answer(input.at)
}

// appendFrame appends one JSON object with the fields that have changed, or nothing if none has.
func (b *browser) appendFrame(dst []byte, view tea.View) []byte {
	b.wanted = view.KeyboardEnhancements.ReportEventTypes
	start, repaint := len(dst), b.canvas.repaint
	dst = b.canvas.appendCellFields(dst, b.model.Profile())
	var sound string
	if model, ok := b.model.(BrowserModel); ok {
		if state := model.BrowserState(); repaint || state != b.state {
			b.state = state
			dst = appendField(dst, "state", b.state)
		}
		sound = model.TakeSound()
	}
	if alert, ok := b.takeAlert(); ok {
		if dst = appendField(dst, "title", alert.Title); alert.Title != "" {
			sound = "bell"
		}
	}
	if sound != "" {
		dst = appendField(dst, "sound", sound)
	}
	if line := b.takeCopy(); line != "" {
		dst = appendField(dst, "copy", line)
	}
	if len(dst) == start {
		return dst
	}
	dst[start] = '{' // in place of the first field's comma
	return append(dst, '}', '\n')
}

// leave does nothing, since a page has no modes to restore.
func (b *browser) leave() {}

// appendField appends a comma and a field of a JSON object.
func appendField(dst []byte, name string, value any) []byte {
	encoded, _ := json.Marshal(value) // Strings and plain structs always encode.
	return append(append(append(append(dst, `,"`...), name...), `":`...), encoded...)
}
