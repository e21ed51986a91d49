package e2e

import (
	"crypto/rand"
	"errors"
	"log"
	mathrand "math/rand/v2"
	"os"
	"path/filepath"
	"runtime/debug"
	"testing"

	"github.com/sshtris/sshtris/store"
)

// emptyDatabase is the file that every server starts with.
var emptyDatabase []byte

func TestMain(m *testing.M) {
	// Each emulator takes 4 MB, so with the default the collector would hardly rest.
	debug.SetGCPercent(400)
	var err error
	if emptyDatabase, err = newDatabase(); err != nil {
		log.Fatal(err)
	}
	m.Run()
}

// newDatabase returns a file with the same secret in every run, so that the Daily
// deals the same pieces. Nothing else may be running, as it replaces rand.Reader.
func newDatabase() (file []byte, err error) {
	random := rand.Reader
	rand.Reader = mathrand.NewChaCha8([32]byte{})
	defer func() { rand.Reader = random }()

	dir, err := os.MkdirTemp("", "sshtris")
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(dir)) }()
	path := filepath.Join(dir, "sshtris.db")
	made, err := store.Open(path)
	if err != nil {
		return nil, err
	}
	if err := made.Close(); err != nil {
		return nil, err
	}
	return os.ReadFile(path)
}
