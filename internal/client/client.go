// Package client is what runs on a player's own machine. [Play] shows the screens
// in this process's terminal with an arcade of their own, and [Connect] with a
// server's, through the player's ssh. [PractiseBot] and [EnterBot] do the same for
// a player's bot, and [Backup] fetches an admin's backup.
package client

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"path/filepath"
	"strings"
	"syscall"
)

// An exitError asks for an exit status other than 1.
type exitError struct {
	error
	status int
}

func (e exitError) Unwrap() error { return e.error }

// Status returns the exit status for an error that ends the program.
func Status(err error) int {
	if exit, ok := errors.AsType[exitError](err); ok {
		return exit.status
	}
	return 1
}

// untilSignal returns a context that ends when the process is asked to. Its cause
// then has the exit status that a shell would give.
func untilSignal(parent context.Context) (ctx context.Context, end context.CancelCauseFunc) {
	ctx, cancel := context.WithCancelCause(parent)
	// Later signals are caught too, so that none can cut short the restoring of the
	// terminal or the saving of a game.
	signals := make(chan os.Signal, 1)
	signal.Notify(signals, syscall.SIGINT, syscall.SIGTERM, syscall.SIGHUP, syscall.SIGQUIT)
	go func() {
		select {
		case caught := <-signals:
			cancel(exitError{errors.New("ended by a signal: " + caught.String()), 128 + int(caught.(syscall.Signal))})
		case <-ctx.Done():
		}
	}()
	return ctx, cancel
}

// ExpandHome reads a leading ~/, which a shell leaves alone after = or in quotes.
func ExpandHome(path string) (string, error) {
	if path != "~" && !strings.HasPrefix(filepath.ToSlash(path), "~/") {
		return path, nil
	}
	home, err := os.UserHomeDir()
	return filepath.Join(home, path[1:]), err
}

// warn prints a line on standard error. If that fails, there is nowhere to say so.
func warn(line string) { _, _ = fmt.Fprintln(os.Stderr, line) }
