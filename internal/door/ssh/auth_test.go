package ssh

import (
	"crypto"
	"crypto/ecdsa"
	"crypto/ed25519"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/rsa"
	"crypto/sha256"
	"errors"
	"io"
	"slices"
	"testing"

	"golang.org/x/crypto/ssh"

	"github.com/sshtris/sshtris/internal/door"
	"github.com/sshtris/sshtris/internal/test/sshtest"
	"github.com/sshtris/sshtris/keys"
)

// An untouchedKey signs as a security key made with no-touch-required does.
type untouchedKey struct {
	public  ssh.PublicKey
	private ed25519.PrivateKey
}

func newUntouchedKey(r *rig) untouchedKey {
	public, private, err := ed25519.GenerateKey(nil)
	r.must(err)
	key, err := ssh.ParsePublicKey(ssh.Marshal(struct{ Type, Key, Application string }{ssh.KeyAlgoSKED25519, string(public), "ssh:"}))
	r.must(err)
	return untouchedKey{key, private}
}

func (k untouchedKey) PublicKey() ssh.PublicKey { return k.public }

func (k untouchedKey) Sign(_ io.Reader, data []byte) (*ssh.Signature, error) {
	application, message := sha256.Sum256([]byte("ssh:")), sha256.Sum256(data)
	flagsAndCounter := []byte{0, 0, 0, 0, 1}
	blob := ed25519.Sign(k.private, slices.Concat(application[:], flagsAndCounter, message[:]))
	return &ssh.Signature{Format: ssh.KeyAlgoSKED25519, Blob: blob, Rest: flagsAndCounter}, nil
}

func TestEveryKindOfKeyGetsIn(t *testing.T) {
	simulate(t, options{}, func(r *rig) {
		signerOf := func(private crypto.Signer, err error) ssh.Signer {
			r.must(err)
			signer, err := ssh.NewSignerFromSigner(private)
			r.must(err)
			return signer
		}
		for _, key := range []ssh.Signer{
			sshtest.NewKey(r),
			signerOf(ecdsa.GenerateKey(elliptic.P256(), rand.Reader)),
			signerOf(rsa.GenerateKey(rand.Reader, 2048)),
			newUntouchedKey(r),
		} {
			want := ssh.FingerprintSHA256(key.PublicKey())
			r.prints(sshtest.Connect(r, r.dial(home), key), "key", want)

			cert := &ssh.Certificate{Key: key.PublicKey(), CertType: ssh.UserCert, ValidPrincipals: []string{"anyone"}}
			r.must(cert.SignCert(rand.Reader, sshtest.NewKey(r)))
			certified, err := ssh.NewCertSigner(cert, key)
			r.must(err)
			r.prints(sshtest.Connect(r, r.dial(home), certified), "key", want)
		}
		r.prints(r.guest(home), "key", "")
	})
}

// An impostor offers a public key that it cannot sign for. With a format, its
// signature is turned down in a way that lets the client try something else.
type impostor struct {
	ssh.Signer
	victim ssh.PublicKey
	format string
}

func (i impostor) PublicKey() ssh.PublicKey { return i.victim }

func (i impostor) Sign(random io.Reader, data []byte) (*ssh.Signature, error) {
	signature, err := i.Signer.Sign(random, data)
	if err == nil && i.format != "" {
		signature.Format = i.format
	}
	return signature, err
}

func TestOfferingAKeyIsNotOwningIt(t *testing.T) {
	victim, own := sshtest.NewKey(t).PublicKey(), sshtest.NewKey(t)
	config := options{Policy: door.Policy{Admins: func(key keys.Fingerprint) bool {
		if key == keys.Identify(victim) {
			t.Error("asked about a key that was only offered")
		}
		return false
	}}}
	simulate(t, config, func(r *rig) {
		offer := impostor{own, victim, ssh.KeyAlgoRSASHA256}
		silently := ssh.KeyboardInteractive(func(string, string, []string, []bool) ([]string, error) {
			return nil, errors.New("prompted")
		})

		c, err := sshtest.Login(r, r.dial(home), "eve", ssh.PublicKeys(offer), silently)
		r.must(err)
		r.prints(c, "key", "")

		c, err = sshtest.Login(r, r.dial(home), "eve", ssh.PublicKeys(offer, own))
		r.must(err)
		r.prints(c, "key", string(keys.Identify(own.PublicKey())))

		if _, err := sshtest.Login(r, r.dial(home), "eve", ssh.PublicKeys(impostor{own, victim, ""})); err == nil {
			r.Error("a forged signature got in")
		}
	})
}

func TestNothingWinsOverAKey(t *testing.T) {
	simulate(t, options{}, func(r *rig) {
		key := sshtest.NewKey(r)
		// The client tries "none" before either of these.
		c, err := sshtest.Login(r, r.dial(home), "ann", ssh.Password("secret"), ssh.PublicKeys(key))
		r.must(err)
		r.prints(c, "key", string(keys.Identify(key.PublicKey())))
	})
}
