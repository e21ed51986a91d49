package region_test

import (
	"context"
	"fmt"
	"log/slog"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/sshtris/sshtris/internal/test/expect"
	"github.com/sshtris/sshtris/internal/test/natstest"
	"github.com/sshtris/sshtris/internal/wire"
	"github.com/sshtris/sshtris/internal/wire/region"
)

var quiet = slog.New(slog.DiscardHandler)

// numbered is a release that works with the one before it.
func numbered(n int) region.Release {
	return region.Release{Version: fmt.Sprint("v", n), Protocol: n, Oldest: n - 1}
}

// startHome returns a way to stop a home, which gives the error that it ended with.
func startHome(t *testing.T, line *natstest.Client, release region.Release, handle func(*region.Visit) int) (stop func() error, err error) {
	home, err := region.NewHome(region.HomeConfig{
		Conn: line.Conn, Log: quiet, Release: release, Handle: handle,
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
		Conn: nats.Connect(0, quiet).Conn, Log: quiet, Release: release, ApplyRules: func(region.Rules) {}, Connections: func() int { return 0 },
	})
	expect.NoError(t, err)
	return edge, edge.Join(t.Context())
}

func TestOnlyReleasesThatAreOneApartWorkTogether(t *testing.T) {
	natstest.Bubble(t, func(t *testing.T) {
		nats := natstest.Start(t)
		stop, err := startHome(t, nats.Connect(0, quiet), numbered(5), nil)
		expect.NoError(t, err)
		for _, n := range []int{3, 7} {
			_, err := newEdge(t, nats, numbered(n))
			expect.Contains(t, fmt.Sprint(err), fmt.Sprintf("an edge of release v%d (protocol %d) cannot work with a home of release v5", n, n))
		}
		var refused [7]atomic.Pointer[error]
		edges := map[int]*region.Edge{}
		for _, n := range []int{4, 5, 6} {
			edge, err := newEdge(t, nats, numbered(n))
			expect.NoError(t, err)
			expect.Equal(t, "it has found the home", edge.HomeIsThere(), true)
			edges[n] = edge
			go func() { _ = edge.Serve(t.Context(), func(err error) { refused[n].Store(&err) }) }() // It holds no games to lose.
		}

		expect.NoError(t, stop())
		_, err = startHome(t, nats.Connect(0, quiet), numbered(6), nil)
		expect.NoError(t, err)
		time.Sleep(10 * time.Second)
		for n, edge := range edges {
			expect.Equal(t, fmt.Sprint("edge ", n, " goes on after an upgrade"), edge.HomeIsThere(), n > 4)
			expect.Equal(t, fmt.Sprint("edge ", n, " is refused"), refused[n].Load() != nil, n == 4)
		}
	})
}

func TestAHomeThatWasReplacedWhileCutOffStops(t *testing.T) {
	natstest.Bubble(t, func(t *testing.T) {
		nats := natstest.Start(t)
		line := nats.Connect(0, quiet)
		stopFirst, err := startHome(t, line, numbered(1), nil)
		expect.NoError(t, err)
		_, err = startHome(t, nats.Connect(0, quiet), numbered(1), nil)
		expect.Contains(t, fmt.Sprint(err), "already has a home")

		line.Cut()
		time.Sleep(time.Second)
		stopSecond, err := startHome(t, nats.Connect(0, quiet), numbered(2), nil)
		expect.NoError(t, err)
		line.Restore()
		time.Sleep(10 * time.Second)
		expect.Contains(t, fmt.Sprint(stopFirst()), "already has a home, of release v2")
		expect.NoError(t, stopSecond())
	})
}
