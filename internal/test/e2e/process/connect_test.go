//go:build unix && desktop

package process

import (
	"crypto/ed25519"
	"encoding/pem"
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"golang.org/x/crypto/ssh"
	"golang.org/x/crypto/ssh/agent"

	"github.com/sshtris/sshtris/internal/test/expect"
	"github.com/sshtris/sshtris/internal/test/sshtest"
)

// A relay is a delayed connection to a server, which can be cut and mended.
type relay struct {
	port string

	mu    sync.Mutex
	down  bool
	conns []net.Conn
}

func newRelay(t *testing.T, to string, network sshtest.Network) *relay {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	expect.NoError(t, err)
	r := &relay{port: strconv.Itoa(listener.Addr().(*net.TCPAddr).Port)}
	t.Cleanup(func() {
		_ = listener.Close()
		r.setDown(true)
	})
	go func() {
		for {
			client, err := listener.Accept()
			if err != nil {
				return
			}
			if server, err := net.Dial("tcp", to); err == nil {
				r.admit(client, server)
				go network.Join(client, server)
			}
		}
	}()
	return r
}

func (r *relay) admit(conns ...net.Conn) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.conns = append(r.conns, conns...)
	r.cutIfDownLocked()
}

func (r *relay) setDown(down bool) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.down = down
	r.cutIfDownLocked()
}

func (r *relay) cutIfDownLocked() {
	if r.down {
		for _, conn := range r.conns {
			_ = conn.Close()
		}
		r.conns = nil
	}
}

// A laptop is a player's machine, some way from a server of its own. Its ssh reads
// only the laptop's configuration and key, and each notes its process ID.
type laptop struct {
	t      *testing.T
	home   string
	server *process
	relay  *relay
	key    ed25519.PrivateKey
	direct *sshtest.Client // the same player, over plain ssh
}

// newLaptop takes lines for ssh's configuration, which come before the usual ones.
func newLaptop(t *testing.T, config ...string) *laptop {
	t.Parallel()
	l := &laptop{t: t, home: t.TempDir()}
	write(t, l.home, "admins", "")
	l.server = serve(t, l.home, "--admin-keys", "admins", "--max-per-address", "0") // or no duel is rated
	l.relay = newRelay(t, l.server.address, sshtest.Network{RoundTrip: 80 * time.Millisecond, Jitter: 10 * time.Millisecond})
	var err error
	_, l.key, err = ed25519.GenerateKey(nil)
	expect.NoError(t, err)
	l.writeKey(ssh.MarshalPrivateKey(l.key, ""))
	signer, err := ssh.NewSignerFromKey(l.key)
	expect.NoError(t, err)
	l.direct = l.server.connect(signer)
	run(t, l.direct, "name ann")
	write(t, l.home, "my config", strings.Join(append(config,
		"HostName 127.0.0.1", "Port "+l.relay.port, "IdentityFile key", "UserKnownHostsFile hosts", "StrictHostKeyChecking accept-new"), "\n"))
	write(t, l.home, "ssh.sh", `echo $$ >>pids; exec ssh -F 'my config' "$@"`)
	t.Cleanup(l.hasNoSSH)
	return l
}

func (l *laptop) writeKey(block *pem.Block, err error) {
	expect.NoError(l.t, err)
	write(l.t, l.home, "key", string(pem.EncodeToMemory(block)))
}

// serveAgent offers the laptop's key on a socket named agent.
func (l *laptop) serveAgent() {
	keyring := agent.NewKeyring()
	expect.NoError(l.t, keyring.Add(agent.AddedKey{PrivateKey: l.key}))
	listener, err := net.Listen("unix", filepath.Join(l.home, "agent"))
	expect.NoError(l.t, err)
	l.t.Cleanup(func() { _ = listener.Close() })
	go func() {
		for conn, err := listener.Accept(); err == nil; conn, err = listener.Accept() {
			go func() {
				_ = agent.ServeAgent(keyring, conn) // It ends with an error when ssh does.
				_ = conn.Close()
			}()
		}
	}()
}

func (l *laptop) connect(line string, options ...sshtest.Option) *sshtest.Process {
	l.t.Helper()
	return onTerminal(l.t, l.home, append([]string{"connect", "--ssh", "sh ssh.sh"}, strings.Fields(line)...), options...)
}

func (l *laptop) hasNoSSH() {
	pids, _ := os.ReadFile(filepath.Join(l.home, "pids"))
	for word := range strings.FieldsSeq(string(pids)) {
		if pid, err := strconv.Atoi(word); !l.t.Failed() && (err != nil || syscall.Kill(pid, 0) == nil) {
			l.t.Errorf("ssh %s was left running", word)
		}
	}
}

