//go:build desktop

package desktop

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"syscall"
	"testing"
	"time"

	"github.com/sshtris/sshtris/internal/test/expect"
)

const (
	// patience is how long anything is waited for before a test fails.
	patience     = time.Minute
	pollInterval = 25 * time.Millisecond
)

// binary is the path of the program that TestMain builds.
var binary string

func TestMain(m *testing.M) {
	if err := buildAndRun(m); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func buildAndRun(m *testing.M) error {
	for _, program := range []string{"Xvfb", "xdotool", "setxkbmap", "kitty", "xterm", "ssh", "ssh-keygen", "script"} {
		if _, err := exec.LookPath(program); err != nil {
			return fmt.Errorf("%w; .ci/run names the packages to install", err)
		}
	}
	dir, err := os.MkdirTemp("", "sshtris")
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(dir) }()
	binary = filepath.Join(dir, "sshtris")
	if output, err := exec.Command("go", "build", "-buildvcs=false", "-o", binary, "github.com/sshtris/sshtris").CombinedOutput(); err != nil {
		return fmt.Errorf("building: %w\n%s", err, output)
	}
	m.Run()
	return nil
}

// A home is the directory and the environment of one test's programs. Nothing of
// the developer's own reaches them: no display, key, agent or configuration.
type home struct {
	t   *testing.T
	dir string
	env []string
}

func newHome(t *testing.T) *home {
	dir := t.TempDir()
	return &home{t, dir, []string{"HOME=" + dir, "TMPDIR=" + dir, "PATH=" + os.Getenv("PATH"), "LANG=C.UTF-8", "LIBGL_ALWAYS_SOFTWARE=1"}}
}

func (h *home) command(ctx context.Context, words []string) *exec.Cmd {
	cmd := exec.CommandContext(ctx, words[0], words[1:]...)
	cmd.Dir, cmd.Env = h.dir, h.env
	// Xvfb removes its socket only if it is asked to stop.
	cmd.Cancel = func() error { return cmd.Process.Signal(syscall.SIGTERM) }
	cmd.WaitDelay = 10 * time.Second
	cmd.SysProcAttr = &syscall.SysProcAttr{Pdeathsig: syscall.SIGTERM}
	return cmd
}

// run runs a program to its end, and returns what it printed.
func (h *home) run(words ...string) string {
	h.t.Helper()
	ctx, cancel := context.WithTimeout(h.t.Context(), patience)
	defer cancel()
	var stderr expect.Output
	cmd := h.command(ctx, words)
	cmd.Stderr = &stderr
	output, err := cmd.Output()
	if err != nil {
		h.t.Fatalf("%q: %v\n%s", words, err, &stderr)
	}
	return string(output)
}

// start runs a program until the test ends. Programs stop in the reverse order.
func (h *home) start(words ...string) *expect.Output {
	h.t.Helper()
	ctx, stop := context.WithCancel(context.WithoutCancel(h.t.Context()))
	output := new(expect.Output)
	cmd := h.command(ctx, words)
	cmd.Stdout, cmd.Stderr = output, output
	h.t.Cleanup(func() {
		stop()
		_ = cmd.Wait() // The status only says that it was stopped.
		if h.t.Failed() {
			h.t.Logf("%s printed:\n%s", words[0], output)
		}
	})
	expect.NoError(h.t, cmd.Start())
	return output
}

// read returns a file's text, which is empty until the file has been made.
func (h *home) read(name string) string {
	h.t.Helper()
	text, err := os.ReadFile(filepath.Join(h.dir, name))
	if !os.IsNotExist(err) {
		expect.NoError(h.t, err)
	}
	return string(text)
}

// await reads a text again and again until it is as wanted, and returns it.
func await(t *testing.T, what string, read func() string, wanted func(string) bool) string {
	t.Helper()
	for deadline := time.Now().Add(patience); ; time.Sleep(pollInterval) {
		text := read()
		if wanted(text) {
			return text
		}
		if time.Now().After(deadline) {
			t.Fatalf("waited in vain for %s, in:\n%s", what, text)
		}
	}
}

// awaitMatch waits for a text to match a pattern, and returns the pattern's first group.
func awaitMatch(t *testing.T, read func() string, pattern string) string {
	t.Helper()
	re := regexp.MustCompile(pattern)
	return re.FindStringSubmatch(await(t, pattern, read, re.MatchString))[1]
}
