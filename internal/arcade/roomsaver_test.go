package arcade

import (
	"testing"
	"time"

	"github.com/sshtris/sshtris/internal/test/expect"
	"github.com/sshtris/sshtris/internal/wire"
)

func TestRoomsThatComeAndGoLeaveNothingToWrite(t *testing.T) {
	simulate(t, func(t *testing.T, f *fixture) {
		f.config.KeepRooms = true
		ann := f.enter("ann")
		f.saver.saving.Lock() // as on a slow disk
		for range 100 {
			ann.do(&wire.OpenRoom{})
		}
		queued := len(f.saver.queued())
		f.saver.saving.Unlock()
		expect.Equal(t, "writes that wait", queued, 1)
		f.pass(time.Second)
		states, err := f.config.Store.RoomStates()
		expect.NoError(t, err)
		expect.Equal(t, "rooms stored", len(states), 1)
		expect.Equal(t, "its code", states[0].Code, ann.sees().Code)
	})
}
