package arcade

import (
	"math"
	"slices"
	"time"

	"github.com/sshtris/sshtris/store"
)

// The queue is swept in batches, or there would never be a choice of opponent.
// The gap in rating that a player accepts widens as they wait.
const (
	sweepEvery   = 200 * time.Millisecond
	firstGap     = 100.0
	gapPerSecond = 50.0
)

// queue is who waits for a duel, longest first.
type queue struct {
	tickets  []ticket
	sweeping bool
}

type ticket struct {
	visitor *Visitor
	since   time.Time
}

func (q *queue) remove(v *Visitor) {
	q.tickets = slices.DeleteFunc(q.tickets, func(t ticket) bool { return t.visitor == v })
}

// Queue puts the visitor in line for a duel. They are woken once Seated.
func (v *Visitor) Queue() error {
	return v.sit(func(a *Arcade) error {
		a.queue.tickets = append(a.queue.tickets, ticket{v, time.Now()})
		if len(a.queue.tickets) > 1 && !a.queue.sweeping {
			a.queue.sweeping = true
			a.spawn("the duel queue", a.sweepQueue)
		}
		return nil
	})
}

// sweepQueue runs for as long as there might be a pair to make.
func (a *Arcade) sweepQueue() {
	for sweeping := true; sweeping; {
		time.Sleep(sweepEvery)
		a.locked(func() {
			a.queue.sweeping = false
			if a.stopped {
				sweeping = false
				return
			}
			for _, pair := range pairs(a.contenders(), time.Now()) {
				r := a.newRoom(Duel, MinSeats)
				r.addPerson(pair[0])
				r.addPerson(pair[1])
				r.startDuel()
			}
			sweeping = len(a.queue.tickets) > 1
			a.queue.sweeping = sweeping
		})
	}
}

// contenders returns each player's newest ticket, unless they are in a duel. An
// older one is likely a connection that has dropped, and would lose for them.
func (a *Arcade) contenders() (tickets []ticket) {
	taken := map[store.Key]bool{}
	for _, r := range a.rooms {
		if r.format == Duel && r.phase != Over {
			for _, s := range r.seats {
				taken[s.account.Key] = true
			}
		}
	}
	for _, t := range slices.Backward(a.queue.tickets) {
		keys := t.visitor.Player().Keys // a guest has none
		if !slices.ContainsFunc(keys, func(key store.Key) bool { return taken[key] }) {
			tickets = append(tickets, t)
			taken[t.visitor.Key()] = true
		}
	}
	slices.Reverse(tickets)
	return tickets
}

// pairs gives each ticket, oldest first, the nearest opponent that it accepts.
func pairs(tickets []ticket, now time.Time) (made [][2]*Visitor) {
	for passed := 0; len(tickets) > 1; {
		first := tickets[0]
		allowed := firstGap + gapPerSecond*now.Sub(first.since).Seconds()
		if passed+len(tickets) == 2 {
			allowed = math.Inf(1)
		}
		tickets = tickets[1:]
		nearest := -1
		for i, other := range tickets {
			if gap := math.Abs(first.visitor.Player().Rating.Value - other.visitor.Player().Rating.Value); gap < allowed {
				allowed, nearest = gap, i
			}
		}
		if nearest < 0 {
			passed++
			continue
		}
		made = append(made, [2]*Visitor{first.visitor, tickets[nearest].visitor})
		tickets = slices.Delete(tickets, nearest, nearest+1)
	}
	return made
}
