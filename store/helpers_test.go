package store

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"sync/atomic"
	"testing"
	"time"

	"github.com/sshtris/sshtris/game"
	"github.com/sshtris/sshtris/internal/test/expect"
)

// noon is on a Wednesday.
var noon = time.Date(2026, 3, 4, 12, 0, 0, 0, time.UTC)

var ann, bob, cat = account("ann"), account("bob"), account("cat")

func account(name string) Account { return Account{Key: Key("SHA256:" + name)} }

func numbered(n int) Account { return account(fmt.Sprintf("%043d", n)) }

func fresh(t testing.TB) *Store {
	t.Helper()
	return open(t, filepath.Join(t.TempDir(), "sshtris.db"))
}

func open(t testing.TB, path string) *Store {
	t.Helper()
	s, err := Open(path)
	expect.NoError(t, err)
	t.Cleanup(func() { _ = s.Close() })
	return s
}

// checked closes the store and checks its file.
func checked(t testing.TB, s *Store) Counts {
	t.Helper()
	expect.NoError(t, s.Close())
	counts, err := Check(s.path)
	expect.NoError(t, err)
	return counts
}

// must unwraps a call that is not expected to fail.
func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func errOf[T any](_ T, err error) error { return err }

// refused wants a refusal, of the given kind unless that is nil.
func refused(t testing.TB, err, kind error) {
	t.Helper()
	if !IsRefusal(err) || kind != nil && !errors.Is(err, kind) {
		t.Fatalf("got %v, want a refusal like %v", err, kind)
	}
}

func writeTo(t testing.TB, path string, content []byte) {
	t.Helper()
	expect.NoError(t, os.WriteFile(path, content, 0o600))
}

func filesIn(dir string) []string {
	var names []string
	for _, f := range must(os.ReadDir(dir)) {
		names = append(names, f.Name())
	}
	return names
}

var serials atomic.Uint64

// played returns a real game of a few pieces, marked as ranked. Up to five, more
// pieces score more and take longer.
func played(mode game.Mode, pieces int, at time.Time) Solo {
	stage := game.New(game.Setup{Mode: mode, Seed: 7})
	for i := range pieces {
		stage.Do(time.Duration(i+1)*200*time.Millisecond, game.HardDrop)
	}
	result := stage.Result()
	result.Reason = game.NoReason
	return Solo{Serial: serials.Add(1), Result: result, Recording: stage.Recording(), At: at}
}

// bulky returns a game whose recording is filler of a given size.
func bulky(mode game.Mode, size int, at time.Time) Solo {
	f := played(mode, 1, at)
	f.Recording = make(game.Recording, size)
	return f
}

// duelOf returns a rated duel that moves ten points to the first side.
func duelOf(winner, loser Account, at time.Time) Duel {
	side := func(a Account, pieces int) Side {
		first, last := played(game.Duel, pieces+2, at), played(game.Duel, pieces, at)
		return Side{Account: a, Name: "bot-3", Result: last.Result, Rounds: []game.Recording{first.Recording, last.Recording}}
	}
	return Duel{Sides: [2]Side{side(winner, 2), side(loser, 1)}, At: at, Rate: func(w, l Rating) (Rating, Rating) {
		w.Value += 10
		l.Value -= 10
		return w, l
	}}
}

func convertAll[From, To any](items []From, convert func(From) To) []To {
	var converted []To
	for _, item := range items {
		converted = append(converted, convert(item))
	}
	return converted
}
