// Command load measures what a player costs, from outside the server, on Linux
// and over loopback. Run it from the repository's root; docs/performance.md
// explains the figures.
//
//	go run ./tools/load [flags] [SCENARIO...]
package main

import (
	"errors"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"text/tabwriter"
)

// floorArgument makes this program the floor server instead.
const floorArgument = "serve-floor"

// A bench is one invocation's settings.
type bench struct {
	dir, binary     string
	players, rounds int
	ssh, peerUser   string
	only            string
	alone           bool
}

func main() {
	var b bench
	flag.IntVar(&b.players, "players", 200, "how many play or watch")
	flag.IntVar(&b.rounds, "rounds", 3, "how many runs each median is taken from")
	flag.StringVar(&b.ssh, "ssh", "ssh", "the OpenSSH client for the distance and openssh scenarios; the latter needs 9.5 or later")
	flag.StringVar(&b.peerUser, "peer-user", "", "an unprivileged account with a shell; the solo scenario then also runs vitetris behind sshd, which needs root")
	flag.StringVar(&b.only, "only", "", "a part of the names of the clients that the greedy scenario runs")
	flag.BoolVar(&b.alone, "alone", false, "in the greedy scenario, measure only what each client costs, and not the players beside it")
	flag.StringVar(&b.binary, "binary", "", "a built sshtris to measure, such as an earlier release, in place of this tree")
	flag.Parse()
	if err := b.run(flag.Args()); err != nil {
		fmt.Fprintln(os.Stderr, "load:", err)
		os.Exit(1)
	}
}

func (b *bench) run(names []string) (err error) {
	if len(names) == 2 && names[0] == floorArgument {
		return serveFloor(names[1])
	}
	if b.players < 1 || b.rounds < 1 {
		return errors.New("-players and -rounds must be at least 1")
	}
	if len(names) == 0 {
		names = []string{"solo", "royale", "bots", "viewers"}
	}
	if b.dir, err = os.MkdirTemp("", "load"); err != nil {
		return err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(b.dir)) }()
	if b.binary == "" {
		b.binary = filepath.Join(b.dir, "sshtris")
		if out, err := exec.Command("go", "build", "-o", b.binary, ".").CombinedOutput(); err != nil {
			return fmt.Errorf("cannot build the server; run this from the repository's root: %s", out)
		}
	}
	for _, name := range names {
		switch trials := b.scenario(name); {
		case trials != nil:
			err = b.compare(name, trials)
		case name == "greedy":
			err = b.greedy()
		case name == "distance":
			err = b.distance()
		default:
			err = fmt.Errorf("there is no scenario %q; choose from solo, quiet, browser, royale, bots, viewers, regions, remote-duels, openssh, greedy, distance", name)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// compare runs trials in turn, round after round, and prints their medians with
// each one's ratio to the first.
func (b *bench) compare(name string, trials []trial) error {
	runs := make([][]figures, len(trials))
	for range b.rounds {
		for i, t := range trials {
			f, err := t.run()
			if err != nil {
				return fmt.Errorf("%s: %w", t.name, err)
			}
			runs[i] = append(runs[i], f)
		}
	}
	table := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', 0)
	_, _ = fmt.Fprintf(table, "%s\t%s\n", strings.ToUpper(name), strings.Join(headings[:], "\t")) // Flush reports errors
	for i, t := range trials {
		row := []string{t.name}
		for column := range headings {
			value := medianOf(runs[i], column)
			cell := fmt.Sprintf("%.4g", value)
			if i > 0 && column < answered {
				cell += fmt.Sprintf(" (%.2f×)", value/medianOf(runs[0], column))
			}
			row = append(row, cell)
		}
		_, _ = fmt.Fprintln(table, strings.Join(row, "\t"))
	}
	_, _ = fmt.Fprintln(table)
	return table.Flush()
}

func medianOf(runs []figures, column int) float64 {
	values := make([]float64, len(runs))
	for i, f := range runs {
		values[i] = f[column]
	}
	slices.Sort(values)
	return values[len(values)/2]
}
