package terminal

import (
	"context"
	"fmt"
	"reflect"
	"runtime/debug"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	tea "charm.land/bubbletea/v2"

	"github.com/sshtris/sshtris/internal/job"
)

// A device is the far end of a connection: a text terminal, or a page in a browser.
type device interface {
	// listen sends the connection's input to the program. It has a goroutine of its own.
	listen()
	// start tells the model what is known about the device before the first frame.
	start()
	// receive passes on to the model a message that listen sent.
	receive(input tea.Msg)
	// appendFrame appends what brings the device up to date with the canvas and a view.
	appendFrame(dst []byte, view tea.View) []byte
	// leave follows the end of the program.
	leave()
}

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

	device    device
	canvas    Canvas
	tickAlarm alarm

	messages int       // that the model has had
	updated  bool      // the model has had a message since it was last drawn
	busy     bool      // after its last tick, the model wanted another at once
	ended    bool      // the model is to have no more
	commands []tea.Cmd // what it has returned during this Update
}

var outputBuffers = sync.Pool{New: func() any { return new([]byte) }}

func newSession(ctx context.Context, cancel context.CancelFunc, t *Terminal, model Model) *session {
	s := &session{terminal: t, model: model, ctx: ctx, cancel: cancel}
	s.tickAlarm.ring = func() { t.post(tickDue) }
	if t.browser {
		s.device = &browser{session: s}
	} else {
		s.device = newTTY(s)
	}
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
		s.device.start()
		s.draw()
	})
	return s.takeCommands()
}

// filter takes each message as the program receives it. After every Update, Bubble
// Tea wakes a goroutine to be given its command, even a nil one, so a message
// goes on to Update only if there is a command to give.
func (s *session) filter(_ tea.Model, msg tea.Msg) tea.Msg {
	switch msg.(type) {
	case *chunk, inputTimeout, *browserInput, eventsMsg:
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
		keys, before := 0, s.messages
		switch msg.(type) {
		case *chunk, inputTimeout, *browserInput:
			s.device.receive(msg)
			keys = max(s.messages-before, 1)
		case eventsMsg:
			e, width, height := s.terminal.collect()
			if s.handle(e, width, height); e&resized != 0 {
				keys = keysPerResize
			}
		default:
			s.deliver(msg)
		}
		s.draw()
		if keys > 0 && s.terminal.throttle != nil && s.running() {
			s.terminal.throttle(keys)
		}
	})
}

// View is empty: Bubble Tea asks after every message, and has no renderer.
func (s *session) View() tea.View { return tea.View{} }

func (s *session) handle(e events, width, height int) {
	if t, ok := s.device.(*tty); ok && e&disturbed != 0 {
		t.reset()
	}
	if e&(resized|disturbed) != 0 {
		s.canvas.Resize(width, height)
		s.deliver(tea.WindowSizeMsg{Width: s.canvas.width, Height: s.canvas.height})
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
	s.deliver(TickMsg{Pooled: s.busy})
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
	s.messages++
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

	buffer := outputBuffers.Get().(*[]byte)
	defer outputBuffers.Put(buffer)
	out := s.device.appendFrame((*buffer)[:0], view)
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

// answer draws the effect of keys that were read at some moment, and reports how long that took.
func (s *session) answer(read time.Time) {
	if s.draw() && s.terminal.answered != nil {
		s.terminal.answered(time.Since(read))
	}
}

// takeCopy returns any line that the model has for the clipboard.
func (s *session) takeCopy() string {
	if copier, ok := s.model.(Copier); ok {
		return copier.TakeCopy()
	}
	return ""
}

func (s *session) close() {
	s.tickAlarm.set(time.Time{})
	s.guard(s.model.Close)
}

func (s *session) schedule(cmd tea.Cmd) {
	if cmd == nil {
		return
	}
	// Bubble Tea would learn of this only after more keys had reached the model.
	if reflect.ValueOf(cmd).Pointer() == reflect.ValueOf(tea.Quit).Pointer() {
		s.ended, s.commands = true, append(s.commands, cmd)
		return
	}
	s.commands = append(s.commands, s.guarded(cmd))
}

func (s *session) takeCommands() tea.Cmd {
	commands := s.commands
	s.commands = nil
	return tea.Batch(commands...)
}

var commandList = reflect.TypeFor[[]tea.Cmd]()

// guarded returns cmd as a job and under guard, with any commands that it returns in turn.
func (s *session) guarded(cmd tea.Cmd) tea.Cmd {
	if cmd == nil {
		return nil
	}
	return func() (msg tea.Msg) {
		_ = s.terminal.jobs.Run(s.ctx, func(*job.Job) error { // It fails only if the session has ended.
			s.guard(func() { msg = cmd() })
			return nil
		})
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
