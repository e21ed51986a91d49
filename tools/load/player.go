package main

import (
	"io"
	"math/rand/v2"
	"slices"
	"strings"
	"sync"
	"time"
)

const keysPerSecond = 8

// keystrokes is twelve seconds of play: a piece to each side and one to the
// middle, over and over. Each key moves something, and the stack stays in the well.
var keystrokes = func() (keys []string) {
	sent := strings.NewReplacer("L", "\x1b[D", "R", "\x1b[C", "!", " ")
	for _, key := range strings.Repeat("RLLRLLL!"+"LRRLRRR!"+"RLRLRLL!", 4) {
		keys = append(keys, sent.Replace(string(key)))
	}
	return keys
}()

// A player presses keys, and times the output that follows each.
type player struct {
	keyboard io.Writer
	leave    func()

	mu    sync.Mutex
	tally tally
	since time.Time // when the oldest unanswered key was pressed
}

type tally struct {
	waits []time.Duration
	bytes int
	gone  bool
}

func (p *player) update(change func()) {
	p.mu.Lock()
	defer p.mu.Unlock()
	change()
}

func (p *player) tallied() (t tally) {
	p.update(func() { t = tally{slices.Clone(p.tally.waits), p.tally.bytes, p.tally.gone} })
	return t
}

// listen reads the screen's output until it ends.
func (p *player) listen(screen io.Reader) {
	for buffer := make([]byte, 4096); ; {
		n, err := screen.Read(buffer)
		p.update(func() {
			p.tally.bytes, p.tally.gone = p.tally.bytes+n, err != nil
			if n > 0 && !p.since.IsZero() {
				p.tally.waits, p.since = append(p.tally.waits, time.Since(p.since)), time.Time{}
			}
		})
		if err != nil {
			return
		}
	}
}

// play presses each key at a random moment of the first half of its beat, so
// that players fall in step neither with each other nor with any timer.
func (p *player) play() {
	const beat = time.Second / keysPerSecond
	p.update(func() { p.tally.bytes = 0 })
	next := time.Now().Add(rand.N(beat))
	for _, key := range keystrokes {
		time.Sleep(time.Until(next) + rand.N(beat/2))
		p.update(func() {
			if p.since.IsZero() {
				p.since = time.Now()
			}
		})
		_, _ = io.WriteString(p.keyboard, key) // listen notices if they have gone
		next = next.Add(beat)
	}
	time.Sleep(time.Until(next))
}
