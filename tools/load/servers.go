package main

import (
	"errors"
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"

	"charm.land/ssh"
	"charm.land/wish/v2"
	gossh "golang.org/x/crypto/ssh"

	"github.com/sshtris/sshtris/keys"
)

func (b *bench) sshtris() (*process, error) {
	data, err := os.MkdirTemp(b.dir, "data")
	if err != nil {
		return nil, err
	}
	return start(func(addr string) *exec.Cmd {
		return exec.Command(b.binary, "--listen", addr, "--data", data, "--max-per-address", "0",
			"--max-players", "100000")
	})
}

func (b *bench) floor() (*process, error) {
	self, err := os.Executable()
	if err != nil {
		return nil, err
	}
	return start(func(addr string) *exec.Cmd {
		floor := exec.Command(self, floorArgument, addr)
		floor.Dir = b.dir // for the host key that Wish makes
		return floor
	})
}

// serveFloor is Wish with no game: it answers each read with 64 bytes.
func serveFloor(addr string) error {
	answer := []byte(strings.Repeat(".", 64))
	server, err := wish.NewServer(wish.WithAddress(addr), wish.WithPublicKeyAuth(func(ssh.Context, ssh.PublicKey) bool { return true }))
	if err != nil {
		return err
	}
	server.Handler = func(session ssh.Session) {
		typed := make([]byte, 64)
		for {
			if _, err := session.Read(typed); err != nil {
				return
			}
			_, _ = session.Write(answer) // the next Read fails too
		}
	}
	return server.ListenAndServe()
}

// peerKey is the only key that the peer's sshd lets in.
var peerKey = newKey()

func (b *bench) vitetris() (*process, error) {
	hostKey := filepath.Join(b.dir, "sshd_host_key")
	if _, err := keys.LoadHost(hostKey); err != nil {
		return nil, err
	}
	return start(func(addr string) *exec.Cmd {
		args := []string{"-D", "-f", os.DevNull, "-h", hostKey}
		for _, option := range []string{
			"ListenAddress " + addr, "PidFile none", "MaxStartups 1000", "AllowUsers " + b.peerUser,
			"AuthenticationMethods publickey", "AuthorizedKeysFile none", "AuthorizedKeysCommandUser " + b.peerUser,
			"AuthorizedKeysCommand /bin/echo " + strings.TrimSpace(string(gossh.MarshalAuthorizedKey(peerKey.PublicKey()))),
			"DisableForwarding yes", "ForceCommand exec /usr/games/vitetris -nomenu",
		} {
			args = append(args, "-o", option)
		}
		return exec.Command("/usr/sbin/sshd", args...)
	})
}

// start runs a server on a free loopback port, and waits until it listens.
func start(command func(addr string) *exec.Cmd) (*process, error) {
	free, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return nil, err
	}
	p := &process{addr: free.Addr().String(), cmd: command(free.Addr().String())}
	if err := errors.Join(free.Close(), p.cmd.Start()); err != nil {
		return nil, err
	}
	for range 100 {
		time.Sleep(100 * time.Millisecond)
		if probe, err := net.Dial("tcp", p.addr); err == nil {
			return p, probe.Close()
		}
	}
	p.stop()
	return nil, fmt.Errorf("%s did not start listening", p.cmd)
}
