package client

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"strconv"
	"time"

	"github.com/sshtris/sshtris/internal/bot/tbp"
	"github.com/sshtris/sshtris/internal/command"
)

// A botProcess is an author's program. Its standard error is this process's.
type botProcess struct {
	*stream
	cmd *exec.Cmd
}

// startBot runs a program until its finish is called, so that even after a signal
// it can be told to quit before its input closes.
func startBot(ctx context.Context, program []string) (*botProcess, error) {
	b := &botProcess{stream: newStream(context.WithoutCancel(ctx))}
	b.cmd = exec.CommandContext(b.ctx, program[0], program[1:]...)
	b.cmd.Stderr, b.cmd.WaitDelay = os.Stderr, exitWithin
	b.cmd.Cancel = func() error { return terminate(b.cmd) }
	detach(b.cmd) // so that whatever a script has started is stopped with it
	if err := b.start(b.cmd); err != nil {
		b.stop()
		return nil, cannotRun(program[0], err)
	}
	go func() {
		defer close(b.exited)
		_ = b.cmd.Wait() // Its state says more.
	}()
	return b, nil
}

func cannotRun(program string, err error) error {
	if info, statErr := os.Stat(program); statErr == nil && !info.IsDir() && errors.Is(err, exec.ErrNotFound) {
		return fmt.Errorf("cannot run the bot; for a file in this directory, write ./%s", program)
	}
	return fmt.Errorf("cannot run the bot (%w); give a whole command after --, such as: -- python3 bot.py", err)
}

// finish gives the bot a moment to end by itself. It returns how it ended, if that was a failure of its own.
func (b *botProcess) finish() (failed error) {
	_ = b.in.Close() // It may be closed already.
	select {
	case <-b.exited:
		if state := b.cmd.ProcessState; !state.Success() {
			failed = fmt.Errorf("the bot ended with %s", state)
		}
	case <-time.After(exitWithin):
	}
	b.stop()
	<-b.exited
	return failed
}

// PractiseBot runs a program, and duels it against one of our bots.
func PractiseBot(ctx context.Context, program []string, practice tbp.Series) (tbp.Tally, error) {
	ctx, end := untilSignal(ctx)
	defer end(nil)
	b, err := startBot(ctx, program)
	if err != nil {
		return tbp.Tally{}, err
	}
	tally, err := tbp.Practise(ctx, b.out, b.in, practice)
	if failed := b.finish(); err != nil {
		return tally, cmp.Or(context.Cause(ctx), errors.Join(err, failed))
	}
	return tally, nil
}

// EnterBot runs a program, and joins it to a server's tbp command through the user's ssh.
func EnterBot(ctx context.Context, program []string, server Server, entry command.BotEntry) error {
	ssh, err := newSSHCommand(server)
	if err != nil {
		return err
	}
	words := []string{"tbp"}
	if entry.Against != 0 {
		words = append(words, strconv.Itoa(int(entry.Against)))
	}
	if entry.Matches != 0 {
		words = append(words, "--games", strconv.Itoa(entry.Matches))
	}
	ctx, end := untilSignal(ctx)
	defer end(nil)
	b, err := startBot(ctx, program)
	if err != nil {
		return err
	}
	said := &stderrLines{endless: true, show: func(line string) bool {
		warn(line)
		return true
	}}
	cmd := ssh.command(ctx, linkOptions, words)
	cmd.Stdin, cmd.Stdout, cmd.Stderr = b.out, b.in, said
	if err = cmd.Run(); err != nil { // The server may not have told the bot to quit.
		tbp.Dismiss(b.in)
	}
	failed := b.finish()
	switch {
	case ctx.Err() != nil:
		return context.Cause(ctx)
	case cmd.ProcessState == nil || err == nil:
		return err
	default:
		return errors.Join(failure(cmd.ProcessState, said.kept()), failed)
	}
}
