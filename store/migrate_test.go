package store

import (
	"bufio"
	"bytes"
	"flag"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
	"testing/synctest"
	"time"

	"github.com/sshtris/sshtris/game"
	"github.com/sshtris/sshtris/internal/test/expect"
)

var kills = flag.Int("kills", 6, "how many times each test that kills a process does so")

func holds(t *testing.T, path string, want []byte) {
	t.Helper()
	if !bytes.Equal(must(os.ReadFile(path)), want) {
		t.Errorf("%s does not hold the bytes that it should", path)
	}
}

func TestAMigrationKeepsTheOldFile(t *testing.T) {
	path := busy.unpack(t)
	migrates := func(want string) {
		t.Helper()
		s := open(t, path)
		kept, migrated := s.Migrated()
		expect.Equal(t, "migrated", migrated, want != "")
		if migrated {
			expect.Equal(t, "kept", filepath.Base(kept), want)
			holds(t, kept, busy.file())
		}
		must(s.Save(ann, played(game.Classic, 1, noon)))
		checked(t, s)
	}
	migrates("sshtris.db.format1")
	migrates("")

	// The operator goes back to the old release, and later upgrades again.
	writeTo(t, path, busy.file())
	migrates("sshtris.db.format1-2")
	expect.Equal(t, "files", filesIn(filepath.Dir(path)), []string{"sshtris.db", "sshtris.db.format1", "sshtris.db.format1-2"})
}

func TestAMigrationCutOffBeforeItsRenameKeepsOneCopy(t *testing.T) {
	path := busy.unpack(t)
	expect.NoError(t, os.Link(path, path+".format1"))
	writeTo(t, path+".tmp-1", []byte("the new file"))
	busy.compare(t, open(t, path))
	expect.Equal(t, "files", filesIn(filepath.Dir(path)), []string{"sshtris.db", "sshtris.db.format1"})
	holds(t, path+".format1", busy.file())
}

func TestAMigrationFollowsASymbolicLink(t *testing.T) {
	target, link := busy.unpack(t), filepath.Join(t.TempDir(), "sshtris.db")
	expect.NoError(t, os.Symlink(target, link))
	expect.NoError(t, open(t, link).Close())
	expect.Equal(t, "still linked", sameFile(link, target), true)
	holds(t, target+".format1", busy.file())
}

func TestAValueThatCannotBeMigratedChangesNothing(t *testing.T) {
	path := filepath.Join(t.TempDir(), "sshtris.db")
	file := tampered(t, busy.file(), func(t *txn) error {
		t.put(bansBucket, []byte("odd"), new(number(5)))
		return t.err
	})
	writeTo(t, path, file)
	expect.Error(t, errOf(Open(path)), "sshtris.db is damaged (bans 6f6464: a value is malformed)")
	expect.Error(t, errOf(Check(path)), path+" is damaged")
	holds(t, path, file)
	expect.Equal(t, "files", filesIn(filepath.Dir(path)), []string{"sshtris.db"})
}

func TestCheckLeavesAnOldFileAsItIs(t *testing.T) {
	path, temporaries := busy.unpack(t), t.TempDir()
	expect.NoError(t, os.Chmod(path, 0o400))
	for _, dir := range []string{temporaries, filepath.Join(temporaries, "absent")} {
		t.Setenv("TMPDIR", dir)
		expect.Equal(t, "games", must(Check(path)).Games, busy.games)
		holds(t, path, busy.file())
		expect.Equal(t, "files", append(filesIn(temporaries), filesIn(filepath.Dir(path))...), []string{"sshtris.db"})
	}
	expect.Error(t, errOf(checkFile(path, filepath.Join(temporaries, "absent"))), "set TMPDIR")
}

func TestAMigrationBuildsTheIndexesAgain(t *testing.T) {
	path := filepath.Join(t.TempDir(), "sshtris.db")
	writeTo(t, path, tampered(t, busy.file(), func(t *txn) error { return t.bucket(namesBucket).Delete([]byte("ann")) }))
	s := open(t, path)
	expect.NoError(t, errOf(s.Find("ann")))
	checked(t, s)

	writeTo(t, path, tampered(t, busy.file(), func(t *txn) error { return t.bucket(playersBucket).Delete(idKey(uint64(1))) }))
	expect.Error(t, errOf(Check(path)), path+" is damaged (the total of players")
}

func TestAnOldBackupIsRestored(t *testing.T) {
	backup := busy.unpack(t)
	_, path := restoring(t)
	restore(t, backup, path, true)
	s := open(t, path)
	busy.compare(t, s)
	kept, _ := s.Migrated()
	holds(t, kept, busy.file())
	holds(t, backup, busy.file())
	checked(t, s)
	restore(t, backup, path, false)
}

