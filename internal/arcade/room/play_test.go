package room

import (
	"testing"

	"github.com/sshtris/sshtris/internal/test/expect"
	"github.com/sshtris/sshtris/internal/wire"
)

func TestAReportMustTakeExactlyTheRowsThatWereSent(t *testing.T) {
	const sent = 4
	for _, taken := range []int{sent - 1, sent, sent + 1} {
		d := with(t, wire.Duel, idle, idle)
		d.pass(Countdown + tick)
		d.attack(d.find(1), sent)
		g := d.games[2]
		g.stage.Receive(g.stage.Now(), taken)
		played := &Played{Seat: 2, Deal: g.Number}
		played.Frame.Capture(g.stage)
		if err := d.try(played); taken == sent {
			expect.NoError(t, err)
		} else {
			expect.Error(t, err, "not what was sent")
			expect.Equal(t, "attacks still to take", len(d.find(2).attacks), 1)
		}
	}
}
