package ssh

import (
	"fmt"
	"io"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"golang.org/x/crypto/ssh"

	"github.com/sshtris/sshtris/internal/door"
	"github.com/sshtris/sshtris/internal/test/sshtest"
	"github.com/sshtris/sshtris/keys"
)

const window = 10 * time.Second

// repeats counts how often some goroutines can do a thing in ten seconds.
func repeats(goroutines int, do func()) int64 {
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
	return count.Load()
}

// within checks a count against the most that may be had in ten seconds.
func (r *rig) within(most, count int64) {
	r.Helper()
	if count > most || count < most/3 {
		r.Errorf("it was done %d times, want nearly %d", count, most)
	}
}

func TestAScriptInALoopIsSlowedButNeverRefused(t *testing.T) {
	simulate(t, options{}, func(r *rig) {
		r.within(170, repeats(4, func() {
			c := r.guest(home)
			r.prints(c, "addr", home)
			c.Cut()
			time.Sleep(time.Millisecond) // for the server to see it go
		}))
		r.answered()
	})
}

func TestAllOfAConnectionsChannelsShareItsLimits(t *testing.T) {
	simulate(t, options{}, func(r *rig) {
		c := r.guest(home)
		r.within(310, repeats(5, func() { r.prints(c, "addr", home) }))
		if r.slowed.Load() == 0 {
			r.Error("no wait was counted")
		}
	})
}

func TestAnAddressSharesLimitsUnlessTheyAreLifted(t *testing.T) {
	work := func(r *rig) int64 {
		clients := make(chan *sshtest.Client, 10)
		for i := range cap(clients) {
			clients <- r.guest(fmt.Sprint("2001:db8::", i+1))
		}
		return repeats(cap(clients), func() {
			c := <-clients
			r.prints(c, "key", "")
			clients <- c
		})
	}
	simulate(t, options{}, func(r *rig) { r.within(800, work(r)) })
	simulate(t, options{MaxConnections: 100}, func(r *rig) { r.within(3100, work(r)) })
}

func TestAnAdminHasNoRateLimits(t *testing.T) {
	admin := sshtest.NewKey(t)
	privileged := func(key keys.Fingerprint) bool { return key == keys.Identify(admin.PublicKey()) }
	simulate(t, options{Policy: door.Policy{Admins: privileged}}, func(r *rig) {
		c := sshtest.Connect(r, r.dial(home), admin)
		r.takes(0, func() {
			for range 300 {
				r.prints(c, "addr", home)
			}
			r.prints(r.guest(home), "addr", home)
		})
	})
}

func TestAFloodOfRequestsIsSlowed(t *testing.T) {
	for size, most := range map[int]int64{0: 5100, 8000: 300} {
		simulate(t, options{}, func(r *rig) {
			c := r.guest(home)
			r.play(c)
			r.within(most, repeats(1, func() {
				_, _, err := c.SendRequest("nonsense", true, make([]byte, size))
				r.must(err)
			}))
			r.answered()
		})
	}
}

type countingSigner struct {
	ssh.MultiAlgorithmSigner
	signatures atomic.Int64
}

func (s *countingSigner) SignWithAlgorithm(rand io.Reader, data []byte, algorithm string) (*ssh.Signature, error) {
	s.signatures.Add(1)
	return s.MultiAlgorithmSigner.SignWithAlgorithm(rand, data, algorithm)
}

func TestEachKeyExchangeIsCounted(t *testing.T) {
	simulate(t, options{}, func(r *rig) {
		signer := &countingSigner{MultiAlgorithmSigner: r.server.hostKey}
		r.server.hostKey = signer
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
		r.within(52, signer.signatures.Load())
	})
}

func TestConnectingTooOftenIsExplained(t *testing.T) {
	hammer := func(r *rig) {
		for range 200 {
			r.send(r.dial(home), "SSH-2.0-hammer\r\n")
			synctest.Wait()
		}
	}
	simulate(t, options{MaxConnections: 500, MaxPerAddress: 200}, func(r *rig) {
		hammer(r)
		if _, err := sshtest.Login(r, r.dial(home), "ann"); err == nil || !strings.Contains(err.Error(), door.ErrTooFast.Error()) {
			r.Errorf("got %v", err)
		}
		r.takes(0, func() { r.prints(r.guest(away), "addr", away) })
		r.prints(r.guest(home), "addr", home)
	})
	simulate(t, options{MaxConnections: 500, MaxPerAddress: 0}, func(r *rig) {
		hammer(r)
		r.takes(0, func() { r.prints(r.guest(home), "addr", home) })
	})
}

// From 9.5 on, OpenSSH sends a packet every 20 ms while keys are being pressed.
func TestTwentyPlayersAtOneAddressNeverWait(t *testing.T) {
	simulate(t, options{}, func(r *rig) {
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
