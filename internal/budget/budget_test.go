package budget

import (
	"context"
	"errors"
	"io"
	"runtime"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/sshtris/sshtris/internal/test/expect"
)

const window = 10 * time.Second

// steady returns a Meter on which every step takes the same time. It is for one goroutine.
func steady(step time.Duration) Meter {
	var used time.Duration
	return func() time.Duration {
		used += step
		return used
	}
}

func joined(a *Address, step time.Duration) *Budget {
	b := New(Config{Meter: steady(step)})
	b.Join(a)
	return b
}

// A crowd is goroutines that work for one window, and the CPU time that they get.
type crowd struct {
	ctx context.Context
	sync.WaitGroup
	used atomic.Int64
}

func simulate(t *testing.T, test func(*testing.T, *crowd)) {
	synctest.Test(t, func(t *testing.T) {
		ctx, cancel := context.WithTimeout(t.Context(), window)
		defer cancel()
		test(t, &crowd{ctx: ctx})
	})
}

func (c *crowd) repeat(work func()) {
	c.Go(func() {
		for c.ctx.Err() == nil {
			work()
		}
	})
}

func (c *crowd) step(b *Budget, cost time.Duration) {
	_ = b.Do(c.ctx, func() { c.used.Add(int64(cost)) })
}

func (c *crowd) got(t *testing.T, least, most time.Duration) {
	t.Helper()
	c.Wait()
	if used := time.Duration(c.used.Load()); used < least || used > most {
		t.Errorf("got %v of CPU in %v, want between %v and %v", used, window, least, most)
	}
}

func TestAConnectionGetsATenthOfACore(t *testing.T) {
	for _, step := range []time.Duration{20 * time.Microsecond, time.Millisecond, 200 * time.Millisecond} {
		simulate(t, func(t *testing.T, c *crowd) {
			b := joined(new(Address), step)
			c.repeat(func() { c.step(b, step) })
			c.got(t, ConnectionRate*(window/time.Second), window/10)
		})
	}
}

func TestIdlenessEarnsNoMoreThanTheBurst(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		b := New(Config{})
		b.Charge(time.Millisecond)
		time.Sleep(time.Hour)
		b.Charge(ConnectionBurst + ConnectionRate)
		began := time.Now()
		expect.NoError(t, b.Wait(t.Context()))
		expect.Equal(t, "the wait", time.Since(began), time.Second)
	})
}

func TestAnAddressGetsAQuarterOfACore(t *testing.T) {
	const step = 2 * time.Millisecond
	t.Run("on many connections", func(t *testing.T) {
		simulate(t, func(t *testing.T, c *crowd) {
			var a Address
			for range 20 {
				b := joined(&a, step)
				c.repeat(func() { c.step(b, step) })
			}
			c.got(t, window/7, window/4)
		})
	})
	t.Run("by reconnecting", func(t *testing.T) {
		simulate(t, func(t *testing.T, c *crowd) {
			var a Address
			for range 20 {
				c.repeat(func() {
					b := joined(&a, step)
					defer b.Close()
					if b.Prepay(c.ctx, step) == nil {
						c.used.Add(int64(step))
						for range 5 {
							c.step(b, step)
						}
					}
				})
			}
			c.got(t, window/7, window/4)
		})
	})
	t.Run("in long steps that begin together", func(t *testing.T) {
		const long = 200 * time.Millisecond
		simulate(t, func(t *testing.T, c *crowd) {
			var a Address
			for range 20 {
				b := joined(&a, long)
				c.repeat(func() {
					if b.Prepay(c.ctx, long) == nil {
						c.used.Add(int64(long))
					}
					time.Sleep(time.Millisecond)
				})
			}
			c.got(t, window/7, window/4)
		})
	})
}

func TestGreedyConnectionsDoNotSlowAPlayerAtTheirAddress(t *testing.T) {
	simulate(t, func(t *testing.T, c *crowd) {
		var a Address
		for range 19 {
			b := joined(&a, time.Millisecond)
			c.repeat(func() { c.step(b, time.Millisecond) })
		}
		player := New(Config{Slowed: func(scope Scope, wait time.Duration) { t.Errorf("the player waited %v for their %s", wait, scope) }})
		player.Join(&a)
		c.repeat(func() {
			player.Charge(120 * time.Microsecond)
			_ = player.Wait(c.ctx)
			time.Sleep(20 * time.Millisecond)
		})
		c.got(t, window/10, window/4)
	})
}

