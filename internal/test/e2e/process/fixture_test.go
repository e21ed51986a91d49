//go:build unix

package process

import (
	"cmp"
	"encoding/json"
	"io"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/charmbracelet/x/term"
	"golang.org/x/crypto/ssh"

	"github.com/sshtris/sshtris/internal/cli"
	"github.com/sshtris/sshtris/internal/test/expect"
	"github.com/sshtris/sshtris/internal/test/sshtest"
)

const (
	// childMark makes the test binary act as sshtris.
	childMark = "RUN_AS_SSHTRIS"
	// patience is how long anything is waited for before a test fails.
	patience = time.Minute
	// database is where a server keeps its file, from its directory.
	database = "data/sshtris.db"
	// repository is the top directory, from this one.
	repository = "../../../.."
)

func TestMain(m *testing.M) {
	if os.Getenv(childMark) == "" {
		os.Exit(m.Run())
	}
	// A server must not outlive tests that were killed. A terminal hangs up by itself.
	if !term.IsTerminal(os.Stdin.Fd()) {
		go func() {
			_, _ = io.Copy(io.Discard, os.Stdin)
			os.Exit(3)
		}()
	}
	if len(os.Args) > 2 && os.Args[1] == asNATS {
		runNATS(os.Args[2], os.Args[3:])
	}
	os.Exit(cli.Main(""))
}

// A process is sshtris, run in a directory of the test's, on a free port.
type process struct {
	t              *testing.T
	cmd            *exec.Cmd
	stdout, stderr expect.Output
	exited         chan struct{}
	address        string
}

// sshtris returns the command that runs sshtris in a directory, with none of the developer's variables.
func sshtris(t *testing.T, dir string, words []string) *exec.Cmd {
	t.Helper()
	self, err := os.Executable()
	expect.NoError(t, err)
	cmd := exec.CommandContext(t.Context(), cmp.Or(*releaseToRecord, self), words...)
	cmd.Dir, cmd.Env = dir, []string{childMark + "=1", "GORACE=atexit_sleep_ms=0", "GOCOVERDIR=" + os.Getenv("GOCOVERDIR")}
	return cmd
}

// launch starts a process. As in a shell, leading NAME=VALUE words are variables.
func launch(t *testing.T, dir string, words ...string) *process {
	t.Helper()
	env := []string{"SSHTRIS_LISTEN=127.0.0.1:0"}
	for len(words) > 0 && strings.HasPrefix(words[0], "SSHTRIS_") {
		env, words = append(env, words[0]), words[1:]
	}
	p := &process{t: t, cmd: sshtris(t, dir, words), exited: make(chan struct{})}
	p.cmd.Env, p.cmd.Stdout, p.cmd.Stderr = append(p.cmd.Env, env...), &p.stdout, &p.stderr
	_, err := p.cmd.StdinPipe()
	expect.NoError(t, err)
	expect.NoError(t, p.cmd.Start())
	go func() {
		_ = p.cmd.Wait() // wait gives the status
		close(p.exited)
	}()
	t.Cleanup(func() {
		<-p.exited
		if log := p.stderr.String(); strings.Contains(log, "panic") || strings.Contains(log, "DATA RACE") {
			t.Errorf("the server had a fault:\n%s", log)
		}
	})
	return p
}

// serve starts a server, and waits until it is ready.
func serve(t *testing.T, dir string, words ...string) *process {
	t.Helper()
	p := launch(t, dir, words...)
	p.address = p.logged(`msg=serving .*listen=(\S+)`)
	return p
}

// succeed runs a command to its end, and returns what it printed.
func succeed(t *testing.T, dir string, words ...string) string {
	t.Helper()
	p := launch(t, dir, words...)
	if status := p.wait(); status != 0 {
		t.Fatalf("%q: status %d: %s", words, status, &p.stderr)
	}
	return p.stdout.String()
}

// refuse runs a command that must fail with one line, which matches a pattern.
func refuse(t *testing.T, dir, pattern string, words ...string) {
	t.Helper()
	p := launch(t, dir, words...)
	line := regexp.MustCompile(`^sshtris: .*` + pattern + `.*\n$`)
	if status := p.wait(); status != 1 || p.stdout.String() != "" || !line.MatchString(p.stderr.String()) {
		t.Errorf("%q: status %d, stdout %q, stderr %q; want 1, and one line that matches %q", words, status, &p.stdout, &p.stderr, pattern)
	}
}

func (p *process) wait() (status int) {
	p.t.Helper()
	select {
	case <-p.exited:
	case <-time.After(patience):
		p.t.Fatalf("the process is still running:\n%s", &p.stderr)
	}
	return p.cmd.ProcessState.ExitCode()
}

func (p *process) kill() {
	expect.NoError(p.t, p.cmd.Process.Kill())
	p.wait()
}

func (p *process) stop() { p.stopWith(syscall.SIGTERM) }

func (p *process) stopWith(signal os.Signal) {
	p.t.Helper()
	expect.NoError(p.t, p.cmd.Process.Signal(signal))
	if status := p.wait(); status != 0 {
		p.t.Fatalf("status %d after %v:\n%s", status, signal, &p.stderr)
	}
}

