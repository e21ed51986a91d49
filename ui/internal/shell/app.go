// Package shell is what every screen runs in. An [App] is one session's Bubble
// Tea model. It runs the update loop and routes messages between its parts. Each
// part is a type with one job, which App embeds so that screens can call its
// methods directly.
package shell

import (
	"cmp"
	"time"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/colorprofile"

	"github.com/sshtris/sshtris/internal/catalog"
	"github.com/sshtris/sshtris/internal/terminal"
	"github.com/sshtris/sshtris/internal/wire"
	"github.com/sshtris/sshtris/ui/internal/arena"
)

// Config is what a session's screens need.
type Config struct {
	Link wire.Link
	catalog.Venue

	Width, Height int // of the window at first, within a canvas's limits; 0 if unknown

	Profile   colorprofile.Profile // of the client's terminal
	Launch    string               // what this player types before a screen's command, such as "sshtris connect HOST"
	NoServer  bool                 // the arcade is the player's own, and nobody else can come
	RoundTrip func() time.Duration // 0 until it is known
	Region    string               // of the server that runs the screens, if it has one
	KeyDelay  bool                 // the client is an OpenSSH that delays keys

	// Active, if set, counts as a key press for the connection's idle timeout.
	Active func()

	// Connection is nil unless the keys cross a network to reach the session.
	Connection Connection
}

// A Screen is what fills the window.
type Screen interface {
	Update(tea.Msg)
	View() View
}

// A screen may also be any of these.
type (
	// A Painter has live parts, painted over its view.
	Painter interface{ Paint(arena.Brush) }
	// A Ticker changes with time. It says when it next wants a tick, or zero.
	Ticker interface{ NextTick() time.Time }
	// A Listener hears the arcade's events, even while another screen covers it.
	Listener interface{ Hear(wire.Event) }
	// A Closer has something to give up when it is left, or the session ends.
	Closer interface{ Close() }
)

// View is a screen's frame. A screen with live parts caches both strings.
type View struct {
	Body    string
	Hints   string
	spare   bool   // there is a row for a toast, which otherwise covers the hints
	Asking  bool   // the hints are a question, which nothing may cover
	Playing bool   // key releases matter, and Shift and Ctrl are keys
	Lacks   string // as in terminal.BrowserState

	Below string // rows between the body and the hints
	Input string // a line that is being typed, which is shown in place of the hints
	// BodyHints lists any hints that are within the body, so that a tap can find them.
	BodyHints string
}

// App implements terminal.Model.
type App struct {
	stack       // the open screens
	window      // size, theme and page layout
	keyInput    // the keyboard
	client      // requests to the arcade, and its last Status
	preferences // settings and progress
	network     // latency and jitter
	toast       // brief messages
	jobs        // work outside the update loop
	signals     // output that is not cells
	feeds       // chat, news and what is happening now
	alerts      // the bell and the title
	wording     // phrases that depend on there being a server

	Config Config
	// Overlay is nil if there is none.
	Overlay Overlay
	// Route opens a screen that the caller cannot import.
	Route func(catalog.Screen)

	newHelp  func(*App) Screen
	quitting bool
	openedAt time.Time // which the clock of the effects counts from
	effects  arena.Clock
	shown    shownFrame
	browser  browserState
}

// New returns an App with no screen yet. Every page opens the same help.
func New(config Config, newHelp func(*App) Screen) *App {
	a := &App{Config: config, newHelp: newHelp, openedAt: time.Now()}
	a.window = window{Width: cmp.Or(config.Width, defaultWidth), Height: cmp.Or(config.Height, defaultHeight)}
	a.client = client{link: config.Link, toast: &a.toast}
	a.preferences = preferences{Settings: catalog.LoadSettings(nil), client: &a.client}
	a.network = network{conn: config.Connection, client: &a.client, keyboard: &a.Keyboard, settings: &a.Settings}
	a.feeds = emptyFeeds()
	a.wording = wording{noServer: config.NoServer}
	a.Keyboard.Bindings = &a.Settings.Bindings
	a.restyle()
	return a
}

// Quit ends the session once this Update returns.
func (a *App) Quit() { a.quitting = true }

