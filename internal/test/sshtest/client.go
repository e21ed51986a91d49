// Package sshtest is the client's side of tests: a network in memory, an SSH
// client, and a terminal emulator to read screens from. All of it works both on
// real sockets and under testing/synctest.
package sshtest

import (
	"errors"
	"net"
	"strings"
	"testing"
	"time"

	"golang.org/x/crypto/ssh"
)

// patience is how long anything is waited for before the test fails.
const patience = 30 * time.Second

// A Client is a logged-in connection. Its own methods fail the test on an
// error, so they belong on the test's goroutine.
type Client struct {
	*ssh.Client
	tb   testing.TB
	conn net.Conn
}

// Connect logs in over conn with key, or as a guest if key is nil. It trusts
// any host key. The connection is closed when the test ends.
func Connect(tb testing.TB, conn net.Conn, key ssh.Signer) *Client {
	tb.Helper()
	return Software{}.Connect(tb, conn, key)
}

// Software is a kind of client. The zero value is Go's own.
type Software struct {
	Version string // such as "SSH-2.0-OpenSSH_9.5"
	Asked   func() // if not nil, is told of each keepalive
}

// Connect is the package's Connect, with this software.
func (s Software) Connect(tb testing.TB, conn net.Conn, key ssh.Signer) *Client {
	tb.Helper()
	client, err := s.login(tb, conn, "player", AuthFor(key))
	if err != nil {
		tb.Fatalf("logging in: %v", err)
	}
	return client
}

// Login is Connect for tests that choose the user name or the methods, or that
// expect to be refused.
func Login(tb testing.TB, conn net.Conn, user string, auth ...ssh.AuthMethod) (*Client, error) {
	return Software{}.login(tb, conn, user, auth...)
}

func (s Software) login(tb testing.TB, conn net.Conn, user string, auth ...ssh.AuthMethod) (*Client, error) {
	c := &Client{tb: tb, conn: conn}
	tb.Cleanup(c.Cut)
	defer time.AfterFunc(patience, c.Cut).Stop()
	config := &ssh.ClientConfig{User: user, Auth: auth, HostKeyCallback: ssh.InsecureIgnoreHostKey(), ClientVersion: s.Version}
	config.KeyExchanges = []string{ssh.KeyExchangeECDHP256} // The default takes three times the CPU.
	sshConn, channels, requests, err := ssh.NewClientConn(conn, conn.RemoteAddr().String(), config)
	if err != nil {
		return nil, err
	}
	if s.Asked != nil {
		requests = s.count(requests)
	}
	c.Client = ssh.NewClient(sshConn, channels, requests)
	return c, nil
}

func (s Software) count(requests <-chan *ssh.Request) <-chan *ssh.Request {
	counted := make(chan *ssh.Request)
	go func() {
		defer close(counted)
		for request := range requests {
			s.Asked()
			counted <- request
		}
	}()
	return counted
}

// Cut closes the socket without closing any session first.
func (c *Client) Cut() { _ = c.conn.Close() }

// Run runs a command without a terminal. The status is -1 if the session ended
// without one.
func (c *Client) Run(command string) (stdout, stderr string, status int) {
	c.tb.Helper()
	timeout := time.AfterFunc(patience, c.Cut)
	defer timeout.Stop()
	session, err := c.NewSession()
	if err != nil {
		c.tb.Fatalf("opening a session for %q: %v", command, err)
	}
	defer func() { _ = session.Close() }()
	var out, errOut strings.Builder
	session.Stdout, session.Stderr = &out, &errOut
	if err := start(session, command); err != nil {
		c.tb.Fatalf("starting %q: %v", command, err)
	}
	status = exitStatus(session.Wait())
	if !timeout.Stop() {
		c.tb.Fatalf("%q did not finish in %v; it printed:\n%s%s", command, patience, &out, &errOut)
	}
	return out.String(), errOut.String(), status
}

func start(session *ssh.Session, command string) error {
	if command == "" {
		return session.Shell()
	}
	return session.Start(command)
}

func exitStatus(err error) int {
	if exit, ok := errors.AsType[*ssh.ExitError](err); ok {
		return exit.ExitStatus()
	}
	if err != nil {
		return -1
	}
	return 0
}