// eventually waits for a condition, while the process runs.
func (p *process) eventually(what string, ok func() bool) {
	p.t.Helper()
	for timeout := time.After(patience); !ok(); {
		select {
		case <-time.After(5 * time.Millisecond):
		case <-timeout:
			p.t.Fatalf("waited %v for %s:\n%s", patience, what, &p.stderr)
		case <-p.exited:
			if !ok() {
				p.t.Fatalf("waiting for %s, the process ended:\n%s", what, &p.stderr)
			}
		}
	}
}

// logged waits for the log to match a pattern, and returns its last group.
func (p *process) logged(pattern string) string {
	p.t.Helper()
	var match []string
	wanted := regexp.MustCompile(pattern)
	p.eventually(pattern, func() bool {
		match = wanted.FindStringSubmatch(p.stderr.String())
		return match != nil
	})
	return match[len(match)-1]
}

func (p *process) dial() net.Conn {
	p.t.Helper()
	conn, err := net.Dial("tcp", p.address)
	expect.NoError(p.t, err)
	return conn
}

func (p *process) connect(key ssh.Signer) *sshtest.Client {
	p.t.Helper()
	return sshtest.Connect(p.t, p.dial(), key)
}

// get returns the status and the body of a page at --metrics-listen.
func (p *process) get(path string) string {
	response, err := http.Get("http://" + p.logged(`msg=metrics listen=(\S+)`) + path)
	expect.NoError(p.t, err)
	defer func() { _ = response.Body.Close() }()
	body, err := io.ReadAll(response.Body)
	expect.NoError(p.t, err)
	return response.Status + "\n" + string(body)
}

// hostKey returns the fingerprint of the key that the server proves.
func (p *process) hostKey() (fingerprint string) {
	p.t.Helper()
	client, err := ssh.Dial("tcp", p.address, &ssh.ClientConfig{
		// OpenSSH 10.1 and later warn of a server without this exchange.
		Config: ssh.Config{KeyExchanges: []string{ssh.KeyExchangeMLKEM768X25519}},
		Auth:   []ssh.AuthMethod{ssh.PublicKeys(sshtest.NewKey(p.t))},
		HostKeyCallback: func(_ string, _ net.Addr, key ssh.PublicKey) error {
			fingerprint = ssh.FingerprintSHA256(key)
			return nil
		},
	})
	expect.NoError(p.t, err)
	expect.NoError(p.t, client.Close())
	return fingerprint
}

// run runs a command over SSH that must succeed.
func run(t *testing.T, c *sshtest.Client, command string) string {
	t.Helper()
	stdout, stderr, status := c.Run(command)
	if status != 0 {
		t.Fatalf("%s: status %d: %s", command, status, stderr)
	}
	return stdout
}

// fails runs a command over SSH that must be refused.
func fails(t *testing.T, c *sshtest.Client, command, want string) {
	t.Helper()
	if _, stderr, status := c.Run(command); status != 1 || !strings.Contains(stderr, want) {
		t.Errorf("%s: status %d, stderr %q; want 1, and %q", command, status, stderr, want)
	}
}

func ask[T any](t *testing.T, c *sshtest.Client, command string) (answer T) {
	t.Helper()
	expect.NoError(t, json.Unmarshal([]byte(run(t, c, command+" --json")), &answer))
	return answer
}

type result struct {
	Replay string
	Score  int
}

type player struct {
	Name      string
	Games     int
	Suspended []string
	Best      map[string]result
	Recent    []result
}

// topOut is more hard drops than a Classic well has room for.
var topOut = strings.Repeat(" ", 40)

func openClassic(c *sshtest.Client) *sshtest.Screen {
	screen := c.Open("play classic")
	screen.WaitFor("SCORE")
	return screen
}

// shown waits until the screen matches a pattern, and returns the pattern's group.
// A frame may arrive in pieces, so one word of it says nothing of the others.
func shown(screen *sshtest.Screen, pattern string) string {
	var match []string
	wanted := regexp.MustCompile(pattern)
	screen.WaitUntil(pattern, func(text string) bool {
		match = wanted.FindStringSubmatch(text)
		return match != nil
	})
	return match[len(match)-1]
}

// finish ends a game of Classic, and waits until the screen says that it is saved.
func finish(screen *sshtest.Screen) {
	screen.Type(topOut)
	screen.WaitForWithin("Saved", patience) // A NATS cluster may have to elect its leaders first.
}

// finishGame plays a whole game, in a session of its own.
func finishGame(c *sshtest.Client) {
	screen := openClassic(c)
	defer screen.Close()
	finish(screen)
}

// newAdmin returns the one key of a file named admins in dir.
func newAdmin(t *testing.T, dir string) ssh.Signer {
	t.Helper()
	key := sshtest.NewKey(t)
	write(t, dir, "admins", string(ssh.MarshalAuthorizedKey(key.PublicKey())))
	return key
}

func write(t *testing.T, dir, name, content string) {
	t.Helper()
	path := filepath.Join(dir, name)
	expect.NoError(t, os.MkdirAll(filepath.Dir(path), 0o700))
	expect.NoError(t, os.WriteFile(path, []byte(content), 0o600))
}

func read(t *testing.T, dir, name string) string {
	t.Helper()
	content, err := os.ReadFile(filepath.Join(dir, name))
	expect.NoError(t, err)
	return string(content)
}
