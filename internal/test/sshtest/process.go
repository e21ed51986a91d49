//go:build unix

package sshtest

import (
	"errors"
	"io"
	"os"
	"os/exec"
	"reflect"
	"syscall"
	"testing"

	"github.com/charmbracelet/x/term"
	"github.com/creack/pty"
)

// A Process is a program of this machine on an emulated terminal.
type Process struct {
	*Screen
	cmd         *exec.Cmd
	cook        func() // puts back the line settings that it began with
	modesDiffer bool   // after it ended, from how they were before it began
}

// Start runs cmd on a new pseudo-terminal, as a terminal's window would. It is
// killed when the test ends. The options add to cmd.Env.
func Start(tb testing.TB, cmd *exec.Cmd, options ...Option) *Process {
	tb.Helper()
	must := func(err error) {
		tb.Helper()
		if err != nil {
			tb.Fatalf("starting %q on a terminal: %v", cmd.Args, err)
		}
	}
	t := newTerminal(options)
	window, tty, err := openPty()
	must(err)
	p := &Process{Screen: newScreen(tb, t), cmd: cmd}
	p.keys = window
	p.hangUp = func() { _ = window.Close() }
	p.resize = func(width, height int) { _ = pty.Setsize(tty, &pty.Winsize{Cols: uint16(width), Rows: uint16(height)}) }
	p.resize(t.width, t.height)
	before, err := term.GetState(tty.Fd())
	must(err)
	p.cook = func() { must(term.Restore(tty.Fd(), before)) }

	cmd.Env = append(cmd.Env, "TERM="+t.term)
	for _, v := range t.env {
		cmd.Env = append(cmd.Env, v[0]+"="+v[1])
	}
	cmd.Stdin, cmd.Stdout, cmd.Stderr = tty, tty, tty
	cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true, Setctty: true}
	must(cmd.Start())
	shown := make(chan struct{})
	go func() {
		defer close(shown)
		_, _ = io.Copy(display{p.Screen}, window) // It fails once nobody has the terminal open.
	}()
	p.run(func() int {
		_ = cmd.Wait() // The status says it all.
		after, err := term.GetState(tty.Fd())
		p.modesDiffer = err == nil && !reflect.DeepEqual(before, after) // macOS has already closed it.
		_ = tty.Close()
		<-shown
		return cmd.ProcessState.ExitCode()
	})
	tb.Cleanup(func() {
		_ = cmd.Process.Kill()
		p.Close()
		<-p.ended
	})
	return p
}

// openPty returns a window's end that does not block, because only then does
// closing it end a Read, and so hang the terminal up.
func openPty() (window, tty *os.File, err error) {
	blocking, tty, err := pty.Open()
	if err != nil {
		return nil, nil, err
	}
	defer func() { _ = blocking.Close() }()
	syscall.ForkLock.RLock()
	defer syscall.ForkLock.RUnlock()
	fd, err := syscall.Dup(int(blocking.Fd()))
	if err != nil {
		return nil, nil, err
	}
	syscall.CloseOnExec(fd)
	err = syscall.SetNonblock(fd, true)
	return os.NewFile(uintptr(fd), blocking.Name()), tty, err
}

// Signal sends the process a signal.
func (p *Process) Signal(signal os.Signal) { _ = p.cmd.Process.Signal(signal) }

// StopAndContinue does what a shell does for kill -STOP and then fg: in between, it
// puts back its own line settings and prints over the screen.
func (p *Process) StopAndContinue() {
	p.Signal(syscall.SIGSTOP)
	p.cook()
	_, _ = io.WriteString(display{p.Screen}, "\x1b[2J\x1b[H[1]+ Stopped\r\n$ fg\r\n")
	p.Signal(syscall.SIGCONT)
}

// Restored waits for the process to end. It is [Screen.Restored], and also an
// error if the terminal was left raw or without its echo.
func (p *Process) Restored() error {
	p.tb.Helper()
	p.Wait()
	if p.modesDiffer {
		return errors.Join(p.Screen.Restored(), errors.New("the terminal's line settings have changed"))
	}
	return p.Screen.Restored()
}
