//go:build unix

package process

import (
	"encoding/binary"
	"hash/crc32"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	bolt "go.etcd.io/bbolt"

	"github.com/sshtris/sshtris/internal/test/expect"
	"github.com/sshtris/sshtris/internal/test/sshtest"
)

func TestABadDatabaseIsRefusedAndLeftUntouched(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	p := serve(t, dir)
	client := p.connect(sshtest.NewKey(t))
	run(t, client, "name Ada-Lovelace")
	finishGame(client)
	refuse(t, dir, "in use by another process", "check", database)
	p.stop()
	expect.Contains(t, succeed(t, dir, "check", database), "is sound: 1 player, 1 game")
	sound := read(t, dir, database)

	for _, c := range []struct{ name, content, want string }{
		{"empty", "", "is empty: restore a backup"},
		{"truncated", sound[:3*os.Getpagesize()], "is truncated: restore a backup"},
		{"damaged", strings.ReplaceAll(sound, "Ada-Lovelace", "Ada-Lovelacf"), "is damaged .*: restore a backup"},
		{"foreign", strings.Repeat("not a database\n", 2000), "is not an sshtris database"},
		{"newer", withFormat(t, sound, 100), "has format 100, .*run a newer sshtris"},
	} {
		t.Run(c.name, func(t *testing.T) {
			write(t, dir, "bad/sshtris.db", c.content)
			refuse(t, dir, c.want, "--data", "bad")
			refuse(t, dir, c.want, "check", "bad/sshtris.db")
			refuse(t, dir, "nothing was restored", "--restore", "bad/sshtris.db")
			if read(t, dir, "bad/sshtris.db") != c.content || read(t, dir, database) != sound {
				t.Error("a file was changed")
			}
		})
	}
}

// withFormat returns a database with another version, encoded as docs/formats.md says.
func withFormat(t *testing.T, content string, version byte) string {
	t.Helper()
	dir := t.TempDir()
	write(t, dir, "db", content)
	db, err := bolt.Open(filepath.Join(dir, "db"), 0o600, nil)
	expect.NoError(t, err)
	sum := crc32.Checksum(append([]byte("format"), version), crc32.MakeTable(crc32.Castagnoli))
	expect.NoError(t, db.Update(func(tx *bolt.Tx) error {
		return tx.Bucket([]byte("meta")).Put([]byte("format"), binary.BigEndian.AppendUint32([]byte{version}, sum))
	}))
	expect.NoError(t, db.Close())
	return read(t, dir, "db")
}

func TestMovingToANewMachine(t *testing.T) {
	t.Parallel()
	oldDir, newDir, key := t.TempDir(), t.TempDir(), sshtest.NewKey(t)
	adminKey := newAdmin(t, oldDir)
	old := serve(t, oldDir, "--admin-keys", "admins")
	client, admin := old.connect(key), old.connect(adminKey)
	finishGame(client)
	before, hostKey := ask[player](t, client, "me"), old.hostKey()
	write(t, newDir, "backup.db", run(t, admin, "admin backup"))
	write(t, newDir, "host_key", run(t, admin, "admin host-key"))
	old.stop()
	expect.Contains(t, succeed(t, newDir, "check", "backup.db"), "is sound: 1 player, 1 game")

	// A first deploy has left the new machine a database and a key of its own.
	serve(t, newDir).stop()
	replaced := read(t, newDir, database)

	flags := []string{"--restore", "backup.db", "--host-key", "host_key"}
	moved := serve(t, newDir, flags...)
	if got := moved.hostKey(); got != hostKey {
		t.Errorf("the host key is %s, want %s", got, hostKey)
	}
	client = moved.connect(key)
	if after := ask[player](t, client, "me"); !reflect.DeepEqual(after, before) {
		t.Errorf("the player is %+v, want %+v", after, before)
	}
	if read(t, newDir, moved.logged(`msg=restored .*replaced=(\S+)`)) != replaced {
		t.Error("the replaced file was not kept as it was")
	}
	finishGame(client)
	moved.stop()

	// The flags outlive the move, and must not undo later games.
	again := serve(t, newDir, flags...)
	again.logged(`msg="already restored"`)
	if me := ask[player](t, again.connect(key), "me"); me.Games != 2 {
		t.Errorf("after a restart the player has %d games, want 2", me.Games)
	}
}

func TestItDoesNotStartEmptyBesideSnapshots(t *testing.T) {
	t.Parallel()
	const snapshot = "data/snapshots/sshtris-2026-01-02.db"
	dir, key := t.TempDir(), sshtest.NewKey(t)
	p := serve(t, dir)
	finishGame(p.connect(key))
	p.stop()
	write(t, dir, snapshot, read(t, dir, database))
	expect.NoError(t, os.Remove(filepath.Join(dir, database)))
	expect.NoError(t, os.Remove(filepath.Join(dir, "data/host_key")))

	for range 2 { // A supervisor tries again.
		refuse(t, dir, "sshtris.db is missing, but there are snapshots of it: start with --restore "+snapshot)
	}
	p = serve(t, dir, "--restore", snapshot)
	expect.Equal(t, "games", ask[player](t, p.connect(key), "me").Games, 1)
	expect.Contains(t, p.stderr.String(), "made a new host key")
}

func TestANewHostKeyBesideADatabaseIsWarnedOf(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	warns := func() bool {
		p := serve(t, dir)
		p.stop()
		return strings.Contains(p.stderr.String(), `level=WARN msg="made a new host key beside an existing database`)
	}
	expect.Equal(t, "at the first start", warns(), false)
	expect.Equal(t, "at the second", warns(), false)
	expect.NoError(t, os.Remove(filepath.Join(dir, "data/host_key")))
	expect.Equal(t, "with the key gone", warns(), true)
}

func TestMaxDataReachesTheStore(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	key := newAdmin(t, dir)
	limit := func(words ...string) int64 {
		p := serve(t, dir, append(words, "--admin-keys", "admins")...)
		defer p.stop()
		return ask[struct {
			Bytes int64 `json:"max_data_bytes"`
		}](t, p.connect(key), "admin stats").Bytes
	}
	expect.Equal(t, "from the flag", limit("--max-data", "1.5 GiB"), 3<<29)
	expect.Equal(t, "from the variable", limit("SSHTRIS_MAX_DATA=200MB"), 200e6)
	expect.Equal(t, "with none", limit("--max-data", "0"), 0)
	if got := limit(); got < 32<<20 {
		t.Errorf("the default is %d", got)
	}
}

func TestAPrivateArcadeIsOpenedOnlyOnPurpose(t *testing.T) {
	t.Parallel()
	dir, newMachine := t.TempDir(), t.TempDir()
	key := newAdmin(t, dir)
	write(t, dir, "members", "")
	private := serve(t, dir, "--admin-keys", "admins", "--members", "members")
	write(t, newMachine, "backup.db", run(t, private.connect(key), "admin backup"))
	private.stop()

	refuse(t, dir, "is private; start it with --members")
	refuse(t, dir, "cannot go with", "--members", "members", "--make-public")
	restored := launch(t, newMachine, "--restore", "backup.db")
	expect.Equal(t, "the status after a restore", restored.wait(), 1)
	expect.Contains(t, restored.stderr.String(), "is private")

	serve(t, dir, "--make-public").stop()
	run(t, serve(t, dir).connect(sshtest.NewKey(t)), "who")
}
