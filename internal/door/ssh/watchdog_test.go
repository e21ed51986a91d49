package ssh

import (
	"context"
	"errors"
	"io"
	"net"
	"testing"
	"testing/synctest"
	"time"

	"github.com/sshtris/sshtris/internal/door"
	"github.com/sshtris/sshtris/internal/test/sshtest"
)

func TestHandshakeTimesOut(t *testing.T) {
	simulate(t, options{}, func(r *rig) {
		r.takes(silenceTimeout, func() { _, _ = io.Copy(io.Discard, r.dial(home)) })

		slow := r.dial(home)
		r.send(slow, "SSH-2.0-slow\r\n")
		r.takes(handshakeTimeout, func() { _, _ = io.Copy(io.Discard, slow) })
		r.counted(door.BadHandshake, 2)
		r.answered()
	})
}

func TestUnusedConnectionsTimeOut(t *testing.T) {
	simulate(t, options{}, func(r *rig) {
		r.takes(unusedTimeout, closed(r.guest(home))) // ssh -N

		noCommand := r.guest(home)
		r.session(noCommand)
		r.takes(unusedTimeout, closed(noCommand))

		finished := r.guest(home)
		screen := r.play(finished)
		time.Sleep(time.Minute)
		screen.Close()
		r.takes(unusedTimeout, closed(finished))

		r.counted(door.Unused, 3)
		r.answered()
	})
}

func TestIdlenessIsMeasuredFromKeysOnTerminals(t *testing.T) {
	simulate(t, options{}, func(r *rig) {
		plain := r.session(r.guest(home))
		r.must(plain.Shell())
		synctest.Wait()
		withoutTerminal := r.latest.Load()

		screen := r.play(r.guest(home))
		time.Sleep(10 * time.Minute)
		screen.Type("x")
		r.takes(idleTimeout, func() {
			time.Sleep(10 * time.Minute)
			r.send(r.latest.Load(), "output is not a key")
			screen.WaitForWithin(door.ErrIdle.Error(), time.Hour)
		})
		if err := withoutTerminal.Context().Err(); err != nil {
			r.Errorf("a session without a terminal ended: %v", err)
		}
	})
}

func TestAClientThatStopsReadingIsCutOff(t *testing.T) {
	cutOff := func(r *rig) {
		synctest.Wait()
		r.answered()
		r.takes(stallTimeout, func() { <-r.latest.Load().Context().Done() })
		r.counted(door.Stalled, 1)
		r.onlyBystander()
	}
	t.Run("its channel", func(t *testing.T) {
		simulate(t, options{}, func(r *rig) {
			session := r.session(r.guest(home))
			_, err := session.StdoutPipe()
			r.must(err)
			r.must(session.Start("send 3000000"))
			cutOff(r)
		})
	})
	t.Run("its socket", func(t *testing.T) {
		simulate(t, options{}, func(r *rig) {
			c, frozen := r.freezable()
			r.play(c)
			synctest.Wait()
			frozen.Store(true)
			go func() { _, _ = r.latest.Load().Write(make([]byte, 1<<20)) }()
			cutOff(r)
		})
	})
}

func TestASlowDownloadIsNeitherStalledNorIdle(t *testing.T) {
	simulate(t, options{}, func(r *rig) {
		session := r.session(r.guest(home))
		out, err := session.StdoutPipe()
		r.must(err)
		r.must(session.Start("send 20000000"))
		var total int64
		for err == nil {
			var n int64
			n, err = io.CopyN(io.Discard, out, 20000)
			total += n
			time.Sleep(time.Second)
		}
		if err := session.Wait(); err != nil || total != 20000000 {
			r.Errorf("got %d bytes, %v", total, err)
		}
	})
}

func TestKeepalivesFindADeadPeer(t *testing.T) {
	simulate(t, options{}, func(r *rig) {
		c, frozen := r.freezable()
		r.play(c)
		synctest.Wait()
		frozen.Store(true)
		ctx := r.latest.Load().Context()
		r.takes(deadPeerTimeout, func() { <-ctx.Done() })
		if !errors.Is(context.Cause(ctx), door.ErrGone) {
			r.Errorf("the cause is %v", context.Cause(ctx))
		}
		r.counted(door.DeadPeer, 1)
		r.onlyBystander()
	})
}

func TestAStallOfTheServerIsNotBlamedOnItsClients(t *testing.T) {
	const stall = 50 * time.Second
	simulate(t, options{}, func(r *rig) {
		stalled := []*connection{r.latest.Load().conn}
		healthy := r.play(r.guest(home))
		stalled = append(stalled, r.latest.Load().conn)
		dead, frozen := r.freezable()
		r.play(dead)
		ctx := r.latest.Load().Context()
		stalled = append(stalled, r.latest.Load().conn)
		starting := r.guest(home)
		r.prints(starting, "addr", home)
		stalled = append(stalled, r.latest.Load().conn)
		synctest.Wait()
		frozen.Store(true)

		// A stopped process runs no timer, and so sends no keepalive.
		for _, c := range stalled {
			c.mu.Lock()
			c.watchdog.Reset(stall)
			c.mu.Unlock()
		}
		time.Sleep(stall + time.Second)
		r.play(starting)

		r.takes(deadPeerTimeout-time.Second, func() { <-ctx.Done() })
		r.counted(door.DeadPeer, 1)
		healthy.Type("still here")
		healthy.WaitFor("still here")
	})
}

// A laggard hears everything late.
type laggard struct {
	net.Conn
	lag time.Duration
}

func (l laggard) Read(p []byte) (int, error) {
	n, err := l.Conn.Read(p)
	if err == nil {
		time.Sleep(l.lag)
	}
	return n, err
}

func TestRoundTripIsKnownSoonAfterOpening(t *testing.T) {
	const lag = 40 * time.Millisecond
	simulate(t, options{}, func(r *rig) {
		r.play(sshtest.Connect(r, laggard{r.dial(home), lag}, nil))
		time.Sleep(time.Second)
		if got := r.latest.Load().Timing().RoundTrip; got < lag || got > 2*lag {
			r.Errorf("got %v, want about %v", got, lag)
		}
	})
}
