package main

import (
	"errors"
	"io"
	"slices"
	"sync"
	"time"
)

// The columns of figures. All but the last two are for one player.
const (
	cpu = iota
	median
	slowest
	memory
	output
	answered
	dropped
	columns
)

var headings = [columns]string{"CPU ms/s", "p50 ms", "p99 ms", "memory KiB", "output B/s", "answered", "dropped"}

type figures [columns]float64

// countdowns is long enough for any game to have begun.
const countdowns = 4 * time.Second

// A trial is some players on a server of their own.
type trial struct {
	name             string
	server           func() (*process, error)
	join             func(addr string) (*player, error)
	players, viewers int
	viewersSize      size
	opening          string // typed by all once they have joined
	settle           time.Duration
}

func (t trial) run() (figures, error) {
	server, err := t.server()
	if err != nil {
		return figures{}, err
	}
	defer server.stop()
	return t.runOn(server)
}

func (t trial) runOn(server *process) (f figures, err error) {
	var everyone []*player
	defer func() {
		for _, p := range everyone {
			p.leave()
		}
	}()
	empty := server.usage()
	for len(everyone) < t.players+t.viewers {
		join := t.join
		if len(everyone) >= t.players {
			join = t.viewersSize.watch
		}
		p, err := join(server.addr)
		if err != nil {
			return f, err
		}
		everyone = append(everyone, p)
	}
	players := everyone[:t.players]
	var busy sync.WaitGroup
	for _, p := range players {
		busy.Go(func() { p.settleAndType(t.opening) })
	}
	busy.Wait()
	time.Sleep(countdowns + t.settle)

	before, began := server.usage(), time.Now()
	for _, p := range players {
		busy.Go(p.play)
	}
	busy.Wait()
	after, playerSeconds := server.usage(), time.Since(began).Seconds()*float64(len(players))

	var waits []time.Duration
	for _, p := range players {
		tally := p.tallied()
		waits = append(waits, tally.waits...)
		f[output] += float64(tally.bytes) / playerSeconds
		if tally.gone {
			f[dropped]++
		}
	}
	if len(waits) == 0 {
		return f, errors.New("no key was answered")
	}
	slices.Sort(waits)
	f[cpu] = milliseconds(after.cpu-before.cpu) / playerSeconds
	f[median], f[slowest] = milliseconds(waits[len(waits)/2]), milliseconds(waits[len(waits)*99/100])
	f[memory] = float64(after.kib-empty.kib) / float64(len(everyone))
	f[answered] = float64(len(waits)) / float64(len(players)*len(keystrokes))
	return f, nil
}

func milliseconds(d time.Duration) float64 { return float64(d) / float64(time.Millisecond) }

func (p *player) settleAndType(keys string) {
	const moment = 300 * time.Millisecond
	time.Sleep(moment)
	_, _ = io.WriteString(p.keyboard, keys) // a player who has gone is counted later
	time.Sleep(moment)
}
