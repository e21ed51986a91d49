package client

import (
	"context"
	"errors"
	"fmt"
	"os"
	"strings"

	"github.com/sshtris/sshtris/internal/catalog"
	"github.com/sshtris/sshtris/internal/command"
	"github.com/sshtris/sshtris/internal/session"
	"github.com/sshtris/sshtris/internal/terminal"
	"github.com/sshtris/sshtris/internal/wire"
	"github.com/sshtris/sshtris/internal/wire/remote"
	"github.com/sshtris/sshtris/ui"
)

// DefaultSSH is the command that reaches a server, unless the player names another.
const DefaultSSH = "ssh"

// Server is the way to someone's arcade, as the player typed it.
type Server struct {
	SSH     string   // a command, which may have options
	Options []string // more of them
	Host    string
	Port    string // may be empty
}

// launch returns what the player types before a screen command.
func (s Server) launch() string {
	words := []string{"sshtris", "connect"}
	if s.SSH != DefaultSSH {
		words = append(words, "--ssh", s.SSH)
	}
	words = append(words, s.Options...)
	if s.Port != "" {
		words = append(words, "-p", s.Port)
	}
	return shellWords(append(words, s.Host)...)
}

// Connect shows the screens of a server's arcade, starting from the one that some
// words name. If the server has no protocol for that, it runs them over plain ssh.
func Connect(ctx context.Context, server Server, words []string) error {
	ssh, err := newSSHCommand(server)
	if err != nil {
		return err
	}
	screen, err := command.ParseScreen(words)
	if err != nil {
		return err
	}
	console, err := openConsole(os.Stdin, os.Stdout)
	if err != nil {
		return err
	}
	defer console.restore() // An ssh that was killed at a prompt has left the echo off.
	ctx, end := untilSignal(ctx)
	defer end(nil)
	defer ssh.running.Wait()

	playing, lost := context.WithCancelCause(ctx)
	defer lost(nil)
	link, err := remote.Connect(ctx, remote.Config{Dial: ssh.dial, Wake: console.Wake, End: lost})
	switch {
	case err == nil:
		v := visit{console: console, ssh: ssh, link: link, launch: server.launch()}
		return v.run(ctx, playing, screen)
	case ctx.Err() != nil:
		return context.Cause(ctx)
	case errors.Is(err, remote.ErrNoProtocol):
		return playOverPlainSSH(ctx, console, ssh, words)
	default:
		return fmt.Errorf("cannot play on %s: %w", ssh.to.host, err)
	}
}

// A visit is a session whose link has been made.
type visit struct {
	console *console
	ssh     *sshCommand
	link    *remote.Link
	launch  string
}

// run shows the screens until playing ends, delivers what it can until ctx does,
// and says goodbye.
func (v visit) run(ctx, playing context.Context, screen catalog.Screen) error {
	status, unsent, err := v.show(playing, screen)
	if unsent != nil && ctx.Err() == nil {
		v.console.say("The server has yet to hear how you finished. Trying once more; Ctrl+C gives up.\n")
		var latest *wire.Status
		latest, unsent = v.link.TryOnceMore(ctx)
		if unsent == nil {
			status = latest
		}
	}
	cause := context.Cause(playing)
	switch {
	case err != nil || unsent != nil:
		return errors.Join(err, unsent, cause)
	case cause != nil && ctx.Err() == nil: // The server ended it.
		return errors.New(strings.TrimSpace(session.Goodbye(status, cause.Error(), v.launch)))
	default:
		v.console.say(session.Goodbye(status, "", v.launch))
		return cause
	}
}

// show runs the screens, and then closes the link, whose error is unsent.
func (v visit) show(ctx context.Context, screen catalog.Screen) (status *wire.Status, unsent, err error) {
	v.ssh.inGame.Store(true)
	defer v.ssh.inGame.Store(false)
	defer func() { unsent = v.link.Close() }()
	hello := v.link.Hello()
	// An invitation is for friends, who may have only ssh, so it stays the server's own.
	status, err = v.console.show(ctx, screen, ui.Config{
		Venue: catalog.Venue{Name: hello.Name, SSH: hello.SSH, ScreenSSH: hello.ScreenSSH, WebURL: hello.WebURL},
		Link:  v.link, Launch: v.launch, RoundTrip: v.link.RoundTrip,
	})
	return status, nil, err
}

// playOverPlainSSH has the server run the screens, as every release can.
func playOverPlainSSH(ctx context.Context, console *console, ssh *sshCommand, words []string) error {
	console.say("This server runs a release that cannot link to yours. Using plain ssh instead.\n")
	said := new(stderrLines)
	cmd := ssh.command(ctx, plainOptions, words)
	cmd.Stdin, cmd.Stdout, cmd.Stderr = console.in, console.out, said
	if err := cmd.Run(); cmd.ProcessState == nil {
		return err
	}
	status := cmd.ProcessState.ExitCode()
	if status < 0 || status == failedStatus || ctx.Err() != nil { // The server had no chance to tidy up.
		console.say(terminal.Reset)
	}
	switch {
	case ctx.Err() != nil:
		return context.Cause(ctx)
	case status != 0:
		return failure(cmd.ProcessState, said.kept())
	default:
		return nil
	}
}
