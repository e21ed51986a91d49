package door

import (
	"context"
	"errors"
	"net/netip"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/sshtris/sshtris/internal/job"
	"github.com/sshtris/sshtris/internal/test/expect"
	"github.com/sshtris/sshtris/keys"
	"github.com/sshtris/sshtris/store"
)

var home, away = netip.MustParseAddr("192.0.2.1"), netip.MustParseAddr("198.51.100.1")

func is(want keys.Fingerprint) func(keys.Fingerprint) bool {
	return func(key keys.Fingerprint) bool { return key == want }
}

func simulate(t *testing.T, perAddress int, test func(*testing.T, *Door)) {
	synctest.Test(t, func(t *testing.T) {
		d, err := New(Config{MaxConnections: 100, MaxPerAddress: perAddress})
		expect.NoError(t, err)
		test(t, d)
	})
}

func admit(t *testing.T, d *Door, client Client) *Session {
	t.Helper()
	s, err := d.Admit(client, "test", func() {})
	expect.NoError(t, err)
	t.Cleanup(s.Close)
	return s
}

func refusal(d *Door, client Client) error {
	s, err := d.Admit(client, "test", func() {})
	if err == nil {
		s.Close()
	}
	return err
}

func TestANeverAdminGetsNoneOfAnAdminsRights(t *testing.T) {
	simulate(t, 1, func(t *testing.T, d *Door) {
		admin, browser := Client{Addr: home, Key: "root"}, Client{Addr: home, Key: "root", NeverAdmin: true}
		d.SetPolicy(Policy{Admins: is("root")})
		admit(t, d, Client{Addr: home})
		expect.Error(t, refusal(d, browser), "from your address")
		expect.NoError(t, refusal(d, admin))

		d.SetPolicy(Policy{Admins: is("root"), Members: is("ann")})
		expect.Equal(t, "in a private arcade", d.Check(browser), ErrNotMember)
		d.SetPolicy(Policy{Admins: is("root"), Bans: []store.Ban{{Range: Network(home)}}})
		expect.Error(t, refusal(d, browser), "banned")
		expect.NoError(t, refusal(d, admin))
	})
}

func TestANewPolicyEndsOnlyTheSessionsThatItKeepsOut(t *testing.T) {
	simulate(t, 5, func(t *testing.T, d *Door) {
		var hungUp atomic.Bool
		ann := admit(t, d, Client{Addr: home, Key: "ann"})
		bob, err := d.Admit(Client{Addr: home, Key: "bob"}, "test", func() { hungUp.Store(true) })
		expect.NoError(t, err)
		defer bob.Close()
		expect.Equal(t, "sessions ended", d.SetPolicy(Policy{Members: is("ann")}), 1)
		expect.NoError(t, ann.Context().Err())
		expect.Error(t, context.Cause(bob.Context()), "no longer a member")
		time.Sleep(endGrace + time.Millisecond)
		expect.Equal(t, "a stuck handler's connection is closed", hungUp.Load(), true)
	})
}

func TestShutdownWaitsForEveryTransport(t *testing.T) {
	simulate(t, 5, func(t *testing.T, d *Door) {
		s, err := d.Admit(Client{Addr: home}, "test", func() {})
		expect.NoError(t, err)
		context.AfterFunc(s.Context(), func() {
			time.Sleep(time.Second)
			s.Close()
		})
		began := time.Now()
		d.Shutdown()
		expect.Equal(t, "the wait", time.Since(began), time.Second)
		expect.Equal(t, "the cause", context.Cause(s.Context()), ErrStopping)
		expect.Equal(t, "a latecomer", refusal(d, Client{Addr: away}), ErrStopping)
		expect.Equal(t, "connections", d.Connections(), 0)
	})
}

