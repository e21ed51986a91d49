//go:build unix

package client

import (
	"fmt"
	"io"
	"os"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/charmbracelet/x/term"
	"github.com/creack/pty"

	"github.com/sshtris/sshtris/internal/catalog"
	"github.com/sshtris/sshtris/internal/test/expect"
	"github.com/sshtris/sshtris/internal/wire"
	"github.com/sshtris/sshtris/ui"
)

// A faultyLink panics when it has been polled so many times.
type faultyLink struct {
	polls int
	left  bool
}

func (l *faultyLink) Send(request wire.Request) { _, l.left = request.(*wire.Leave) }

func (l *faultyLink) Poll() []wire.Event {
	if l.left {
		return []wire.Event{&wire.Left{}}
	}
	if l.polls--; l.polls < 0 {
		panic("a fault")
	}
	return []wire.Event{&wire.Status{}}
}

func TestAPanicLeavesTheTerminalAsItWas(t *testing.T) {
	for name, polls := range map[string]int{"before the first screen": 0, "in a screen": 1} {
		t.Run(name, func(t *testing.T) {
			window, tty, err := pty.Open()
			expect.NoError(t, err)
			defer func() { _, _ = tty.Close(), window.Close() }()
			go func() { _, _ = io.Copy(io.Discard, window) }()
			c, err := openConsole(tty, tty)
			expect.NoError(t, err)
			link := &faultyLink{polls: polls}
			func() {
				defer func() {
					if cause := recover(); cause != nil {
						err = fmt.Errorf("%v", cause)
					}
				}()
				_, err = c.show(t.Context(), catalog.Menu{}, ui.Config{Link: link})
			}()
			expect.Error(t, err, "a fault")
			expect.Equal(t, "left the arcade", link.left, true)
			after, err := term.GetState(tty.Fd())
			expect.NoError(t, err)
			expect.Equal(t, "line settings", after, c.inModes)
		})
	}
}

func TestAWindowsConsolesEndOfInputIsCtrlZ(t *testing.T) {
	keys := make([]byte, 3)
	_, err := io.ReadFull(ctrlZReader{strings.NewReader("ab")}, keys)
	expect.NoError(t, err)
	expect.Equal(t, "the keys", string(keys), "ab\x1a")
	_, err = ctrlZReader{iotest.ErrReader(os.ErrClosed)}.Read(keys)
	expect.Error(t, err, "closed")
}
