// Package terminal runs one Bubble Tea program on a remote terminal. It owns the
// terminal's modes, the decoding of its keys, and a canvas whose changed cells
// are written at once after each message. There is no frame timer, so a still
// screen costs nothing.
//
// A model is sent tea.WindowSizeMsg first, then tea.KeyPressMsg,
// tea.KeyReleaseMsg, tea.BlurMsg, tea.BackgroundColorMsg, this package's own
// messages and the results of its commands. A paste is never keys: its first
// 48 KiB come as a tea.PasteMsg, on one line. In keys and pastes alike,
// U+FFFD stands for what is not printable UTF-8.
//
// A key that types a character has that character, in lower case, as its Code,
// and never has Shift; Text is what was typed. Lock modifiers are removed, and
// the keypad gives the plain keys. Under the kitty protocol more is known:
// BaseCode is the key's place on a US keyboard, or else its own code, and a
// symbol typed with Shift is the ShiftedCode of the unshifted key.
package terminal

import (
	"context"
	"fmt"
	"io"
	"sync"
	"time"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/colorprofile"

	"github.com/sshtris/sshtris/internal/job"
)

const (
	// resizeInterval is the least time between two repaints for a change of size.
	resizeInterval = 50 * time.Millisecond
	// keysPerResize is how many keys such a repaint counts as, for Config.Throttle.
	keysPerResize = 12
)

// Model is a Bubble Tea model that can paint on a canvas. Its methods are
// called from Run's goroutine, and its Update must return a Model. The keys of
// one read count as one update: View and the rest follow the last of them.
//
// Of its tea.View, Content is drawn as by [Canvas.Frame], and
// KeyboardEnhancements.ReportEventTypes asks for key releases. Once Update returns
// tea.Quit itself, it is sent nothing more; inside another command, tea.Quit
// takes effect only when that command has run.
type Model interface {
	tea.Model
	// Paint draws the live parts over the frame, after every update. The canvas
	// keeps what was painted before, unless it is Fresh.
	Paint(*Canvas)
	// NextTick is when the model next wants a TickMsg, or zero for never.
	NextTick() time.Time
	// Profile is the colours to draw with. A change repaints everything.
	Profile() colorprofile.Profile
	// Close is called once when the program has ended, even by a panic, before
	// anything more is written.
	Close()
}

// TickMsg is sent when NextTick comes, and after Wake. It may be sent at other times too.
type TickMsg struct {
	// Pooled is true if the tick runs in the worker pool, so the model may do one step
	// of a long job. A tick is pooled if NextTick was already due after the previous tick.
	Pooled bool
}

// ReleasesMsg tells of a change in how the terminal reports key releases.
type ReleasesMsg struct {
	Reported bool // it can, when a view asks
	Live     bool // it does, for the keys that follow this message
}

// BunchMsg says that the next so many key presses are alike and came in one
// read, as a held key's do when the link has stalled.
type BunchMsg int

// A Copier is a Model that offers lines to the terminal's clipboard. Not every
// terminal takes them, so the last one is also printed on leaving, where it can be
// selected in one piece.
type Copier interface {
	// TakeCopy returns a printable line that it has yet to return, or "".
	TakeCopy() string
}

// Config describes a terminal.
type Config struct {
	// Width and Height are limited as for NewCanvas.
	Width, Height int
	// Answered, if not nil, is given the time from reading keys to having written
	// their output. Keys that change nothing are not reported.
	Answered func(time.Duration)
	// Throttle, if not nil, is told how many keys have just been handled, and may
	// wait. Any other input counts as one key, and a change of size as several.
	Throttle func(keys int)
	// Jobs runs the model's commands, so none of them may sleep or wait. It also runs
	// the ticks of a busy model, which is one that asks for its next tick at once.
	Jobs job.Pool
	// Browser means that the far end is the browser door's page, and not a text
	// terminal. Each direction then carries JSON objects, one on each line.
	Browser bool
}

// PanicError is a panic in a model or in one of its commands.
type PanicError struct {
	Value any
	Stack []byte
}

// Error gives the panic's value and stack.
func (e *PanicError) Error() string { return fmt.Sprintf("panic: %v\n\n%s", e.Value, e.Stack) }

