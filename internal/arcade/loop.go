package arcade

import (
	"slices"
	"time"

	"github.com/sshtris/sshtris/game"
	"github.com/sshtris/sshtris/internal/arcade/follow"
	"github.com/sshtris/sshtris/internal/arcade/room"
	"github.com/sshtris/sshtris/internal/bot"
	"github.com/sshtris/sshtris/internal/wire"
)

// Unattended games are played in steps. A crowd is shown small and seldom, so it
// can take longer ones.
const (
	crowd     = 5 // players
	shortStep = 50 * time.Millisecond
	longStep  = 200 * time.Millisecond
)

const (
	// clockSlack is the longest that a room's clock waits for its games to be played.
	clockSlack = 10 * time.Millisecond
	// A strong bot's move takes milliseconds. The loop rests after one, since on a
	// single core the runtime reads the network only when nothing else can run.
	restAfterMove = 100 * time.Microsecond
)

// An unattendedGame is one that a room's loop plays: a bot's, or that of a person
// who is away or silent.
type unattendedGame struct {
	seat    wire.SeatID
	deal    int
	attacks []int // guarded by the room's lock

	// Only the loop touches these.
	from  game.Bookmark
	start time.Time
	bot   *bot.Bot
	stage *game.Stage
}

func (r *runningRoom) unattendedLocked(seat wire.SeatID) *unattendedGame {
	if i := slices.IndexFunc(r.unattended, func(g *unattendedGame) bool { return g.seat == seat }); i >= 0 {
		return r.unattended[i]
	}
	return nil
}

func (r *runningRoom) wakeLoop() {
	select {
	case r.woken <- struct{}{}:
	default:
	}
}

// loop is the room's goroutine. It keeps the room's time and plays its
// unattended games, until the room closes.
func (r *runningRoom) loop() {
	defer r.retire()
	timer := time.NewTimer(0)
	defer timer.Stop()
	for {
		select {
		case <-timer.C:
		case <-r.woken:
		}
		next, closed := r.advance(time.Now())
		if closed {
			return
		}
		timer.Stop()
		if !next.IsZero() {
			timer.Reset(time.Until(next))
		}
	}
}

// retire takes the room off the arcade's list. It is still open only if its loop panicked.
func (r *runningRoom) retire() {
	r.notify(roomFailed)
	a := r.arcade
	a.mu.Lock()
	defer a.mu.Unlock()
	a.rooms = without(a.rooms, r)
}

// advance brings the room up to now, and returns when to do so again, or zero
// for never. The games are played without the lock.
func (r *runningRoom) advance(now time.Time) (next time.Time, closed bool) {
	var space [wire.MaxSeats]*unattendedGame
	games := space[:0]
	r.locked(func() { games = append(games, r.unattended...) })
	r.keepTimeDuring(func() {
		for _, g := range games {
			if g.playUntil(now) {
				time.Sleep(r.arcade.restAfterMove)
			}
		}
	})
	r.locked(func() {
		for _, g := range games {
			r.reportUnattendedLocked(g)
		}
		r.notifyLocked(room.Tick{})
		r.noteListingLocked()
		r.unattended = slices.DeleteFunc(r.unattended, func(g *unattendedGame) bool { return !r.rules.InPlay(g.seat) })
		next, closed = r.rules.Next(), r.rules.Phase() == wire.Closed
		step := shortStep
		if r.rules.Alive() >= crowd {
			step = longStep
		}
		if len(r.unattended) > 0 && (next.IsZero() || next.Sub(now) > step) {
			next = now.Add(step)
		}
	})
	return next, closed
}

// keepTimeDuring does some work that keeps the loop from the room's clock. If
// that takes long, whatever comes due meanwhile is done from another goroutine.
func (r *runningRoom) keepTimeDuring(work func()) {
	r.busy.Store(true)
	r.busyClock.Reset(clockSlack)
	defer r.busyClock.Stop()
	defer r.busy.Store(false)
	work()
}

// tickWhileBusy is what the busyClock timer runs.
func (r *runningRoom) tickWhileBusy() {
	if r.busy.Load() {
		r.notify(room.Tick{})
		r.busyClock.Reset(clockSlack)
	}
}

// playUntil reports whether a bot had to plan a move.
func (g *unattendedGame) playUntil(now time.Time) (planned bool) {
	if g.stage == nil {
		g.stage = follow.Rebuild(g.from)
		g.stage.Do(g.stage.Now(), game.ReleaseAll)
	}
	switch at := now.Sub(g.start); {
	case at < 0:
	case g.bot != nil:
		plans := g.bot.Plans()
		g.bot.Play(g.stage, at)
		return g.bot.Plans() != plans
	default:
		g.stage.Advance(at)
	}
	return false
}

func (r *runningRoom) reportUnattendedLocked(g *unattendedGame) {
	if r.unattendedLocked(g.seat) != g { // It was dealt to someone else while it was being played.
		return
	}
	for _, rows := range g.attacks {
		g.stage.Receive(g.stage.Now(), rows)
	}
	g.attacks = g.attacks[:0]
	r.played.Seat, r.played.Deal = g.seat, g.deal
	r.played.Frame.Capture(g.stage)
	_ = r.stepLocked(&r.played) // A room refuses only a report that is dishonest.
}
