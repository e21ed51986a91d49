package arcade

import (
	"math"
	"slices"
	"time"

	"github.com/sshtris/sshtris/internal/wire"
	"github.com/sshtris/sshtris/store"
)

// The gap in rating that a player accepts widens as they wait.
const (
	firstGap     = 100.0
	gapPerSecond = 50.0
)

// queue is who waits for a duel, longest first.
type queue struct {
	tickets  []ticket
	sweeping bool
}

type ticket struct {
	session *Session
	rating  float64
	since   time.Time
}

func (q *queue) has(s *Session) bool {
	return slices.ContainsFunc(q.tickets, func(t ticket) bool { return t.session == s })
}

func (q *queue) remove(s *Session) {
	q.tickets = slices.DeleteFunc(q.tickets, func(t ticket) bool { return t.session == s })
}

func (a *Arcade) enqueueLocked(s *Session) {
	a.queue.tickets = append(a.queue.tickets, ticket{session: s, since: time.Now()})
	a.startQueueSweepsLocked()
	a.activityChanged()
}

func (a *Arcade) startQueueSweepsLocked() {
	if len(a.queue.tickets) > 1 {
		a.startSweepsLocked("the duel queue", &a.queue.sweeping, a.sweepQueueLocked)
	}
}

// sweepQueueLocked starts every duel that it can, and reports whether there may be more to start.
func (a *Arcade) sweepQueueLocked() bool {
	q := &a.queue
	if a.stopped || a.draining {
		return false
	}
	for _, pair := range pairs(a.contendersLocked(), time.Now()) {
		a.seatBothLocked(wire.Duel, pair[0], pair[1])
	}
	return len(q.tickets) > 1
}

// contendersLocked returns each player's newest ticket, unless they are in a
// duel. An older one is likely a connection that has dropped.
func (a *Arcade) contendersLocked() (tickets []ticket) {
	taken := map[store.Key]bool{}
	for _, t := range slices.Backward(a.queue.tickets) {
		player := t.session.login.Player() // A guest has no keys.
		duel, _ := t.session.otherSeat(ofFormat(wire.Duel))
		if duel == nil && !slices.ContainsFunc(player.Keys, func(key store.Key) bool { return taken[key] }) {
			t.rating = player.Rating.Value
			tickets = append(tickets, t)
			taken[t.session.peer.Account.Key] = true
		}
	}
	slices.Reverse(tickets)
	return tickets
}

// pairs gives each ticket, oldest first, the nearest opponent that it accepts.
func pairs(tickets []ticket, now time.Time) (made [][2]*Session) {
	for passed := 0; len(tickets) > 1; {
		first := tickets[0]
		allowed := firstGap + gapPerSecond*now.Sub(first.since).Seconds()
		if passed+len(tickets) == 2 { // Waiting would give the last two no other choice.
			allowed = math.Inf(1)
		}
		tickets = tickets[1:]
		nearest := -1
		for i, other := range tickets {
			if gap := math.Abs(first.rating - other.rating); gap < allowed {
				allowed, nearest = gap, i
			}
		}
		if nearest < 0 {
			passed++
			continue
		}
		made = append(made, [2]*Session{first.session, tickets[nearest].session})
		tickets = slices.Delete(tickets, nearest, nearest+1)
	}
	return made
}
