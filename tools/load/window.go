package main

import (
	"fmt"
	"io"
	"os"
	"os/exec"
	"strings"
	"sync"
	"time"

	"github.com/charmbracelet/x/ansi"
	"github.com/charmbracelet/x/vt"
	"github.com/creack/pty"
)

const (
	windowWidth, windowHeight = 80, 24

	// patience is how long a window waits for anything.
	patience = 15 * time.Second
	// stillFor is how long after its first step a piece is taken to have stopped.
	// It covers DAS, the most slack and a stall.
	stillFor = 450 * time.Millisecond
)

// A window is a terminal with held keys, running a program that shows a game in
// the ASCII theme. It follows the falling piece by looking at the screen.
type window struct {
	program  process
	terminal *os.File
	middle   int // the position at which the piece began

	mu       sync.Mutex
	screen   *vt.Emulator
	position int       // the sum of the columns of every block on the screen
	movedAt  time.Time // when that first changed since the last press
}

// perColumn is how far a step moves the position: four blocks, each two cells.
const perColumn = 4 * 2

func openWindow(command []string) (*window, error) {
	w := &window{program: process{cmd: exec.Command(command[0], command[1:]...)}, screen: vt.NewEmulator(windowWidth, windowHeight)}
	w.program.cmd.Env = []string{"TERM=" + term, "PATH=" + os.Getenv("PATH")}
	var err error
	if w.terminal, err = pty.StartWithSize(w.program.cmd, &pty.Winsize{Cols: windowWidth, Rows: windowHeight}); err != nil {
		return nil, err
	}
	w.screen.RegisterCsiHandler(ansi.Command('?', 0, 'u'), func(ansi.Params) bool {
		w.send("\x1b[?0u")
		return true
	})
	go func() { _, _ = io.Copy(w.terminal, w.screen) }() // the emulator's own answers
	go func() { _, _ = io.Copy(w, w.terminal) }()
	return w, nil
}

func (w *window) close() {
	w.program.stop()
	_ = w.terminal.Close()
}

// send types. If the program has gone, the wait that follows says so.
func (w *window) send(keys string) { _, _ = w.terminal.WriteString(keys) }

// Write shows the program's output.
func (w *window) Write(output []byte) (int, error) {
	arrived := time.Now()
	w.mu.Lock()
	defer w.mu.Unlock()
	n, err := w.screen.Write(output)
	position := 0
	for y := range windowHeight {
		for x := range windowWidth {
			if w.screen.CellAt(x, y).Content == "[" {
				position += x
			}
		}
	}
	if position != w.position && w.movedAt.IsZero() {
		w.movedAt = arrived
	}
	w.position = position
	return n, err
}

// await calls a check, under the lock, until it passes.
func (w *window) await(what string, passes func() bool) error {
	for deadline := time.Now().Add(patience); ; time.Sleep(10 * time.Millisecond) {
		w.mu.Lock()
		passed, late := passes(), time.Now().After(deadline)
		var err error
		if !passed && late {
			err = fmt.Errorf("waited in vain for %s. The screen:\n%s", what, w.screen.String())
		}
		w.mu.Unlock()
		if passed || late {
			return err
		}
	}
}

// awaitGame returns as the countdown ends.
func (w *window) awaitGame() error {
	counted := false
	return w.await("a game to start", func() bool {
		counting := strings.Contains(w.screen.String(), "or move to start")
		w.middle, counted = w.position, counted || counting
		return counted && !counting
	})
}

// A stroke is the press and release of a direction.
type stroke struct {
	held    time.Duration // in fact, since a sleep may run over
	wait    time.Duration // from the press until the piece moved
	columns int           // how far it went
}

// stroke holds the direction that leads to the middle.
func (w *window) stroke(held time.Duration) (s stroke, err error) {
	w.mu.Lock()
	from, key := w.position, "D"
	w.movedAt = time.Time{}
	w.mu.Unlock()
	if from < w.middle {
		key = "C"
	}
	pressedAt := time.Now()
	w.send("\x1b[" + key)
	time.Sleep(held)
	w.send("\x1b[1;1:3" + key)
	s.held = time.Since(pressedAt)
	err = w.await("the piece to move", func() bool {
		s.columns, s.wait = max(w.position-from, from-w.position)/perColumn, w.movedAt.Sub(pressedAt)
		return !w.movedAt.IsZero() && time.Since(w.movedAt) >= stillFor
	})
	return s, err
}

// slack returns the milliseconds that the screen says are added to DAS.
func (w *window) slack() (ms int) {
	w.mu.Lock()
	defer w.mu.Unlock()
	_, rest, _ := strings.Cut(w.screen.String(), "DAS +")
	_, _ = fmt.Sscan(rest, &ms) // it stays 0 if there is no such figure
	return ms
}
