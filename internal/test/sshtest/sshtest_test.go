package sshtest

import (
	"errors"
	"io"
	"net"
	"net/netip"
	"os"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/charmbracelet/x/ansi"
	"golang.org/x/crypto/ssh"
)

func connected(t *testing.T) (client, server net.Conn) {
	t.Helper()
	l := NewListener()
	client, err := l.Dial(netip.MustParseAddr("192.0.2.1"))
	if err != nil {
		t.Fatal(err)
	}
	if server, err = l.Accept(); err != nil {
		t.Fatal(err)
	}
	return client, server
}

func TestConnectionsHaveBoundsAndDeadlines(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		client, server := connected(t)
		_ = server.SetDeadline(time.Now().Add(time.Minute))
		if n, err := server.Write(make([]byte, toClient+1)); n != toClient || !errors.Is(err, os.ErrDeadlineExceeded) {
			t.Errorf("an overfull write got %d, %v", n, err)
		}
		if _, err := server.Read(make([]byte, 1)); !errors.Is(err, os.ErrDeadlineExceeded) {
			t.Errorf("a late read got %v", err)
		}
		_ = server.Close()
		if rest, err := io.ReadAll(client); len(rest) != toClient || err != nil {
			t.Errorf("after the close, read %d bytes, %v", len(rest), err)
		}
		if _, err := client.Write([]byte("x")); err == nil {
			t.Error("wrote to a closed connection")
		}
	})
}

func TestClosedListenerHangsUp(t *testing.T) {
	l, from := NewListener(), netip.MustParseAddr("192.0.2.1")
	waiting, _ := l.Dial(from)
	_ = l.Close()
	if _, err := waiting.Read(make([]byte, 1)); !errors.Is(err, io.EOF) {
		t.Errorf("a waiting connection got %v", err)
	}
	if _, err := l.Dial(from); !errors.Is(err, net.ErrClosed) {
		t.Errorf("Dial got %v", err)
	}
}

func TestRestoredNoticesEachMode(t *testing.T) {
	for _, c := range []struct{ do, undo, fault string }{
		{"\x1b[?1049h", "\x1b[?1049l", "alternate screen"},
		{"\x1b[?25l", "\x1b[?25h", "cursor"},
		{"\x1b[>3u\x1b[=11u", "\x1b[<u", "kitty"},
		{"\x1b[?1049h\x1b[>3u\x1b[?1049l\x1b[<u", "\x1b[?1049h\x1b[<u\x1b[?1049l", "kitty"},
		{"\x1b[?1004h", "\x1b[?1004l", "focus"},
		{"\x1b[?2004h", "\x1b[?2004l", "paste"},
		{"\x1b[?2026h", "\x1b[?2026l", "synchronised"},
		{"\x1b[?7l", "\x1b[?7h", "autowrap"},
		{"\x1b[31m", "\x1b[m", "style"},
	} {
		e := newEmulator(80, 24, false)
		_, _ = e.WriteString(c.do)
		if err := e.restored(); err == nil || !strings.Contains(err.Error(), c.fault) {
			t.Errorf("after %q: %v", c.do, err)
		}
		_, _ = e.WriteString(c.undo)
		if err := e.restored(); err != nil {
			t.Errorf("after %q: %v", c.do+c.undo, err)
		}
	}
}

// interrogate serves one session, which queries the terminal and prints its
// answers in red with each escape as E.
func interrogate(conn net.Conn, hostKey ssh.Signer) error {
	config := &ssh.ServerConfig{NoClientAuth: true}
	config.AddHostKey(hostKey)
	_, channels, global, err := ssh.NewServerConn(conn, config)
	if err != nil {
		return err
	}
	go ssh.DiscardRequests(global)
	channel, requests, err := (<-channels).Accept()
	if err != nil {
		return err
	}
	for range 2 { // the terminal and the shell
		_ = (<-requests).Reply(true, nil)
	}
	_, _ = io.WriteString(channel, "\x1b[>3u\x1b[?u\x1b[c\x1b[31m")
	for b := make([]byte, 1); b[0] != 'c'; {
		if _, err := channel.Read(b); err != nil {
			return err
		}
		_, _ = io.WriteString(channel, strings.ReplaceAll(string(b), "\x1b", "E"))
	}
	return channel.Close()
}

func TestScreenAnswersQueries(t *testing.T) {
	for want, options := range map[string][]Option{"E[?6": nil, "E[?3uE[?6": {Kitty()}} {
		synctest.Test(t, func(t *testing.T) {
			client, server := connected(t)
			hostKey := NewKey(t)
			go func() {
				if err := interrogate(server, hostKey); err != nil {
					t.Error(err)
				}
			}()
			screen := Connect(t, client, nil).Open("", options...)
			if status := screen.Wait(); status != -1 || !strings.HasPrefix(screen.Text(), want) {
				t.Errorf("got %q, status %d; want %q...", screen.Text(), status, want)
			}
			if cell := screen.Cell(0, 0); cell.Content != "E" || cell.Style.Fg != ansi.Red {
				t.Errorf("got %+v, want a red E", cell)
			}
			if flags := screen.KittyFlags(); flags != 3 {
				t.Errorf("the flags are %d", flags)
			}
		})
	}
}
