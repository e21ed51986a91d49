package e2e

import (
	"context"
	"log/slog"
	"net"
	"net/netip"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"golang.org/x/crypto/ssh"

	"github.com/sshtris/sshtris/internal/server"
	"github.com/sshtris/sshtris/internal/test/expect"
	"github.com/sshtris/sshtris/internal/test/linktest"
	"github.com/sshtris/sshtris/internal/test/sshtest"
	"github.com/sshtris/sshtris/keys"
	"github.com/sshtris/sshtris/store"
)

// usualAddress is where a client comes from, unless a test says otherwise.
const usualAddress = "192.0.2.1"

// A testServer is a whole server on real files, reached over SSH through memory.
type testServer struct {
	*server.Server
	config   server.Config
	t        *testing.T
	dir      string
	adminKey ssh.Signer
	options  []option
	listener *sshtest.Listener
	logs     expect.Output
	stop     func()        // returns once the server has stopped and closed its store
	games    atomic.Uint64 // dealt so far, which is the seed of the latest
	regions  *regions      // nil for a lone server

	network linktest.Network              // with no Delay, sessions are linked directly
	mu      sync.Mutex                    // guards taps and listener
	taps    map[store.Key][]*linktest.Tap // of every session so far, oldest first
}

// An option changes a server's configuration before each start.
type option = func(*server.Config)

// limitingAddresses gives each address its own cap and rate limits, and so tells addresses apart.
func limitingAddresses(c *server.Config) { c.MaxPerAddress = 20 }

// withServer runs a test twice, each time against a new server on a simulated
// clock: with its sessions in process, and with each at the end of a slow link.
// The test fails if it leaves a goroutine behind, or if the server logs a panic.
func withServer(t *testing.T, test func(*testing.T, *testServer), options ...option) {
	t.Parallel()
	if *throughAnEdge {
		simulateAnEdge(t, test, options)
		return
	}
	t.Run("in process", func(t *testing.T) { withOneServer(t, test, options...) })
	t.Run("slow link", func(t *testing.T) {
		expect.Slow(t)
		t.Parallel()
		simulate(t, 100*time.Millisecond, test, options)
	})
}

// withOneServer runs a test once, in process. It is for tests that the link has no part in.
func withOneServer(t *testing.T, test func(*testing.T, *testServer), options ...option) {
	t.Parallel()
	simulate(t, 0, test, options)
}

// withLinks runs a test once, for clients that bring their own links.
func withLinks(t *testing.T, test func(*testing.T, *testServer), options ...option) {
	t.Parallel()
	options = append(options, func(c *server.Config) { c.WrapLink = nil })
	if *throughAnEdge {
		simulateAnEdge(t, test, options)
		return
	}
	simulate(t, 0, test, options)
}

func simulate(t *testing.T, delay time.Duration, test func(*testing.T, *testServer), options []option) {
	synctest.Test(t, func(t *testing.T) {
		s := prepareServer(t, delay, options)
		s.start()
		s.stopAtTheEnd()
		test(t, s)
	})
}

func prepareServer(t *testing.T, delay time.Duration, options []option) *testServer {
	s := &testServer{
		t: t, dir: t.TempDir(), adminKey: sshtest.NewKey(t), options: slices.Clip(options),
		network: linktest.Network{Delay: delay}, taps: map[store.Key][]*linktest.Tap{},
	}
	expect.NoError(t, os.WriteFile(filepath.Join(s.dir, "admins"), ssh.MarshalAuthorizedKey(s.adminKey.PublicKey()), 0o600))
	expect.NoError(t, os.WriteFile(s.database(), emptyDatabase, 0o600))
	return s
}

func (s *testServer) database() string { return filepath.Join(s.dir, "sshtris.db") }

func (s *testServer) stopAtTheEnd() {
	s.t.Cleanup(func() {
		s.stop()
		if logs := s.logs.String(); strings.Contains(logs, "msg=panic") {
			s.t.Errorf("the server panicked:\n%s", logs)
		}
	})
}

func (s *testServer) start() {
	if s.regions != nil {
		s.regions.start()
	} else {
		s.startAlone()
	}
}

func (s *testServer) startAlone() {
	t := s.t
	config := server.Config{
		Snapshots: filepath.Join(s.dir, "snapshots"), Log: slog.New(slog.NewTextHandler(&s.logs, nil)),
		Version: "test", MaxPlayers: 200, MaxBots: 500, WrapLink: s.wrapLink,
		Seed: func() uint64 { return s.games.Add(1) },
	}
	var err error
	config.Address, err = server.ParseAddress("tetris.example.com")
	expect.NoError(t, err)
	config.Host, err = keys.LoadHost(filepath.Join(s.dir, "host_key"))
	expect.NoError(t, err)
	config.Admins, err = keys.ReadAdmins(filepath.Join(s.dir, "admins"))
	expect.NoError(t, err)
	config.Store, err = store.Open(s.database())
	expect.NoError(t, err)
	for _, option := range s.options {
		option(&config)
	}
	s.config = config
	s.Server, err = server.New(config)
	expect.NoError(t, err)

	s.mu.Lock()
	s.listener = sshtest.NewListener()
	s.mu.Unlock()
	ctx, cancel := context.WithCancel(context.Background())
	served := make(chan error)
	go func(started *server.Server, l *sshtest.Listener) { served <- started.Serve(ctx, l) }(s.Server, s.listener)
	s.stop = sync.OnceFunc(func() {
		cancel()
		expect.NoError(t, <-served)
		expect.NoError(t, config.Store.Close())
	})
}

func (s *testServer) restart() {
	s.stop()
	s.start()
}

// connect logs in from the usual address with a key, or as a guest with nil.
func (s *testServer) connect(key ssh.Signer) *sshtest.Client { return s.connectFrom(usualAddress, key) }

func (s *testServer) connectFrom(addr string, key ssh.Signer) *sshtest.Client {
	s.t.Helper()
	return sshtest.Connect(s.t, s.dialFrom(addr), key)
}

func (s *testServer) dialFrom(addr string) net.Conn {
	s.t.Helper()
	conn, err := s.listener.Dial(netip.MustParseAddr(addr))
	expect.NoError(s.t, err)
	return conn
}

// dial reaches the server as it now is, from any goroutine.
func (s *testServer) dial() (net.Conn, error) {
	s.mu.Lock()
	listener := s.listener
	s.mu.Unlock()
	return listener.Dial(netip.MustParseAddr(usualAddress))
}

// open runs a screen command on a connection of its own.
func (s *testServer) open(key ssh.Signer, command string, options ...sshtest.Option) *sshtest.Screen {
	s.t.Helper()
	return s.connect(key).Open(command, options...)
}
