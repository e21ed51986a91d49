// Package ui owns the screens. An [App] is one session's Bubble Tea model: a
// stack of screens, of which the top one gets the keys and is shown.
//
// It is built on internal packages, and only package server can use it.
package ui

import (
	"fmt"
	"maps"
	"slices"
	"time"

	tea "charm.land/bubbletea/v2"
	"charm.land/lipgloss/v2"
	"github.com/charmbracelet/colorprofile"
	"github.com/charmbracelet/x/ansi"

	"github.com/sshtris/sshtris/internal/arcade"
	"github.com/sshtris/sshtris/internal/terminal"
	"github.com/sshtris/sshtris/store"
	"github.com/sshtris/sshtris/ui/internal/arena"
	"github.com/sshtris/sshtris/ui/internal/controls"
	"github.com/sshtris/sshtris/ui/internal/settings"
	"github.com/sshtris/sshtris/ui/internal/theme"
)

// The window that every screen fits. One row less will do, for tmux's status
// line: wells then go without their floor.
const minWidth, minHeight = 80, 24

const toastFor = 4 * time.Second

// Config is what a session's screens need.
type Config struct {
	Arcade  *arcade.Arcade
	Store   *store.Store // for reading, and never from Update
	Visitor *arcade.Visitor

	Profile   colorprofile.Profile // of the client's terminal
	SSH       string               // the command that reaches this server, such as "ssh -p 23234 localhost"
	ScreenSSH string               // the same with -t, for a command that opens a screen
	RoundTrip func() time.Duration // 0 until it is known
	KeyDelay  bool                 // the client is an OpenSSH that delays keys
}

// A screen is what fills the window.
type screen interface {
	update(tea.Msg)
	view() view
}

// A screen may also be any of these.
type (
	// A painter has live parts, painted over its view.
	painter interface{ paint(arena.Brush) }
	// A ticker changes with time. It says when it next wants a tick, or zero.
	ticker interface{ nextTick() time.Time }
	// A closer has something to give up when it is left, or the session ends.
	closer interface{ close() }
)

// view is a screen's frame. A screen with live parts caches both strings.
type view struct {
	body    string
	hints   string
	spare   bool // there is a row for a toast, which otherwise covers the hints
	asking  bool // the hints are a question, which nothing may cover
	playing bool // key releases matter
}

// App implements terminal.Model.
type App struct {
	config   Config
	visitor  *arcade.Visitor
	screens  []screen
	cmds     []tea.Cmd // for the Update that is running to return
	opening  bool      // a replay is being read
	breather breather
	pace     pace

	settings      settings.Settings
	settingsOf    *store.Player // the records that they were last compared with
	keyboard      controls.Keyboard
	theme         *theme.Theme
	background    theme.Background
	width, height int
	look          int // counts changes to the theme, size and bindings, for caches

	notice *arcade.Notice // the last one shown
	toast  toast
	shown  shownFrame
}

type toast struct {
	text  string
	until time.Time
}

// shownFrame is the last frame composed, and what from.
type shownFrame struct {
	view    view
	toast   string
	look    int
	content string
}

// New returns an App at the menu.
func New(config Config) *App {
	a := &App{config: config, visitor: config.Visitor, width: minWidth, height: minHeight}
	a.keyboard.Bindings = &a.settings.Bindings
	a.loadSettings(a.visitor.Player())
	a.push(newMenu(a))
	return a
}

func (a *App) loadSettings(player *store.Player) {
	a.settings, a.settingsOf = settings.Load(player.Settings), player
	a.applySettings()
}

// followSettings takes up a change that another of the player's sessions has
// stored. It waits while this one is making its own.
func (a *App) followSettings() {
	player := a.visitor.Player()
	if player == a.settingsOf || slices.ContainsFunc(a.screens, isA[*options]) {
		return
	}
	if !maps.Equal(player.Settings, a.settingsOf.Settings) {
		a.loadSettings(player)
	}
	a.settingsOf = player
}

func isA[S screen](s screen) bool {
	_, is := s.(S)
	return is
}

func (a *App) applySettings() {
	a.visitor.SetWatchable(a.settings.Watchable)
	a.restyle()
}

func (a *App) restyle() {
	a.theme = theme.Get(a.settings.Theme, a.background, a.Profile())
	a.look++
}

func (a *App) top() screen   { return a.screens[len(a.screens)-1] }
func (a *App) push(s screen) { a.screens = append(a.screens, s) }

func (a *App) pop() {
	if c, ok := a.top().(closer); ok {
		c.close()
	}
	a.screens[len(a.screens)-1] = nil
	a.screens = a.screens[:len(a.screens)-1]
}

func (a *App) replace(s screen) {
	a.pop()
	a.push(s)
}

// cramped reports whether the window is too small to show anything but that.
func (a *App) cramped() bool { return a.width < minWidth || a.height < minHeight-1 }

