package terminal

import (
	"io"
	"strings"
	"testing"
	"time"

	"github.com/sshtris/sshtris/internal/budget"
	"github.com/sshtris/sshtris/internal/test/expect"
)

const messageCost = 5 * time.Millisecond

// meter gives the terminal a budget on which each message takes messageCost.
func (r *rig) meter() {
	r.terminal.budget = budget.New(budget.Config{Meter: func() time.Duration { return messageCost * time.Duration(r.heard()) }})
	r.run()
}

func (r *rig) heard() (n int) {
	r.with(func() { n = len(r.messages) })
	return n
}

func (r *rig) keptToItsBudget() {
	r.t.Helper()
	if used := messageCost * time.Duration(r.heard()); used < 10*budget.ConnectionRate || used > time.Second {
		r.t.Errorf("the model got %v in ten seconds, want at least what it earns, and a tenth at most", used)
	}
}

func TestEveryKindOfMessageDrawsOnTheBudget(t *testing.T) {
	for name, cause := range map[string]func(*rig, int){
		"wakes":   func(r *rig, _ int) { r.terminal.Wake() },
		"resizes": func(r *rig, i int) { r.terminal.Resize(80+i%9, 24) },
	} {
		bubble(t, name, func(t *testing.T, r *rig) {
			r.meter()
			for i := range 1000 {
				cause(r, i)
				time.Sleep(10 * time.Millisecond)
			}
			r.keptToItsBudget()
			r.cancel()
			expect.NoError(t, <-r.result)
		})
	}
	bubble(t, "keys, of which none is lost", func(t *testing.T, r *rig) {
		const keys = 1000
		r.meter()
		go func() { _, _ = io.WriteString(r.keys, strings.Repeat("abcde", keys/5)+"q") }()
		time.Sleep(10 * time.Second)
		r.keptToItsBudget()
		expect.NoError(t, <-r.result)
		if got := r.heard(); got != keys+2 {
			t.Errorf("the model got %d messages, want its size, %d keys and q", got, keys)
		}
	})
}
