package arcade

import (
	"errors"
	"sync"
	"sync/atomic"
	"time"

	"github.com/sshtris/sshtris/internal/arcade/botpool"
	"github.com/sshtris/sshtris/internal/arcade/chat"
	"github.com/sshtris/sshtris/internal/arcade/games"
	"github.com/sshtris/sshtris/internal/arcade/players"
	"github.com/sshtris/sshtris/internal/arcade/room"
	"github.com/sshtris/sshtris/internal/panics"
	"github.com/sshtris/sshtris/internal/wire"
	"github.com/sshtris/sshtris/store"
)

// A runningRoom is a room.Room with a lock, a clock and the sessions in its
// seats. A session steps it from its own goroutine, so a key never waits for a
// bot to think. Its loop does all that depends on time.
type runningRoom struct {
	arcade *Arcade
	format wire.Format
	code   string
	woken  chan struct{} // wakes the loop

	chat chat.Channel

	busy      atomic.Bool // the loop is playing games
	busyClock *time.Timer // gives the room its ticks meanwhile

	mu         sync.Mutex
	listed     wire.PublicRoom // as the menus were last told
	rules      *room.Room
	seats      map[wire.SeatID]*seat // of people
	unattended []*unattendedGame
	bots       map[wire.SeatID]botpool.Lease
	duel       *players.Duel    // while a match is being played
	saved      *store.RoomState // as it was last queued for the store
	suspended  bool             // for a restart, so the store must keep what it has
	played     room.Played      // kept here, so that a report allocates nothing
}

func (a *Arcade) openRoomLocked(format wire.Format, code string) *runningRoom {
	r := &runningRoom{
		arcade: a, format: format, code: code, woken: make(chan struct{}, 1), bots: map[wire.SeatID]botpool.Lease{},
		rules: room.New(format, code, a.config.Seed()), seats: map[wire.SeatID]*seat{},
	}
	r.busyClock = time.AfterFunc(time.Hour, r.tickWhileBusy) // The loop sets it before it is needed.
	a.rooms = append(a.rooms, r)
	a.spawn("a room", r.loop)
	return r
}

// locked does work with the room's lock held. A panic in it voids this room and no other.
func (r *runningRoom) locked(work func()) {
	r.mu.Lock()
	defer r.mu.Unlock()
	defer func() {
		if panics.Log(r.arcade.config.Log, "a room", recover()) {
			r.notifyLocked(roomFailed)
		}
	}()
	work()
}

var roomFailed = room.Void{Why: "The room has failed, so the match is void. Sorry."}

// step gives the room an input, and carries out the effects. An error is the room's refusal.
func (r *runningRoom) step(input room.Input) (err error) {
	r.locked(func() { err = r.stepLocked(input) })
	return err
}

func (r *runningRoom) stepLocked(input room.Input) error {
	effects, err := r.rules.Step(time.Now(), input)
	r.carryOutLocked(effects)
	return err
}

// notify is step for an input that a room never refuses.
func (r *runningRoom) notify(input room.Input) { _ = r.step(input) }

func (r *runningRoom) notifyLocked(input room.Input) { _ = r.stepLocked(input) }

func (r *runningRoom) view(from room.Viewpoint, view *wire.Room) (seated bool) {
	r.locked(func() { seated = r.rules.View(time.Now(), from, view) })
	return seated
}

// report tells the room how a session's game stands. An error means that no
// honest session could have sent it.
func (r *runningRoom) report(s *Session, g *matchGame) (err error) {
	g.seat.unseen.Store(false)
	r.locked(func() {
		if g.seat.session == s {
			r.played = room.Played{Seat: g.seat.id, Deal: g.deal, Frame: g.follower.Frame}
			err = r.stepLocked(&r.played)
		}
	})
	return err
}

// An arrival is a session that is to be seated. One that the queue paired has
// no reply, since its request was answered when it joined the queue.
type arrival struct {
	session *Session
	reply   reply
}

// admit seats the arrivals together, so that each first sees the room with all
// of them in it. Only a room with a code takes people once it has started.
func (r *runningRoom) admit(arrivals ...arrival) (err error) {
	r.locked(func() {
		switch phase := r.rules.Phase(); {
		case phase == wire.Closed:
			err = errNoRoom
		case phase != wire.Gathering && r.code == "":
			err = errors.New("that match has begun")
		default:
			err = r.admitLocked(arrivals)
		}
	})
	return err
}

func (r *runningRoom) admitLocked(arrivals []arrival) error {
	var effects []room.Effect
	for _, a := range arrivals {
		s, id := a.session, r.rules.NextSeat()
		more, err := r.rules.Step(time.Now(), room.Join{Person: s.person()})
		if err != nil {
			return err
		}
		effects = append(effects, more...)
		r.seats[id] = &seat{room: r, id: id, key: s.peer.Account.Key}
		r.seats[id].fillLocked(s)
		r.arcade.seats.add(r.seats[id])
	}
	r.welcomeLocked(effects, false, arrivals...)
	return nil
}

// takeOver puts a session in a seat, and ends any that was in it. It reports
// false if the seat has gone meanwhile, or if its room has filled.
func (r *runningRoom) takeOver(seat *seat, a arrival) (ok bool) {
	r.locked(func() {
		if r.rules.RejoinPriority(seat.id) == room.NothingToRejoin {
			return
		}
		effects, err := r.rules.Step(time.Now(), room.Return{Seat: seat.id, Person: a.session.person()})
		if ok = err == nil; !ok {
			return
		}
		if seat.session != nil {
			seat.session.peer.End(games.ErrTakenOver)
		}
		seat.emptyLocked()
		seat.fillLocked(a.session)
		seat.unseen.Store(false)
		r.welcomeLocked(effects, true, a)
	})
	return ok
}

// welcomeLocked tells the arrivals of their seats before the effects of their
// arrival, which may deal them a game.
func (r *runningRoom) welcomeLocked(effects []room.Effect, returned bool, arrivals ...arrival) {
	for _, a := range arrivals {
		s, seated := a.session, &wire.Seated{Room: new(wire.Room), Returned: returned}
		from := room.Viewpoint{Seat: s.seat.Load().id, Others: 1}
		if r.rules.Phase() == wire.Gathering {
			from.Others = wire.MaxSeats
		}
		r.rules.View(time.Now(), from, seated.Room)
		if a.reply.to == nil {
			s.seat.Load().unseen.Store(true)
			s.outbox.post(seated)
		} else {
			a.reply.with(seated)
		}
	}
	r.carryOutLocked(effects)
}
