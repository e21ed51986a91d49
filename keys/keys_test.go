package keys

import (
	"bytes"
	"crypto/ed25519"
	"crypto/rand"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/crypto/ssh"
)

func signerOf(tb testing.TB, seed byte) ssh.Signer {
	tb.Helper()
	signer, err := ssh.NewSignerFromKey(ed25519.NewKeyFromSeed(bytes.Repeat([]byte{seed}, ed25519.SeedSize)))
	if err != nil {
		tb.Fatal(err)
	}
	return signer
}

func certify(tb testing.TB, key ssh.PublicKey) *ssh.Certificate {
	tb.Helper()
	cert := &ssh.Certificate{Key: key, CertType: ssh.UserCert, ValidPrincipals: []string{"anyone"}}
	if err := cert.SignCert(rand.Reader, signerOf(tb, 99)); err != nil {
		tb.Fatal(err)
	}
	return cert
}

func lineOf(key ssh.PublicKey) string {
	return strings.TrimSpace(string(ssh.MarshalAuthorizedKey(key)))
}

func fileOf(t *testing.T, content string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "file")
	if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func wantError(t *testing.T, err error, parts ...string) {
	t.Helper()
	if err == nil {
		t.Fatalf("no error, want one with %q", parts)
	}
	for _, part := range parts {
		if !strings.Contains(err.Error(), part) || strings.Contains(err.Error(), "\n") {
			t.Errorf("error %q, want one line with %q", err, part)
		}
	}
}

// Each line of the file is a public key, with the fingerprint that
// ssh-keygen -l gives it as its comment.
func TestIdentifyAgreesWithOpenSSH(t *testing.T) {
	text, err := os.ReadFile("testdata/fingerprints")
	if err != nil {
		t.Fatal(err)
	}
	for line := range bytes.Lines(text) {
		key, want, _, _, err := ssh.ParseAuthorizedKey(line)
		if err != nil {
			t.Fatal(err)
		}
		if got := Identify(key); got != Fingerprint(want) {
			t.Errorf("%s: got %s, want %s", key.Type(), got, want)
		}
		if got := Identify(certify(t, key)); got != Fingerprint(want) {
			t.Errorf("certificate for %s: got %s, want %s", key.Type(), got, want)
		}
	}
	if got := Identify(nil); got != "" {
		t.Errorf("no key: got %q", got)
	}
}
