package ssh

import (
	"errors"
	"io"
	"net"
	"net/netip"
	"slices"
	"strings"
	"syscall"
	"testing"
	"testing/synctest"

	"github.com/pires/go-proxyproto"

	"github.com/sshtris/sshtris/internal/door"
	"github.com/sshtris/sshtris/internal/test/sshtest"
	"github.com/sshtris/sshtris/keys"
	"github.com/sshtris/sshtris/store"
)

func TestHandlerGetsWhatTheClientSent(t *testing.T) {
	simulate(t, options{Version: "game 1-2"}, func(r *rig) {
		c := r.guest(home)
		if version := string(c.ServerVersion()); version != "SSH-2.0-game_1_2" {
			r.Errorf("announced %q", version)
		}
		r.prints(c, `args won't  c\ d "é"`, `args won't  c\ d "é"`)
		if _, _, ok := r.latest.Load().Terminal(); ok {
			r.Error("a plain command has a terminal")
		}
		screen := c.Open("fail")
		if status := screen.Wait(); status != 3 || screen.Raw() != "no\n" {
			r.Errorf("got %q, status %d", screen.Raw(), status)
		}

		c.Open("env", sshtest.Env("LANG", "C"), sshtest.Env("TERM", "other"), sshtest.Env("NO_COLOR", "0"),
			sshtest.Env("COLORTERM", strings.Repeat("x", 999)), sshtest.Env("NO_COLOR", "1\n")).Wait()
		want := []string{"TERM=xterm-256color", "COLORTERM=" + strings.Repeat("x", maxValueLength), "NO_COLOR=1?"}
		if got := r.latest.Load().Environ(); !slices.Equal(got, want) {
			r.Errorf("got %q, want %q", got, want)
		}
	})
}

func TestNoResizeIsLost(t *testing.T) {
	simulate(t, options{}, func(r *rig) {
		screen := r.play(r.guest(home))
		screen.Resize(100, 30)
		synctest.Wait()
		var heard []int
		r.latest.Load().OnResize(func(width, height int) { heard = append(heard, width, height) })
		screen.Resize(0, 0)
		synctest.Wait()
		if want := []int{100, 30, 0, 0}; !slices.Equal(heard, want) {
			r.Errorf("heard %v, want %v", heard, want)
		}
	})
}

func TestEndSparesTheConnectionUnlessTheHandlerIsStuck(t *testing.T) {
	simulate(t, options{}, func(r *rig) {
		c := r.guest(home)
		screen := r.play(c)
		r.latest.Load().End(errors.New("taken over"))
		screen.WaitFor("bye: taken over")
		r.takes(unusedTimeout, closed(c))

		c = r.guest(home)
		c.Open("deaf").WaitFor("ready")
		r.latest.Load().End(errors.New("taken over"))
		r.takes(endGrace, closed(c))
		r.onlyBystander()
	})
}

func TestKickEndsSessionsAndThenConnections(t *testing.T) {
	simulate(t, options{}, func(r *rig) {
		playing, lurking := r.guest(home), r.guest(home)
		first, second := r.play(playing), r.play(playing)
		atHome := func(c door.Client) bool { return c.Addr.String() == home }
		if n := r.door.Kick(atHome, errors.New("kicked")); n != 2 {
			r.Errorf("ended %d sessions, want 2", n)
		}
		r.refuses(lurking, "key", "kicked")
		first.WaitFor("bye: kicked")
		second.WaitFor("bye: kicked")
		r.takes(0, closed(playing))
		r.takes(0, closed(lurking))
		r.onlyBystander()
	})
}

func TestABannedClientIsToldWhy(t *testing.T) {
	banned := sshtest.NewKey(t)
	ban := store.Ban{Keys: []store.Key{store.Key(keys.Identify(banned.PublicKey()))}, Reason: "spam"}
	simulate(t, options{Policy: door.Policy{Bans: []store.Ban{ban}}}, func(r *rig) {
		c := sshtest.Connect(r, r.dial(away), banned)
		r.refuses(c, "key", "You are banned from this server: spam\n")
		r.takes(0, closed(c))
		r.counted(door.Banned, 1)
		r.answered()
	})
}