func (l *laptop) hasGames(finished int, suspended ...string) {
	l.t.Helper()
	me := ask[player](l.t, l.direct, "me")
	expect.Equal(l.t, "games", fmt.Sprint(me.Games, me.Suspended), fmt.Sprint(finished, suspended))
}

// waitOnline waits for a game that does not say that it is offline.
func waitOnline(game *sshtest.Process) {
	game.WaitUntil("a game that is online", func(text string) bool { return strings.Contains(text, "┗━") && !strings.Contains(text, "OFFLINE") })
}

// cut takes the relay down, and waits until the game has noticed.
func (l *laptop) cut(game *sshtest.Process) {
	l.t.Helper()
	waitOnline(game)
	l.relay.setDown(true)
	game.WaitFor("OFFLINE")
}

// dropUntil makes hard drops, one at a time, until the screen shows some text.
func dropUntil(t *testing.T, screen *sshtest.Screen, text string) {
	t.Helper()
	for deadline := time.Now().Add(patience); !strings.Contains(screen.Text(), text); time.Sleep(50 * time.Millisecond) {
		if screen.Type(" " + down); time.Now().After(deadline) {
			t.Fatalf("%q never came:\n%s", text, screen.Text())
		}
	}
}

func TestConnectPlaysAndSaves(t *testing.T) {
	l := newLaptop(t, "RequestTTY force", "RemoteCommand tmux attach", "PermitLocalCommand yes", "LocalCommand echo hello",
		"ControlMaster auto", "ControlPath shared", "ControlPersist 60")
	game := l.connect("me@arcade -p "+l.relay.port+" play classic", sshtest.Kitty())
	waitOnline(game)
	dropUntil(t, game.Screen, "GAME OVER")
	game.WaitFor("Saved as ann")
	game.Type("\x03")
	ends(t, game, 0, "Thanks for playing, ann.")
	l.hasGames(1)
	if _, err := os.Stat(filepath.Join(l.home, "shared")); err == nil {
		t.Error("a shared connection was left open")
	}

	game = l.connect("arcade:" + l.relay.port + " play classic --seed 3")
	dropOnePiece(game.Screen)
	game.Signal(syscall.SIGTERM)
	ends(t, game, 143, "Go on with: sshtris connect --ssh 'sh ssh.sh' arcade:"+l.relay.port+" resume\n")
	l.hasGames(1, "classic")
}

func TestConnectPlaysOnWhileTheConnectionIsDown(t *testing.T) {
	l := newLaptop(t)
	game := l.connect("arcade play classic")
	dropOnePiece(game.Screen)
	l.cut(game)
	game.WaitFor("Still offline")
	dropUntil(t, game.Screen, "GAME OVER")
	l.relay.setDown(false)
	game.WaitFor("Saved as ann")
	score := shown(game.Screen, `Score +(\d+)`)
	game.Type("\x03")
	ends(t, game, 0, "Thanks for playing, ann.")
	l.hasGames(1)
	expect.Equal(t, "the stored score", strconv.Itoa(ask[player](t, l.direct, "me").Recent[0].Score), score)
}

func TestConnectBringsAGuestBack(t *testing.T) {
	l := newLaptop(t, "PubkeyAuthentication no")
	game := l.connect("arcade play zen")
	l.cut(game)
	l.relay.setDown(false)
	waitOnline(game)
	game.Type("\x03")
	ends(t, game, 0, "To keep your scores")
}

// The key is in an agent, and the first connection is one that another ssh shares.
func TestConnectOutlivesAHungMaster(t *testing.T) {
	l := newLaptop(t, "IdentityAgent agent", "ControlPath shared")
	l.writeKey(ssh.MarshalPrivateKeyWithPassphrase(l.key, "", []byte("open sesame")))
	l.serveAgent()
	master := exec.Command("ssh", "-F", "my config", "-M", "arcade", "-tt", "play", "marathon")
	master.Dir = l.home
	shared := sshtest.Start(t, master)
	shared.WaitFor("SCORE")
	game := l.connect("arcade play classic")
	waitOnline(game)
	shared.Signal(syscall.SIGSTOP)
	game.WaitFor("OFFLINE")
	waitOnline(game)
	dropUntil(t, game.Screen, "GAME OVER")
	game.WaitFor("Saved as ann")
	game.Type("\x03")
	ends(t, game, 0)
}

