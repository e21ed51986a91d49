package ui

import (
	"log/slog"
	"path/filepath"
	"testing"
	"testing/synctest"
	"time"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/colorprofile"

	"github.com/sshtris/sshtris/game"
	"github.com/sshtris/sshtris/internal/arcade"
	"github.com/sshtris/sshtris/internal/terminal"
	"github.com/sshtris/sshtris/store"
)

// What the screens show is tested over SSH, in package server. These tests are
// about what they cost.

// A desk drives an App as a terminal does, but on the test's own goroutine.
type desk struct {
	*App
	canvas *terminal.Canvas
	output []byte
}

func newDesk(tb testing.TB) *desk {
	tb.Helper()
	check := func(err error) {
		if err != nil {
			tb.Fatal(err)
		}
	}
	st, err := store.Open(filepath.Join(tb.TempDir(), "sshtris.db"))
	check(err)
	a, err := arcade.New(arcade.Config{Store: st, Log: slog.New(slog.DiscardHandler), MaxBots: arcade.MaxSeats, Saved: func(time.Duration, error) {}})
	check(err)
	visitor, err := a.Enter(arcade.Session{Wake: func() {}, End: func(error) {}})
	check(err)
	tb.Cleanup(func() {
		visitor.Leave()
		a.Close()
		check(st.Close())
	})
	app := New(Config{Arcade: a, Store: st, Visitor: visitor, Profile: colorprofile.ANSI256, RoundTrip: func() time.Duration { return time.Millisecond }})
	return &desk{App: app, canvas: terminal.NewCanvas(minWidth, minHeight)}
}

// send returns how many bytes the message makes.
func (d *desk) send(msg tea.Msg) int {
	d.Update(msg)
	d.canvas.Frame(d.View().Content)
	d.Paint(d.canvas)
	d.NextTick()
	d.output = d.canvas.Flush(d.output[:0], d.Profile())
	return len(d.output)
}

var moves = []tea.Msg{tea.KeyPressMsg{Code: tea.KeyLeft}, tea.KeyPressMsg{Code: tea.KeyRight}}

func TestAnIdleMenuWantsNoTickAndDrawsNothing(t *testing.T) {
	d := newDesk(t)
	d.send(terminal.TickMsg{})
	if n, next := d.send(terminal.TickMsg{}), d.NextTick(); n > 0 || !next.IsZero() {
		t.Errorf("it wrote %d bytes and wants a tick at %v", n, next)
	}
}

// A screen whose next tick is never in the future would spin a core.
func TestNoScreenAsksForATickInThePast(t *testing.T) {
	screens := map[string]func(*App) error{
		"marathon": func(a *App) error { a.Play(game.Setup{Mode: game.Marathon}); return nil },
		"daily":    func(a *App) error { a.Play(game.Setup{Mode: game.Daily}); return nil },
		"lobby":    func(a *App) error { a.push(newLobby(a)); return nil },
		"bot":      func(a *App) error { return a.Bot(5) },
		"queue":    (*App).Duel,
		"royale":   (*App).Royale,
	}
	for name, open := range screens {
		for _, width := range []int{minWidth, 10} {
			synctest.Test(t, func(t *testing.T) {
				d := newDesk(t)
				if err := open(d.App); err != nil {
					t.Fatal(err)
				}
				d.send(tea.WindowSizeMsg{Width: width, Height: minHeight})
				for end := time.Now().Add(time.Minute); time.Now().Before(end); d.send(terminal.TickMsg{}) {
					wait := time.Until(earliest(d.NextTick(), time.Now().Add(time.Second)))
					if wait <= 0 {
						t.Fatalf("%s, %d columns wide, wants a tick %v ago", name, width, -wait)
					}
					time.Sleep(wait)
				}
			})
		}
	}
}

// BenchmarkMove is one key, from its message to its bytes.
func BenchmarkMove(b *testing.B) {
	d := newDesk(b)
	b.ReportAllocs()
	for i := 0; b.Loop(); i++ {
		if i%100_000 == 0 { // before the recording fills
			d.Play(game.Setup{Mode: game.Marathon})
		}
		if d.send(moves[i%len(moves)]) == 0 {
			b.Fatal("a move drew nothing")
		}
	}
}
