//go:build unix

package process

import (
	"io"
	"net"
	"strings"
	"testing"

	"github.com/sshtris/sshtris/internal/test/expect"
)

func TestHealthFollowsTheServer(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	p := serve(t, dir, "--proxy-protocol", "--metrics-listen", "127.0.0.1:0")
	metrics := p.logged(`msg=metrics listen=(\S+)`)
	words := []string{"SSHTRIS_LISTEN=" + p.address, "health", "--proxy-protocol", "--data", "elsewhere", "--metrics-listen", metrics}
	expect.Equal(t, "the answer", succeed(t, dir, words...), "ok\n")
	refuse(t, dir, "not healthy at", "health", "--proxy-protocol", "--listen", p.address, "--metrics-listen", p.address)
	p.stop()
	refuse(t, dir, "not serving at "+p.address, words...)
}

func TestHealthChecksAreNeitherLoggedNorCounted(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	p := serve(t, dir, "--metrics-listen", "127.0.0.1:0")
	succeed(t, dir, "health", "--listen", p.address)
	for line := range strings.Lines(p.get("/metrics")) {
		if strings.HasPrefix(line, "sshtris_refusals_total") && !strings.HasSuffix(line, " 0\n") {
			t.Error(line)
		}
	}
	p.stop()
	expect.Equal(t, "connections logged", strings.Count(p.stderr.String(), "msg=connection"), 0)
}

func TestHealthIsNotFooledByAnotherServer(t *testing.T) {
	t.Parallel()
	other, err := net.Listen("tcp", "127.0.0.1:0")
	expect.NoError(t, err)
	defer func() { _ = other.Close() }()
	go func() {
		if conn, err := other.Accept(); err == nil {
			_, _ = io.WriteString(conn, "SSH-2.0-OpenSSH_9.2\r\n")
			_ = conn.Close()
		}
	}()
	refuse(t, t.TempDir(), "something else answers there", "health", "--listen", other.Addr().String())
}
