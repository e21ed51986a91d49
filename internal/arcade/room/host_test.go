package room

import (
	"testing"
	"time"

	"github.com/sshtris/sshtris/internal/test/expect"
	"github.com/sshtris/sshtris/internal/wire"
)

func TestAStandInCannotTakeARoomFromItsOwner(t *testing.T) {
	for name, absence := range map[string]time.Duration{"held": 0, "kept": time.Hour} {
		t.Run(name, func(t *testing.T) {
			d := with(t, wire.Custom, idle, idle, idle)
			d.do(Drop{1})
			d.pass(absence)
			expect.Error(t, d.try(Request{2, &wire.HandOver{Seat: 3}}), "only they can hand it over")
			expect.Error(t, d.try(Request{3, &wire.Kick{Seat: 1}}), "only the host")
			d.do(d.back(1))
			expect.Equal(t, "the owner is the host again", d.seenBy(1).Own.Host, true)
		})
	}
}

func TestAStandInCanHandOverARoomWhoseOwnerCannotReturn(t *testing.T) {
	d := with(t, wire.Custom)
	d.do(Join{Person{Name: "guest", Guest: true}})
	d.join(idle)
	d.join(idle)
	d.do(Leave{1})
	d.do(Request{2, &wire.HandOver{Seat: 3}})
	expect.Equal(t, "the new owner is the host", d.seenBy(3).Own.Host, true)
}

func TestTheHostsRoleGoesToSomeoneWhoIsPlaying(t *testing.T) {
	d := with(t, wire.Custom, idle, idle, idle)
	d.do(Request{2, &wire.ToggleSittingOut{}})
	expect.Error(t, d.try(Request{1, &wire.HandOver{Seat: 2}}), "sitting out")
	d.do(Drop{1})
	expect.Equal(t, "the stand-in", d.host().id, 3)
	d.do(Request{3, &wire.ToggleSittingOut{}})
	expect.Equal(t, "the stand-in once everyone sits out", d.host().id, 2)
}
