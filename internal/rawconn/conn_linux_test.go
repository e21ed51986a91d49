package rawconn

import (
	"bytes"
	"errors"
	"io"
	"math/rand/v2"
	"net"
	"os"
	"testing"
	"testing/synctest"
	"time"

	"github.com/sshtris/sshtris/internal/test/expect"
)

// pair returns the two ends of a connection on loopback, of which ours is wrapped.
// Its calls are raw.
func pair(t *testing.T) (ours net.Conn, theirs *net.TCPConn) {
	heartbeat.running.Store(true)
	l, err := net.Listen("tcp", "127.0.0.1:0")
	expect.NoError(t, err)
	defer func() { _ = l.Close() }()
	theirs, err = net.DialTCP("tcp", nil, l.Addr().(*net.TCPAddr))
	expect.NoError(t, err)
	accepted, err := l.Accept()
	expect.NoError(t, err)
	ours = Wrap(accepted)
	t.Cleanup(func() { _, _ = ours.Close(), theirs.Close() })
	return ours, theirs
}

func TestMoreThanTheKernelHoldsComesBackWholeAndThenEnds(t *testing.T) {
	ours, theirs := pair(t)
	go func() {
		_, _ = io.Copy(theirs, theirs)
		_ = theirs.Close()
	}()
	sent := make([]byte, 32<<20)
	_, _ = rand.NewChaCha8([32]byte{}).Read(sent)
	wrote := make(chan error, 1)
	go func() {
		_, err := ours.Write(sent)
		wrote <- err
	}()
	echo := make([]byte, len(sent))
	_, err := io.ReadFull(ours, echo)
	expect.NoError(t, errors.Join(err, <-wrote, theirs.CloseWrite()))
	expect.Equal(t, "the echo is what was sent", bytes.Equal(echo, sent), true)
	_, err = ours.Read(echo)
	expect.Equal(t, "the last read", err, io.EOF)
}

func TestADeadlineOrACloseEndsAWait(t *testing.T) {
	ours, _ := pair(t)
	expect.NoError(t, ours.SetDeadline(time.Now().Add(time.Millisecond)))
	_, readErr := ours.Read(make([]byte, 1))
	_, writeErr := ours.Write(make([]byte, 32<<20))
	if !errors.Is(readErr, os.ErrDeadlineExceeded) || !errors.Is(writeErr, os.ErrDeadlineExceeded) {
		t.Errorf("past the deadline, a read gave %v and a write %v", readErr, writeErr)
	}

	expect.NoError(t, ours.SetDeadline(time.Time{}))
	go func() { _ = ours.Close() }()
	if _, err := ours.Read(make([]byte, 1)); !errors.Is(err, net.ErrClosed) {
		t.Errorf("a read of a closed connection gave %v", err)
	}
}

func TestAResetIsAnErrorAndNotAnEnd(t *testing.T) {
	ours, theirs := pair(t)
	expect.NoError(t, errors.Join(theirs.SetLinger(0), theirs.Close()))
	_, readErr := ours.Read(make([]byte, 1))
	_, writeErr := ours.Write([]byte("x"))
	if readErr == nil || errors.Is(readErr, io.EOF) || writeErr == nil {
		t.Errorf("a read gave %v and a write %v", readErr, writeErr)
	}
}

func TestTheHeartbeatRunsOnlyWhileSocketsAreBusy(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var timer trafficTimer
		percentRaw := func(every time.Duration) int {
			raw := 0
			for range 10_000 {
				if time.Sleep(every); timer.allowsRawCall() {
					raw++
				}
			}
			return raw / 100
		}
		expect.Equal(t, "raw calls on a quiet server", percentRaw(time.Second), 0)
		if raw := percentRaw(time.Millisecond); raw < 98 {
			t.Errorf("%d%% of a busy server's calls were raw", raw)
		}
		time.Sleep(3 * heartbeatInterval)
		expect.Equal(t, "it runs on an idle server", timer.running.Load(), false)
	})
}
