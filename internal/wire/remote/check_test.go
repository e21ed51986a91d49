package remote

import (
	"bytes"
	"context"
	"errors"
	"io"
	"strings"
	"testing"
	"testing/synctest"
	"unicode"

	"github.com/sshtris/sshtris/game"
	"github.com/sshtris/sshtris/internal/test/expect"
	"github.com/sshtris/sshtris/internal/wire"
	"github.com/sshtris/sshtris/store"
)

const attack = "\x1b]52;c;aGk=\x07\x9b2J\u009b2J\r\n\u202e"

func encoded(tb testing.TB, events ...wire.Event) []byte {
	frames, err := encodeEvents(events...)
	expect.NoError(tb, err)
	return frames
}

func decoded(t *testing.T, event wire.Event) (wire.Event, error) {
	return decodeEvent(encoded(t, event)[4:])
}

func TestWhatAServerSendsStaysText(t *testing.T) {
	player := store.Player{Name: attack, Keys: []store.Key{attack}, Settings: map[string]string{attack: attack}}
	room := &wire.Room{Code: attack, Winner: attack, News: []wire.News{{Text: attack}}, Others: []wire.Well{{Name: attack}}}
	for _, event := range []wire.Event{
		&wire.Notice{Text: attack + strings.Repeat("a", 1<<20)},
		&wire.Ended{Why: attack, Status: &wire.Status{Player: player, MOTD: attack}},
		&wire.Answer{Refusal: attack, Result: &wire.Seated{Room: room}},
		&wire.Hello{Session: "A", SSH: attack},
		&wire.Board{Board: store.Board{Rows: []store.Row{{Name: attack}}, Own: &store.Row{Name: attack}}},
	} {
		got, err := decoded(t, event)
		expect.NoError(t, err)
		again := encoded(t, got)
		if !bytes.Contains(again, []byte("52;c;")) || len(again) > 4*maxText {
			t.Errorf("a %T lost its text, or kept %d bytes", event, len(again))
		}
		for _, command := range []string{"\x1b]", "=\x07", "\x9b2J", "\r\n", "\u202e"} {
			if bytes.Contains(again, []byte(command)) {
				t.Errorf("a %T kept %q", event, command)
			}
		}
	}
}

func TestValuesThatNoScreenCanShowAreRefused(t *testing.T) {
	for _, event := range []wire.Event{
		&wire.Room{Format: wire.Formats}, &wire.Room{Players: 1 << 30}, &wire.Room{RoundsToWin: 1 << 30}, &wire.Room{Targeting: 9},
		&wire.Room{Own: wire.Well{Snapshot: game.Snapshot{Mode: 99}}},
		&wire.Seated{}, &wire.Hello{Session: "-oProxyCommand=x"},
		&wire.Status{Player: store.Player{Best: map[game.Mode]store.Game{game.Sprint: {Result: game.Result{Reason: 200}}}}},
	} {
		if _, err := decoded(t, event); !errors.Is(err, errBadEvent) {
			t.Errorf("%+v gave %v", event, err)
		}
	}
}

func TestGamesOfAModeThatOnlyALaterReleaseHasAreHidden(t *testing.T) {
	const later game.Mode = 99
	known, unknown := store.Suspended{Result: game.Result{Mode: game.Zen}}, store.Suspended{Result: game.Result{Mode: later}}
	both := []store.Suspended{unknown, known}
	sent := &wire.Status{Resumable: both, Player: store.Player{
		Suspended: both, Recent: []store.Game{{Result: unknown.Result}}, Best: map[game.Mode]store.Game{later: {Result: unknown.Result}},
		Months: []store.MonthBest{{Mode: later}},
	}}
	for _, event := range []wire.Event{sent, &wire.Left{Status: sent}, &wire.Ended{Status: sent}} {
		got, err := decoded(t, event)
		expect.NoError(t, err)
		status := statusIn(got)
		for _, games := range [][]store.Suspended{status.Resumable, status.Player.Suspended} {
			expect.Equal(t, "the games, and the first one's mode", []any{len(games), games[0].Mode}, []any{1, game.Zen})
		}
		expect.Equal(t, "results", len(status.Player.Recent)+len(status.Player.Best)+len(status.Player.Months), 0)
	}
}

// A script is a server that says some bytes and hangs up.
type script struct {
	io.Reader
	io.Writer
}

func (script) Close() error { return nil }

func connectTo(t *testing.T, said []byte) (*Link, <-chan error, error) {
	ended := make(chan error, 1)
	link, err := Connect(t.Context(), Config{
		Dial: func(context.Context, string) (io.ReadWriteCloser, error) {
			return script{bytes.NewReader(said), io.Discard}, nil
		},
		Wake: func() {}, End: func(cause error) { ended <- cause },
	})
	return link, ended, err
}

func opening(tb testing.TB) []byte {
	return append([]byte(greeting), encoded(tb, &wire.Hello{Session: "A"}, &wire.Status{})...)
}

func TestAnotherGreetingIsAnotherProtocol(t *testing.T) {
	for _, said := range []string{"sshtris wire 1\n", "Welcome to Ubuntu\n"} {
		if _, _, err := connectTo(t, []byte(said)); !errors.Is(err, ErrNoProtocol) {
			t.Errorf("%q gave %v", said, err)
		}
	}
}

func TestAnUnreadableEventEndsTheSessionRatherThanLooping(t *testing.T) {
	for _, tail := range [][]byte{appendFrame(nil, []byte("junk")), {0xff, 0xff, 0xff, 0xff}} {
		synctest.Test(t, func(t *testing.T) {
			link, ended, err := connectTo(t, append(opening(t), tail...))
			expect.NoError(t, err)
			expect.Error(t, <-ended, "cannot show")
			link.Send(&wire.Leave{})
			events := link.Poll()
			if left, ok := events[len(events)-1].(*wire.Left); !ok || left.Status == nil {
				t.Errorf("the last event is %+v", events[len(events)-1])
			}
			expect.NoError(t, link.Close())
		})
	}
}

func FuzzEvent(f *testing.F) {
	stage := game.New(game.Setup{Mode: game.Dig})
	for _, event := range []wire.Event{
		&wire.Notice{Text: attack}, &wire.Status{Player: store.Player{Settings: map[string]string{"das": attack}}},
		&wire.Answer{Result: &wire.Watched{Solo: new(stage.Snapshot()), Room: &wire.Room{}}},
		&wire.Dealt{Recording: stage.Recording()},
	} {
		f.Add(encoded(f, event))
	}
	f.Fuzz(func(t *testing.T, frame []byte) {
		message, err := readFrame(bytes.NewReader(frame), maxEvent)
		if err != nil {
			return
		}
		event, err := decodeEvent(message)
		if err != nil {
			return
		}
		again, err := decoded(t, event)
		expect.NoError(t, err)
		if notice, ok := again.(*wire.Notice); ok && strings.ContainsFunc(notice.Text, unicode.IsControl) {
			t.Errorf("a notice says %q", notice.Text)
		}
	})
}