func TestStopping(t *testing.T) {
	simulate(t, options{}, func(r *rig) {
		r.dial(home)
		r.guest(home)
		r.takes(0, r.stop)
		r.bystander.WaitFor(door.ErrStopping.Error())
		if status := r.bystander.Wait(); status != 0 {
			r.Errorf("status %d", status)
		}
	})
	simulate(t, options{}, func(r *rig) {
		r.guest(home).Open("deaf").WaitFor("ready")
		r.takes(stopGrace, r.stop)
	})
}

func TestOneLogLineForEachConnection(t *testing.T) {
	simulate(t, options{}, func(r *rig) {
		key := sshtest.NewKey(r)
		c := sshtest.Connect(r, r.dial(home), key)
		c.Run("args SECRET")
		c.Run("key")
		c.Cut()
		synctest.Wait()
		_, got, _ := strings.Cut(r.log.String(), "msg=")
		want := "connection address=192.0.2.1 key=" + string(keys.Identify(key.PublicKey())) + " client=SSH-2.0-Go duration=0s command=args\n"
		if got != want {
			r.Errorf("logged %q, want %q", got, want)
		}
	})
}

func TestProxyProtocol(t *testing.T) {
	simulate(t, options{MaxConnections: 100, MaxPerAddress: 1, ProxyProtocol: true}, func(r *rig) {
		const proxy = "10.0.0.1"
		r.must(r.dial(proxy).Close()) // a health check
		r.dial(proxy)                 // one that lingers must not hold up the rest
		via := func(version byte, client string) *sshtest.Client {
			addr := net.TCPAddrFromAddrPort(netip.AddrPortFrom(netip.MustParseAddr(client), 22))
			header := proxyproto.HeaderProxyFromAddrs(version, addr, addr)
			r.must(header.SetTLVs([]proxyproto.TLV{{Type: proxyproto.PP2_TYPE_NOOP, Value: make([]byte, 600)}}))
			conn := r.dial(proxy)
			_, err := header.WriteTo(conn)
			r.must(err)
			return sshtest.Connect(r, conn, nil)
		}
		r.takes(0, func() {
			r.prints(via(1, home), "addr", home)
			r.prints(via(2, "2001:db8::1"), "addr", "2001:db8::1")
			r.refuses(via(2, home), "addr", "from your address")
		})

		direct := r.dial(away)
		r.send(direct, "SSH-2.0-direct\r\n")
		if answer, _ := io.ReadAll(direct); len(answer) > 0 {
			r.Errorf("a client without a header got %q", answer)
		}
		r.counted(door.BadProxyHeader, 1)
		r.counted(door.BadHandshake, 0)
		if log := r.log.String(); log != "" {
			r.Errorf("logged %s", log)
		}
	})
}

// A failingListener is out of descriptors for a while.
type failingListener struct {
	net.Listener
	failures int
}

func (l *failingListener) Accept() (net.Conn, error) {
	if l.failures--; l.failures >= 0 {
		return nil, syscall.EMFILE
	}
	return l.Listener.Accept()
}

func TestAcceptErrorsPass(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		l := sshtest.NewListener()
		r := serve(t, options{}, &failingListener{l, 12}, func(from string) (net.Conn, error) { return l.Dial(netip.MustParseAddr(from)) })
		if n := strings.Count(r.log.String(), "cannot accept"); n != 1 {
			t.Errorf("logged %d warnings, want 1", n)
		}
	})
}

func TestReasonsHaveDistinctNames(t *testing.T) {
	seen := map[string]bool{"": true}
	for _, reason := range door.Reasons {
		if seen[reason.String()] {
			t.Errorf("reason %d is named %q", reason, reason)
		}
		seen[reason.String()] = true
	}
}
