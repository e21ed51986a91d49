package terminal

import (
	"context"
	"io"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/colorprofile"
	"go.uber.org/goleak"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

// A rig is both the connection and the model of a running Terminal. The model
// shows the last key pressed, and quits on q.
type rig struct {
	io.Reader
	t        *testing.T
	terminal *Terminal
	keys     *io.PipeWriter
	cancel   context.CancelFunc
	result   chan error

	// mu guards the rest, which tests change through with.
	mu       sync.Mutex
	writes   []string
	stall    chan struct{} // if not nil, writes wait until it is closed
	writeErr error
	answers  []time.Duration

	messages      []string
	view          tea.View
	tick          time.Time
	steps         int // how many more pooled ticks the model wants
	profile       colorprofile.Profile
	command       tea.Cmd // returned by the next Update
	panicIn       string  // the name of a method
	closes        int
	writesAtClose int
}

// bubble runs a test in fake time. It fails if a goroutine outlives the connection.
func bubble(t *testing.T, name string, test func(*testing.T, *rig)) {
	t.Run(name, func(t *testing.T) {
		synctest.Test(t, func(t *testing.T) {
			r := &rig{t: t, result: make(chan error, 1), profile: colorprofile.ANSI}
			r.Reader, r.keys = io.Pipe()
			r.terminal = New(r, Config{Answered: func(d time.Duration) { r.with(func() { r.answers = append(r.answers, d) }) }})
			defer synctest.Wait()
			defer func() { _ = r.keys.Close() }()
			test(t, r)
		})
	})
}

func (r *rig) with(f func()) {
	r.mu.Lock()
	defer r.mu.Unlock()
	f()
}

func (r *rig) run() {
	ctx, cancel := context.WithCancel(context.Background())
	r.cancel = cancel
	r.t.Cleanup(cancel)
	go func() { r.result <- r.terminal.Run(ctx, r) }()
	synctest.Wait()
}

// gateWorkers makes each job wait for a value on the returned channel, or for its close.
func (r *rig) gateWorkers() chan<- struct{} {
	worker := make(chan struct{})
	r.terminal.jobs = func(context.Context) (func(), error) {
		<-worker
		return func() {}, nil
	}
	return worker
}

// start runs the terminal, and forgets the first message and the first screen.
func (r *rig) start() {
	r.run()
	r.expect("80x24")
	r.output()
}

func (r *rig) send(input string) {
	_, _ = io.WriteString(r.keys, input)
	synctest.Wait()
}

// expect checks the messages since it was last called.
func (r *rig) expect(want string) {
	r.t.Helper()
	synctest.Wait()
	var got string
	r.with(func() { got, r.messages = strings.Join(r.messages, " "), nil })
	if got != want {
		r.t.Errorf("the model got %q, want %q", got, want)
	}
}

// output returns the writes since it was last called.
func (r *rig) output() (writes []string) {
	synctest.Wait()
	r.with(func() { writes, r.writes = r.writes, nil })
	return writes
}

func (r *rig) Write(p []byte) (n int, err error) {
	var stall chan struct{}
	if r.with(func() { stall = r.stall }); stall != nil {
		<-stall
	}
	r.with(func() {
		if err = r.writeErr; err == nil {
			n, r.writes = len(p), append(r.writes, string(p))
		}
	})
	return n, err
}

// method runs the body of one of the model's methods.
func (r *rig) method(name string, body func()) {
	r.with(func() {
		if body(); r.panicIn == name {
			panic("boom")
		}
	})
}

func (r *rig) Init() tea.Cmd {
	r.method("Init", func() {})
	return nil
}

func (r *rig) Update(msg tea.Msg) (_ tea.Model, cmd tea.Cmd) {
	r.method("Update", func() {
		r.messages = append(r.messages, describe(msg))
		cmd, r.command = r.command, nil
		switch msg := msg.(type) {
		case TickMsg:
			if !time.Now().Before(r.tick) {
				r.tick = time.Time{}
			}
			if msg.Pooled {
				r.steps--
			}
		case tea.KeyPressMsg:
			if r.view.Content = msg.Text; msg.Code == 'q' {
				cmd = tea.Quit
			}
		}
	})
	return r, cmd
}

func (r *rig) View() (view tea.View) {
	r.method("View", func() { view = r.view })
	return view
}

func (r *rig) Paint(*Canvas) { r.method("Paint", func() {}) }

func (r *rig) NextTick() (at time.Time) {
	r.method("NextTick", func() {
		if at = r.tick; r.steps > 0 {
			at = time.Now()
		}
	})
	return at
}

func (r *rig) Profile() (profile colorprofile.Profile) {
	r.method("Profile", func() { profile = r.profile })
	return profile
}

func (r *rig) Close() {
	r.method("Close", func() { r.closes, r.writesAtClose = r.closes+1, len(r.writes) })
}