func TestBackgroundWorkDrawsOnlyOnTheAddress(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var a Address
		player, began := joined(&a, time.Hour), time.Now()
		player.Background().Measure(func() {})
		expect.NoError(t, player.Wait(t.Context()))
		expect.Equal(t, "the player's wait", time.Since(began), 0)
		expect.Equal(t, "a newcomer's answer", joined(&a, 0).Prepay(t.Context(), 1), ErrSpent)
	})
}

func TestWaitsAreReportedAndEndWithTheirContext(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		waits := map[Scope]time.Duration{}
		config := Config{Slowed: func(scope Scope, wait time.Duration) { waits[scope] += wait.Round(time.Millisecond) }}
		var a Address
		first, second := New(config), New(config)
		first.Join(&a)
		second.Join(&a)
		gone := errors.New("gone")
		ctx, cancel := context.WithCancelCause(t.Context())
		cancel(gone)

		first.Charge(AddressBurst + AddressRate)
		expect.Equal(t, "Do", first.Do(ctx, func() { t.Error("the step was done") }), gone)
		expect.Equal(t, "Prepay", second.Prepay(ctx, time.Hour), gone)
		own := time.Second * (AddressBurst + AddressRate - ConnectionBurst) / ConnectionRate
		expect.Equal(t, "the waits", waits, map[Scope]time.Duration{OfConnection: own.Round(time.Millisecond), OfAddress: time.Second})

		first.Close()
		second.Close()
		expect.Equal(t, "idle, in debt", a.Idle(), false)
		time.Sleep(4 * time.Second)
		expect.Equal(t, "idle, repaid", a.Idle(), true)
	})
}

func TestNilAndLiftedBudgetsNeverWait(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var a Address
		lifted, began := joined(&a, time.Hour), time.Now()
		lifted.Charge(time.Hour)
		lifted.Lift()
		for _, b := range []*Budget{nil, lifted} {
			expect.NoError(t, b.Prepay(t.Context(), time.Hour))
			expect.NoError(t, b.Do(t.Context(), func() {}))
		}
		expect.Equal(t, "the wait", time.Since(began), 0)
	})
}

type writerFunc func([]byte) (int, error)

func (f writerFunc) Write(p []byte) (int, error) { return f(p) }

func TestAStreamIsPacedAndItsWritesAreNotMeasured(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var used time.Duration
		b, began := New(Config{Meter: func() time.Duration { return used }}), time.Now()
		client := writerFunc(func(p []byte) (int, error) {
			used += time.Hour // The goroutine has let go of its thread, which does other work.
			return len(p), nil
		})
		expect.NoError(t, b.Stream(t.Context(), client, func(w io.Writer) (err error) {
			for i := 0; i < 20 && err == nil; i++ {
				used += ConnectionRate
				_, err = w.Write([]byte("x"))
			}
			return err
		}))
		expect.Equal(t, "the time taken", time.Since(began).Round(time.Millisecond), 17857*time.Millisecond) // 25 s with the collector's share, less the burst
	})
}

func TestThreadTimeCountsWorkAndNotWaiting(t *testing.T) {
	const enough = 50 * time.Millisecond
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	began := ThreadTime()
	var other sync.WaitGroup
	other.Go(func() {
		runtime.LockOSThread()
		defer runtime.UnlockOSThread()
		for from := ThreadTime(); ThreadTime()-from < enough; {
			runtime.Gosched()
		}
	})
	other.Wait()
	if used := ThreadTime() - began; used >= enough {
		t.Errorf("waiting for another thread counted as %v", used)
	}
}

// BenchmarkStep is what the budget adds to a key.
func BenchmarkStep(b *testing.B) {
	b.ReportAllocs()
	budget := New(Config{Meter: func() time.Duration { return min(ThreadTime(), 0) }})
	budget.Join(new(Address))
	for b.Loop() {
		_ = budget.Do(b.Context(), func() {})
	}
}
