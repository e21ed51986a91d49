package arcade

import (
	"net/netip"

	"github.com/sshtris/sshtris/internal/arcade/botpool"
	"github.com/sshtris/sshtris/internal/arcade/room"
	"github.com/sshtris/sshtris/internal/bot"
	"github.com/sshtris/sshtris/internal/wire"
)

// takeBot leases a bot, which the caller must give to a room or release.
// roomCost is what that room's other bots cost.
func (s *Session) takeBot(format wire.Format, level bot.Level, pace bot.Pace, roomCost int) (botpool.Lease, error) {
	return s.arcade.bots.Take(format, s.peer.Account.Network, level, pace, roomCost)
}

// sponsorLocked notes the lease of the bots that the room will seat next.
func (r *runningRoom) sponsorLocked(lease botpool.Lease, bots int) {
	for i := range wire.SeatID(bots) {
		r.bots[r.rules.NextSeat()+i] = lease
	}
}

func (r *runningRoom) botCostLocked() (cost int) {
	for _, lease := range r.bots {
		cost += lease.Cost
	}
	return cost
}

// fillLocked gives a royale its bots.
func (r *runningRoom) fillLocked(wanted int) {
	var networks []netip.Prefix
	for _, seat := range r.seats {
		networks = append(networks, seat.network)
	}
	lease, n := r.arcade.bots.Fill(networks, wanted)
	r.sponsorLocked(lease, n)
	r.notifyLocked(room.Fill{Bots: n})
}

// releaseBotLocked follows a bot's leaving.
func (r *runningRoom) releaseBotLocked(id wire.SeatID) {
	r.arcade.bots.Release(r.bots[id])
	delete(r.bots, id)
}
