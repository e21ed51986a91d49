package terminal

import (
	"context"
	"fmt"
	"io"
	"reflect"
	"runtime/debug"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/x/ansi"
)

// A session is the model that Bubble Tea runs. It passes messages to the real
// model, and draws before its own Update returns.
type session struct {
	terminal *Terminal
	program  *tea.Program
	model    Model
	ctx      context.Context
	cancel   context.CancelFunc
	panicked atomic.Pointer[PanicError] // the first panic, from any goroutine
	writeErr error

	canvas     Canvas
	decoder    decoder
	kitty      kitty
	probe      glyphProbe
	tickAlarm  alarm
	inputAlarm alarm

	bunched tea.Msg // a key press that has yet to be delivered
	bunch   int     // and how many times over

	copied string // the last line that was offered to the clipboard

	entered  bool      // enterModes has been written
	updated  bool      // the model has had a message since it was last drawn
	busy     bool      // after its last tick, the model wanted another at once
	keyed    bool      // and one of them was a key
	ended    bool      // the model is to have no more
	commands []tea.Cmd // what it has returned during this Update
}

var outputBuffers = sync.Pool{New: func() any { return new([]byte) }}

func newSession(ctx context.Context, cancel context.CancelFunc, t *Terminal, model Model) *session {
	s := &session{terminal: t, model: model, ctx: ctx, cancel: cancel}
	s.decoder.emit = s.input
	s.tickAlarm.ring = func() { t.post(tickDue) }
	s.inputAlarm.ring = func() { t.post(inputDue) }
	return s
}

// Init gives the model its size and draws the first screen.
func (s *session) Init() tea.Cmd {
	// Even with no renderer, Bubble Tea keeps a goroutine and a frame timer for
	// one, and wakes them for each message. This ends both, and has no terminal
	// to fail on.
	_ = s.program.ReleaseTerminal()
	s.guard(func() {
		s.schedule(s.model.Init())
		e, width, height := s.terminal.collect()
		s.handle(e|resized, width, height)
		s.draw()
	})
	return s.takeCommands()
}

// filter takes each message as the program receives it. After every Update, Bubble
// Tea wakes a goroutine to be given its command, even a nil one, so a message
// goes on to Update only if there is a command to give.
func (s *session) filter(_ tea.Model, msg tea.Msg) tea.Msg {
	switch msg.(type) {
	case *chunk, eventsMsg:
		if s.receive(msg); len(s.commands) == 0 {
			return nil
		}
		return commandsMsg{}
	default:
		return msg
	}
}

// commandsMsg says that the model has returned commands.
type commandsMsg struct{}

// Update handles a command's result, and hands over the model's commands.
func (s *session) Update(msg tea.Msg) (tea.Model, tea.Cmd) {
	switch msg.(type) {
	case commandsMsg:
	case tea.WindowSizeMsg, tea.ColorProfileMsg, tea.EnvMsg: // Bubble Tea's own, about no terminal.
	default:
		s.receive(msg)
	}
	return s, s.takeCommands()
}

// receive handles one message, or one read's keys.
func (s *session) receive(msg tea.Msg) {
	s.guard(func() {
		switch msg := msg.(type) {
		case *chunk:
			s.read(msg)
		case eventsMsg:
			s.handle(s.terminal.collect())
		default:
			s.deliver(msg)
		}
		s.draw()
		s.inputAlarm.set(s.decoder.deadline)
	})
}

// View is empty: Bubble Tea asks after every message, and has no renderer.
func (s *session) View() tea.View { return tea.View{} }

func (s *session) read(c *chunk) {
	s.keyed = false
	s.decoder.feed(c.bytes(), time.Now())
	if c.last {
		s.decoder.expire()
	}
	s.deliverBunch()
	if s.draw() && s.keyed && s.terminal.answered != nil {
		s.terminal.answered(time.Since(c.at))
	}
	if c.last {
		s.schedule(tea.Quit)
	}
}

// input takes a decoded message. A key press is kept back until it is known how
// many like it follow in the same read.
func (s *session) input(msg tea.Msg) {
	if s.bunch > 0 && msg == s.bunched {
		s.bunch++
		return
	}
	s.deliverBunch()
	switch answer := msg.(type) {
	case tea.KeyPressMsg:
		s.bunched, s.bunch, s.keyed = msg, 1, true
	case attributesAnswer:
	case cursorAnswer:
		if glyphs := answer.glyphs(); s.probe.hear(glyphs, &s.canvas) {
			s.deliver(glyphs)
		}
	case flagsAnswer:
		if s.kitty.hear(answer) {
			s.deliver(s.kitty.state)
		}
	case tea.KeyReleaseMsg:
		s.keyed = true
		s.deliver(msg)
	default:
		s.deliver(msg)
	}
}

func (s *session) deliverBunch() {
	if s.bunch > 1 {
		s.deliver(BunchMsg(s.bunch))
	}
	for ; s.bunch > 0; s.bunch-- {
		s.deliver(s.bunched)
	}
}

