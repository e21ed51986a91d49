// Package keys owns SSH keys: the server's host key, the identity that a
// player's public key stands for, and the list of admins.
package keys

import "golang.org/x/crypto/ssh"

// A Fingerprint names a public key as ssh-keygen -l does: "SHA256:...".
// The empty Fingerprint stands for no key.
type Fingerprint string

// Identify returns the fingerprint of key, or "" for nil. A certificate gives
// the key inside it, so that renewing one does not change who its holder is.
func Identify(key ssh.PublicKey) Fingerprint {
	if cert, ok := key.(*ssh.Certificate); ok {
		key = cert.Key
	}
	if key == nil {
		return ""
	}
	return Fingerprint(ssh.FingerprintSHA256(key))
}

// ExpectedVariable is an environment variable in which a client lists the
// fingerprints, with commas between, of the keys that its user told it to log in
// with. OpenSSH moves on to other keys without a word if it cannot use those, so
// the server refuses a session whose key is not in the list.
const ExpectedVariable = "SSHTRIS_EXPECTED_KEYS"
