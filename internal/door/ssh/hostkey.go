package ssh

import (
	"io"

	gossh "golang.org/x/crypto/ssh"

	"github.com/sshtris/sshtris/internal/door"
)

// A limitedSigner is the host key, as one connection uses it. A client may ask
// for a new key exchange whenever it likes, and the library's only sign of one
// is that it wants a signature.
type limitedSigner struct {
	gossh.MultiAlgorithmSigner
	conn   *connection
	signed bool // once, for the exchange that the connection began with
}

func (s *limitedSigner) Sign(rand io.Reader, data []byte) (*gossh.Signature, error) {
	return s.SignWithAlgorithm(rand, data, s.PublicKey().Type())
}

func (s *limitedSigner) SignWithAlgorithm(rand io.Reader, data []byte, algorithm string) (*gossh.Signature, error) {
	if s.signed {
		if err := s.conn.Limiter().Wait(s.conn.Context(), door.Handshakes, 1); err != nil {
			return nil, err
		}
	}
	s.signed = true
	return s.MultiAlgorithmSigner.SignWithAlgorithm(rand, data, algorithm)
}
