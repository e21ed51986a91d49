package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"time"
)

// The processes of an arcade in regions.
const (
	theNATS = iota
	theHome
	theEdge
)

// regions returns a server that players reach through an edge, and that is
// measured by one of its processes.
func (b *bench) regions(measured int) func() (*process, error) {
	return func() (*process, error) {
		nats, sshtris := filepath.Join(b.dir, "nats-server"), b.binary
		if out, err := exec.Command("go", "build", "-o", nats, "github.com/nats-io/nats-server/v2").CombinedOutput(); err != nil {
			return nil, fmt.Errorf("cannot build NATS: %s", out)
		}
		data, err := os.MkdirTemp(b.dir, "data")
		if err != nil {
			return nil, err
		}
		all := new(process)
		server := func(more ...string) func(string) *exec.Cmd {
			return func(addr string) *exec.Cmd {
				url := "nats://sshtris:benchmark@" + all.beside[theNATS].addr
				return exec.Command(sshtris, append([]string{"--listen", addr, "--nats", url, "--max-per-address", "0", "--max-players", "100000"}, more...)...)
			}
		}
		for _, command := range []func(string) *exec.Cmd{
			theNATS: func(addr string) *exec.Cmd {
				cmd := exec.Command(nats, "-c", "deploy/regions/nats.conf")
				cmd.Env = []string{fmt.Sprintf("NATS_LISTEN=%q", addr), fmt.Sprintf("NATS_DATA=%q", data), "NATS_PASSWORD=benchmark"}
				return cmd
			},
			theHome: server("--data", data),
			theEdge: func(addr string) *exec.Cmd {
				for range 100 { // The home listens before it has made its key.
					if _, err := os.Stat(filepath.Join(data, "host_key")); err != nil {
						time.Sleep(100 * time.Millisecond)
					}
				}
				return server("--edge", "--host-key", filepath.Join(data, "host_key"))(addr)
			},
		} {
			p, err := start(command)
			if err != nil {
				for _, started := range all.beside {
					started.stop()
				}
				return nil, err
			}
			all.beside = append(all.beside, p)
		}
		all.cmd, all.addr = all.beside[measured].cmd, all.beside[theEdge].addr
		return all, nil
	}
}