func (s *session) handle(e events, width, height int) {
	if e&resized != 0 {
		s.canvas.Resize(width, height)
		s.deliver(tea.WindowSizeMsg{Width: s.canvas.width, Height: s.canvas.height})
	}
	if e&inputDue != 0 {
		s.inputAlarm.rang()
		if !time.Now().Before(s.decoder.deadline) {
			s.decoder.expire()
			s.deliverBunch()
		}
	}
	if e&tickDue != 0 {
		s.tickAlarm.rang()
	}
	if e&(tickDue|woken) != 0 {
		s.tick()
	}
}

// tick delivers a TickMsg. If the model is busy with long work, that is a step of a job.
func (s *session) tick() {
	if s.busy && s.terminal.jobs != nil {
		release, err := s.terminal.jobs(s.ctx)
		if err != nil {
			s.ended = true
			return
		}
		defer release()
	}
	s.deliver(TickMsg{})
	next := s.model.NextTick()
	s.busy = !next.IsZero() && !next.After(time.Now())
}

func (s *session) running() bool { return !s.ended && s.failure() == nil }

func (s *session) deliver(msg tea.Msg) {
	if !s.running() {
		return
	}
	model, cmd := s.model.Update(msg)
	s.model, s.updated = model.(Model), true
	s.schedule(cmd)
}

// draw brings the terminal up to date, and reports whether it wrote anything.
func (s *session) draw() bool {
	if !s.updated || !s.running() {
		return false
	}
	s.updated = false
	view := s.model.View()
	s.canvas.Frame(view.Content)
	s.model.Paint(&s.canvas)
	s.tickAlarm.set(s.model.NextTick())
	profile := s.model.Profile()

	buffer := outputBuffers.Get().(*[]byte)
	defer outputBuffers.Put(buffer)
	out := (*buffer)[:0]
	if !s.entered {
		out, s.entered = append(out, enterModes...), true
	}
	if copier, ok := s.model.(Copier); ok {
		if line := copier.TakeCopy(); line != "" {
			out, s.copied = append(out, ansi.SetSystemClipboard(line)...), line
		}
	}
	out = s.probe.appendDue(out, &s.canvas)
	out = s.kitty.appendChange(out, view.KeyboardEnhancements.ReportEventTypes)
	out = s.canvas.Flush(out, profile)
	*buffer = out
	if len(out) == 0 {
		return false
	}
	if _, err := s.terminal.conn.Write(out); err != nil {
		s.writeErr = fmt.Errorf("write to terminal: %w", err)
		s.cancel()
		return false
	}
	return true
}

func (s *session) close() {
	s.tickAlarm.set(time.Time{})
	s.inputAlarm.set(time.Time{})
	s.guard(s.model.Close)
}

// restore undoes every mode, and reports whether to expect an answer. If the
// write fails, the player has gone and there is nothing to restore.
func (s *session) restore() bool {
	if !s.entered {
		return false
	}
	var copied string
	if s.copied != "" {
		copied = s.copied + "\r\n"
	}
	_, err := io.WriteString(s.terminal.conn, leaveModes+copied+askAttributes)
	return err == nil
}

func (s *session) schedule(cmd tea.Cmd) {
	if cmd == nil {
		return
	}
	// Bubble Tea would learn of this only after more keys had reached the model.
	if reflect.ValueOf(cmd).Pointer() == reflect.ValueOf(tea.Quit).Pointer() {
		s.ended = true
	}
	s.commands = append(s.commands, s.guarded(cmd))
}

func (s *session) takeCommands() tea.Cmd {
	commands := s.commands
	s.commands = nil
	return tea.Batch(commands...)
}

var commandList = reflect.TypeFor[[]tea.Cmd]()

// guarded returns cmd under guard, with any commands that it returns in turn.
func (s *session) guarded(cmd tea.Cmd) tea.Cmd {
	if cmd == nil {
		return nil
	}
	return func() (msg tea.Msg) {
		s.guard(func() { msg = cmd() })
		// The results of tea.Batch and tea.Sequence; the latter's type is not exported.
		list := reflect.ValueOf(msg)
		if !list.IsValid() || !list.CanConvert(commandList) {
			return msg
		}
		commands := slices.Clone(list.Convert(commandList).Interface().([]tea.Cmd))
		for i, inner := range commands {
			commands[i] = s.guarded(inner)
		}
		return reflect.ValueOf(commands).Convert(list.Type()).Interface()
	}
}

// guard calls f. If it panics, the session ends rather than the process.
func (s *session) guard(f func()) {
	defer func() {
		if value := recover(); value != nil {
			s.panicked.CompareAndSwap(nil, &PanicError{Value: value, Stack: debug.Stack()})
			s.cancel()
		}
	}()
	f()
}

// failure puts a panic before a write error, which is only a player leaving.
func (s *session) failure() error {
	if err := s.panicked.Load(); err != nil {
		return err
	}
	return s.writeErr
}
