//go:build unix

package client

import (
	"context"
	"os"
	"os/signal"
	"syscall"

	"github.com/charmbracelet/x/term"
)

// makeRaw also turns Ctrl+Z into a key. Being stopped would leave the shell a raw
// terminal, so the signal is ignored as well.
func (c *console) makeRaw() error {
	signal.Ignore(syscall.SIGTSTP)
	_, err := term.MakeRaw(c.in.Fd())
	return err
}

// watch measures the window, and returns a function that follows it until ctx ends.
// That also takes the terminal back from the shell after the process has been stopped.
func (c *console) watch(ctx context.Context) (follow func()) {
	resized, continued := make(chan os.Signal, 1), make(chan os.Signal, 1)
	signal.Notify(resized, syscall.SIGWINCH)
	signal.Notify(continued, syscall.SIGCONT)
	c.measure()
	return func() {
		defer signal.Stop(resized)
		defer signal.Stop(continued)
		for {
			select {
			case <-resized:
				c.measure()
			case <-continued:
				// In the background, this stops the process again until it is in the foreground.
				_ = c.makeRaw() // It fails only if the terminal has gone.
				c.measure()
				c.Redraw()
			case <-ctx.Done():
				return
			}
		}
	}
}
