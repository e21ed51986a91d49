package main

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"text/tabwriter"
	"time"

	"github.com/sshtris/sshtris/internal/test/sshtest"
	"github.com/sshtris/sshtris/keys"
)

// What each player of the distance scenario does, and with what settings.
const (
	taps, tapFor   = 200, 80 * time.Millisecond
	holds, holdFor = 50, 250 * time.Millisecond

	mostOversleep = 5 * time.Millisecond
)

// Only the falling piece moves on this player's screen, and only when they move it.
var regularSettings = []string{"das 100", "arr 0", "zen-level 0", "theme ascii", "ghost off"}

var distances = []sshtest.Network{
	{},
	{RoundTrip: 80 * time.Millisecond, Jitter: 10 * time.Millisecond},
	{RoundTrip: 150 * time.Millisecond, Jitter: 20 * time.Millisecond},
	{RoundTrip: 300 * time.Millisecond},
	{RoundTrip: 150 * time.Millisecond, Jitter: 20 * time.Millisecond, Stalls: 0.02},
}

// A wayIn is a program that a player can come by.
type wayIn struct {
	name     string
	settings []string
	// command is given an ssh with its options, and the arguments that follow them.
	command func(ssh, rest []string) []string
}

func (b *bench) waysIn() []wayIn {
	plain := func(ssh, rest []string) []string { return slices.Concat(ssh, []string{"-t"}, rest) }
	connect := func(ssh, rest []string) []string {
		return slices.Concat([]string{b.binary, "connect", "--ssh", "'" + strings.Join(ssh, "' '") + "'"}, rest)
	}
	return []wayIn{
		{"ssh, steady taps off", []string{"steady-taps off"}, plain},
		{"ssh", nil, plain},
		{"sshtris connect", nil, connect},
	}
}

// A journey is one way in over one network, and how it went.
type journey struct {
	network sshtest.Network
	way     wayIn

	waits                []time.Duration // from each press until the piece moved
	wrongTaps, lostHolds int
	slacks               []int // as the screen showed them after each stroke, in milliseconds
	err                  error
}

// distance makes every journey at once, to one server, and prints their figures.
func (b *bench) distance() error {
	server, err := b.sshtris()
	if err != nil {
		return err
	}
	defer server.stop()
	var journeys []*journey
	var playing sync.WaitGroup
	for _, network := range distances {
		for _, way := range b.waysIn() {
			network.Seed = rand.Uint64()
			j := &journey{network: network, way: way}
			journeys = append(journeys, j)
			playing.Go(func() { j.err = b.travel(j, server.addr) })
			time.Sleep(time.Second) // so that their handshakes do not disturb one another
		}
	}
	playing.Wait()

	table := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', 0)
	_, _ = fmt.Fprintf(table, "DISTANCE\tway in\tp50 ms\tp99 ms\twrong taps of %d\tlost holds of %d\tDAS + ms, median\tmost\n", taps, holds) // Flush reports errors
	for _, j := range journeys {
		name := fmt.Sprintf("%d±%d, %g%% stalls", j.network.RoundTrip.Milliseconds(), j.network.Jitter.Milliseconds(), 100*j.network.Stalls)
		if j.err != nil {
			return fmt.Errorf("%s at %s: %w", j.way.name, name, j.err)
		}
		slices.Sort(j.waits)
		slices.Sort(j.slacks)
		_, _ = fmt.Fprintf(table, "%s\t%s\t%.1f\t%.1f\t%d\t%d\t%d\t%d\n", name, j.way.name,
			milliseconds(j.waits[len(j.waits)/2]), milliseconds(j.waits[len(j.waits)*99/100]), j.wrongTaps, j.lostHolds,
			j.slacks[len(j.slacks)/2], slices.Max(j.slacks))
	}
	_, _ = fmt.Fprintln(table)
	return table.Flush()
}

// travel makes a new player, who then plays across the journey's network.
func (b *bench) travel(j *journey, server string) error {
	ssh, err := b.newRegular(server, j.way.settings)
	if err != nil {
		return err
	}
	near, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return err
	}
	defer func() { _ = near.Close() }()
	go relay(near, j.network, server)

	w, err := openWindow(j.way.command(ssh, append(destination(near.Addr().String()), "play", "zen", "--seed", "1")))
	if err != nil {
		return err
	}
	defer w.close()
	if err := w.awaitGame(); err != nil {
		return err
	}
	return j.play(w)
}

// play makes the taps and then the holds. One that this program itself mistimed is made again.
func (j *journey) play(w *window) error {
	for mistimed := 0; len(j.waits) < taps+holds; {
		held := tapFor
		if len(j.waits) >= taps {
			held = holdFor
		}
		s, err := w.stroke(held)
		switch {
		case err != nil:
			return err
		case s.held > held+mostOversleep:
			if mistimed++; mistimed > taps {
				return errors.New("this machine is too busy to time a key")
			}
			continue
		case held == tapFor && s.columns != 1:
			j.wrongTaps++
		case held == holdFor && s.columns == 1: // With an ARR of 0, any more is the wall.
			j.lostHolds++
		}
		j.waits, j.slacks = append(j.waits, s.wait), append(j.slacks, w.slack())
	}
	return nil
}

// newRegular stores the settings of a new player, and returns the ssh that logs in as them.
func (b *bench) newRegular(server string, settings []string) (ssh []string, err error) {
	dir, err := os.MkdirTemp(b.dir, "player")
	if err != nil {
		return nil, err
	}
	key := filepath.Join(dir, "key")
	if _, err := keys.LoadHost(key); err != nil { // A host's key does for a player too.
		return nil, err
	}
	ssh = []string{b.ssh, "-F", os.DevNull, "-i", key, "-o", "IdentitiesOnly=yes", "-o", "LogLevel=ERROR",
		"-o", "StrictHostKeyChecking=no", "-o", "UserKnownHostsFile=" + os.DevNull}
	for _, setting := range slices.Concat(regularSettings, settings) {
		args := slices.Concat(ssh[1:], destination(server), []string{"settings", setting})
		if out, err := exec.Command(ssh[0], args...).CombinedOutput(); err != nil {
			return nil, errors.Join(err, errors.New(strings.TrimSpace(string(out))))
		}
	}
	return ssh, nil
}

// destination returns the arguments that give ssh an address.
func destination(addr string) []string {
	host, port, _ := net.SplitHostPort(addr) // it came from a listener
	return []string{"-p", port, host}
}

// relay puts a network between the server and each client of a listener, until that is closed.
func relay(near net.Listener, network sshtest.Network, server string) {
	for {
		client, err := near.Accept()
		if err != nil {
			return
		}
		if far, err := net.Dial("tcp", server); err == nil {
			go network.Join(client, far)
		} else {
			_ = client.Close() // and the client says so
		}
	}
}
