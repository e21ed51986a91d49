package gate

import (
	"fmt"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"golang.org/x/crypto/ssh"

	"github.com/sshtris/sshtris/internal/test/sshtest"
	"github.com/sshtris/sshtris/keys"
)

const window = 10 * time.Second

// repeats counts how often some goroutines can do a thing in ten seconds.
func repeats(goroutines int, do func()) time.Duration {
	var count atomic.Int64
	var busy sync.WaitGroup
	end := time.Now().Add(window)
	for range goroutines {
		busy.Go(func() {
			for do(); time.Now().Before(end); do() {
				count.Add(1)
			}
		})
	}
	busy.Wait()
	return time.Duration(count.Load())
}

// within checks some CPU time against the most that may be had in ten seconds.
func (r *rig) within(most, used time.Duration) {
	r.Helper()
	if used > most || used < most/3 {
		r.Errorf("got %v of work done, want most of %v", used, most)
	}
}

func TestAScriptInALoopIsSlowedButNeverRefused(t *testing.T) {
	simulate(t, Config{}, func(r *rig) {
		r.within(window/4, handshakeCost*repeats(4, func() {
			c := r.guest(home)
			r.prints(c, "addr", home)
			c.Cut()
			time.Sleep(time.Millisecond) // for the server to see it go
		}))
		r.answered()

		time.Sleep(time.Minute)
		r.guest("192.0.2.7")
		r.gate.ledger.mu.Lock()
		defer r.gate.ledger.mu.Unlock()
		if n := len(r.gate.ledger.networks); n != 2 {
			r.Errorf("%d networks are remembered, want the 2 that are here", n)
		}
	})
}

func TestAllOfAConnectionsChannelsShareItsBudget(t *testing.T) {
	simulate(t, Config{}, func(r *rig) {
		c := r.guest(home)
		r.within(window/10, 5*time.Millisecond*repeats(5, func() { r.prints(c, "work 5ms", "") }))
		if r.slowed.Load() == 0 {
			r.Error("no wait was counted")
		}
	})
}

func TestAnAddressSharesOneBudgetUnlessItsLimitsAreLifted(t *testing.T) {
	work := func(r *rig) time.Duration {
		clients := make(chan *sshtest.Client, 10)
		for i := range cap(clients) {
			clients <- r.guest(fmt.Sprint("2001:db8::", i+1))
		}
		return 20 * time.Millisecond * repeats(cap(clients), func() {
			c := <-clients
			r.prints(c, "work 20ms", "")
			clients <- c
		})
	}
	simulate(t, Config{}, func(r *rig) { r.within(window/4, work(r)) })
	simulate(t, Config{MaxConnections: 100}, func(r *rig) { r.within(window, work(r)) })
}

func TestAnAdminHasNoBudget(t *testing.T) {
	admin := sshtest.NewKey(t)
	privileged := func(key keys.Fingerprint) bool { return key == keys.Identify(admin.PublicKey()) }
	simulate(t, Config{Privileged: privileged}, func(r *rig) {
		c := sshtest.Connect(r, r.dial(home), admin)
		r.takes(0, func() {
			r.prints(c, "work 1m", "")
			r.prints(c, "work 1m", "")
			r.prints(r.guest(home), "addr", home)
		})
	})
}

func TestAFloodOfRequestsIsSlowed(t *testing.T) {
	for _, size := range []time.Duration{0, 8000} {
		simulate(t, Config{}, func(r *rig) {
			c := r.guest(home)
			r.play(c)
			r.within(window/10, (readCost+size*readByteCost+writeCost)*repeats(1, func() {
				_, _, err := c.SendRequest("nonsense", true, make([]byte, size))
				r.must(err)
			}))
			r.answered()
		})
	}
}

func TestEachKeyExchangeIsPaidFor(t *testing.T) {
	simulate(t, Config{}, func(r *rig) {
		conn, _, requests, err := ssh.NewClientConn(r.dial(home), "", &ssh.ClientConfig{
			Config:          ssh.Config{RekeyThreshold: 256},
			Auth:            []ssh.AuthMethod{ssh.PublicKeys(sshtest.NewKey(r))},
			HostKeyCallback: ssh.InsecureIgnoreHostKey(),
		})
		r.must(err)
		go ssh.DiscardRequests(requests)
		repeats(1, func() {
			_, _, err := conn.SendRequest("nonsense", true, make([]byte, 256))
			r.must(err)
		})
		signatures := time.Duration(r.meterReads.Load() / 2) // Nothing else here is measured.
		r.within(window/10, signatures*handshakeCost)
	})
}

func TestConnectingTooOftenIsExplained(t *testing.T) {
	hammer := func(r *rig) {
		for range 200 {
			r.send(r.dial(home), "SSH-2.0-hammer\r\n")
			synctest.Wait()
		}
	}
	simulate(t, Config{MaxConnections: 500, MaxPerAddress: 200}, func(r *rig) {
		hammer(r)
		if _, err := sshtest.Login(r, r.dial(home), "ann"); err == nil || !strings.Contains(err.Error(), tooFast.message) {
			r.Errorf("got %v", err)
		}
		r.takes(0, func() { r.prints(r.guest(away), "addr", away) })
		r.prints(r.guest(home), "addr", home)
	})
	simulate(t, Config{MaxConnections: 500, MaxPerAddress: 0}, func(r *rig) {
		hammer(r)
		r.takes(0, func() { r.prints(r.guest(home), "addr", home) })
	})
}

// From 9.5 on, OpenSSH sends a packet every 20 ms while keys are being pressed.
func TestTwentyPlayersAtOneAddressNeverWait(t *testing.T) {
	simulate(t, Config{}, func(r *rig) {
		clients := make(chan *sshtest.Client, 20)
		for range cap(clients) {
			clients <- r.guest(home)
		}
		repeats(cap(clients), func() {
			c := <-clients
			_, _, err := c.SendRequest("nonsense", true, nil)
			r.must(err)
			time.Sleep(20 * time.Millisecond)
			clients <- c
		})
		if n := r.slowed.Load(); n > 0 {
			r.Errorf("they waited %d times", n)
		}
	})
}
