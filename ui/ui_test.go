package ui

import (
	"bytes"
	"errors"
	"log/slog"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"testing"
	"testing/synctest"
	"time"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/colorprofile"

	"github.com/sshtris/sshtris/game"
	"github.com/sshtris/sshtris/internal/arcade"
	"github.com/sshtris/sshtris/internal/arcade/code"
	"github.com/sshtris/sshtris/internal/arcade/players"
	"github.com/sshtris/sshtris/internal/catalog"
	"github.com/sshtris/sshtris/internal/terminal"
	"github.com/sshtris/sshtris/internal/test/expect"
	"github.com/sshtris/sshtris/internal/wire"
	"github.com/sshtris/sshtris/store"
	"github.com/sshtris/sshtris/ui/internal/shell"
)

// What the screens show is tested over SSH, in package e2e. These tests are
// about what they cost, the short cuts that keep it low, and waiting for the arcade.

// A testSession drives an App as a terminal does, but on the test's own goroutine.
type testSession struct {
	*App
	link   *stallingLink
	canvas *terminal.Canvas
	output []byte
}

// A stallingLink keeps the arcade's events back while it is stalled.
type stallingLink struct {
	wire.Link
	stalled bool
}

func (l *stallingLink) Poll() []wire.Event {
	if l.stalled {
		return nil
	}
	return l.Link.Poll()
}

// openSession opens a screen for a guest, in an arcade of its own.
func openSession(tb testing.TB, first catalog.Screen) *testSession {
	tb.Helper()
	return openSessionIn(tb, openArcade(tb), first)
}

func openArcade(tb testing.TB) *arcade.Arcade {
	tb.Helper()
	st, err := store.Open(filepath.Join(tb.TempDir(), "sshtris.db"))
	expect.NoError(tb, err)
	log, guesses := slog.New(slog.DiscardHandler), new(code.Guesses)
	writer := players.New(players.Config{Store: st, Log: log, Guesses: guesses})
	a, err := arcade.New(arcade.Config{Store: st, Players: writer, Guesses: guesses, Log: log, MaxBots: wire.MaxSeats})
	expect.NoError(tb, err)
	tb.Cleanup(func() {
		a.Close()
		expect.NoError(tb, errors.Join(writer.Close(), st.Close()))
	})
	return a
}

func openSessionIn(tb testing.TB, a *arcade.Arcade, first catalog.Screen) *testSession {
	tb.Helper()
	session, err := a.Connect(arcade.Peer{Wake: func() {}, End: func(error) {}})
	expect.NoError(tb, err)
	tb.Cleanup(func() { session.Send(&wire.Leave{}) })
	s := &testSession{link: &stallingLink{Link: session}, canvas: terminal.NewCanvas(80, 24)}
	config := Config{Link: s.link, Profile: colorprofile.ANSI256, RoundTrip: func() time.Duration { return time.Millisecond }}
	s.App, err = Open(config, first, func() error { return errors.New("the arcade did not answer at once") })
	expect.NoError(tb, err)
	s.send(terminal.TickMsg{})
	return s
}

// send returns how many bytes the message makes.
func (s *testSession) send(msg tea.Msg) int {
	s.Update(msg)
	return s.draw()
}

func (s *testSession) draw() int {
	s.canvas.Frame(s.View().Content)
	s.Paint(s.canvas)
	s.NextTick()
	s.output = s.canvas.Flush(s.output[:0], s.Profile())
	return len(s.output)
}

func (s *testSession) press(keys ...rune) {
	for _, key := range keys {
		s.send(tea.KeyPressMsg{Code: key})
	}
}

var moves = []tea.Msg{tea.KeyPressMsg{Code: tea.KeyLeft}, tea.KeyPressMsg{Code: tea.KeyRight}}

func TestAnIdleMenuWantsNoTickAndDrawsNothing(t *testing.T) {
	s := openSession(t, catalog.Menu{})
	if n, next := s.send(terminal.TickMsg{}), s.NextTick(); n > 0 || !next.IsZero() {
		t.Errorf("it wrote %d bytes and wants a tick at %v", n, next)
	}
}

// A screen whose next tick is never in the future would spin a core.
func TestNoScreenAsksForATickInThePast(t *testing.T) {
	type opening struct {
		screen catalog.Screen
		keys   []rune
	}
	for name, o := range map[string]opening{
		"marathon": {screen: catalog.Play{Mode: game.Marathon}},
		"daily":    {screen: catalog.Play{Mode: game.Daily}},
		"lobby":    {catalog.Menu{}, []rune{tea.KeyRight, tea.KeyUp, tea.KeyUp, tea.KeyEnter}},
		"bot":      {screen: catalog.Bot{Level: 5}},
		"queue":    {screen: catalog.Duel{}},
		"royale":   {screen: catalog.Royale{}},
	} {
		for _, width := range []int{shell.MinWidth, 10} {
			for _, stalled := range []bool{false, true} {
				synctest.Test(t, func(t *testing.T) {
					s := openSession(t, o.screen)
					s.link.stalled = stalled
					s.press(o.keys...)
					s.send(tea.WindowSizeMsg{Width: width, Height: shell.MinHeight})
					for end := time.Now().Add(30 * time.Second); time.Now().Before(end); s.send(terminal.TickMsg{}) {
						wait := time.Until(shell.Earliest(s.NextTick(), time.Now().Add(time.Second)))
						if wait <= 0 {
							t.Fatalf("%s, %d columns wide, stalled %v, wants a tick %v ago", name, width, stalled, -wait)
						}
						time.Sleep(wait)
					}
				})
			}
		}
	}
}

