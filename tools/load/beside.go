package main

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"text/tabwriter"
	"time"
)

const (
	bystanders        = 50
	playersPerAddress = 20
	// limitWindow is the time over which the server promises to limit a client.
	limitWindow = 10 * time.Second
)

// greedy runs each greedy client against a server with its default limits: first
// alone, for what it costs, and then beside players, for what they notice.
func (b *bench) greedy() error {
	s, err := newStock(b.dir)
	if err != nil {
		return err
	}
	table := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', 0)
	_, _ = fmt.Fprintln(table, "GREEDY\tits CPU ms/s\tits memory MiB\tplayers' p50 ms\tp99 ms\tanswered\tdropped") // Flush reports errors
	var baseline []figures
	for _, client := range greedyClients(s) {
		if baseline != nil && !strings.Contains(client.name, b.only) {
			continue
		}
		runs := make([]figures, b.rounds)
		for i := range runs {
			if runs[i], err = b.beside(client, s); err != nil {
				return fmt.Errorf("%s: %w", client.name, err)
			}
		}
		if baseline == nil {
			baseline = runs
		}
		latency := func(column int) string {
			if b.alone {
				return "-"
			}
			return fmt.Sprintf("%.3g (%.2f×)", medianOf(runs, column), medianOf(runs, column)/medianOf(baseline, column))
		}
		_, _ = fmt.Fprintf(table, "%s\t%.0f\t%.0f\t%s\t%s\t%.4g\t%.0f\n", client.name, medianOf(runs, cpu), medianOf(runs, memory)/1024,
			latency(median), latency(slowest), medianOf(runs, answered), medianOf(runs, dropped))
	}
	return table.Flush()
}

// beside returns the players' figures, but with the client's CPU and memory.
func (b *bench) beside(client greedyClient, s stock) (figures, error) {
	server, err := b.stocked(s)
	if err != nil {
		return figures{}, err
	}
	defer server.stop()
	time.Sleep(time.Second) // for start-up to end
	ctx, stop := context.WithCancel(context.Background())
	var running sync.WaitGroup
	defer running.Wait()
	defer stop()

	empty, peak := server.usage(), 0
	running.Go(func() { client.run(ctx, server.addr) })
	last := empty
	for end := time.Now().Add(limitWindow); time.Now().Before(end); {
		time.Sleep(min(time.Until(end), time.Second/2))
		last = server.usage()
		peak = max(peak, last.kib-empty.kib)
	}

	var f figures
	if !b.alone {
		f, err = bystandersOn(server)
	}
	f[cpu], f[memory] = milliseconds(last.cpu-empty.cpu)/limitWindow.Seconds(), float64(peak)
	return f, err
}

func bystandersOn(server *process) (figures, error) {
	joined := 0
	return trial{players: bystanders, join: func(addr string) (*player, error) {
		source := fmt.Sprint("127.0.1.", 1+joined/playersPerAddress)
		joined++
		return open(source, addr, "player", newKey(), "play marathon")
	}}.runOn(server)
}

// stocked starts a server on a copy of the stock.
func (b *bench) stocked(s stock) (*process, error) {
	data := filepath.Join(b.dir, "stocked")
	if err := os.RemoveAll(data); err != nil {
		return nil, err
	}
	if err := os.CopyFS(data, os.DirFS(s.data)); err != nil {
		return nil, err
	}
	return start(func(addr string) *exec.Cmd {
		return exec.Command(b.binary, "--listen", addr, "--data", data)
	})
}