// Quitting reports whether the session is ending because the player chose to leave.
func (a *App) Quitting() bool { return a.quitting }

// Init implements tea.Model.
func (a *App) Init() tea.Cmd { return nil }

// Update implements tea.Model.
func (a *App) Update(msg tea.Msg) (tea.Model, tea.Cmd) {
	if a.updateWindow(msg) {
		a.restyle()
	}
	switch msg := msg.(type) {
	case terminal.TapMsg:
		a.tap(msg)
	case terminal.ButtonMsg:
		a.accept(a.buttonKey(msg))
	default:
		a.accept(msg)
	}
	a.expireToast(a.shown.unsaid)
	if a.quitting {
		return a, tea.Quit
	}
	a.dismissSeenToast(a.top())
	return a, a.takeJobs()
}

// accept handles a message now, or keeps it until the awaited answer has come.
func (a *App) accept(msg tea.Msg) {
	if a.waiting() {
		a.keepTypedAhead(msg)
	} else {
		a.deliver(msg, time.Now())
	}
	a.catchUp()
}

// deliver gives the top screen a message that came at some moment.
func (a *App) deliver(msg tea.Msg, at time.Time) {
	if _, pressed := msg.(tea.KeyPressMsg); pressed && a.toastText != "" && a.toastText == a.shown.toast {
		a.toastSeenOn = a.top()
	}
	if msg := a.readKeyboard(msg, at); msg != nil {
		if a.Overlay != nil && a.Overlay.Intercept(msg) {
			msg = terminal.TickMsg{}
		}
		a.top().Update(msg)
	}
	if losesReleases(msg) {
		a.Keyboard.LetGo()
	}
}

// catchUp hears the arcade and gives out the keys that were kept, until neither
// has more. A screen that has just come up gets a tick, since it may have work due.
func (a *App) catchUp() {
	for !a.quitting {
		switch heard := a.poll(); {
		case heard:
		case a.waiting():
			return
		case a.uncovering != nil:
			a.uncover()
		case a.top() != a.ticked:
			a.ticked = a.top()
			a.ticked.Update(terminal.TickMsg{})
		case len(a.typedAhead) > 0:
			kept := a.typedAhead[0]
			a.typedAhead = a.typedAhead[1:]
			a.deliver(kept.msg, kept.at)
		default:
			if a.followSettings(); !a.followTopics() {
				return
			}
		}
	}
}

// Paint implements terminal.Model.
func (a *App) Paint(canvas *terminal.Canvas) { a.PaintAt(canvas, time.Since(a.openedAt)) }

// PaintAt paints with effects as they are at some time, and returns when they are
// next due, or 0.
func (a *App) PaintAt(canvas *terminal.Canvas, now time.Duration) (due time.Duration) {
	a.effects = arena.Clock{Now: now}
	b := arena.Brush{Canvas: canvas, Theme: a.Theme, Ghost: a.Settings.Ghost, Faults: a.Settings.Faults, Sounds: &a.browser.sounds}
	if a.Settings.Effects {
		b.Clock = &a.effects
	}
	if p, ok := a.top().(Painter); ok && !a.Cramped() && !a.waiting() {
		p.Paint(b)
	}
	return a.effects.Due
}

// NextTick implements terminal.Model.
func (a *App) NextTick() time.Time {
	if a.waiting() {
		return Earliest(a.nextWaitTick(), a.toastUntil)
	}
	next := a.toastUntil
	if a.effects.Due > 0 {
		next = Earliest(next, a.openedAt.Add(a.effects.Due))
	}
	if t, ok := a.top().(Ticker); ok {
		return Earliest(t.NextTick(), next)
	}
	return next
}

// Earliest treats the zero time as never.
func Earliest(a, b time.Time) time.Time {
	if a.IsZero() || !b.IsZero() && b.Before(a) {
		return b
	}
	return a
}

// Profile implements terminal.Model.
func (a *App) Profile() colorprofile.Profile {
	if a.Settings.Colours != colorprofile.Unknown {
		return a.Settings.Colours
	}
	return a.Config.Profile
}

// Close implements terminal.Model.
func (a *App) Close() {
	if a.quitting {
		a.tipOnLeaving()
	}
	for len(a.screens) > 0 {
		a.Pop()
	}
}