// A Terminal is the far end of a raw connection.
type Terminal struct {
	conn     io.ReadWriter
	answered func(time.Duration)
	throttle func(keys int)
	jobs     job.Pool
	browser  bool

	mu            sync.Mutex
	program       *tea.Program // nil unless running
	pending       events       // while there are any, one eventsMsg is on its way
	width, height int
	resizing      bool // a resized event is pending, or waiting for nextResize
	nextResize    time.Time
}

// events is a set of things that happened outside the program's goroutine.
type events uint8

const (
	woken events = 1 << iota
	tickDue
	resized
	disturbed
)

// eventsMsg tells the program to collect the pending events.
type eventsMsg struct{}

// New returns a Terminal on conn, which it does not touch until Run.
func New(conn io.ReadWriter, config Config) *Terminal {
	return &Terminal{
		conn: conn, answered: config.Answered, throttle: config.Throttle, jobs: config.Jobs,
		browser: config.Browser, width: config.Width, height: config.Height,
	}
}

// Run runs the model, closes it and restores the terminal. It returns nil after
// tea.Quit, the end of input or the end of ctx, and otherwise a write error or a
// *PanicError. Call it once.
//
// Only closing the connection ends a stalled write. Close it after Run too: a
// goroutine may still be in its Read.
func (t *Terminal) Run(ctx context.Context, model Model) error {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	s := newSession(ctx, cancel, t, model)
	s.program = tea.NewProgram(s,
		tea.WithContext(ctx), tea.WithFilter(s.filter),
		tea.WithoutRenderer(), tea.WithoutSignalHandler(), tea.WithoutCatchPanics(),
		// Without these it looks at the server's own terminal.
		tea.WithInput(nil), tea.WithOutput(io.Discard), tea.WithEnvironment([]string{}),
		tea.WithWindowSize(defaultWidth, defaultHeight), tea.WithColorProfile(colorprofile.NoTTY),
	)
	t.attach(s.program)
	go s.guard(s.device.listen)

	// With no terminal of its own, Bubble Tea fails only to say that it was stopped.
	s.guard(func() { _, _ = s.program.Run() })
	cancel()
	t.attach(nil)
	s.close()
	s.device.leave()
	return s.failure()
}

// Resize reports the window's new size. It never blocks, and may be called from
// any goroutine at any time. Of many sizes in quick succession, only some are
// drawn, the last among them.
func (t *Terminal) Resize(width, height int) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.width, t.height = width, height
	if t.program != nil && !t.resizing {
		t.resizing = true
		time.AfterFunc(time.Until(t.nextResize), func() { t.post(resized) })
	}
}

// Redraw sets the terminal's modes again and repaints it, for when another program
// has been using it. It may be called as Wake may.
func (t *Terminal) Redraw() { go t.post(disturbed) }

// Size returns the window's size as a model would be told it, which is never 0 or huge.
func (t *Terminal) Size() (width, height int) {
	t.mu.Lock()
	defer t.mu.Unlock()
	return clampSize(t.width, defaultWidth, maxWidth), clampSize(t.height, defaultHeight, maxHeight)
}

// Wake has a TickMsg sent to the model. It never blocks, and may be called from
// any goroutine at any time. Calls made before that message is sent share it.
func (t *Terminal) Wake() {
	if program := t.note(woken); program != nil {
		go program.Send(eventsMsg{})
	}
}

// post is for timers, which have a goroutine of their own to wait in.
func (t *Terminal) post(e events) {
	if program := t.note(e); program != nil {
		program.Send(eventsMsg{})
	}
}

// note records e, and returns the program if the caller must now tell it.
func (t *Terminal) note(e events) *tea.Program {
	t.mu.Lock()
	defer t.mu.Unlock()
	told := t.pending != 0
	t.pending |= e
	if told {
		return nil
	}
	return t.program
}

func (t *Terminal) attach(program *tea.Program) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.program = program
}

// collect takes the pending events, and returns them with the window's size.
func (t *Terminal) collect() (e events, width, height int) {
	t.mu.Lock()
	defer t.mu.Unlock()
	e, t.pending = t.pending, 0
	if e&resized != 0 {
		t.resizing, t.nextResize = false, time.Now().Add(resizeInterval)
	}
	return e, t.width, t.height
}