func TestAWaitKeepsTheFrameAndThenSaysSoAndKeepsTheKeys(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := openSession(t, catalog.Menu{})
		s.link.stalled = true
		if n := s.send(tea.KeyPressMsg{Code: tea.KeyEnter}); n > 0 {
			t.Errorf("a short wait drew %q", s.output)
		}
		s.press(tea.KeySpace, 'p')
		time.Sleep(time.Until(s.NextTick()))
		s.send(terminal.TickMsg{})
		expect.Contains(t, s.View().Content, "Waiting for the server")

		s.link.stalled = false
		s.send(terminal.TickMsg{})
		expect.Contains(t, string(s.output), "PAUSED")
		s.press('q')
		expect.Equal(t, "pieces placed", s.Status.Resumable[0].Pieces, 1)
	})
}

func TestCtrlCLeavesDuringAWait(t *testing.T) {
	s := openSession(t, catalog.Menu{})
	s.link.stalled = true
	s.press(tea.KeyEnter)
	if _, cmd := s.Update(tea.KeyPressMsg{Code: 'c', Mod: tea.ModCtrl}); cmd == nil || cmd() != tea.Quit() {
		t.Error("the session went on")
	}
}

func TestTooManyKeysDuringAWaitAreDroppedAloud(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := openSession(t, catalog.Menu{})
		s.link.stalled = true
		s.press(tea.KeyEnter)
		s.press(slices.Repeat([]rune{tea.KeyLeft}, 300)...)
		s.link.stalled = false
		s.send(terminal.TickMsg{})
		expect.Contains(t, s.View().Content, "Too much was typed")
	})
}

func (s *testSession) resize(width, height int) {
	s.canvas.Resize(width, height)
	s.send(tea.WindowSizeMsg{Width: width, Height: height})
}

// expectNothingStale paints the screen again from nothing, which must change no cell.
func (s *testSession) expectNothingStale(t *testing.T, step int) {
	t.Helper()
	if s.canvas.Frame(""); s.draw() > 0 {
		t.Fatalf("at step %d, a full paint changed %q", step, s.output)
	}
}

func TestPaintingOnlyAMoveLeavesNothingStale(t *testing.T) {
	expect.Slow(t)
	keys := []rune{tea.KeyLeft, tea.KeyRight, tea.KeyUp, tea.KeyDown, tea.KeySpace, ',', '.', 'c', 'u', 'p', '+'}
	for _, size := range []tea.WindowSizeMsg{{Width: 80, Height: 24}, {Width: 200, Height: 60}} {
		synctest.Test(t, func(t *testing.T) {
			a, random := openArcade(t), rand.New(rand.NewPCG(1, 2))
			player := openSessionIn(t, a, catalog.Play{Mode: game.Zen, Chosen: true})
			viewer := openSessionIn(t, a, catalog.Watch{Name: player.Player().Name})
			player.resize(size.Width, size.Height)
			viewer.resize(size.Width, size.Height)
			for i := range 1500 {
				time.Sleep(time.Duration(random.IntN(100)) * time.Millisecond)
				player.press(keys[random.IntN(len(keys))])
				player.expectNothingStale(t, i)
				viewer.send(terminal.TickMsg{})
				viewer.expectNothingStale(t, i)
			}
		})
	}
}

func TestPaintingOnlyTheMinisThatChangedLeavesNothingStale(t *testing.T) {
	expect.Slow(t)
	synctest.Test(t, func(t *testing.T) {
		s := openSession(t, catalog.Royale{})
		s.resize(400, 120)
		s.press(tea.KeyEnter)
		var knockedOut bool
		for i := 0; i < 40 || !knockedOut && i < 200; i++ {
			for range 5 {
				time.Sleep(200 * time.Millisecond)
				synctest.Wait()
				s.send(terminal.TickMsg{})
				knockedOut = knockedOut || bytes.Contains(s.output, []byte("OUT #"))
			}
			s.expectNothingStale(t, i)
		}
		expect.Equal(t, "a banner was drawn on a mini", knockedOut, true)
	})
}

// BenchmarkMove is one key, from its message to its bytes.
func BenchmarkMove(b *testing.B) {
	s := openSession(b, catalog.Play{Mode: game.Sprint})
	b.ReportAllocs()
	for i := 0; b.Loop(); i++ {
		if i%100_000 == 0 { // before the recording fills
			s.press('r')
		}
		if s.send(moves[i%len(moves)]) == 0 {
			b.Fatal("a move drew nothing")
		}
	}
}

// BenchmarkPage is ↓ or ↑ on a page, to compare with BenchmarkMove.
func BenchmarkPage(b *testing.B) {
	const down, enter = tea.KeyDown, tea.KeyEnter
	for name, way := range map[string][]rune{"menu": nil, "settings": {tea.KeyLeft, down, down, enter}, "help": {'?'}} {
		b.Run(name, func(b *testing.B) {
			s := openSession(b, catalog.Menu{})
			for _, key := range way {
				s.press(key)
			}
			b.ReportAllocs()
			for i := 0; b.Loop(); i++ {
				s.press([...]rune{down, tea.KeyUp}[i%2])
			}
		})
	}
}

// BenchmarkRetry is r in the largest window.
func BenchmarkRetry(b *testing.B) {
	s := openSession(b, catalog.Play{Mode: game.Zen})
	s.resize(400, 120)
	b.ReportAllocs()
	for b.Loop() {
		s.press('r')
	}
}
