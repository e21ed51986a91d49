package client

import (
	"context"
	"time"

	"github.com/charmbracelet/x/term"
	"golang.org/x/sys/windows"
)

// measureEvery stands in for a signal. A console reports its size only among its
// input records, which a plain read of the keys throws away.
const measureEvery = 250 * time.Millisecond

// makeRaw has the console send keys, and take output, as escape sequences.
func (c *console) makeRaw() error {
	if _, err := term.MakeRaw(c.in.Fd()); err != nil {
		return err
	}
	const sequences = windows.ENABLE_PROCESSED_OUTPUT | windows.ENABLE_VIRTUAL_TERMINAL_PROCESSING | windows.DISABLE_NEWLINE_AUTO_RETURN
	return windows.SetConsoleMode(windows.Handle(c.out.Fd()), c.outModes.Mode|sequences)
}

// watch measures the window, and returns a function that follows it until ctx ends.
func (c *console) watch(ctx context.Context) (follow func()) {
	c.measure()
	return func() {
		for ticks := time.Tick(measureEvery); ; {
			select {
			case <-ticks:
				c.measure()
			case <-ctx.Done():
				return
			}
		}
	}
}
