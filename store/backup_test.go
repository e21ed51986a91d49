package store

import (
	"bytes"
	"io"
	"os"
	"path/filepath"
	"sync"
	"testing"
	"testing/synctest"

	"github.com/sshtris/sshtris/game"
	"github.com/sshtris/sshtris/internal/test/expect"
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
		expect.NoError(t, s.Backup(&file))
		writeTo(t, path, file.Bytes())
		expect.Equal(t, "has every acknowledged game", must(Check(path)).Games >= before, true)
		done = before == 160
	}
	wg.Wait()
	expect.Equal(t, "files", filesIn(filepath.Dir(s.path)), []string{"sshtris.db"})
}

func TestASlowReaderOfABackupHoldsNoTransaction(t *testing.T) {
	s := fresh(t)
	// Close would wait for ever for an open transaction.
	expect.NoError(t, s.Backup(writerFunc(func(p []byte) (int, error) { return len(p), s.Close() })))
}

func TestOnlySoManyBackupsAreCopiedAtOnce(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s, reading := fresh(t), make(chan bool)
		var wg sync.WaitGroup
		for range 10 {
			wg.Go(func() {
				expect.NoError(t, s.Backup(writerFunc(func(p []byte) (int, error) {
					<-reading
					return len(p), nil
				})))
			})
		}
		synctest.Wait()
		expect.Equal(t, "files", len(filesIn(filepath.Dir(s.path))), 1+maxBackups)
		close(reading)
		wg.Wait()
	})
}

func TestAMissingDatabaseBesideSnapshotsIsNotMadeAgain(t *testing.T) {
	s := fresh(t)
	dir := filepath.Join(filepath.Dir(s.path), "snapshots")
	expect.Equal(t, "the newest of none", must(NewestSnapshot(dir)).IsZero(), true)
	must(s.Save(ann, played(game.Classic, 1, noon)))
	expect.NoError(t, s.Snapshot(dir, noon.AddDate(0, 0, -1), 3))
	expect.NoError(t, s.Snapshot(dir, noon, 3))
	newest := filepath.Join(dir, "sshtris-2026-03-04.db")
	expect.NoError(t, os.Chtimes(newest, noon, noon))
	expect.Equal(t, "the newest", must(NewestSnapshot(dir)).UTC(), noon)

	expect.NoError(t, s.Close())
	expect.NoError(t, os.Remove(s.path))
	expect.Error(t, errOf(Open(s.path)), "is missing, but there are snapshots of it: start with --restore "+newest)
	expect.Equal(t, "files", filesIn(filepath.Dir(s.path)), []string{"snapshots"})

	restore(t, newest, s.path, true)
	expect.Equal(t, "games restored", checked(t, open(t, s.path)).Games, 1)
	expect.NoError(t, os.Remove(s.path))
	expect.NoError(t, os.Rename(dir, dir+"-old"))
	expect.Equal(t, "games afresh", checked(t, open(t, s.path)).Games, 0)
}

func TestSnapshots(t *testing.T) {
	s, dir := fresh(t), filepath.Join(t.TempDir(), "snapshots")
	for day := range 4 {
		must(s.Save(ann, played(game.Classic, 1, noon)))
		expect.NoError(t, s.Snapshot(dir, noon.AddDate(0, 0, day), 2))
		writeTo(t, filepath.Join(dir, "notes.txt"), nil)
		writeTo(t, filepath.Join(dir, "snapshot.tmp-1"), nil)
	}
	must(s.Save(ann, played(game.Classic, 1, noon)))
	expect.NoError(t, s.Snapshot(dir, noon.AddDate(0, 0, 3), 2))
	expect.Equal(t, "files", filesIn(dir), []string{"notes.txt", "sshtris-2026-03-06.db", "sshtris-2026-03-07.db"})
	expect.Equal(t, "games", must(Check(filepath.Join(dir, "sshtris-2026-03-07.db"))).Games, 4)
	refused(t, s.Snapshot(dir, noon, 0), nil)
}

// restoring returns a backup of 80 games, and the path of a database of one.
func restoring(t *testing.T) (backup, path string) {
	t.Helper()
	backup = filepath.Join(t.TempDir(), "my backup.db")
	writeTo(t, backup, sample(t))
	s := fresh(t)
	must(s.Save(ann, played(game.Classic, 1, noon)))
	expect.NoError(t, s.Close())
	return backup, s.path
}

func restore(t *testing.T, backup, path string, want bool) (kept string) {
	t.Helper()
	kept, restored, err := Restore(backup, path, noon)
	expect.NoError(t, err)
	expect.Equal(t, "restored", restored, want)
	return kept
}

