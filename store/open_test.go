package store

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	bolt "go.etcd.io/bbolt"

	"github.com/sshtris/sshtris/game"
	"github.com/sshtris/sshtris/internal/test/expect"
)

// sample returns a sound file that has branch pages and no free ones to speak of.
func sample(t testing.TB) []byte {
	t.Helper()
	s := fresh(t)
	expect.NoError(t, s.update(func(t *txn) error {
		for i := range 80 {
			if _, err := t.save(numbered(i), played(game.Classic, 1+i%5, noon), nil); err != nil {
				return err
			}
		}
		return nil
	}))
	expect.NoError(t, s.Rename(numbered(3), "needle"))
	var file bytes.Buffer
	expect.NoError(t, s.Backup(&file))
	return file.Bytes()
}

// tampered returns a file after a change made behind the store's back.
func tampered(t testing.TB, file []byte, change func(*txn) error) []byte {
	t.Helper()
	path := filepath.Join(t.TempDir(), "tampered.db")
	writeTo(t, path, file)
	db := must(bolt.Open(path, 0o600, nil))
	expect.NoError(t, db.Update(func(tx *bolt.Tx) error { return change(&txn{tx: tx}) }))
	expect.NoError(t, db.Close())
	return must(os.ReadFile(path))
}

func inspected(path string, replayBytes int64) (*bolt.DB, error) {
	db, _, err := openInspected(path, bolt.Options{ReadOnly: true}, replayBytes)
	return db, err
}

// asUTF16 takes each byte for a character, as Windows PowerShell's > does.
func asUTF16(file []byte) []byte {
	wide := []byte{0xFF, 0xFE}
	for _, b := range file {
		wide = append(wide, b, 0)
	}
	return wide
}

func TestOpenRefusesAndLeavesTheFileAlone(t *testing.T) {
	good, page := sample(t), os.Getpagesize()
	zeroed := func(from, to int) []byte { return slices.Concat(good[:from], make([]byte, to-from), good[to:]) }
	meta := good
	if native.Uint64(good[page+metaTxID:]) > native.Uint64(good[metaTxID:]) {
		meta = good[page:]
	}
	freelist := int(native.Uint64(meta[metaFreelist:])) * page
	for _, c := range []struct {
		name string
		file []byte
		want string
	}{
		{"empty", []byte{}, "is empty: restore a backup"},
		{"cut in half", good[:len(good)/2], "is truncated: restore a backup"},
		{"one byte short", good[:len(good)-1], "is truncated"},
		{"one page long", good[:page], "restore a backup"},
		{"text", bytes.Repeat([]byte("not a database\n"), 2000), "not an sshtris database"},
		{"saved by PowerShell", asUTF16(good), "with > in Windows PowerShell"},
		{"a few words", []byte("Permission denied\n"), "with > in Windows PowerShell"},
		{"first page lost", zeroed(0, page), "is damaged"},
		{"freelist lost", zeroed(freelist, freelist+page), "is damaged"},
		{"a changed name", bytes.ReplaceAll(good, []byte("needle"), []byte("noodle")), "is damaged"},
		{"a bucket lost", tampered(t, good, func(t *txn) error { return t.tx.DeleteBucket([]byte("bans")) }), "bans is missing"},
		{"another program's", tampered(t, nil, func(t *txn) error {
			return must(t.tx.CreateBucket([]byte("meta"))).Put([]byte("colour"), []byte("blue"))
		}), "is not an sshtris database: move it away"},
		{"newer", tampered(t, good, func(t *txn) error {
			t.put(metaBucket, formatKey, new(number(formatVersion+1)))
			return t.bucket(playersBucket).Put([]byte("kept"), []byte("in a new way"))
		}), "has format 4, and this release reads formats 1 to 3: run a newer sshtris"},
	} {
		t.Run(c.name, func(t *testing.T) {
			dir := t.TempDir()
			path := filepath.Join(dir, "sshtris.db")
			writeTo(t, path, c.file)
			for _, err := range []error{errOf(Open(path)), errOf(Check(path))} {
				expect.Error(t, err, c.want)
				expect.Equal(t, "line breaks in the message", strings.Count(fmt.Sprint(err), "\n"), 0)
			}
			expect.Equal(t, "untouched", bytes.Equal(must(os.ReadFile(path)), c.file), true)
			expect.Equal(t, "files", filesIn(dir), []string{"sshtris.db"})
		})
	}
}

