package arcade

import (
	"time"

	"github.com/sshtris/sshtris/internal/wire"
)

// maxRoomAge is how long a session that asks with [wire.ReadRoom.IfChanged] goes
// without a room. It keeps clocks and the room's other figures moving.
const maxRoomAge = 250 * time.Millisecond

// rivalsSent is the other wells as a session was last sent them, without their
// clocks. Most reads in a duel find no change, and encoding a room is most of what
// a duellist on an edge costs the home.
type rivalsSent struct {
	wells []wire.Well
	at    time.Time
}

// update reports whether the wells are to be sent, and if so remembers them.
func (r *rivalsSent) update(now time.Time, wells []wire.Well) (send bool) {
	if len(r.wells) != len(wells) {
		r.wells, send = make([]wire.Well, len(wells)), true
	}
	for i, well := range wells {
		well.Snapshot.Time = 0
		if well != r.wells[i] {
			r.wells[i], send = well, true
		}
	}
	if send = send || now.Sub(r.at) >= maxRoomAge; send {
		r.at = now
	}
	return send
}
