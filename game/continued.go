package game

import (
	"math"
	"time"
)

// maxCount bounds the counts and the milliseconds in a stored position.
const maxCount = 1 << 42

// continuedFrom returns the same game, with a new recording that starts from a position.
func (s *Stage) continuedFrom(now time.Duration, from position) *Stage {
	next := New(s.setup)
	next.now, next.played, next.oldFinesse = now, true, s.oldFinesse
	next.history[0] = from
	next.undo()
	data := appendNumbers(next.header(flagContinued), uint64(now.Milliseconds()))
	next.recorder = recorder{data: from.appendTo(data), origin: now, last: now}
	return next
}

// pieces and counts list what a stored position holds, in order. They leave
// out garbage that was received, which no mode with free play allows.
func (p *position) pieces() []*Kind {
	kinds := []*Kind{&p.block.Kind}
	for i := range p.dealer.next {
		kinds = append(kinds, &p.dealer.next[i])
	}
	return kinds
}

// version1Counts is how many of the counts version 1 stores. Version 2 says how
// many it has, so a new count goes last, and is 0 in older recordings.
const version1Counts = 15

func (p *position) counts(queued *int) []*int {
	s := &p.stats
	return []*int{
		&p.combo, &s.Score, &s.Lines, &s.Pieces, &s.Faults, &s.Spins, &s.BackToBacks, &s.Perfects, &s.BestCombo,
		&s.Sent, &s.Clears[0], &s.Clears[1], &s.Clears[2], &s.Clears[3], &s.Clears[4],
		&s.Dug, queued,
	}
}

func (p *position) appendTo(data []byte) []byte {
	data = appendNumbers(data, uint64(p.dealer.random), uint64(p.dealer.drawn>>I), uint64(p.held), uint64(p.chain))
	for _, kind := range p.pieces() {
		data = appendNumbers(data, uint64(*kind-I))
	}
	queued := len(p.dealer.queue)
	counts := p.counts(&queued)
	data = appendNumbers(data, uint64(len(counts)))
	for _, count := range counts {
		data = appendNumbers(data, uint64(*count))
	}
	for _, row := range &p.field.kinds {
		for _, kind := range row {
			data = appendNumbers(data, uint64(kind))
		}
	}
	return data
}

// position reads a position of a game that began with the given queue.
func (r *reader) position(queue Queue) (p position) {
	p.dealer.random = random(r.number(math.MaxUint64))
	p.dealer.drawn = uint8(r.number(emptyBag>>I) << I)
	p.held = Kind(r.number(uint64(L)))
	p.chain = int(r.number(maxCount))
	for _, kind := range p.pieces() {
		*kind = I + Kind(r.number(uint64(L-I)))
	}
	p.block = Spawn(p.block.Kind)

	var queued int
	counts, stored := p.counts(&queued), uint64(version1Counts)
	if r.version > 1 {
		stored = r.number(uint64(len(counts)))
	}
	for _, count := range counts[:stored] {
		*count = int(r.number(maxCount))
	}
	r.failed = r.failed || queued > len(queue)
	p.dealer.queue = queue[max(len(queue)-queued, 0):]

	for y := range Height {
		for x := range Width {
			if kind := Kind(r.number(uint64(Garbage))); kind != Empty {
				p.field.fill(x, y, kind)
			}
		}
		r.failed = r.failed || p.field.rows[y] == fullRow
	}
	return p
}
