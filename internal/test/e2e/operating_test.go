package e2e

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"golang.org/x/crypto/ssh"

	"github.com/sshtris/sshtris/game"
	"github.com/sshtris/sshtris/internal/arcade"
	"github.com/sshtris/sshtris/internal/server"
	"github.com/sshtris/sshtris/internal/test/expect"
	"github.com/sshtris/sshtris/internal/test/sshtest"
	"github.com/sshtris/sshtris/internal/wire"
	"github.com/sshtris/sshtris/keys"
	"github.com/sshtris/sshtris/store"
)

// bloat leaves the database with some 4 MB of free pages. It deletes no player,
// since that alone would bring a compaction.
func (s *testServer) bloat() {
	for _, size := range []int{game.MaxRecording, 1} {
		for i := range 4 {
			account := store.Account{Key: store.Key(fmt.Sprint("bulky", i))}
			solo := store.Solo{Serial: 1, Result: game.Result{Mode: game.Zen}, Recording: make(game.Recording, size), At: time.Now()}
			expect.NoError(s.t, s.config.Store.Suspend(account, solo))
		}
	}
}

func (s *testServer) sizeOf(name string) int {
	info, err := os.Stat(filepath.Join(s.dir, name))
	expect.NoError(s.t, err)
	return int(info.Size())
}

func TestAnAdminShrinksTheFileDuringPlay(t *testing.T) {
	withServer(t, func(t *testing.T, s *testServer) {
		ann := s.play(s.keyNamed("ann"), "play marathon")
		s.bloat()
		before := s.sizeOf("sshtris.db")
		sizes := ask[map[string]int](s, s.adminKey, "admin compact")
		after := s.sizeOf("sshtris.db")
		expect.Equal(t, "the reply", sizes, map[string]int{"bytes_before": before, "bytes_after": after})
		if after > before/10 {
			t.Errorf("the file went from %d bytes to %d", before, after)
		}
		ann.lose()
		ann.sees("Saved")
	})
}

func TestHousekeepingShrinksOnlyAFileThatIsPastItsLimit(t *testing.T) {
	withServer(t, func(t *testing.T, s *testServer) {
		s.bloat()
		before := s.sizeOf("sshtris.db")
		for _, limit := range []int{0, 2 * before} {
			s.config.Store.SetMaxData(int64(limit))
			time.Sleep(2 * time.Hour)
			expect.Equal(t, "the file", s.sizeOf("sshtris.db"), before)
		}
		s.config.Store.SetMaxData(int64(before / 2))
		time.Sleep(24 * time.Hour)
		s.settle()
		if file, snapshot := s.sizeOf("sshtris.db"), s.sizeOf("snapshots/sshtris-2000-01-02.db"); max(file, snapshot) > before/10 {
			t.Errorf("from %d bytes, the file went to %d and its snapshot has %d", before, file, snapshot)
		}
		expect.Equal(t, "compactions", strings.Count(s.logs.String(), "compacted the database"), 1)
	})
}

func TestTheStorageMetrics(t *testing.T) {
	withServer(t, func(t *testing.T, s *testServer) {
		s.bloat()
		s.config.Store.SetMaxData(50_000_000)
		expect.Equal(t, "the file", s.metric("database_bytes"), s.sizeOf("sshtris.db"))
		expect.Equal(t, "the limit", s.metric("database_max_bytes"), 50_000_000)
		if used, free := s.metric("database_used_bytes"), s.metric("disk_free_bytes"); used <= 0 || used > 1e6 || free <= 0 {
			t.Errorf("%d bytes are in use, and %d are free", used, free)
		}
		s.asAdmin("stats", "in use of 50 MB", "free of")

		expect.Equal(t, "the age of no snapshot", metricIn(s.Monitor(), "snapshot_age_seconds"), "+Inf")
		time.Sleep(2 * time.Minute)
		written := time.Now().Add(-time.Hour) // The disk's clock is not the simulated one.
		expect.NoError(t, os.Chtimes(filepath.Join(s.config.Snapshots, "sshtris-2000-01-01.db"), written, written))
		if age := s.metric("snapshot_age_seconds"); age < 3600 || age > 3605 {
			t.Errorf("a snapshot of an hour ago is %d s old", age)
		}
	})
}

func TestEveryPanicThatIsSurvivedIsCounted(t *testing.T) {
	withServer(t, func(t *testing.T, s *testServer) {
		var connect atomic.Pointer[func(server.Connector, arcade.Peer) (wire.Link, error)]
		var direct server.Connector
		var armed atomic.Bool
		s.options = append(s.options, func(c *server.Config) {
			c.WrapLink = func(d server.Connector) server.Connector {
				direct = d
				return func(peer arcade.Peer) (wire.Link, error) { return (*connect.Load())(d, peer) }
			}
		})
		s.restart()
		total := 0
		counts := func(place string) {
			t.Helper()
			total++
			expect.Equal(t, "panics, after one in "+place, s.metric("panics_total"), total)
			expect.Contains(t, s.logs.Take(), place)
		}

		connect.Store(new(func(server.Connector, arcade.Peer) (wire.Link, error) { panic("a faulty connector") }))
		s.open(nil, "").Wait()
		counts(`in="a connection"`)

		connect.Store(new(func(d server.Connector, peer arcade.Peer) (wire.Link, error) {
			link, err := d(peer)
			return panickingLink{link, &armed}, err
		}))
		armed.Store(true)
		screen := s.open(nil, "play zen")
		screen.Type(left)
		screen.Wait()
		counts(`in="a session"`)

		// This session panics once, on the next goroutine to wake it.
		key := s.keyNamed("ann")
		link, err := direct(arcade.Peer{Account: accountOf(key), Wake: func() {
			if armed.Swap(false) {
				panic("a faulty session")
			}
		}})
		expect.NoError(t, err)
		defer link.Send(&wire.Leave{})
		armed.Store(true)
		s.run(key, "name anne")
		counts(`in="a write"`)

		link.Send(&wire.JoinRoyale{})
		s.settle()
		armed.Store(true)
		s.asAdmin("drain") // The room closes, and tells its player.
		counts(`in="a room"`)
	})
}

func TestReplacingTheAdminsReachesTheBansAndTheGate(t *testing.T) {
	withServer(t, func(t *testing.T, s *testServer) {
		successor, path := sshtest.NewKey(t), filepath.Join(s.dir, "successor")
		expect.NoError(t, os.WriteFile(path, ssh.MarshalAuthorizedKey(successor.PublicKey()), 0o600))
		admins, err := keys.ReadAdmins(path)
		expect.NoError(t, err)
		s.asAdmin("ban 198.51.100.7")
		former := s.connectFrom("198.51.100.7", s.adminKey).Open("")
		former.WaitFor("Hello")

		s.SetAdmins(admins)
		former.Wait()
		expect.Contains(t, former.Text(), "You are banned")
		expect.Equal(t, "the new admin passes the ban", s.admits("198.51.100.7", successor), true)
		expect.Equal(t, "the old admin passes the ban", s.admits("198.51.100.7", s.adminKey), false)

		time.Sleep(5 * time.Second)
		for range 2 {
			s.open(nil, "").WaitFor("Hello")
		}
		expect.Equal(t, "the new admin enters a full server", s.admits("192.0.2.2", successor), true)
		expect.Equal(t, "the old admin enters a full server", s.admits("192.0.2.2", s.adminKey), false)
	}, func(c *server.Config) { c.MaxPlayers = 2 })
}
