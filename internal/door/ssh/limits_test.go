package ssh

import (
	"fmt"
	"io"
	"net/netip"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"golang.org/x/crypto/ssh"

	"github.com/sshtris/sshtris/internal/door"
	"github.com/sshtris/sshtris/internal/test/sshtest"
	"github.com/sshtris/sshtris/keys"
)

func TestFullServerSaysSoButAdmitsAFewAdmins(t *testing.T) {
	admin := sshtest.NewKey(t)
	privileged := func(key keys.Fingerprint) bool { return key == keys.Identify(admin.PublicKey()) }
	simulate(t, options{MaxConnections: 2, Policy: door.Policy{Admins: privileged}}, func(r *rig) {
		second := r.guest(home)
		r.refuses(r.guest(away), "key", "server is full")
		screen := r.guest(away).Open("")
		if status := screen.Wait(); status != 1 || screen.Raw() != "The server is full. Please try again in a few minutes.\r\n" {
			r.Errorf("a terminal got %q, status %d", screen.Raw(), status)
		}
		r.counted(door.ServerFull, 2)
		if n := r.door.Connections(); n != 2 {
			r.Errorf("%d connections, want 2", n)
		}

		second.Cut()
		synctest.Wait()
		r.prints(r.guest(away), "addr", away)

		for range adminHeadroom {
			r.prints(sshtest.Connect(r, r.dial(home), admin), "addr", home)
		}
		r.refuses(sshtest.Connect(r, r.dial(home), admin), "addr", "server is full")
		r.answered()
	})
}

func TestAddressesAreCappedByNetwork(t *testing.T) {
	simulate(t, options{MaxConnections: 100, MaxPerAddress: 1}, func(r *rig) {
		for _, c := range []struct{ first, same, other string }{
			{home, "::ffff:" + home, "192.0.2.2"},
			{"2001:db8::1", "2001:db8::ffff:1", "2001:db8:0:1::1"},
		} {
			r.prints(r.guest(c.first), "addr", c.first)
			r.refuses(r.guest(c.same), "addr", "from your address")
			r.prints(r.guest(c.other), "addr", c.other)
		}
		r.counted(door.AddressFull, 2)
	})
	if got := door.Network(netip.MustParseAddr("::ffff:192.0.2.1")).String(); got != "192.0.2.1/32" {
		t.Errorf("a mapped address is in %s", got)
	}
}

func TestSessionsDoNotMultiplyTheCaps(t *testing.T) {
	simulate(t, options{MaxConnections: 100, MaxPerAddress: 2}, func(r *rig) {
		c := r.guest(home)
		r.play(c)
		second := r.play(c)
		r.refuses(c, "addr", "from your address")
		r.refuses(r.guest(home), "addr", "from your address")
		second.Close()
		synctest.Wait()
		r.prints(r.guest(home), "addr", home)
	})
}

func TestSilentSocketsFromEverywhereLockNobodyOut(t *testing.T) {
	simulate(t, options{}, func(r *rig) {
		for i := range minWaiting + 50 {
			r.dial(fmt.Sprintf("2001:db8:%x::1", i))
		}
		r.counted(door.Crowded, 50)
		r.prints(r.guest(home), "addr", home)
		r.answered()
	})
}

func TestAnEndlessPasteIsSlowed(t *testing.T) {
	const seconds = 4
	simulate(t, options{}, func(r *rig) {
		screen := r.play(r.guest(home))
		r.takes(seconds*time.Second-time.Second, func() {
			screen.Type(strings.Repeat(".", (1024+128*seconds)<<10) + "end")
			r.answered()
			screen.WaitForWithin("end", time.Hour)
		})
	})
}

func TestInputOnTheErrorStreamIsNotHoarded(t *testing.T) {
	simulate(t, options{}, func(r *rig) {
		channel, requests, err := r.guest(home).OpenChannel("session", nil)
		r.must(err)
		go ssh.DiscardRequests(requests)
		_, err = channel.SendRequest("shell", true, nil)
		r.must(err)
		// This is more than the channel's window, so it blocks unless it is read.
		defer time.AfterFunc(5*time.Minute, func() { _ = channel.Close() }).Stop()
		_, err = io.WriteString(channel.Stderr(), strings.Repeat("x", 3<<20))
		r.must(err)
	})
}
