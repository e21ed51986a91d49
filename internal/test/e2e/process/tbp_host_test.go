//go:build unix && desktop

package process

import (
	"crypto/ed25519"
	"os/exec"
	"syscall"
	"testing"

	"golang.org/x/crypto/ssh"

	"github.com/sshtris/sshtris/internal/test/expect"
)

func TestTBPEntersABotThroughRealSSH(t *testing.T) {
	l := newLaptop(t)
	finishGame(l.direct)
	program := exampleBot(t)
	realSSH, err := exec.LookPath("ssh")
	expect.NoError(t, err)
	enter := func() *process {
		return launch(t, l.home, "tbp", "--host", "arcade", "--ssh", realSSH+" -F 'my config'", "--against", "1", "--", program)
	}
	mistaken := enter()
	expect.Equal(t, "the status with a person's key", mistaken.wait(), 1)
	expect.Contains(t, mistaken.stderr.String(), "this key is ann's", "ssh-keygen")

	_, key, err := ed25519.GenerateKey(nil)
	expect.NoError(t, err)
	l.writeKey(ssh.MarshalPrivateKey(key, ""))
	bot := enter()
	bot.logged(`Playing as (bot-example)`)
	viewer := l.direct.Open("watch bot-example")
	viewer.WaitFor("bot-L1")
	shown(viewer, `0:(0[2-9]|[1-5]\d)`)
	expect.NoError(t, bot.cmd.Process.Signal(syscall.SIGTERM))
	expect.Equal(t, "the status after a signal", bot.wait(), 128+int(syscall.SIGTERM))
	viewer.WaitFor("has left")
}
