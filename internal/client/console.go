package client

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"runtime"
	"sync"

	"github.com/charmbracelet/x/term"

	"github.com/sshtris/sshtris/internal/catalog"
	"github.com/sshtris/sshtris/internal/session"
	"github.com/sshtris/sshtris/internal/terminal"
	"github.com/sshtris/sshtris/internal/wire"
	"github.com/sshtris/sshtris/ui"
)

// A console is the terminal that this process was started in, with one session
// to show there.
type console struct {
	*session.Session
	in, out           *os.File
	inModes, outModes *term.State // as they were found
	width, height     int         // as the session was last told
}

// openConsole changes nothing yet, so the terminal can still be used for prompts.
func openConsole(in, out *os.File) (*console, error) {
	c := &console{in: in, out: out}
	var inErr, outErr error
	c.inModes, inErr = term.GetState(c.in.Fd())
	c.outModes, outErr = term.GetState(c.out.Fd())
	if inErr != nil || outErr != nil {
		return nil, errors.New("this needs a terminal; run it in one, with neither its input nor its output redirected")
	}
	var keys io.Reader = c.in
	if runtime.GOOS == "windows" {
		keys = ctrlZReader{keys}
	}
	c.Session = session.New(struct {
		io.Reader
		io.Writer
	}{keys, c.out}, terminal.Config{})
	return c, nil
}

// A ctrlZReader gives back the Ctrl+Z that Go reports as the end of a Windows console's
// input. A console that has really gone gives some other error.
type ctrlZReader struct{ io.Reader }

func (r ctrlZReader) Read(p []byte) (int, error) {
	n, err := r.Reader.Read(p)
	if errors.Is(err, io.EOF) {
		return copy(p, "\x1a"), nil
	}
	return n, err
}

// show is [session.Session.Run], with the terminal raw for just that long.
func (c *console) show(ctx context.Context, screen catalog.Screen, config ui.Config) (*wire.Status, error) {
	defer c.restore()
	if err := c.makeRaw(); err != nil {
		// The session must run all the same, because that is how it leaves the arcade.
		ended, cancel := context.WithCancel(ctx)
		cancel()
		status, _ := c.Run(ended, screen, config)
		return status, fmt.Errorf("cannot set up this terminal: %w", err)
	}
	var watcher sync.WaitGroup
	defer watcher.Wait() // It must not make the terminal raw once that has been restored.
	watching, stop := context.WithCancel(ctx)
	defer stop()
	watcher.Go(c.watch(watching))
	config.Profile = terminal.ProfileOf(os.Environ())
	return c.Run(ctx, screen, config)
}

func (c *console) measure() {
	if width, height, err := term.GetSize(c.out.Fd()); err == nil && (width != c.width || height != c.height) {
		c.width, c.height = width, height
		c.Resize(width, height)
	}
}

// restore puts back the line settings. It fails only if the terminal has gone.
func (c *console) restore() {
	_ = term.Restore(c.in.Fd(), c.inModes)
	_ = term.Restore(c.out.Fd(), c.outModes)
}

// say prints lines on a terminal that is not raw, and that may have gone.
func (c *console) say(lines string) { _, _ = io.WriteString(c.out, lines) }