// A changed bit must be refused, unless it falls where nothing is kept.
func TestAChangedBitIsRefusedOrHarmless(t *testing.T) {
	good, page := sample(t), os.Getpagesize()
	path := filepath.Join(t.TempDir(), "sshtris.db")
	contents := func() string {
		s := must(Open(path))
		defer func() { expect.NoError(t, s.Close()) }()
		return must(read(s, func(t *txn) (string, error) {
			var all []byte
			for _, b := range coreBuckets {
				for key, sealed := range t.all(b) {
					all = append(append(all, key...), t.bucket(b).Get(key)[:len(sealed)]...)
				}
			}
			return string(all), nil
		}))
	}
	writeTo(t, path, good)
	want, refusals := contents(), 0
	random := rand.New(rand.NewPCG(5, 6))
	for range 500 {
		file := slices.Clone(good)
		at := random.IntN(len(file)/page)*page + random.IntN(16<<random.IntN(9)) // mostly in headers
		file[at] ^= 1 << random.IntN(8)
		writeTo(t, path, file)
		if db, err := inspected(path, replayBytesAtOpen); err != nil {
			refusals++
		} else if expect.NoError(t, db.Close()); contents() != want {
			t.Fatalf("a change to byte %d of page %d went unnoticed", at%page, at/page)
		}
	}
	if refusals == 0 {
		t.Fatal("nothing was refused")
	}
}

func TestOpenReadsOnlySoManyReplays(t *testing.T) {
	path := filepath.Join(t.TempDir(), "sshtris.db")
	writeTo(t, path, tampered(t, sample(t), func(t *txn) error { return t.bucket(replaysBucket).Put(idKey(ID(80)), []byte("rotten")) }))
	expect.NoError(t, must(inspected(path, 100)).Close())
	expect.Error(t, errOf(inspected(path, 1<<20)), "checksum")
}

func TestAFileInUse(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s, start := fresh(t), time.Now()
		expect.Error(t, errOf(Open(s.path)), "in use by another process")
		if waited := time.Since(start); waited > 2*time.Second {
			t.Errorf("waited %s", waited)
		}
		expect.Error(t, errOf(Check(s.path)), "in use by another process")
	})
}

func TestAPathThatCannotBeUsed(t *testing.T) {
	dir := t.TempDir()
	writeTo(t, filepath.Join(dir, "file"), nil)
	expect.Error(t, errOf(Open(filepath.Join(dir, "file", "sshtris.db"))), "cannot write to")
	expect.Error(t, errOf(Open(dir)), "is a directory")
	expect.Error(t, errOf(Check(filepath.Join(dir, "absent.db"))), "no such file")
	expect.Equal(t, "files", filesIn(dir), []string{"file"})
}

func TestOpenClearsLeftovers(t *testing.T) {
	dir := t.TempDir()
	writeTo(t, filepath.Join(dir, "sshtris.db.tmp-123"), nil)
	writeTo(t, filepath.Join(dir, "host_key"), nil)
	open(t, filepath.Join(dir, "sshtris.db"))
	expect.Equal(t, "files", filesIn(dir), []string{"host_key", "sshtris.db"})
}

func TestCheckFindsWhatChecksumsCannot(t *testing.T) {
	good := sample(t)
	first := func(t *txn, b bucket) []byte { return t.firstBetween(b, nil, []byte{0xFF}) }
	for i, c := range []struct {
		change func(*txn)
		want   string
	}{
		{func(t *txn) { t.delete(namesBucket, []byte("needle")) }, "is missing"},
		{func(t *txn) { t.put(namesBucket, []byte("stray"), new(number(1))) }, "names has 81 entries"},
		{func(t *txn) { t.put(namesBucket, []byte("needle"), new(number(1))) }, "leads to player 1, not 4"},
		{func(t *txn) { t.delete(rowsBucket, first(t, rowsBucket)) }, "is missing"},
		{func(t *txn) { t.put(replaysBucket, idKey(ID(999)), &recordings{}) }, "replays has 81 entries"},
		{func(t *txn) { t.put(runsBucket, first(t, runsBucket), new(number(7))) }, "counts 7 rows, and there are 80"},
		{func(t *txn) { t.delete(runsBucket, boardOf(game.Classic, Today, dayOf(noon)).key()) }, "is in no run"},
		{func(t *txn) { t.put(metaBucket, ledgerKey, &ledger{}) }, "totals"},
		{func(t *txn) { t.put(heldBucket, timeKey(noon, 1), new(number(1))) }, "totals"},
		{func(t *txn) { t.put(spareBucket, idKey(ID(1)), new(number(1))) }, "spare has 1 entries"},
		{func(t *txn) { t.put(bansBucket, []byte("x"), &Ban{Target: "x", Keys: []Key{numbered(3).Key}}) }, "rows of needle are not hidden"},
		{func(t *txn) {
			r := must(t.named("needle"))
			r.Games[0].Lines++
			t.put(playersBucket, idKey(r.ID), r)
		}, "game 0004 of needle: its recording gives classic"},
	} {
		t.Run(fmt.Sprint(i), func(t *testing.T) {
			path := filepath.Join(t.TempDir(), "sshtris.db")
			writeTo(t, path, tampered(t, good, func(t *txn) error {
				c.change(t)
				return t.err
			}))
			expect.Error(t, errOf(Check(path)), c.want)
		})
	}
}
