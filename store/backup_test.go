package store

import (
	"bytes"
	"os"
	"path/filepath"
	"sync"
	"testing"
	"testing/synctest"

	"github.com/sshtris/sshtris/game"
)

type writerFunc func([]byte) (int, error)

func (f writerFunc) Write(p []byte) (int, error) { return f(p) }

func TestBackupDuringWrites(t *testing.T) {
	s := fresh(t)
	var wg sync.WaitGroup
	for i := range 4 {
		wg.Go(func() {
			for n := range 40 {
				must(s.Save(numbered(40*i+n), played(game.Classic, 1+n%5, noon)))
			}
		})
	}
	path := filepath.Join(t.TempDir(), "backup.db")
	for done := false; !done; {
		before := must(s.Counts()).Games
		var file bytes.Buffer
		ok(t, s.Backup(&file))
		put(t, path, file.Bytes())
		equal(t, "has every acknowledged game", must(Check(path)).Games >= before, true)
		done = before == 160
	}
	wg.Wait()
	equal(t, "files", filesIn(filepath.Dir(s.path)), []string{"sshtris.db"})
}

func TestASlowReaderOfABackupHoldsNoTransaction(t *testing.T) {
	s := fresh(t)
	// Close would wait for ever for an open transaction.
	ok(t, s.Backup(writerFunc(func(p []byte) (int, error) { return len(p), s.Close() })))
}

func TestSnapshots(t *testing.T) {
	s, dir := fresh(t), filepath.Join(t.TempDir(), "snapshots")
	for day := range 4 {
		must(s.Save(ann, played(game.Classic, 1, noon)))
		ok(t, s.Snapshot(dir, noon.AddDate(0, 0, day), 2))
		put(t, filepath.Join(dir, "notes.txt"), nil)
		put(t, filepath.Join(dir, "snapshot.tmp-1"), nil)
	}
	must(s.Save(ann, played(game.Classic, 1, noon)))
	ok(t, s.Snapshot(dir, noon.AddDate(0, 0, 3), 2))
	equal(t, "files", filesIn(dir), []string{"notes.txt", "sshtris-2026-03-06.db", "sshtris-2026-03-07.db"})
	equal(t, "games", must(Check(filepath.Join(dir, "sshtris-2026-03-07.db"))).Games, 4)
	refused(t, s.Snapshot(dir, noon, 0), nil)
}

// restoring returns a backup of 80 games, and the path of a database of one.
func restoring(t *testing.T) (backup, path string) {
	t.Helper()
	backup = filepath.Join(t.TempDir(), "my backup.db")
	put(t, backup, sample(t))
	s := fresh(t)
	must(s.Save(ann, played(game.Classic, 1, noon)))
	ok(t, s.Close())
	return backup, s.path
}

func restore(t *testing.T, backup, path string, want bool) (kept string) {
	t.Helper()
	kept, restored, err := Restore(backup, path, noon)
	ok(t, err)
	equal(t, "restored", restored, want)
	return kept
}

func TestRestoreHappensOnce(t *testing.T) {
	backup, path := restoring(t)
	kept := restore(t, backup, path, true)
	equal(t, "games kept", must(Check(kept)).Games, 1)

	s := open(t, path)
	must(s.Save(ann, played(game.Classic, 1, noon)))
	ok(t, s.Close())
	restore(t, backup, path, false)
	ok(t, os.Remove(backup))
	restore(t, backup, path, false)
	equal(t, "games", must(Check(path)).Games, 81)

	put(t, backup, must(os.ReadFile(kept))) // another backup under the same name
	equal(t, "games kept", must(Check(restore(t, backup, path, true))).Games, 81)
	equal(t, "games first kept", must(Check(kept)).Games, 1)
	equal(t, "games", must(Check(path)).Games, 1)
}

func TestRestoreOverDamageOrNothing(t *testing.T) {
	backup, _ := restoring(t)
	for _, old := range [][]byte{{}, []byte("rubbish")} {
		path := filepath.Join(t.TempDir(), "sshtris.db")
		put(t, path, old)
		equal(t, "kept", must(os.ReadFile(restore(t, backup, path, true))), old)
		equal(t, "games", must(Check(path)).Games, 80)
	}
	path := filepath.Join(t.TempDir(), "new", "sshtris.db")
	equal(t, "kept", restore(t, backup, path, true), "")
	ok(t, os.Remove(path))
	restore(t, backup, path, true)
}

func TestRestoreCutOffBeforeItsLastStepIsDoneAgain(t *testing.T) {
	backup, path := restoring(t)
	kept := restore(t, backup, path, true)
	ok(t, os.Rename(path, lastRestore(path).stagedPath(path)))
	ok(t, os.Rename(kept, path))

	ok(t, open(t, path).Close()) // a start without the flag changes nothing
	restore(t, backup, path, true)
	equal(t, "games", must(Check(path)).Games, 80)
	restore(t, backup, path, false)
}

func TestRestoreRefuses(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		backup, path := restoring(t)
		before := must(os.ReadFile(path))
		fails := func(backup, want string) {
			t.Helper()
			_, restored, err := Restore(backup, path, noon)
			says(t, err, want)
			equal(t, "restored", restored, false)
			equal(t, "untouched", bytes.Equal(must(os.ReadFile(path)), before), true)
			equal(t, "files", filesIn(filepath.Dir(path)), []string{"sshtris.db"})
		}
		fails(backup+".absent", "cannot read the backup")
		fails(path, "the database itself")
		s := open(t, path)
		fails(backup, "in use")
		ok(t, s.Close())
		ok(t, os.Truncate(backup, 40_000))
		fails(backup, "nothing was restored")
	})
}
