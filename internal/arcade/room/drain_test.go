package room

import (
	"testing"

	"github.com/sshtris/sshtris/internal/test/expect"
	"github.com/sshtris/sshtris/internal/wire"
)

func TestADrainedRoomIsUnderWayUntilItsLastRoundIsDecided(t *testing.T) {
	for _, format := range []wire.Format{wire.Duel, wire.Custom, wire.Royale} {
		d := with(t, format, reckless, reckless)
		d.spareBots = 0
		if format == wire.Custom {
			d.do(Request{1, &wire.StartRound{}})
		}
		d.await(wire.Playing)
		d.do(Drain{On: true})
		d.await(wire.Between)
		expect.Equal(t, "under way after a draw", d.UnderWay(), true)
		d.styles[1] = skilled
		d.until(func() bool { return !d.UnderWay() })
		expect.Equal(t, "the winner", d.seenBy(1).Winner, "a")

		rounds := d.round.number
		d.pass(betweenFor)
		for _, input := range []Input{Request{1, &wire.Ready{}}, Request{2, &wire.Ready{}}, Request{1, &wire.StartRound{}}} {
			if d.try(input) == nil {
				t.Errorf("%v: %#v was not refused", format, input)
			}
		}
		d.pass(SeatHeld)
		expect.Equal(t, "rounds", d.round.number, rounds)
	}
}

func TestADrawnRoyaleThatCannotGoOnClosesInADrain(t *testing.T) {
	d := with(t, wire.Royale, reckless, reckless)
	d.spareBots = 0
	d.await(wire.Between)
	d.do(Drain{On: true})
	d.do(Leave{2})
	d.pass(betweenFor)
	expect.Equal(t, "the phase", d.phase, wire.Closed)
}
