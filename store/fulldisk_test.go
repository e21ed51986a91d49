//go:build linux || darwin

package store

import (
	"os"
	"path/filepath"
	"syscall"
	"testing"

	"github.com/sshtris/sshtris/internal/test/expect"
)

// inOwnProcess runs a top-level test in a child, where a limit on files cannot
// reach those of the go command.
func inOwnProcess(t *testing.T, test func()) {
	t.Helper()
	if os.Getenv(childPath) != "" {
		test()
	} else if output, err := childOf(t, "none").CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, output)
	}
}

// withFileLimit makes writes past a file's first bytes fail, as on a full disk.
func withFileLimit(t *testing.T, bytes uint64, f func() error) error {
	t.Helper()
	var usual syscall.Rlimit
	expect.NoError(t, syscall.Getrlimit(syscall.RLIMIT_FSIZE, &usual))
	expect.NoError(t, syscall.Setrlimit(syscall.RLIMIT_FSIZE, &syscall.Rlimit{Cur: bytes, Max: usual.Max}))
	defer func() { expect.NoError(t, syscall.Setrlimit(syscall.RLIMIT_FSIZE, &usual)) }()
	return f()
}

func TestAMigrationOnAFullDiskChangesNothing(t *testing.T) {
	inOwnProcess(t, func() {
		path := busy.unpack(t)
		for limit := uint64(0); !t.Failed(); limit += 6 << 10 {
			var s *Store
			err := withFileLimit(t, limit, func() (err error) {
				s, err = Open(path)
				return err
			})
			if err == nil {
				expect.Equal(t, "it failed with less room", limit > 0, true)
				busy.compare(t, s)
				checked(t, s)
				return
			}
			expect.Error(t, err, "needs room for a second copy")
			holds(t, path, busy.file())
			expect.Equal(t, "files", filesIn(filepath.Dir(path)), []string{"sshtris.db"})
		}
	})
}

func TestACompactionOnAFullDiskChangesNothing(t *testing.T) {
	inOwnProcess(t, func() {
		s := open(t, busy.unpack(t))
		expect.Error(t, withFileLimit(t, 40<<10, s.Compact), "nothing is lost")
		busy.compare(t, s)
		checked(t, s)
		expect.Equal(t, "files", filesIn(filepath.Dir(s.path)), []string{"sshtris.db", "sshtris.db.format1"})
	})
}
