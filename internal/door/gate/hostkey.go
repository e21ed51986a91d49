package gate

import (
	"io"

	gossh "golang.org/x/crypto/ssh"
)

// A chargingSigner is the host key, as one connection uses it. A client may ask
// for a new key exchange whenever it likes, and the library's only sign of one
// is that it wants a signature.
type chargingSigner struct {
	gossh.MultiAlgorithmSigner
	conn   *connection
	signed bool // once, for the exchange that handshakeCost covers
}

func (s *chargingSigner) Sign(rand io.Reader, data []byte) (*gossh.Signature, error) {
	return s.SignWithAlgorithm(rand, data, s.PublicKey().Type())
}

func (s *chargingSigner) SignWithAlgorithm(rand io.Reader, data []byte, algorithm string) (signature *gossh.Signature, err error) {
	if s.signed {
		s.conn.budget.Charge(handshakeCost)
	}
	s.signed = true
	// An RSA key takes far longer to sign with than the price allows for.
	s.conn.budget.Measure(func() { signature, err = s.MultiAlgorithmSigner.SignWithAlgorithm(rand, data, algorithm) })
	return signature, err
}