func TestAFileReplacedDuringTheWaitForItsLockIsNotUsed(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s, waiter := fresh(t), make(chan error)
		go func() { waiter <- errOf(openForServing(s.path)) }()
		synctest.Wait()
		expect.NoError(t, replaceDatabase(s.db, busy.unpack(t), s.path))
		expect.Error(t, <-waiter, "in use by another process")
	})
}

const childPath = "SSHTRIS_TEST_CHILD_PATH"

// childOf returns a command that runs the same test again, with childPath set.
func childOf(t *testing.T, path string) *exec.Cmd {
	child := exec.CommandContext(t.Context(), os.Args[0], "-test.run=^"+t.Name()+"$")
	child.Env = append(os.Environ(), childPath+"="+path)
	return child
}

// killAtRandom runs work in processes of their own, each on a path from prepare.
// The first is timed, and the others are killed within that time. Every path
// must then satisfy verify. It must be called first in a top-level test.
func killAtRandom(t *testing.T, prepare func() string, work func(path string), verify func(path string)) {
	t.Helper()
	if path := os.Getenv(childPath); path != "" {
		fmt.Println("starting")
		work(path)
		fmt.Println("done")
		return
	}
	var whole time.Duration
	random := rand.New(rand.NewPCG(7, 8))
	for round := range 1 + *kills {
		path := prepare()
		child := childOf(t, path)
		output := bufio.NewReader(must(child.StdoutPipe()))
		expect.NoError(t, child.Start())
		expect.Equal(t, "the child's first line", must(output.ReadString('\n')), "starting\n")
		if start := time.Now(); round == 0 {
			expect.Equal(t, "the child's next line", must(output.ReadString('\n')), "done\n")
			whole = time.Since(start)
		} else {
			time.Sleep(time.Duration(random.Float64() * float64(whole)))
		}
		_ = child.Process.Kill() // it may have ended
		_, _ = io.Copy(io.Discard, output)
		_ = child.Wait()
		verify(path)
	}
}

func TestAKilledMigrationLeavesOneWholeFile(t *testing.T) {
	outcomes := map[string]int{}
	killAtRandom(t,
		func() string { return busy.unpack(t) },
		func(path string) { expect.NoError(t, open(t, path).Close()) },
		func(path string) {
			stillOld, files := bytes.Equal(must(os.ReadFile(path)), busy.file()), len(filesIn(filepath.Dir(path)))
			outcomes[fmt.Sprintf("old=%t,files=%d", stillOld, files)]++

			s := open(t, path)
			_, migrated := s.Migrated()
			expect.Equal(t, "migrated by the next start", migrated, stillOld)
			busy.compare(t, s)
			checked(t, s)
			holds(t, path+".format1", busy.file())
			expect.Equal(t, "files", filesIn(filepath.Dir(path)), []string{"sshtris.db", "sshtris.db.format1"})
		})
	t.Log(outcomes)
}

func TestAMigrationDerivesWhatFormat1Lacked(t *testing.T) {
	s := open(t, busy.unpack(t))
	for _, row := range must(s.Latest()) {
		expect.Equal(t, row.Name+" is banned", row.Name == "mallory" || row.Name == "trudy", false)
	}
	rows := must(s.Board(game.Duel, AllTime, noon, 10, "")).Rows
	for _, row := range rows {
		expect.Equal(t, "last duel", must(s.Find(row.Name)).LastDuel, row.Game.At)
	}
	expect.Equal(t, "rows once trudy's ban is over", must(s.Board(game.Duel, AllTime, noon.AddDate(0, 0, 2), 0, "")).Total, len(rows)+1)

	// The points of an old duel are not known, but who won it is.
	duel := must(s.Replay(must(s.Board(game.Duel, AllTime, noon, 0, numbered(1).Key)).Own.Game.ID))
	winner, loser := must(s.Find(duel.Name)), must(s.Find(duel.Rival))
	if !duel.Won {
		winner, loser = loser, winner
	}
	expect.NoError(t, s.RemoveScore(duel.Game.ID))
	expect.Equal(t, "wins", must(s.Find(winner.Name)).Wins, winner.Wins-1)
	expect.Equal(t, "losses", must(s.Find(loser.Name)).Losses, loser.Losses-1)
	expect.Equal(t, "rating", must(s.Find(winner.Name)).Rating, winner.Rating)

	// Names that would now be refused go on working.
	expect.Equal(t, "a name that looked like a flag", must(s.Player(numbered(1).Key)).Name, "_h")
	expect.NoError(t, s.RenameAndLock("administrator", "Administrator"))
	expect.Equal(t, "name", must(s.Save(numbered(3), played(game.Classic, 1, noon))).Name, "sshtris")
	checked(t, s)
}
