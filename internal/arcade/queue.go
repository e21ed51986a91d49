package arcade

import (
	"math"
	"slices"
	"time"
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
			for !a.stopped {
				first, second := a.queue.pair(time.Now())
				if first == nil {
					break
				}
				r := a.newRoom(Duel, MinSeats)
				r.addPerson(first)
				r.addPerson(second)
				r.startDuel()
			}
			sweeping = len(a.queue.tickets) > 1 && !a.stopped
			a.queue.sweeping = sweeping
		})
	}
}

// pair returns whoever has waited longest and has an opponent, and the nearest
// such opponent; or nils.
func (q *queue) pair(now time.Time) (first, second *Visitor) {
	for i, t := range q.tickets {
		allowed := firstGap + gapPerSecond*now.Sub(t.since).Seconds()
		if len(q.tickets) == 2 {
			allowed = math.Inf(1)
		}
		for _, other := range q.tickets[i+1:] {
			gap := math.Abs(t.visitor.Player().Rating.Value - other.visitor.Player().Rating.Value)
			if gap < allowed && !t.visitor.owns(other.visitor.Key()) {
				allowed, second = gap, other.visitor
			}
		}
		if second != nil {
			return t.visitor, second
		}
	}
	return nil, nil
}
