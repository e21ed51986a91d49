package room

import (
	"testing"
	"time"

	"github.com/sshtris/sshtris/internal/test/expect"
	"github.com/sshtris/sshtris/internal/wire"
)

func TestALadderRoundHasATimeLimit(t *testing.T) {
	r, began := New(wire.Ladder, "", 1), time.Now()
	step := func(after time.Duration, input Input) {
		_, err := r.Step(began.Add(after), input)
		expect.NoError(t, err)
	}
	step(0, Join{Person{Name: "bot-low"}})
	step(0, Join{Person{Name: "bot-high"}})
	r.seats[1].danger = 1
	limit := Countdown + wire.LadderRound
	step(limit-time.Millisecond, Tick{})
	expect.Equal(t, "those alive before the limit", r.Alive(), 2)
	step(limit, Tick{})
	step(limit+settleFor, Tick{})
	expect.Equal(t, "the winner", r.round.winner.Name, "bot-low")
}
