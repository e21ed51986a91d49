package arcade

import (
	"errors"
	"fmt"
	"net/netip"
	"sync"

	"github.com/sshtris/sshtris/internal/arcade/room"
	"github.com/sshtris/sshtris/internal/bot"
	"github.com/sshtris/sshtris/internal/wire"
)

// These limits count each bot at its cost, in ordinary bots, unless they say otherwise.
const (
	// maxRoomCost bounds the work of one room's loop.
	maxRoomCost = 2 * (wire.MaxSeats - 1)

	// What one address may have, however many bots the server has. Together they
	// keep its bots' work to a fraction of a core.
	maxAddressDuels    = 40 // whatever their bots cost
	maxAddressDuelCost = 120
	maxAddressRoomCost = maxRoomCost // in rooms and royales
)

// The shares of the server's bots, in percent. The rest is kept for duels.
const (
	hostedShare  = 50 // for rooms with a host, which can hold their bots for ever
	roomsShare   = 90 // for those and royales together
	addressShare = 40 // for one address, in rooms and royales

	// leastShare, in bots, makes any share enough for one full room of ordinary ones.
	leastShare = wire.MaxSeats - 1
)

var (
	errLevel      = fmt.Errorf("a bot's level is from %d to %d", bot.MinLevel, bot.MaxLevel)
	errNoBots     = errors.New("every bot on this server is busy; try again in a minute")
	errBotsShared = errors.New("your address has its share of this server's bots; try again when one of its matches has ended")
	errRoomCost   = fmt.Errorf("a room's bots may count as %d in all", maxRoomCost)
)

// A sponsor is whoever a room's bots count against.
type sponsor struct {
	network netip.Prefix // zero if addresses have no limits
}

// A sponsoredBot is a bot that has been taken from the pool.
type sponsoredBot struct {
	sponsor
	cost int
}

func (s *Session) sponsor() sponsor { return sponsor{s.peer.Account.Network} }

// A botPool shares the server's bots out, so that a few people cannot take them
// all. A stronger or faster one counts as several.
type botPool struct {
	limit int

	mu        sync.Mutex
	seated    botCount
	byAddress map[netip.Prefix]botCount
}

type botCount struct {
	bots, cost byFormat
}

type byFormat [wire.Formats]int

func (c byFormat) inRooms() int { return c[wire.Custom] + c[wire.Royale] }
func (c byFormat) total() int   { return c.inRooms() + c[wire.BotDuel] }

// take reserves at most so many bots of one cost for a room, and returns how
// many it did. If that is none, it says why.
func (p *botPool) take(format wire.Format, network netip.Prefix, wanted, cost int) (int, error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	used := p.seated.cost
	free := p.limit - used.total()
	if format != wire.BotDuel {
		free = min(free, p.share(roomsShare)-used.inRooms())
	}
	if format == wire.Custom {
		free = min(free, p.share(hostedShare)-used[wire.Custom])
	}
	n := min(wanted, free/cost)
	if n == 0 {
		return 0, errNoBots
	}
	n = min(n, p.leftLocked(format, network)/cost)
	if n == 0 {
		return 0, errBotsShared
	}
	p.addLocked(format, network, n, cost)
	return n, nil
}

func (p *botPool) share(percent int) int { return max(p.limit*percent/100, leastShare) }

// left returns how much of an address's share is not in use.
func (p *botPool) left(format wire.Format, network netip.Prefix) int {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.leftLocked(format, network)
}

func (p *botPool) leftLocked(format wire.Format, network netip.Prefix) int {
	switch used := p.byAddress[network]; {
	case !network.IsValid():
		return p.limit
	case format != wire.BotDuel:
		return min(p.share(addressShare), maxAddressRoomCost) - used.cost.inRooms()
	case used.bots[wire.BotDuel] == maxAddressDuels:
		return 0
	default:
		return maxAddressDuelCost - used.cost[wire.BotDuel]
	}
}

func (p *botPool) release(format wire.Format, b sponsoredBot) {
	if format == wire.Ladder { // It was taken as for any other duel.
		format = wire.BotDuel
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	p.addLocked(format, b.network, -1, b.cost)
}

func (p *botPool) addLocked(format wire.Format, network netip.Prefix, n, cost int) {
	used := p.byAddress[network]
	for _, count := range [...]*botCount{&p.seated, &used} {
		count.bots[format] += n
		count.cost[format] += n * cost
	}
	p.byAddress[network] = used
	if used == (botCount{}) {
		delete(p.byAddress, network)
	}
}

// total returns how many bots are seated, whatever they cost.
func (p *botPool) total() int {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.seated.bots.total()
}

// takeBot takes one from the pool, which the caller must give to a room or
// release. roomCost is what that room's other bots cost.
func (s *Session) takeBot(format wire.Format, level bot.Level, pace bot.Pace, roomCost int) (sponsoredBot, error) {
	switch {
	case level < bot.MinLevel || level > bot.MaxLevel:
		return sponsoredBot{}, errLevel
	case !pace.Valid():
		return sponsoredBot{}, fmt.Errorf("a bot's pace is from %v to %v pieces a second", bot.MinPace, bot.MaxPace)
	}
	b, err := sponsoredBot{s.sponsor(), level.Cost(pace)}, errRoomCost
	if roomCost+b.cost <= maxRoomCost {
		_, err = s.arcade.bots.take(format, b.network, 1, b.cost)
	}
	if err != nil && b.cost > 1 {
		err = fmt.Errorf("%w. This bot counts as %d; try a weaker or slower one", err, b.cost)
	}
	return b, err
}

// sponsorLocked notes who has brought the bots that the room will seat next.
func (r *runningRoom) sponsorLocked(b sponsoredBot, bots int) {
	for i := range wire.SeatID(bots) {
		r.bots[r.rules.NextSeat()+i] = b
	}
}

func (r *runningRoom) botCostLocked() (cost int) {
	for _, b := range r.bots {
		cost += b.cost
	}
	return cost
}

// fillLocked gives a royale its bots, from the largest share that any of its
// people has left. So nobody goes without because of whom they were put with.
func (r *runningRoom) fillLocked(wanted int) {
	pool := &r.arcade.bots
	var by sponsor
	most := -1
	for _, seat := range r.seats {
		if left := pool.left(r.format, seat.sponsor.network); left > most {
			by, most = seat.sponsor, left
		}
	}
	n, _ := pool.take(r.format, by.network, wanted, 1) // With none, the room says that it waits.
	r.sponsorLocked(sponsoredBot{by, 1}, n)
	r.notifyLocked(room.Fill{Bots: n})
}

// releaseBotLocked follows a bot's leaving.
func (r *runningRoom) releaseBotLocked(id wire.SeatID) {
	r.arcade.bots.release(r.format, r.bots[id])
	delete(r.bots, id)
}
