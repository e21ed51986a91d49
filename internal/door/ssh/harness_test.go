package ssh

import (
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"net"
	"net/netip"
	"path/filepath"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"go.uber.org/goleak"
	"golang.org/x/crypto/ssh"

	"github.com/sshtris/sshtris/internal/door"
	"github.com/sshtris/sshtris/internal/test/expect"
	"github.com/sshtris/sshtris/internal/test/sshtest"
	"github.com/sshtris/sshtris/keys"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

const home, away = "192.0.2.1", "198.51.100.1"

// These are the door's, as its users are promised them.
const (
	adminHeadroom        = 8
	minWaiting           = 256
	minWaitingPerAddress = 64
	maxValueLength       = 64
	idleTimeout          = 15 * time.Minute
	endGrace             = 2 * time.Second
	stopGrace            = 3 * time.Second
)

// options describe a rig's door and server.
type options struct {
	MaxConnections, MaxPerAddress int
	Policy                        door.Policy
	Version                       string
	ProxyProtocol                 bool
}

// A rig is a running Server with a small handler, and a bystander who must
// always be answered. The bystander takes one place.
type rig struct {
	*testing.T
	door      *door.Door
	server    *Server
	dial      func(from string) net.Conn
	stop      func() // returns when Serve has
	bystander *sshtest.Screen
	probes    int

	refusals [256]atomic.Int32
	slowed   atomic.Int32 // waits for a rate limit
	running  atomic.Int32 // handlers
	latest   atomic.Pointer[Session]
	log      expect.Output
}

// simulate runs test in memory on synctest's clock, which also fails it if a
// goroutine is left behind.
func simulate(t *testing.T, config options, test func(*rig)) {
	synctest.Test(t, func(t *testing.T) {
		l := sshtest.NewListener()
		test(serve(t, config, l, func(from string) (net.Conn, error) { return l.Dial(netip.MustParseAddr(from)) }))
	})
}

func serve(t *testing.T, config options, l net.Listener, dial func(from string) (net.Conn, error)) *rig {
	r := &rig{T: t}
	host, err := keys.LoadHost(filepath.Join(t.TempDir(), "host_key"))
	r.must(err)
	if config.MaxConnections == 0 {
		config.MaxConnections, config.MaxPerAddress = 100, 20
	}
	log := slog.New(slog.NewTextHandler(&r.log, nil))
	r.door, err = door.New(door.Config{
		MaxConnections: config.MaxConnections, MaxPerAddress: config.MaxPerAddress, Log: log,
		Refused: func(reason door.Reason) { r.refusals[reason].Add(1) },
		Slowed:  func(door.Scope, time.Duration) { r.slowed.Add(1) },
	})
	r.must(err)
	r.door.SetPolicy(config.Policy)
	r.server, err = New(Config{
		Door: r.door, Host: host, Version: config.Version, ProxyProtocol: config.ProxyProtocol, Log: log,
		Handle: func(s door.Console) int { return r.handle(s.(*Session)) },
	})
	r.must(err)

	ctx, cancel := context.WithCancel(context.Background())
	served := make(chan error)
	go func() { served <- r.server.Serve(ctx, l) }()
	r.stop = sync.OnceFunc(func() {
		cancel()
		if err := <-served; err != nil || r.running.Load() != 0 {
			t.Errorf("Serve returned %v with %d handlers running", err, r.running.Load())
		}
		if left := r.door.Connections(); left != 0 {
			t.Errorf("the door still counts %d connections", left)
		}
	})
	t.Cleanup(r.stop)
	r.dial = func(from string) net.Conn {
		conn, err := dial(from)
		r.must(err)
		r.Cleanup(func() { _ = conn.Close() })
		return conn
	}

	conn := r.dial("203.0.113.9")
	if config.ProxyProtocol {
		r.send(conn, "PROXY TCP4 203.0.113.9 127.0.0.1 1 22\r\n")
	}
	r.bystander = sshtest.Connect(t, conn, nil).Open("")
	r.answered()
	return r
}

func (r *rig) handle(s *Session) int {
	r.running.Add(1)
	defer r.running.Add(-1)
	r.latest.Store(s)
	say := func(format string, args ...any) { _, _ = fmt.Fprintf(s, format, args...) }
	args := append(strings.Fields(s.Command()), "echo")
	switch args[0] {
	case "key":
		say("%s", s.Key())
	case "addr":
		say("%s", s.Addr())
	case "args":
		say("%s", s.Command())
	case "env":
		say("%q", s.Environ())
	case "refuse":
		s.CountRefusal(door.BadCommand)
	case "fail":
		_, _ = io.WriteString(s.Stderr(), "no\n")
		return 3
	case "panic":
		panic("on purpose")
	case "send":
		n, _ := strconv.Atoi(args[1])
		_, _ = s.Write(make([]byte, n))
	case "deaf": // takes no notice of its context
		say("ready")
		_, _ = io.Copy(io.Discard, s)
	default:
		width, height, _ := s.Terminal()
		say("ready %dx%d\r\n", width, height)
		go echo(s)
		<-s.Context().Done()
		_, _ = fmt.Fprintf(s.Stderr(), "\r\nbye: %v", context.Cause(s.Context()))
	}
	return 0
}

// echo repeats input, apart from dots, and quits on a q.
func echo(s *Session) {
	buffer := make([]byte, 1024)
	for {
		n, err := s.Read(buffer)
		if err != nil {
			return
		}
		if buffer[0] == 'q' {
			s.End(errors.New("quit"))
			return
		}
		_, _ = io.WriteString(s, strings.ReplaceAll(string(buffer[:n]), ".", ""))
	}
}

func (r *rig) must(err error) {
	r.Helper()
	if err != nil {
		r.Fatal(err)
	}
}

func (r *rig) send(w io.Writer, text string) {
	r.Helper()
	_, err := io.WriteString(w, text)
	r.must(err)
}

func (r *rig) guest(from string) *sshtest.Client {
	r.Helper()
	return sshtest.Connect(r, r.dial(from), nil)
}

// play opens an echoing session, and waits for its handler.
func (r *rig) play(c *sshtest.Client) *sshtest.Screen {
	r.Helper()
	screen := c.Open("")
	screen.WaitFor("ready")
	return screen
}

func (r *rig) session(c *sshtest.Client) *ssh.Session {
	r.Helper()
	session, err := c.NewSession()
	r.must(err)
	return session
}

// answered checks that the bystander is unharmed.
func (r *rig) answered() {
	r.Helper()
	r.probes++
	probe := fmt.Sprintf("<%d>", r.probes)
	r.bystander.Type(probe)
	r.bystander.WaitFor(probe)
}

func (r *rig) eventually(what string, ok func() bool) {
	r.Helper()
	for deadline := time.Now().Add(30 * time.Second); !ok(); time.Sleep(time.Millisecond) {
		if time.Now().After(deadline) {
			r.Fatalf("waited in vain for %s", what)
		}
	}
}

// onlyBystander waits until no other handler is running.
func (r *rig) onlyBystander() {
	r.Helper()
	r.eventually("handlers to return", func() bool { return r.running.Load() == 1 })
	r.answered()
}

func (r *rig) counted(reason door.Reason, want int) {
	r.Helper()
	r.eventually(fmt.Sprintf("%d × %v", want, reason), func() bool { return int(r.refusals[reason].Load()) == want })
}

func (r *rig) prints(c *sshtest.Client, command, want string) {
	r.Helper()
	if stdout, stderr, status := c.Run(command); stdout != want || status != 0 {
		r.Errorf("%.40q: got %q, %q, status %d; want %q", command, stdout, stderr, status, want)
	}
}

func (r *rig) refuses(c *sshtest.Client, command, want string) {
	r.Helper()
	if stdout, stderr, status := c.Run(command); stdout != "" || !strings.Contains(stderr, want) || status != 1 {
		r.Errorf("%.40q: got %q, %q, status %d; want a refusal with %q", command, stdout, stderr, status, want)
	}
}

// takes checks how long wait blocks for, allowing for the watchdog's interval.
func (r *rig) takes(want time.Duration, wait func()) {
	r.Helper()
	began := time.Now()
	wait()
	if got := time.Since(began); got < want || got > want+watchInterval {
		r.Errorf("took %v, want %v", got, want)
	}
}

// closed returns a function that waits for the server to close c.
func closed(c *sshtest.Client) func() { return func() { _ = c.Wait() } }

// A freezer is a client's socket that can stop being read.
type freezer struct {
	net.Conn
	frozen atomic.Bool
	thawed <-chan struct{}
}

func (f *freezer) Read(p []byte) (int, error) {
	n, err := f.Conn.Read(p)
	if f.frozen.Load() {
		<-f.thawed
	}
	return n, err
}

func (r *rig) freezable() (*sshtest.Client, *atomic.Bool) {
	f := &freezer{Conn: r.dial(home), thawed: r.Context().Done()}
	return sshtest.Connect(r, f, nil), &f.frozen
}
