package ssh

import (
	"errors"
	"io"
	"net"
	"os"
	"strings"
	"testing"

	"go.uber.org/goleak"
	"golang.org/x/crypto/ssh"

	"github.com/sshtris/sshtris/internal/door"
	"github.com/sshtris/sshtris/internal/test/sshtest"
)

// hostile holds cases that wait for no timeout, and so can run on real sockets
// too. The timeouts are in watchdog_test.go.
var hostile = map[string]func(*rig){
	"silent sockets": func(r *rig) {
		for range 3 * minWaitingPerAddress {
			r.dial(home)
		}
		r.eventually("the oldest to make way", func() bool { return r.refusals[door.Crowded].Load() == 2*minWaitingPerAddress })
		r.prints(r.guest(home), "key", "")
	},
	"junk for a handshake": func(r *rig) {
		for range 20 {
			for _, junk := range []string{"GET / HTTP/1.1\r\n\r\n", "\x16\x03\x01", "SSH-2.0-x\r\n" + strings.Repeat("\xff", 64)} {
				conn := r.dial(home)
				r.send(conn, junk)
				_, _ = io.Copy(io.Discard, conn)
			}
		}
		r.counted(door.BadHandshake, 60)
		if log := r.log.String(); log != "" {
			r.Errorf("logged %s", log)
		}
	},
	"a login that opens nothing": func(r *rig) {
		c := r.guest(home)
		r.answered()
		c.Cut()
		r.eventually("a log line", func() bool { return r.log.String() != "" })
	},
	"a client that never reads": func(r *rig) {
		c := r.guest(home)
		session := r.session(c)
		_, err := session.StdoutPipe()
		r.must(errors.Join(err, session.Start("send 8000000"))) // several times the window
		r.eventually("its handler", func() bool { return r.running.Load() == 2 })
		r.answered()
		c.Cut()
	},
	"a paste that never ends": func(r *rig) {
		c := r.guest(home)
		screen := r.play(c)
		screen.Type("\x1b[200~")
		for range 4 {
			screen.Type(strings.Repeat(".", readChunk))
			r.answered()
		}
		c.Cut()
	},
	"a session closed while its connection stays": func(r *rig) {
		c := r.guest(home)
		r.play(c).Close()
		r.onlyBystander()
		r.prints(c, "key", "")
	},
	"ten sessions at once, and one more": func(r *rig) {
		c := r.guest(home)
		var screens []*sshtest.Screen
		for range maxChannels {
			screens = append(screens, r.play(c))
		}
		if _, err := c.NewSession(); err == nil || !strings.Contains(err.Error(), "too many sessions") {
			r.Errorf("the extra session got %v", err)
		}
		for _, screen := range screens {
			screen.Type("hello")
			screen.WaitFor("hello")
		}
		c.Cut()
	},
	"a socket closed right after the shell request": func(r *rig) {
		for range 10 {
			c := r.guest(home)
			_, err := r.session(c).SendRequest("shell", false, nil)
			r.must(err)
			c.Cut()
		}
	},
	"the quit key and 200 more": func(r *rig) {
		screen := r.play(r.guest(home))
		screen.Type("q" + strings.Repeat("x", 200))
		if status := screen.Wait(); status != 0 {
			r.Errorf("status %d", status)
		}
	},
	"a storm of resizes that nobody asked to hear of": func(r *rig) {
		screen := r.play(r.guest(home))
		for i := range 1000 {
			screen.Resize(1+i%7, 2)
		}
		screen.Resize(9, 3)
		r.eventually("the last size", func() bool {
			width, height, _ := r.latest.Load().Terminal()
			return width == 9 && height == 3
		})
		screen.Type("q")
		screen.Wait()
	},
	"odd windows": func(r *rig) {
		c := r.guest(home)
		for size, want := range map[uint32]string{0: "0x0", 1: "1x1", 4e9: "2147483647x2147483647"} {
			screen := c.Open("", sshtest.Size(int(size), int(size)))
			screen.WaitUntil(want, func(string) bool { return strings.Contains(screen.Raw(), "ready "+want) })
		}
		c.Cut()
	},
	"escape codes in the user name, TERM and command": func(r *rig) {
		const nasty = "\x1b[2J\r\nlevel=ERROR\u009b"
		c, err := sshtest.Login(r, r.dial(home), nasty, ssh.PublicKeys(sshtest.NewKey(r)))
		r.must(err)
		c.Open(nasty+" SECRET", sshtest.Term(nasty)).WaitFor("ready")
		if term := r.latest.Load().Environ()[0]; term != "TERM=?[2J??level=ERROR?" {
			r.Errorf("got %q", term)
		}
		c.Cut()
		r.eventually("a log line", func() bool { return r.log.String() != "" })
		if log := r.log.String(); strings.Count(log, "\n") != 1 || strings.Contains(log, "\x1b") || strings.Contains(log, "SECRET") {
			r.Errorf("logged %q", log)
		}
	},
	"forwarding, agents, X11 and sftp": func(r *rig) {
		c := r.guest(home)
		if _, err := c.Dial("tcp", "127.0.0.1:0"); err == nil || !strings.Contains(err.Error(), "does not forward") {
			r.Errorf("local forwarding got %v", err)
		}
		if _, err := c.Listen("tcp", "127.0.0.1:0"); err == nil {
			r.Error("remote forwarding was granted")
		}
		session := r.session(c)
		for _, request := range []string{"subsystem", "x11-req", "auth-agent-req@openssh.com"} {
			if ok, err := session.SendRequest(request, true, ssh.Marshal(struct{ Name string }{"sftp"})); ok || err != nil {
				r.Errorf("%s got %v, %v", request, ok, err)
			}
		}
		r.counted(door.Unsupported, 5)
	},
	"a flood of channels": func(r *rig) {
		c := r.guest(home)
		for range maxRefusedChannels + 1 {
			_, _, _ = c.OpenChannel("nonsense", nil)
		}
		_ = c.Wait()
		r.counted(door.Flood, 1)
	},
	"a flood of variables": func(r *rig) {
		session := r.session(r.guest(home))
		for range maxEnvRequests + 1 {
			_ = session.Setenv("NO_COLOR", "1")
		}
		if said, err := session.CombinedOutput("env"); err == nil || !strings.Contains(string(said), "too many environment") {
			r.Errorf("got %q, %v", said, err)
		}
	},
	"bad commands": func(r *rig) {
		c := r.guest(home)
		r.refuses(c, strings.Repeat("x", maxCommandLength+1), "too long")
		r.prints(c, "refuse", "")
		r.counted(door.BadCommand, 2)
	},
	"a panic in the handler": func(r *rig) {
		c := r.guest(home)
		neighbour := r.play(c)
		r.refuses(c, "panic", "went wrong")
		if log := r.log.String(); !strings.Contains(log, "on purpose") || !strings.Contains(log, "harness_test.go") {
			r.Errorf("logged %q", log)
		}
		neighbour.Type("q")
		neighbour.WaitFor("bye: quit")
	},
	"a panic in the resize callback": func(r *rig) {
		screen := r.play(r.guest(home))
		r.latest.Load().OnResize(func(int, int) { panic("on purpose") })
		screen.Resize(100, 30)
		screen.WaitFor("went wrong")
	},
}

func TestHostileClients(t *testing.T) {
	for name, test := range hostile {
		t.Run(name, func(t *testing.T) {
			simulate(t, options{}, func(r *rig) {
				test(r)
				r.onlyBystander()
			})
		})
	}
}

// Each server is left running until its hostile clients have gone, so that
// stopping it cannot hide a leak.
func TestHostileClientsOnLoopback(t *testing.T) {
	descriptors := func() int {
		open, _ := os.ReadDir("/dev/fd") // where there is none, only goroutines are compared
		return len(open)
	}
	for name, test := range hostile {
		t.Run(name, func(t *testing.T) {
			l, err := net.Listen("tcp", "127.0.0.1:0")
			if err != nil {
				t.Fatal(err)
			}
			r := serve(t, options{}, l, func(string) (net.Conn, error) { return net.Dial("tcp", l.Addr().String()) })
			goroutines, files := goleak.IgnoreCurrent(), descriptors()
			t.Run("clients", func(clients *testing.T) {
				r.T = clients // whose end closes their sockets
				test(r)
				r.onlyBystander()
			})
			r.T = t
			r.eventually("descriptors to be closed", func() bool { return descriptors() <= files })
			goleak.VerifyNone(t, goroutines)
			r.answered()
		})
	}
}
