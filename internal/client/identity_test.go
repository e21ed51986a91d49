package client

import (
	"crypto/ed25519"
	"encoding/pem"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"testing"

	"golang.org/x/crypto/ssh"

	"github.com/sshtris/sshtris/internal/test/expect"
	"github.com/sshtris/sshtris/keys"
)

func TestKeysAreFoundHoweverSSHIsGivenThem(t *testing.T) {
	for _, c := range []struct{ command, want []string }{
		{[]string{"ssh", "-4", "-l", "-i", "-o", "User=ivy"}, nil},
		{[]string{"ssh", "-i", "a", "-ib", "-4vi", "c"}, []string{"a", "b", "c"}},
		{[]string{"ssh", "-oIdentityFile=a", "-o", `identityfile "my key"`, "-o", "IdentityFile = none"}, []string{"a", "my key"}},
		{[]string{"sudo", "-i", "ssh", "-i", "a"}, []string{"a"}},
		{[]string{"docker", "run", "-i", "image", "/usr/bin/ssh"}, nil},
		{[]string{"sh", "wrapper.sh", "-i", "a"}, []string{"a"}},
	} {
		expect.Equal(t, shellWords(c.command...), identityFiles(c.command), c.want)
	}
}

func TestAGivenKeyIsCheckedAndNamedToTheServer(t *testing.T) {
	public, private, err := ed25519.GenerateKey(nil)
	expect.NoError(t, err)
	key, err := ssh.NewPublicKey(public)
	expect.NoError(t, err)
	encode := func(block *pem.Block, err error) []byte {
		expect.NoError(t, err)
		return pem.EncodeToMemory(block)
	}
	use := func(content []byte, mode os.FileMode) (identity, error) {
		file := filepath.Join(t.TempDir(), "key")
		expect.NoError(t, os.WriteFile(file, content, mode))
		expect.NoError(t, os.Chmod(file, mode))
		return newIdentity([]string{"ssh", "-i", file})
	}
	plain := encode(ssh.MarshalPrivateKey(private, ""))
	for name, content := range map[string][]byte{
		"plain":  plain,
		"locked": encode(ssh.MarshalPrivateKeyWithPassphrase(private, "", []byte("open sesame"))),
		"public": ssh.MarshalAuthorizedKey(key),
	} {
		id, err := use(content, 0o600)
		expect.NoError(t, err)
		expect.Equal(t, name, id.env, []string{keys.ExpectedVariable + "=" + ssh.FingerprintSHA256(key)})
		expect.Equal(t, name+" does without the agent", slices.Contains(id.options, "IdentityAgent=none"), name == "plain")
	}

	_, err = use([]byte("PuTTY-User-Key-File-3: ssh-ed25519\n"), 0o600)
	expect.Error(t, err, "not an OpenSSH key")
	_, err = newIdentity([]string{"ssh", "-i", "missing"})
	expect.Error(t, err, "cannot log in with the key missing")
	if runtime.GOOS != "windows" {
		_, err = use(plain, 0o644)
		expect.Error(t, err, "chmod 600")
	}
}
