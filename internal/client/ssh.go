package client

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/anmitsu/go-shlex"

	"github.com/sshtris/sshtris/internal/wire/remote"
)

// exitWithin is how long ssh has to end once it is asked to, before it is killed.
const exitWithin = time.Second

// The exit statuses of a command that the server does not know, and of ssh's own failure.
const (
	usageStatus  = 2
	failedStatus = 255
)

// These options take the place of any in the player's configuration that were
// meant for a shell. Those in their own command come first, and so ssh keeps them.
var (
	commonOptions = sshOptions(
		// Clients before 8.7 do not know the last three. Only the first IgnoreUnknown
		// counts, so this one must also cover any in the player's configuration.
		"IgnoreUnknown=*",
		"RemoteCommand=none", "SessionType=default", "StdinNull=no", "ForkAfterAuthentication=no",
	)
	linkOptions = append([]string{"-T", "-a", "-x"}, sshOptions(
		"ClearAllForwardings=yes",
		"PermitLocalCommand=no",  // Its output would be taken for the server's.
		"ControlMaster=no",       // It uses a shared connection, but starts none that would outlive it.
		"ServerAliveInterval=15", // It ends on a dead connection, even if this process was killed.
	)...)
	// A shared connection may be the very one that has died. BatchMode would stop
	// the prompts, but it would also turn guests away.
	redialOptions = sshOptions("ControlPath=none", "ConnectTimeout=10")
	plainOptions  = []string{"-t"}
)

// sshOptions puts -o before each setting.
func sshOptions(settings ...string) (words []string) {
	for _, setting := range settings {
		words = append(words, "-o", setting)
	}
	return words
}

// An sshCommand runs the player's own ssh to one server.
type sshCommand struct {
	program  []string // and its options
	identity identity
	to       destination
	// inGame is set while the screens have the terminal. Meanwhile ssh asks for
	// nothing, and what it says is kept for the error of its stream.
	inGame  atomic.Bool
	running sync.WaitGroup
}

func newSSHCommand(server Server) (*sshCommand, error) {
	to, err := parseDestination(server.Host, server.Port)
	if err != nil {
		return nil, err
	}
	program, err := splitProgram(server.SSH)
	if err != nil {
		return nil, err
	}
	program = append(program, server.Options...)
	identity, err := newIdentity(program)
	if err != nil {
		return nil, err
	}
	return &sshCommand{program: program, identity: identity, to: to}, nil
}

// splitProgram reads a command as a shell would, but for variables and patterns.
func splitProgram(line string) ([]string, error) {
	// The backslashes of a Windows path are not escapes.
	words, err := shlex.Split(filepath.ToSlash(line), true)
	if err != nil || len(words) == 0 {
		return nil, errors.New(`--ssh takes a whole command with its quotes closed, such as --ssh "ssh -i KEY"`)
	}
	for i := range words {
		if words[i], err = ExpandHome(words[i]); err != nil {
			return nil, err
		}
	}
	if slices.Contains([]string{"plink", "putty", "tortoiseplink"}, programName(words[0])) {
		return nil, fmt.Errorf("sshtris needs OpenSSH, since %s does not take its options; leave out --ssh, or give it OpenSSH's ssh", programName(words[0]))
	}
	if _, err := exec.LookPath(words[0]); err != nil {
		return nil, fmt.Errorf("cannot run %q (%w); install OpenSSH, or name its ssh with --ssh", words[0], errors.Unwrap(err))
	}
	return words, nil
}

// programName returns a program's name in lower case, without its directory or .exe.
func programName(path string) string {
	return strings.TrimSuffix(strings.ToLower(filepath.Base(path)), ".exe")
}

// command returns an ssh that is stopped when ctx ends.
func (s *sshCommand) command(ctx context.Context, options, remoteWords []string) *exec.Cmd {
	cmd := exec.CommandContext(ctx, s.program[0], slices.Concat(s.program[1:], s.identity.options, commonOptions, options, s.to.words(remoteWords))...)
	cmd.Env = append(os.Environ(), s.identity.env...)
	cmd.Cancel = func() error { return terminate(cmd) }
	cmd.WaitDelay = exitWithin
	return cmd
}

// dial is for [remote.Config].
func (s *sshCommand) dial(ctx context.Context, replaces string) (io.ReadWriteCloser, error) {
	options := linkOptions
	if replaces != "" {
		options = slices.Concat(options, redialOptions)
	}
	stream := newStream(ctx)
	cmd := s.command(stream.ctx, options, remote.Command(replaces))
	said := &stderrLines{show: func(line string) (shown bool) {
		shown = !s.inGame.Load()
		if shown {
			warn(line)
		}
		return shown
	}}
	cmd.Stderr = said
	if s.inGame.Load() {
		forbidPrompts(cmd)
	}
	if err := stream.start(cmd); err != nil {
		stream.stop()
		return nil, fmt.Errorf("cannot run %q: %w", s.program[0], err)
	}
	s.running.Go(func() {
		defer close(stream.exited)
		_ = cmd.Wait()       // Its state says more.
		lines := said.kept() // Only one fits on a game's screen.
		stream.why = failure(cmd.ProcessState, lines[max(len(lines)-1, 0):])
		if cmd.ProcessState.ExitCode() == usageStatus {
			stream.why = remote.ErrNoProtocol
		}
	})
	return stream, nil
}

// forbidPrompts leaves ssh, and any that it starts for a jump host, neither a
// terminal nor a window to ask in.
func forbidPrompts(cmd *exec.Cmd) {
	detach(cmd)
	// OpenSSH before 8.4 heeds only DISPLAY.
	cmd.Env = slices.DeleteFunc(cmd.Env, func(v string) bool { return strings.HasPrefix(v, "DISPLAY=") })
	cmd.Env = append(cmd.Env, "SSH_ASKPASS_REQUIRE=never")
}

// failure describes the end of an ssh, by its last words if they have yet to be shown.
func failure(state *os.ProcessState, said []string) error {
	text := cmp.Or(strings.Join(said, "\n"), "ssh ended with "+state.String())
	return exitError{errors.New(text), max(state.ExitCode(), 1)}
}
