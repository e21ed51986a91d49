// Package botpool shares a server's built-in bots between matches, so that a few
// people cannot take them all. A stronger or faster bot counts as several.
package botpool

import (
	"errors"
	"fmt"
	"net/netip"
	"sync"

	"github.com/sshtris/sshtris/internal/bot"
	"github.com/sshtris/sshtris/internal/wire"
)

// These limits count each bot at its cost, in ordinary bots, unless they say otherwise.
const (
	// MaxRoomCost bounds the work of one room's loop.
	MaxRoomCost = 2 * (wire.MaxSeats - 1)

	// What one address may have, however many bots the server has.
	MaxAddressDuelCost = 120
	MaxAddressDuels    = 40          // whatever their bots cost, since showing a duel takes more CPU than an ordinary bot
	maxAddressRoomCost = MaxRoomCost // in rooms and royales
)

// The shares of the server's bots, in percent. The rest is kept for duels.
const (
	hostedShare  = 50 // for rooms with a host, which can hold their bots for ever
	roomsShare   = 90 // for those and royales together
	addressShare = 40 // for one address, in rooms and royales

	// leastShare is the minimum of any share: enough ordinary bots to fill one room.
	leastShare = wire.MaxSeats - 1
)

// ErrLevel refuses a level that no bot has.
var ErrLevel = fmt.Errorf("a bot's level is from %d to %d", bot.MinLevel, bot.MaxLevel)

var (
	errBusy     = errors.New("every bot on this server is busy; try again in a minute")
	errShare    = errors.New("your address has its share of this server's bots; try again when one of its matches has ended")
	errRoomCost = fmt.Errorf("a room's bots may count as %d in all", MaxRoomCost)
)

// A Lease is one bot that has been taken from a Pool, until it is released.
type Lease struct {
	Cost    int
	format  wire.Format
	network netip.Prefix // that it counts against; zero if addresses have no limits
}

// A Pool counts the bots in use. It is safe for concurrent use.
type Pool struct {
	Limit int // on the cost of all bots together

	mu        sync.Mutex
	seated    usage
	byAddress map[netip.Prefix]usage
}

type usage struct {
	bots, cost byFormat
}

type byFormat [wire.Formats]int

func (c byFormat) inRooms() int { return c[wire.Custom] + c[wire.Royale] }
func (c byFormat) total() int   { return c.inRooms() + c[wire.BotDuel] }

// Take leases one bot for a room whose other bots cost roomCost.
func (p *Pool) Take(format wire.Format, network netip.Prefix, level bot.Level, pace bot.Pace, roomCost int) (Lease, error) {
	switch {
	case level < bot.MinLevel || level > bot.MaxLevel:
		return Lease{}, ErrLevel
	case !pace.Valid():
		return Lease{}, fmt.Errorf("a bot's pace is from %v to %v pieces a second", bot.MinPace, bot.MaxPace)
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	lease, err := Lease{level.Cost(pace), format, network}, errRoomCost
	if roomCost+lease.Cost <= MaxRoomCost {
		_, err = p.takeLocked(lease, 1)
	}
	if err != nil && lease.Cost > 1 {
		err = fmt.Errorf("%w. This bot counts as %d; try a weaker or slower one", err, lease.Cost)
	}
	return lease, err
}

// Fill leases up to wanted ordinary bots for a royale, and returns how many. They
// count against whichever of its players' addresses has the most left, so that one
// player's use of bots does not deprive the others.
func (p *Pool) Fill(networks []netip.Prefix, wanted int) (Lease, int) {
	p.mu.Lock()
	defer p.mu.Unlock()
	lease, most := Lease{Cost: 1, format: wire.Royale}, -1
	for _, network := range networks {
		if left := p.leftLocked(wire.Royale, network); left > most {
			lease.network, most = network, left
		}
	}
	n, _ := p.takeLocked(lease, wanted) // With none, the room says that it waits.
	return lease, n
}

// takeLocked reserves up to wanted bots. If it can reserve none, it says why.
func (p *Pool) takeLocked(lease Lease, wanted int) (int, error) {
	used := p.seated.cost
	free := p.Limit - used.total()
	if lease.format != wire.BotDuel {
		free = min(free, p.share(roomsShare)-used.inRooms())
	}
	if lease.format == wire.Custom {
		free = min(free, p.share(hostedShare)-used[wire.Custom])
	}
	n := min(wanted, free/lease.Cost)
	if n == 0 {
		return 0, errBusy
	}
	n = min(n, p.leftLocked(lease.format, lease.network)/lease.Cost)
	if n == 0 {
		return 0, errShare
	}
	p.addLocked(lease, n)
	return n, nil
}

func (p *Pool) share(percent int) int { return max(p.Limit*percent/100, leastShare) }

// leftLocked returns how much of an address's share is not in use.
func (p *Pool) leftLocked(format wire.Format, network netip.Prefix) int {
	switch used := p.byAddress[network]; {
	case !network.IsValid():
		return p.Limit
	case format != wire.BotDuel:
		return min(p.share(addressShare), maxAddressRoomCost) - used.cost.inRooms()
	case used.bots[wire.BotDuel] >= MaxAddressDuels:
		return 0
	default:
		return MaxAddressDuelCost - used.cost[wire.BotDuel]
	}
}

// Release returns a bot to the pool.
func (p *Pool) Release(lease Lease) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.addLocked(lease, -1)
}

func (p *Pool) addLocked(lease Lease, n int) {
	used := p.byAddress[lease.network]
	for _, u := range [...]*usage{&p.seated, &used} {
		u.bots[lease.format] += n
		u.cost[lease.format] += n * lease.Cost
	}
	if p.byAddress == nil {
		p.byAddress = map[netip.Prefix]usage{}
	}
	p.byAddress[lease.network] = used
	if used == (usage{}) {
		delete(p.byAddress, lease.network)
	}
}

// Seated returns how many bots are in use, whatever they cost.
func (p *Pool) Seated() int {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.seated.bots.total()
}
