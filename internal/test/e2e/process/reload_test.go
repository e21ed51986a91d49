//go:build unix

package process

import (
	"errors"
	"os"
	"path/filepath"
	"syscall"
	"testing"

	"golang.org/x/sys/unix"

	"github.com/sshtris/sshtris/internal/test/expect"
	"github.com/sshtris/sshtris/internal/test/sshtest"
)

// hangUp sends SIGHUP, and waits for the log to match each pattern afresh.
func (p *process) hangUp(patterns ...string) {
	p.t.Helper()
	p.stderr.Take()
	expect.NoError(p.t, p.cmd.Process.Signal(syscall.SIGHUP))
	for _, pattern := range patterns {
		p.logged(pattern)
	}
}

func TestAHangUpReloadsEachFileThatIsGood(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	write(t, dir, "blocked", "turnip\nx\nleek, kale\n")
	firstKey := newAdmin(t, dir)
	p := serve(t, dir, "--admin-keys", "admins", "--blocked-names", "blocked")
	p.logged(`level=WARN msg="skipped a line.* line=2 .*one character`)
	p.logged(`level=WARN msg="skipped a line.* line=3 .*comma`)
	first, client := p.connect(firstKey), p.connect(sshtest.NewKey(t))
	playing := openClassic(client)
	fails(t, client, "name Big_Turn1p", "does not allow")
	run(t, client, "name swede")

	second := p.connect(newAdmin(t, dir))
	write(t, dir, "blocked", "swede\n")
	p.hangUp("reloaded the admin keys", "reloaded the blocked names")
	fails(t, first, "admin stats", "only this server's admins")
	expect.Equal(t, "a stored name", ask[player](t, client, "me").Name, "swede")
	run(t, client, "name turnip")

	write(t, dir, "admins", read(t, dir, "admins")[:30])
	expect.NoError(t, os.Remove(filepath.Join(dir, "blocked")))
	p.hangUp(`level=ERROR .*admin keys, so the old ones stay.*line 1`, `level=ERROR .*blocked names, so the old ones stay.*no such file`)
	run(t, second, "admin stats")
	fails(t, client, "name swede2", "does not allow")

	write(t, dir, "blocked", "kale\n")
	p.hangUp("cannot reload the admin keys", "reloaded the blocked names")
	fails(t, client, "name kale", "does not allow")

	write(t, dir, "admins", "")
	write(t, dir, "blocked", "# none yet\n")
	p.hangUp(`level=WARN .*admin keys lists none`, `level=WARN .*blocked names lists none`)
	fails(t, second, "admin stats", "only this server's admins")
	run(t, client, "name kale")

	finish(playing)
	p.stop()
}

func TestAHangUpWithNothingToReloadDoesNoHarm(t *testing.T) {
	t.Parallel()
	p := serve(t, t.TempDir())
	p.hangUp("nothing to reload")
	p.stop()
}

func TestAHangUpDuringTheStartIsActedOnAfterwards(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	newAdmin(t, dir)
	// The start waits at this pipe, after it has read the admins.
	expect.NoError(t, unix.Mkfifo(filepath.Join(dir, "blocked"), 0o600))
	p := launch(t, dir, "--admin-keys", "admins", "--blocked-names", "blocked")
	var pipe *os.File
	p.eventually("the pipe's reader", func() bool {
		pipe, _ = os.OpenFile(filepath.Join(dir, "blocked"), os.O_WRONLY|syscall.O_NONBLOCK, 0) // It fails until there is one.
		return pipe != nil
	})
	later := newAdmin(t, dir)
	p.hangUp()
	_, err := pipe.WriteString("turnip\n")
	expect.NoError(t, errors.Join(err, pipe.Close()))

	p.address = p.logged(`msg=serving .*listen=(\S+)`)
	p.logged("cannot reload the blocked names.*not a plain file")
	admin := p.connect(later)
	run(t, admin, "admin stats")
	fails(t, admin, "name turnip", "does not allow")
}
