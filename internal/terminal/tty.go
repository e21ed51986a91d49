package terminal

import (
	"io"
	"time"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/x/ansi"
)

// A tty is the device that speaks in escape sequences.
type tty struct {
	*session
	reader     *reader
	decoder    decoder
	kitty      kitty
	title      titleBar
	probe      glyphProbe
	inputAlarm alarm

	bunched tea.Msg // a key press that has yet to be delivered
	bunch   int     // and how many times over
	keyed   bool    // the read in hand had a key in it

	copied    string // the last line that was offered to the clipboard
	entered   bool   // enterModes has been written
	modesLost bool   // and must be written again
}

// inputTimeout says that the rest of an unfinished sequence may be overdue.
type inputTimeout struct{}

func newTTY(s *session) *tty {
	t := &tty{session: s, reader: newReader(s.terminal.conn)}
	t.decoder.emit = t.input
	t.inputAlarm.ring = func() { s.program.Send(inputTimeout{}) }
	return t
}

func (t *tty) listen() { t.reader.run(t.ctx, t.program) }

// start does nothing, since a terminal has to be asked about itself.
func (t *tty) start() {}

func (t *tty) receive(input tea.Msg) {
	if c, ok := input.(*chunk); ok {
		t.read(c)
	} else if t.inputAlarm.rang(); !time.Now().Before(t.decoder.deadline) {
		t.decoder.expire()
		t.deliverBunch()
	}
	t.inputAlarm.set(t.decoder.deadline)
}

func (t *tty) read(c *chunk) {
	t.keyed = false
	t.decoder.feed(c.bytes(), time.Now())
	if c.last {
		t.decoder.expire()
	}
	t.deliverBunch()
	if t.keyed {
		t.answer(c.at)
	} else {
		t.draw()
	}
	if c.last {
		t.schedule(tea.Quit)
	}
}

// input takes a decoded message. A key press is kept back until it is known how
// many like it follow in the same read.
func (t *tty) input(msg tea.Msg) {
	msg = t.kitty.markRepeats(msg)
	if t.bunch > 0 && msg == t.bunched {
		t.bunch++
		return
	}
	t.deliverBunch()
	switch answer := msg.(type) {
	case tea.KeyPressMsg:
		t.bunched, t.bunch, t.keyed = msg, 1, true
	case attributesAnswer:
	case cursorAnswer:
		if glyphs := answer.glyphs(); t.probe.hear(glyphs, &t.canvas) {
			t.deliver(glyphs)
		}
	case flagsAnswer:
		if t.kitty.hear(answer) {
			t.deliver(t.kitty.state)
		}
	case tea.KeyReleaseMsg:
		t.keyed = true
		t.deliver(msg)
	default:
		t.deliver(msg)
	}
}

func (t *tty) deliverBunch() {
	if t.bunch > 1 {
		t.deliver(BunchMsg(t.bunch))
	}
	for ; t.bunch > 0; t.bunch-- {
		t.deliver(t.bunched)
	}
}

// reset has the next frame set every mode again.
func (t *tty) reset() {
	if t.entered {
		t.modesLost = true
		t.kitty.reset()
	}
}

func (t *tty) appendFrame(dst []byte, view tea.View) []byte {
	if !t.entered || t.modesLost {
		dst, t.entered, t.modesLost = append(dst, enterModes...), true, false
	}
	if line := t.takeCopy(); line != "" {
		dst, t.copied = append(dst, ansi.SetSystemClipboard(line)...), line
	}
	if alert, ok := t.takeAlert(); ok {
		dst = t.title.appendAlert(dst, alert)
	}
	dst = t.probe.appendDue(dst, &t.canvas)
	dst = t.kitty.appendChange(dst, view.KeyboardEnhancements.ReportEventTypes)
	return t.canvas.Flush(dst, t.model.Profile())
}

// leave undoes every mode. If the write fails, the player has gone and there is
// no answer to wait for.
func (t *tty) leave() {
	defer t.reader.stop()
	t.inputAlarm.set(time.Time{})
	if !t.entered {
		return
	}
	var copied string
	if t.copied != "" {
		copied = t.copied + "\r\n"
	}
	if _, err := io.WriteString(t.terminal.conn, string(t.title.appendAlert(nil, Alert{}))+leaveModes+copied+askAttributes); err == nil {
		t.reader.awaitAttributes()
	}
}
