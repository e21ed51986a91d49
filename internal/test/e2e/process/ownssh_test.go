//go:build unix && desktop

package process

import (
	"crypto/ed25519"
	"encoding/pem"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"syscall"
	"testing"

	"golang.org/x/crypto/ssh"

	"github.com/sshtris/sshtris/internal/test/expect"
	"github.com/sshtris/sshtris/internal/test/sshtest"
)

// addKey writes another key on the laptop, and returns a client that is logged in with it.
func (l *laptop) addKey(file, passphrase string) *sshtest.Client {
	_, key, err := ed25519.GenerateKey(nil)
	expect.NoError(l.t, err)
	block, err := ssh.MarshalPrivateKey(key, "")
	if passphrase != "" {
		block, err = ssh.MarshalPrivateKeyWithPassphrase(key, "", []byte(passphrase))
	}
	expect.NoError(l.t, err)
	write(l.t, l.home, file, string(pem.EncodeToMemory(block)))
	signer, err := ssh.NewSignerFromKey(key)
	expect.NoError(l.t, err)
	return l.server.connect(signer)
}

// run starts a command of sshtris that uses the laptop's ssh and has no terminal.
func (l *laptop) run(command string, words ...string) *process {
	realSSH, err := exec.LookPath("ssh")
	expect.NoError(l.t, err)
	return launch(l.t, l.home, slices.Concat([]string{command, "--ssh", realSSH, "-F", "my config"}, words)...)
}

// The personal key is in the agent, in the configuration and behind a shared connection.
func TestConnectUsesTheKeyThatItIsGiven(t *testing.T) {
	l := newLaptop(t, "IdentityAgent agent", "ControlPath shared")
	l.serveAgent()
	run(t, l.addKey("games", ""), "name bea")
	master := exec.Command("ssh", "-F", "my config", "-M", "arcade")
	master.Dir = l.home
	sshtest.Start(t, master).WaitFor("ann")
	for _, line := range []string{"-i games arcade", "arcade -o IdentityFile=games"} {
		game := l.connect(line)
		game.WaitFor("Marathon")
		game.Type("\x03")
		ends(t, game, 0, "Thanks for playing, bea.")
	}
	ends(t, l.connect("-i gone arcade"), 1, "cannot log in with the key gone")
}

// With nobody to type its passphrase, ssh moves on to the personal key.
func TestRealSSHCannotEnterABotWithAnotherKey(t *testing.T) {
	l := newLaptop(t, "BatchMode yes")
	l.addKey("botkey", "open sesame")
	bot := l.run("tbp", "--host", "arcade", "-i", "botkey", "--", "/bin/sh", "-c", `echo '{"type":"info","name":"x"}'; read line`)
	expect.Equal(t, "the status", bot.wait(), 1)
	expect.Contains(t, bot.stderr.String(), "and not with the key that you gave it")
}

func TestConnectTakesAPastedLineUnderAnyConfiguration(t *testing.T) {
	l := newLaptop(t, "IgnoreUnknown UseKeychain", "UseKeychain yes", "SessionType none", "StdinNull yes", "ForkAfterAuthentication yes")
	game := l.connect("ssh -t -p " + l.relay.port + " -l me -o Compression=no -J none arcade play classic")
	dropOnePiece(game.Screen)
	game.Type("\x03")
	ends(t, game, 0, "-l me -o Compression=no -J none -p "+l.relay.port+" arcade resume")
	ends(t, l.connect("-4 arcade"), 1, `ssh's other options go in --ssh`)
}

func TestABotIsToldToQuitWhenRealSSHFails(t *testing.T) {
	l := newLaptop(t)
	l.relay.setDown(true)
	bot := l.run("tbp", "--host", "arcade", "--", "/bin/sh", "-c", `read line && echo "heard $line" >&2`)
	expect.Equal(t, "the status", bot.wait(), 255)
	expect.Contains(t, bot.stderr.String(), `heard {"type":"quit"}`)
}

func TestBackupThroughRealSSH(t *testing.T) {
	l := newLaptop(t)
	finishGame(l.direct)
	stranger := l.run("backup", "arcade", "backups")
	expect.Equal(t, "the status for someone who is no admin", stranger.wait(), 1)
	expect.Contains(t, stranger.stderr.String(), "no backup was made", "admin")

	public, err := ssh.NewPublicKey(l.key.Public())
	expect.NoError(t, err)
	write(t, l.home, "admins", string(ssh.MarshalAuthorizedKey(public)))
	expect.NoError(t, l.server.cmd.Process.Signal(syscall.SIGHUP))
	l.server.logged("reloaded the admin keys")
	write(t, l.home, "backups/host_key", "an earlier key")
	first := l.run("backup", "arcade", "backups")
	expect.Equal(t, "the status: "+first.stderr.String(), first.wait(), 0)
	expect.Contains(t, first.stdout.String(), "1 player, 1 game")
	expect.Equal(t, "the host key", read(t, l.home, "backups/host_key"), read(t, l.home, "data/host_key"))
	expect.Equal(t, "the earlier key", read(t, l.home, first.logged(`That one is now (\S+)`)), "an earlier key")

	files := func() []string {
		entries, err := os.ReadDir(filepath.Join(l.home, "backups"))
		expect.NoError(t, err)
		var names []string
		for _, entry := range entries {
			names = append(names, entry.Name())
		}
		return names
	}
	before := files()
	l.relay.setDown(true)
	expect.Equal(t, "the status with the server down", l.run("backup", "arcade", "backups").wait(), 255)
	expect.Equal(t, "the files", files(), before)
	expect.Contains(t, succeed(t, l.home, "check", "backups/"+before[len(before)-1]), "is sound: 1 player, 1 game")
}