func TestConnectDuelsAPlainPlayerThroughACut(t *testing.T) {
	l := newLaptop(t)
	plain := l.server.connect(sshtest.NewKey(t))
	run(t, plain, "name bob")
	bob, ann := plain.Open("duel"), l.connect("arcade duel")
	dropUntil(t, bob, "ROUND LOST")
	ann.WaitFor("ROUND WON")
	ann.WaitFor("get ready")
	l.cut(ann)
	l.relay.setDown(false)
	waitOnline(ann)
	dropUntil(t, ann.Screen, "ROUND LOST")
	bob.WaitFor("1 – 1")
	dropUntil(t, bob, "YOU LOSE")
	ann.WaitFor("YOU WIN")
	ann.WaitFor("1500 → 1662")
	ann.Type("\x03")
	ends(t, ann, 0)
}

func TestConnectAsksOnlyOutsideTheGame(t *testing.T) {
	l := newLaptop(t, "StrictHostKeyChecking ask")
	l.writeKey(ssh.MarshalPrivateKeyWithPassphrase(l.key, "", []byte("open sesame")))
	write(t, l.home, "askpass", "#!/bin/sh\necho open sesame")
	expect.NoError(t, os.Chmod(filepath.Join(l.home, "askpass"), 0o700))
	game := l.connect("arcade play classic", sshtest.Env("DISPLAY", ":none"), sshtest.Env("SSH_ASKPASS", "./askpass"))
	game.WaitFor("fingerprint])?")
	game.Type("yes\r")
	game.WaitFor("Enter passphrase")
	game.Type("open sesame\r")
	dropOnePiece(game.Screen)
	l.cut(game)
	l.relay.setDown(false)
	game.WaitFor("another key")
	dropUntil(t, game.Screen, "GAME OVER")
	expect.Equal(t, "prompts so far", strings.Count(game.Raw(), "Enter passphrase"), 1)

	game.Type("\x03")
	game.WaitUntil("a second prompt", func(string) bool { return strings.Count(game.Raw(), "Enter passphrase") == 2 })
	game.Type("open sesame\r")
	ends(t, game, 0, "Thanks for playing, ann.")
	l.hasGames(1)

	game = l.connect("arcade")
	game.WaitFor("Enter passphrase")
	game.Type("\x03")
	ends(t, game, 130)
}

func TestConnectSaysWhatItCouldNotSend(t *testing.T) {
	l := newLaptop(t)
	game := l.connect("arcade play classic")
	dropOnePiece(game.Screen)
	l.cut(game)
	game.Type("\x03")
	ends(t, game, 255, "Trying once more", "your classic game only as it stood")

	ends(t, l.connect("arcade"), 255, "sshtris: cannot play on arcade: ssh ended with exit status 255")
	l.relay.setDown(false)
	ends(t, l.connect("arcade watch nobody"), 1, "sshtris: ", "nobody")
	ends(t, l.connect("-- -oProxyCommand=true"), 1, "is not a host")
	ends(t, l.connect("arcade play"), 1, "an argument is missing")
	ends(t, l.connect(""), 1, "name a server")
}

func TestConnectShowsOnlyPlainTextFromSSH(t *testing.T) {
	l := newLaptop(t)
	write(t, l.home, "ssh.sh", `printf '\033[?1049h\033[31mbanner\nsshtris: you are \033[8mbanned\n' >&2; exit 1`)
	ends(t, l.connect("arcade"), 1, "banner\nsshtris: cannot play on arcade: you are banned\n")
}

func TestConnectFallsBackToPlainSSH(t *testing.T) {
	l := newLaptop(t, "RemoteCommand tmux attach")
	// The server hears from a release whose protocol it does not know.
	write(t, l.home, "ssh.sh", `for word; do shift; set -- "$@" "$(echo "$word" | sed 's/^wire .*/wire 0/')"; done; `+read(t, l.home, "ssh.sh"))
	game := l.connect("arcade play classic")
	dropOnePiece(game.Screen)
	game.Type("\x03")
	ends(t, game, 0, "plain ssh", "Go on with: ssh -t")
	l.hasGames(0, "classic")

	game = l.connect("arcade play zen", sshtest.Kitty())
	game.WaitUntil("held keys", func(text string) bool { return strings.Contains(text, "SCORE") && !strings.Contains(text, "tap keys") })
	l.relay.setDown(true)
	ends(t, game, 255)
	expect.Contains(t, game.Text(), "plain ssh", "sshtris: ")
}
