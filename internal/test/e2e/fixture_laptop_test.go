package e2e

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"net/netip"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/charmbracelet/colorprofile"
	"golang.org/x/crypto/ssh"

	"github.com/sshtris/sshtris/internal/catalog"
	"github.com/sshtris/sshtris/internal/door"
	sshdoor "github.com/sshtris/sshtris/internal/door/ssh"
	"github.com/sshtris/sshtris/internal/session"
	"github.com/sshtris/sshtris/internal/terminal"
	"github.com/sshtris/sshtris/internal/test/expect"
	"github.com/sshtris/sshtris/internal/test/linktest"
	"github.com/sshtris/sshtris/internal/test/sshtest"
	"github.com/sshtris/sshtris/internal/wire/remote"
	"github.com/sshtris/sshtris/keys"
	"github.com/sshtris/sshtris/ui"
)

// A laptop is a player's own machine. It runs the screens over a remote.Link, as
// sshtris connect does, on a connection that a test can cut. A gate of its own puts those
// screens on an emulated terminal. Package client tests the real ssh and terminal.
type laptop struct {
	*player
	delay time.Duration // each way

	mu      sync.Mutex
	dialsAs ssh.Signer
	down    bool
	conn    *breakableConn
	link    *remote.Link
}

// onLaptop opens a screen for a key, or for a guest, at the end of a network with a round trip.
func (s *testServer) onLaptop(key ssh.Signer, roundTrip time.Duration, screen catalog.Screen) *laptop {
	s.t.Helper()
	l := &laptop{player: &player{t: s.t, server: s, key: key}, delay: roundTrip / 2, dialsAs: key}
	if key == nil {
		l.key = sshtest.NewKey(s.t) // It only names the tap.
	}
	entrance, err := door.New(door.Config{MaxConnections: 1, Log: s.config.Log})
	expect.NoError(s.t, err)
	entrance.SetPolicy(door.Policy{Admins: func(keys.Fingerprint) bool { return true }}) // so that nothing is limited
	machine, err := sshdoor.New(sshdoor.Config{
		Door: entrance, Host: s.config.Host, Version: "laptop", Log: s.config.Log,
		Handle: func(console door.Console) int {
			if err := l.run(console, screen); err != nil {
				_, _ = fmt.Fprint(console, err)
				return 1
			}
			return 0
		},
	})
	expect.NoError(s.t, err)
	listener, served := sshtest.NewListener(), make(chan error)
	go func() { served <- machine.Serve(s.t.Context(), listener) }()
	s.t.Cleanup(func() {
		expect.NoError(s.t, <-served)
		time.Sleep(time.Minute) // The network empties.
	})
	conn, err := listener.Dial(netip.IPv6Loopback())
	expect.NoError(s.t, err)
	l.client = sshtest.Connect(s.t, conn, l.key)
	l.Screen = l.client.Open("")
	l.letPass(12*roundTrip + time.Millisecond)
	return l
}

func (l *laptop) run(console door.Console, screen catalog.Screen) error {
	screens := session.New(console, terminal.Config{Width: 80, Height: 24})
	link, err := remote.Connect(console.Context(), remote.Config{Dial: l.dial, Wake: screens.Wake, End: console.End})
	if err != nil {
		return err
	}
	tap, s := linktest.NewTap(link), l.server
	s.mu.Lock()
	s.taps[accountOf(l.key).Key] = []*linktest.Tap{tap}
	s.mu.Unlock()
	l.change(func() { l.link = link })
	_, err = screens.Run(console.Context(), screen, ui.Config{Link: tap, Profile: colorprofile.ANSI256, RoundTrip: link.RoundTrip})
	return errors.Join(err, context.Cause(console.Context()), link.Close())
}

func (l *laptop) change(f func()) {
	l.mu.Lock()
	defer l.mu.Unlock()
	f()
}

func (l *laptop) dial(_ context.Context, replaces string) (io.ReadWriteCloser, error) {
	l.mu.Lock()
	down, key := l.down, l.dialsAs
	l.mu.Unlock()
	if down {
		return nil, errors.New("the network is unreachable")
	}
	conn, err := l.server.dial()
	if err != nil {
		return nil, err
	}
	breakable := &breakableConn{Conn: conn}
	l.change(func() { l.conn = breakable })
	return openStream(l.t, sshtest.Network{RoundTrip: 2 * l.delay}.To(breakable), key, strings.Join(remote.Command(replaces), " "))
}

// cut takes the network away, so that both ends know at once.
func (l *laptop) cut() {
	l.change(func() {
		l.down = true
		_ = l.conn.Conn.Close()
	})
	l.letPass(2 * l.delay)
}

// blackOut loses all that is sent from now on, and tells neither end.
func (l *laptop) blackOut() {
	l.change(func() {
		l.down = true
		l.conn.dark.Store(true)
	})
}

func (l *laptop) restore() {
	l.t.Helper()
	l.change(func() { l.down = false })
	l.WaitUntil("the link", func(string) bool { return l.link.RoundTrip() > 0 || strings.Contains(l.Text(), "Connected again") })
	l.letPass(8*l.delay + time.Millisecond)
}

type breakableConn struct {
	net.Conn
	dark atomic.Bool
}

func (l *breakableConn) Read(p []byte) (int, error) {
	for {
		if n, err := l.Conn.Read(p); err != nil || !l.dark.Load() {
			return n, err
		}
	}
}

func (l *breakableConn) Write(p []byte) (int, error) {
	if l.dark.Load() {
		return len(p), nil
	}
	return l.Conn.Write(p)
}

func (l *breakableConn) Close() error {
	if l.dark.Load() {
		return nil
	}
	return l.Conn.Close()
}

// A stream is a command's standard input and output.
type stream struct {
	io.Reader
	io.Writer
	io.Closer
}

func openStream(t *testing.T, conn net.Conn, key ssh.Signer, command string) (*stream, error) {
	client, err := sshtest.Login(t, conn, "player", sshtest.AuthFor(key))
	if err != nil {
		return nil, err
	}
	s, err := client.NewSession()
	if err != nil {
		return nil, err
	}
	in, inErr := s.StdinPipe()
	out, outErr := s.StdoutPipe()
	return &stream{out, in, conn}, errors.Join(inErr, outErr, s.Start(command))
}
