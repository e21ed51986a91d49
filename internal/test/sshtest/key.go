package sshtest

import (
	"crypto/ed25519"
	"crypto/sha256"
	"errors"
	"fmt"
	"sync"
	"testing"

	"golang.org/x/crypto/ssh"
)

var keysMade = struct {
	sync.Mutex
	byTest map[string]int
}{byTest: map[string]int{}}

// NewKey returns a key that it has not returned before. A test is given the same
// keys in every run, because a player's first name comes from their key.
func NewKey(tb testing.TB) ssh.Signer {
	tb.Helper()
	keysMade.Lock()
	defer keysMade.Unlock()
	keysMade.byTest[tb.Name()]++
	return KeyFrom(tb, fmt.Sprintf("%s %d", tb.Name(), keysMade.byTest[tb.Name()]))
}

// KeyFrom returns the Ed25519 key that a text stands for.
func KeyFrom(tb testing.TB, text string) ssh.Signer {
	tb.Helper()
	seed := sha256.Sum256([]byte(text))
	key, err := ssh.NewSignerFromKey(ed25519.NewKeyFromSeed(seed[:]))
	if err != nil {
		tb.Fatal(err)
	}
	return key
}

// AuthFor returns the way to log in with a key, or as a guest if the key is nil.
func AuthFor(key ssh.Signer) ssh.AuthMethod {
	if key != nil {
		return ssh.PublicKeys(key)
	}
	return ssh.KeyboardInteractive(func(_, _ string, questions []string, _ []bool) ([]string, error) {
		if len(questions) > 0 {
			return nil, errors.New("the server prompted a guest")
		}
		return nil, nil
	})
}