func TestAGreedyClientDoesNotSlowItsNeighbour(t *testing.T) {
	simulate(t, 100, func(t *testing.T, d *Door) {
		ctx, stop := context.WithTimeout(t.Context(), 10*time.Second)
		defer stop()
		var greedy sync.WaitGroup
		var packets atomic.Int64
		for range 40 {
			limiter := admit(t, d, Client{Addr: home}).Limiter()
			greedy.Go(func() {
				for limiter.Wait(ctx, Packets, 1) == nil {
					packets.Add(1)
				}
			})
		}
		neighbour := admit(t, d, Client{Addr: home}).Limiter()
		for ctx.Err() == nil {
			time.Sleep(50 * time.Millisecond)
			expect.Equal(t, "the neighbour's wait", neighbour.use(Packets, 1), 0)
		}
		greedy.Wait()
		if of := limits[Packets].address; packets.Load() > int64(of.burst+11*of.rate) {
			t.Errorf("the address sent %d packets", packets.Load())
		}
	})
}

// work runs jobs of 10 ms steps for ten seconds, and returns the time for which
// they held workers, and the most that they held at once.
func work(t *testing.T, sessions ...*Session) (total time.Duration, most int) {
	ctx, stop := context.WithTimeout(t.Context(), 10*time.Second)
	defer stop()
	var mu sync.Mutex
	var jobs sync.WaitGroup
	running := 0
	for _, s := range sessions {
		jobs.Go(func() {
			err := job.Pool(s.Limiter().Worker).Run(ctx, func(j *job.Job) (err error) {
				for ; err == nil; err = j.Pause() {
					mu.Lock()
					running++
					total, most = total+10*time.Millisecond, max(most, running)
					mu.Unlock()
					time.Sleep(10 * time.Millisecond)
					mu.Lock()
					running--
					mu.Unlock()
				}
				return err
			})
			expect.Equal(t, "the job ended with its context", errors.Is(err, context.DeadlineExceeded), true)
		})
	}
	jobs.Wait()
	return total, most
}

func TestLongJobsGetAFractionOfAWorker(t *testing.T) {
	for name, test := range map[string]struct {
		connections, jobsEach int
		least, most           time.Duration
	}{
		"a connection": {1, 10, 400 * time.Millisecond, time.Second},
		"an address":   {20, 1, 700 * time.Millisecond, 1200 * time.Millisecond},
	} {
		simulate(t, 100, func(t *testing.T, d *Door) {
			var sessions []*Session
			for range test.connections {
				s := admit(t, d, Client{Addr: home})
				for range test.jobsEach {
					sessions = append(sessions, s)
				}
			}
			if total, atOnce := work(t, sessions...); total < test.least || total > test.most || atOnce != 1 {
				t.Errorf("%s got %v in ten seconds, with %d steps at once", name, total, atOnce)
			}
		})
	}
}

func TestReconnectingGainsNoTimeOnThePool(t *testing.T) {
	simulate(t, 100, func(t *testing.T, d *Door) {
		var total time.Duration
		for began := time.Now(); time.Since(began) < 10*time.Second; {
			s, err := d.Admit(Client{Addr: home}, "test", func() {})
			expect.NoError(t, err)
			expect.NoError(t, job.Pool(s.Limiter().Worker).Run(t.Context(), func(j *job.Job) (err error) {
				for i := 0; i < 100 && err == nil; i++ {
					time.Sleep(time.Millisecond)
					total, err = total+time.Millisecond, j.Pause()
				}
				return err
			}))
			s.Close()
		}
		if total > 1200*time.Millisecond {
			t.Errorf("the address got %v in ten seconds", total)
		}
	})
}

func TestThePoolIsSharedByEveryAddress(t *testing.T) {
	simulate(t, 100, func(t *testing.T, d *Door) {
		var sessions []*Session
		for addr := home; len(sessions) < min(2*workers(), 100); addr = addr.Next() {
			sessions = append(sessions, admit(t, d, Client{Addr: addr}))
		}
		_, atOnce := work(t, sessions...)
		expect.Equal(t, "steps at once", atOnce, min(workers(), 100))
	})
}

func TestAddressesThatHaveLeftAreForgotten(t *testing.T) {
	simulate(t, 5, func(t *testing.T, d *Door) {
		expect.NoError(t, refusal(d, Client{Addr: home}))
		time.Sleep(time.Minute)
		admit(t, d, Client{Addr: away})
		expect.Equal(t, "addresses with rates", len(d.rates.addresses), 1)
		expect.Equal(t, "addresses in the ledger", len(d.ledger.networks), 1)
	})
}
