package process

import (
	"testing"

	"golang.org/x/sys/unix"

	"github.com/sshtris/sshtris/internal/test/expect"
	"github.com/sshtris/sshtris/internal/test/sshtest"
	"github.com/sshtris/sshtris/keys"
)

// fillDisk makes each of the process's writes to a file fail, until free is called.
func (p *process) fillDisk() (free func()) {
	var usual unix.Rlimit
	expect.NoError(p.t, unix.Prlimit(p.cmd.Process.Pid, unix.RLIMIT_FSIZE, nil, &usual))
	expect.NoError(p.t, unix.Prlimit(p.cmd.Process.Pid, unix.RLIMIT_FSIZE, &unix.Rlimit{Cur: 0, Max: usual.Max}, nil))
	return func() { expect.NoError(p.t, unix.Prlimit(p.cmd.Process.Pid, unix.RLIMIT_FSIZE, &usual, nil)) }
}

// finishUnsavedGame plays a game of Classic until the screen says that the disk refused it.
func finishUnsavedGame(c *sshtest.Client) {
	screen := openClassic(c)
	defer screen.Close()
	screen.Type(topOut)
	screen.WaitFor("Not saved")
	screen.WaitFor("disk is full")
}

func TestPlayGoesOnWithTheDiskFull(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	p := serve(t, dir, "--metrics-listen", "127.0.0.1:0")
	client := p.connect(sshtest.NewKey(t))
	finishGame(client)

	free := p.fillDisk()
	for range 2 {
		finishUnsavedGame(client)
	}
	p.logged(`level=ERROR .*file too large`)
	if me := ask[player](t, client, "me"); me.Games != 1 {
		t.Fatalf("with the disk full the player has %d games, want 1", me.Games)
	}
	expect.Contains(t, p.get("/metrics"), "\nsshtris_waiting_results 2\n")

	free()
	p.eventually("the waiting scores", func() bool { return ask[player](t, client, "me").Games == 3 })
	finishGame(client)
	expect.Contains(t, p.get("/metrics"), "\nsshtris_waiting_results 0\n")
	p.stop()
	expect.Contains(t, succeed(t, dir, "check", database), "is sound: 1 player, 4 games")
}

func TestStoppingWithResultsThatTheDiskRefusesNamesThemAndFails(t *testing.T) {
	t.Parallel()
	p := serve(t, t.TempDir())
	clients := map[string]*sshtest.Client{"ann": p.connect(sshtest.NewKey(t)), "bob": p.connect(sshtest.NewKey(t))}
	for name, client := range clients {
		run(t, client, "name "+name)
	}
	p.fillDisk()
	for _, client := range clients {
		finishUnsavedGame(client)
	}

	expect.NoError(t, p.cmd.Process.Signal(unix.SIGTERM))
	expect.Equal(t, "the status", p.wait(), 1)
	expect.Contains(t, p.stderr.String(), "sshtris: results lost because the disk is full or failing: 2")
	for name := range clients {
		p.logged(`level=ERROR msg="a result is lost" result="a classic game of ` + name)
	}
}

func TestAKeyCannotBeUnlinkedWhileItsResultWaitsForTheDisk(t *testing.T) {
	t.Parallel()
	p := serve(t, t.TempDir())
	key := sshtest.NewKey(t)
	first, second := p.connect(sshtest.NewKey(t)), p.connect(key)
	run(t, second, "link "+ask[struct{ Code string }](t, first, "link").Code)
	free := p.fillDisk()
	finishUnsavedGame(second)

	unlink := "unlink " + string(keys.Identify(key.PublicKey()))
	_, stderr, _ := first.Run(unlink)
	expect.Contains(t, stderr, "yet to be saved")
	free()
	run(t, first, unlink)
	expect.Equal(t, "the games of the key that stayed", ask[player](t, first, "me").Games, 1)
}
