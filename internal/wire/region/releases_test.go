package region_test

import (
	"context"
	"fmt"
	"log/slog"
	"os"
	"path/filepath"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/sshtris/sshtris/internal/test/expect"
	"github.com/sshtris/sshtris/internal/test/natstest"
	"github.com/sshtris/sshtris/internal/wire"
	"github.com/sshtris/sshtris/internal/wire/region"
	"github.com/sshtris/sshtris/keys"
)

var quiet = slog.New(slog.DiscardHandler)

func numbered(n int) region.Release { return region.Release{Version: fmt.Sprint("v", n), Protocol: n} }

var hostKey = sync.OnceValue(func() keys.Host {
	dir, _ := os.MkdirTemp("", "region") // LoadHost fails if this has.
	defer func() { _ = os.RemoveAll(dir) }()
	host, err := keys.LoadHost(filepath.Join(dir, "host_key"))
	if err != nil {
		panic(err)
	}
	return host
})

// startHome returns a way to stop a home, which gives the error that it ended with.
func startHome(t *testing.T, line *natstest.Client, release region.Release) (stop func() error, err error) {
	home, err := region.NewHome(region.HomeConfig{
		Conn: line.Conn, Log: quiet, Release: release, Host: hostKey(),
		Rules: func() region.Rules { return region.Rules{} }, DailySeed: func(time.Time) uint64 { return 1 },
		Lobby: func() *wire.Lobby { return new(wire.Lobby) },
	})
	if err != nil {
		return nil, err
	}
	ctx, cancel := context.WithCancel(t.Context())
	served := make(chan error, 1)
	go func() { served <- home.Serve(ctx) }()
	return sync.OnceValue(func() error {
		cancel()
		defer line.Close()
		return <-served
	}), nil
}

func newEdge(t *testing.T, nats *natstest.Server, release region.Release) (*region.Edge, error) {
	edge, err := region.NewEdge(region.EdgeConfig{
		Conn: nats.Connect(0, quiet).Conn, Log: quiet, Release: release, HostKey: hostKey().Fingerprint(), ApplyRules: func(region.Rules) {}, Connections: func() int { return 0 },
	})
	expect.NoError(t, err)
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	defer cancel()
	return edge, edge.Join(ctx)
}

func TestAnEdgeOfAnotherProtocolIsRefusedByName(t *testing.T) {
	natstest.Bubble(t, func(t *testing.T) {
		nats := natstest.Start(t)
		stop, err := startHome(t, nats.Connect(0, quiet), numbered(5))
		expect.NoError(t, err)
		for _, n := range []int{4, 6} {
			_, err := newEdge(t, nats, numbered(n))
			expect.Error(t, err, fmt.Sprintf("an edge of release v%d (protocol %d) cannot work with a home of release v5", n, n))
		}
		edge, err := newEdge(t, nats, numbered(5))
		expect.NoError(t, err)
		expect.Equal(t, "it has found the home", edge.HomeIsThere(), true)
		var refused atomic.Pointer[error]
		go func() { _ = edge.Serve(t.Context(), func(err error) { refused.Store(&err) }) }() // It holds no games to lose.

		expect.NoError(t, stop())
		_, err = startHome(t, nats.Connect(0, quiet), numbered(6))
		expect.NoError(t, err)
		time.Sleep(10 * time.Second)
		expect.Equal(t, "it goes on after the home's upgrade", edge.HomeIsThere(), false)
		expect.Error(t, *refused.Load(), "a home of release v6")
	})
}

func TestAHomeStartsOnWhateverStorageNATSAllows(t *testing.T) {
	for name, config := range map[string]string{
		"a small file store":  "jetstream { max_file_store: 2MB }",
		"max_bytes_required":  "accounts { A { jetstream { max_bytes_required: true }, users: [{user: a}] } }\nno_auth_user: a",
		"a small account":     "accounts { A { jetstream { max_file: 20MB }, users: [{user: a}] } }\nno_auth_user: a",
		"a limit on a stream": "accounts { A { jetstream { disk_max_stream_bytes: 1MB }, users: [{user: a}] } }\nno_auth_user: a",
	} {
		t.Run(name, func(t *testing.T) {
			natstest.Bubble(t, func(t *testing.T) {
				nats := natstest.StartWith(t, config)
				stop, err := startHome(t, nats.Connect(0, quiet), numbered(1))
				expect.NoError(t, err)
				edge, err := newEdge(t, nats, numbered(1))
				expect.NoError(t, err)
				expect.Equal(t, "an edge has found the home", edge.HomeIsThere(), true)
				expect.NoError(t, stop())
			})
		})
	}
}

func TestAHomeThatWasReplacedWhileCutOffStops(t *testing.T) {
	natstest.Bubble(t, func(t *testing.T) {
		nats := natstest.Start(t)
		line := nats.Connect(0, quiet)
		stopFirst, err := startHome(t, line, numbered(1))
		expect.NoError(t, err)
		_, err = startHome(t, nats.Connect(0, quiet), numbered(1))
		expect.Contains(t, fmt.Sprint(err), "already has a home")

		line.Cut()
		time.Sleep(time.Second)
		stopSecond, err := startHome(t, nats.Connect(0, quiet), numbered(2))
		expect.NoError(t, err)
		line.Restore()
		time.Sleep(10 * time.Second)
		expect.Contains(t, fmt.Sprint(stopFirst()), "already has a home, of release v2")
		expect.NoError(t, stopSecond())
	})
}