func TestRestoreHappensOnce(t *testing.T) {
	backup, path := restoring(t)
	kept := restore(t, backup, path, true)
	expect.Equal(t, "games kept", must(Check(kept)).Games, 1)

	s := open(t, path)
	must(s.Save(ann, played(game.Classic, 1, noon)))
	expect.NoError(t, s.Close())
	restore(t, backup, path, false)
	expect.NoError(t, os.Remove(backup))
	restore(t, backup, path, false)
	expect.Equal(t, "games", must(Check(path)).Games, 81)

	writeTo(t, backup, must(os.ReadFile(kept))) // another backup under the same name
	restore(t, backup, path, false)
	expect.Equal(t, "games", must(Check(path)).Games, 81)

	expect.NoError(t, os.Remove(RestoreLog(path)))
	expect.Equal(t, "games kept", must(Check(restore(t, backup, path, true))).Games, 81)
	expect.Equal(t, "games first kept", must(Check(kept)).Games, 1)
	expect.Equal(t, "games", must(Check(path)).Games, 1)
}

func TestEveryRestoredPathIsRemembered(t *testing.T) {
	first, path := restoring(t)
	second := restore(t, first, path, true)
	restore(t, second, path, true)
	restore(t, first, path, false)

	// A copy of the last one is no new backup, and nor is whatever replaces that copy.
	third := filepath.Join(t.TempDir(), "copy.db")
	writeTo(t, third, must(os.ReadFile(second)))
	restore(t, third, path, false)
	writeTo(t, third, must(os.ReadFile(first)))
	restore(t, third, path, false)
	expect.Equal(t, "games", must(Check(path)).Games, 1)
}

func TestARelativePathIsRememberedWhenItsDirectoryMoves(t *testing.T) {
	backup, path := restoring(t)
	t.Chdir(filepath.Dir(backup))
	kept := restore(t, filepath.Base(backup), path, true)
	t.Chdir(t.TempDir())
	writeTo(t, filepath.Base(backup), must(os.ReadFile(kept)))
	restore(t, "./"+filepath.Base(backup), path, false)
}

func TestASavedBackupIsCheckedAndReplacesNothing(t *testing.T) {
	dir, good := t.TempDir(), sample(t)
	save := func(content []byte, failure error) (string, Counts, error) {
		return SaveBackup(dir, noon, func(w io.Writer) error {
			must(w.Write(content))
			return failure
		})
	}
	for range 2 {
		path, counts, err := save(good, nil)
		expect.NoError(t, err)
		expect.Equal(t, "games", counts.Games, 80)
		expect.Equal(t, "the content", bytes.Equal(must(os.ReadFile(path)), good), true)
	}
	for _, bad := range [][]byte{nil, good[:40_000], []byte("Welcome!\n")} {
		_, _, err := save(bad, nil)
		expect.Error(t, err, "failed its check")
	}
	_, _, err := save(good, io.ErrUnexpectedEOF)
	expect.Error(t, err, "unexpected EOF")
	expect.Equal(t, "files", filesIn(dir), []string{"sshtris-2026-03-04T120000Z.db", "sshtris-2026-03-04T120000Z_2.db"})
}

func TestRestoreOverDamageOrNothing(t *testing.T) {
	backup, _ := restoring(t)
	for _, old := range [][]byte{{}, []byte("rubbish")} {
		path := filepath.Join(t.TempDir(), "sshtris.db")
		writeTo(t, path, old)
		expect.Equal(t, "kept", must(os.ReadFile(restore(t, backup, path, true))), old)
		expect.Equal(t, "games", must(Check(path)).Games, 80)
	}
	path := filepath.Join(t.TempDir(), "new", "sshtris.db")
	expect.Equal(t, "kept", restore(t, backup, path, true), "")
	expect.NoError(t, os.Remove(path))
	restore(t, backup, path, true)
}

func TestRestoreCutOffBeforeItsLastStepIsDoneAgain(t *testing.T) {
	backup, path := restoring(t)
	kept := restore(t, backup, path, true)
	expect.NoError(t, os.Rename(path, readRestoreLog(path)[0].stagedPath(path)))
	expect.NoError(t, os.Rename(kept, path))

	expect.NoError(t, open(t, path).Close()) // a start without the flag changes nothing
	restore(t, backup, path, true)
	expect.Equal(t, "games", must(Check(path)).Games, 80)
	restore(t, backup, path, false)
}

func TestRestoreRefuses(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		backup, path := restoring(t)
		before := must(os.ReadFile(path))
		fails := func(backup, want string) {
			t.Helper()
			_, restored, err := Restore(backup, path, noon)
			expect.Error(t, err, want)
			expect.Equal(t, "restored", restored, false)
			expect.Equal(t, "untouched", bytes.Equal(must(os.ReadFile(path)), before), true)
			expect.Equal(t, "files", filesIn(filepath.Dir(path)), []string{"sshtris.db"})
		}
		fails(backup+".absent", "cannot read the backup")
		fails(path, "the database itself")
		s := open(t, path)
		fails(backup, "in use")
		expect.NoError(t, s.Close())
		expect.NoError(t, os.Truncate(backup, 40_000))
		fails(backup, "nothing was restored")
	})
}