// say shows a line for a few seconds, on whatever screen.
func (a *App) say(text string) { a.toast = toast{text, time.Now().Add(toastFor)} }

// try says what went wrong, if anything did, and reports success.
func (a *App) try(err error) bool {
	if err != nil {
		a.say(sentence(err))
	}
	return err == nil
}

// loaded carries the end of some slow work back into Update.
type loaded func()

// load runs work that may wait for the disk, off the Update loop, and then
// calls done on it. work must touch nothing that a screen changes.
func load[T any](a *App, work func() (T, error), done func(T, error)) {
	a.cmds = append(a.cmds, func() tea.Msg {
		value, err := work()
		return loaded(func() { done(value, err) })
	})
}

func (a *App) quit() { a.cmds = []tea.Cmd{tea.Quit} }

// Init implements tea.Model.
func (a *App) Init() tea.Cmd { return nil }

// Update implements tea.Model.
func (a *App) Update(msg tea.Msg) (tea.Model, tea.Cmd) {
	shown := a.top()
	a.followSettings()
	switch msg := msg.(type) {
	case tea.WindowSizeMsg:
		a.width, a.height = msg.Width, msg.Height
		a.look++
	case tea.BackgroundColorMsg:
		a.background = theme.OnLight
		if msg.IsDark() {
			a.background = theme.OnDark
		}
		a.restyle()
	case terminal.ReleasesMsg:
		a.keyboard.Releases = msg.Reported
		a.look++
	case loaded:
		msg()
	case tea.KeyPressMsg:
		if msg.Code == 'c' && msg.Mod == tea.ModCtrl {
			a.visitor.Stand() // this is quitting, not a dropped connection
			return a, tea.Quit
		}
	}
	a.top().update(msg)
	for shown != a.top() { // a screen that has just come up may have news waiting
		shown = a.top()
		shown.update(terminal.TickMsg{})
	}
	a.updateToast()
	cmd := tea.Batch(a.cmds...)
	a.cmds = nil
	return a, cmd
}

func (a *App) updateToast() {
	if notice := a.visitor.Notice(); notice != a.notice {
		a.notice, a.toast = notice, toast{notice.Text, notice.At.Add(2 * toastFor)}
	}
	if a.toast.text != "" && !time.Now().Before(a.toast.until) {
		a.toast = toast{}
	}
}

// View implements tea.Model.
func (a *App) View() tea.View {
	var v view
	if !a.cramped() {
		v = a.top().view()
	}
	if v != a.shown.view || a.toast.text != a.shown.toast || a.look != a.shown.look {
		a.shown = shownFrame{v, a.toast.text, a.look, a.theme.Plain(a.compose(v))}
	}
	return tea.View{Content: a.shown.content, KeyboardEnhancements: tea.KeyboardEnhancements{
		ReportEventTypes:           v.playing,
		ReportAllKeysAsEscapeCodes: v.playing && a.settings.Bindings.HoldsText(),
	}}
}

func (a *App) compose(v view) string {
	if a.cramped() {
		text := fmt.Sprintf("This window is %d×%d.\nsshtris needs %d×%d.", a.width, a.height, minWidth, minHeight)
		return lipgloss.Place(a.width, a.height, lipgloss.Center, lipgloss.Center, text)
	}
	toast := ""
	if a.toast.text != "" {
		toast = centre(a.width, a.theme.Gold.Render(ansi.Truncate(a.toast.text, a.width, "…")))
	}
	switch {
	case v.spare:
		return v.body + "\n" + toast + "\n" + centre(a.width, v.hints)
	case toast != "" && !v.asking:
		return firstLines(v.body, a.height-1) + "\n" + toast
	default:
		return v.body + "\n" + centre(a.width, v.hints)
	}
}

// Paint implements terminal.Model.
func (a *App) Paint(canvas *terminal.Canvas) {
	if p, ok := a.top().(painter); ok && !a.cramped() {
		p.paint(arena.Brush{Canvas: canvas, Theme: a.theme, Ghost: a.settings.Ghost})
	}
}

// NextTick implements terminal.Model.
func (a *App) NextTick() time.Time {
	if t, ok := a.top().(ticker); ok {
		return earliest(t.nextTick(), a.toast.until)
	}
	return a.toast.until
}

// earliest treats the zero time as never.
func earliest(a, b time.Time) time.Time {
	if a.IsZero() || !b.IsZero() && b.Before(a) {
		return b
	}
	return a
}

// Profile implements terminal.Model.
func (a *App) Profile() colorprofile.Profile {
	if a.settings.Colours != colorprofile.Unknown {
		return a.settings.Colours
	}
	return a.config.Profile
}

// Close implements terminal.Model.
func (a *App) Close() {
	for len(a.screens) > 0 {
		a.pop()
	}
}
