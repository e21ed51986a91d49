package ssh

import (
	"net"

	charmssh "charm.land/ssh"
	gossh "golang.org/x/crypto/ssh"

	"github.com/sshtris/sshtris/keys"
)

// connectionKey finds a *connection in its charmssh.Context.
type connectionKey struct{}

func connectionOf(ctx charmssh.Context) *connection { return ctx.Value(connectionKey{}).(*connection) }

// withOpenAuth lets everyone in. Clients try their keys before
// keyboard-interactive, so only those with none become guests. The "none"
// method would come before keys, and a password would bring a prompt.
func withOpenAuth(server *charmssh.Server) error {
	server.ConnCallback = func(ctx charmssh.Context, conn net.Conn) net.Conn {
		ctx.SetValue(connectionKey{}, conn.(*socket).owner)
		return conn
	}
	server.PublicKeyHandler = func(ctx charmssh.Context, _ charmssh.PublicKey) bool {
		// This runs for keys that are merely offered, so it must not note the key.
		ctx.Permissions().Extensions = map[string]string{"no-touch-required": ""}
		return true
	}
	server.KeyboardInteractiveHandler = func(charmssh.Context, gossh.KeyboardInteractiveChallenge) bool {
		return true
	}
	server.ServerConfigCallback = func(ctx charmssh.Context) *gossh.ServerConfig {
		c := connectionOf(ctx)
		config := &gossh.ServerConfig{
			VerifiedPublicKeyCallback: func(_ gossh.ConnMetadata, proven gossh.PublicKey, p *gossh.Permissions, _ string) (*gossh.Permissions, error) {
				c.key = keys.Identify(proven)
				return p, nil
			},
			AuthLogCallback: func(meta gossh.ConnMetadata, _ string, err error) {
				if err == nil {
					c.logIn(string(meta.ClientVersion()))
				}
			},
		}
		config.AddHostKey(&limitedSigner{MultiAlgorithmSigner: c.server.hostKey, conn: c})
		return config
	}
	return nil
}
