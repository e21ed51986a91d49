package arcade

import (
	"cmp"
	"math/rand/v2"
	"net/netip"
	"reflect"
	"slices"
	"sync"
	"time"

	"github.com/sshtris/sshtris/internal/arcade/room"
	"github.com/sshtris/sshtris/internal/bot"
	"github.com/sshtris/sshtris/internal/wire"
	"github.com/sshtris/sshtris/store"
)

const (
	roomSaveGap   = 200 * time.Millisecond // between saves, so that a held key does not sync the disk at each repeat
	roomSaveRetry = 5 * time.Second
)

// roomSaver writes the rooms that have a code to the store as they change, in the
// background and in order, so that they survive a crash.
type roomSaver struct {
	closed  chan struct{}
	closing sync.Once

	saving sync.Mutex // held while the queue is being written

	mu      sync.Mutex
	queue   []*queuedUpdate
	running bool
}

type queuedUpdate struct {
	store.RoomUpdate
	opens bool // the store has no state of its room yet
	tried bool // so it must not change
}

func (saver *roomSaver) close() { saver.closing.Do(func() { close(saver.closed) }) }

// stored reports whether the room is kept in the store.
func (r *runningRoom) stored() bool { return r.code != "" && r.arcade.config.KeepRooms }

// saveLocked queues the room's state with the effects of one step. They are
// stored together, so that a crash cannot leave a round half scored.
func (r *runningRoom) saveLocked(effects []room.Effect) {
	if !r.stored() || r.suspended {
		return
	}
	update := store.RoomUpdate{Code: r.code, Serial: rand.Uint64(), At: time.Now(), State: r.rules.State()}
	for _, effect := range effects {
		switch e := effect.(type) {
		case room.Scored:
			update.Scores = append(update.Scores, e.Score)
		case room.Banned:
			update.Bans = append(update.Bans, e.Member)
		case room.SeriesEnded:
			update.Series = e.Series
		case room.OptionsChosen:
			update.Options = e.Terms.Options()
		}
	}
	if update.Scores != nil || update.Bans != nil || !reflect.DeepEqual(update.State, r.saved) {
		r.arcade.queueRoomUpdate(update, r.saved == nil)
		r.saved = update.State
	}
}

// queueRoomUpdate merges an update with the one that waits for its room, if there is one.
func (a *Arcade) queueRoomUpdate(u store.RoomUpdate, opens bool) {
	saver := &a.saver
	saver.mu.Lock()
	defer saver.mu.Unlock()
	if i := slices.IndexFunc(saver.queue, func(q *queuedUpdate) bool { return q.Code == u.Code && !q.tried }); i >= 0 {
		earlier := saver.queue[i]
		u.Scores, u.Bans, u.Series = append(earlier.Scores, u.Scores...), append(earlier.Bans, u.Bans...), cmp.Or(u.Series, earlier.Series)
		if u.Options == nil {
			u.Options = earlier.Options
		}
		earlier.RoomUpdate = u
		// A room that came and went leaves nothing to write, so opening many cannot make the queue grow.
		if earlier.opens && u.State == nil && u.Scores == nil && u.Bans == nil && u.Options == nil {
			saver.queue = slices.Delete(saver.queue, i, i+1)
		}
	} else {
		saver.queue = append(saver.queue, &queuedUpdate{RoomUpdate: u, opens: opens})
	}
	if !saver.running {
		saver.running = true
		a.spawn("saving rooms", a.saveRoomsUntilDone)
	}
}

func (a *Arcade) saveRoomsUntilDone() {
	saver := &a.saver
	for more := true; more; {
		wait := roomSaveGap
		if !a.saveRooms() {
			wait = roomSaveRetry
		}
		select {
		case <-time.After(wait):
		case <-saver.closed:
			return
		}
		saver.mu.Lock()
		saver.running = len(saver.queue) > 0
		more = saver.running
		saver.mu.Unlock()
	}
}

// saveRooms tries each room's queued updates, and reports whether all were saved.
// An update that fails stays queued, ahead of the later ones for its room.
func (a *Arcade) saveRooms() bool {
	saver := &a.saver
	saver.saving.Lock()
	defer saver.saving.Unlock()
	failed := map[string]bool{}
	for _, u := range saver.queued() {
		saver.mu.Lock()
		due := !failed[u.Code] && slices.Contains(saver.queue, u)
		u.tried = u.tried || due
		saver.mu.Unlock()
		if !due {
			continue
		}
		if err := a.config.Store.SaveRoom(u.RoomUpdate); err != nil {
			a.config.Log.Error("cannot save a room; it will be tried again", "err", err)
			failed[u.Code] = true
			continue
		}
		saver.mu.Lock()
		saver.queue = without(saver.queue, u)
		saver.mu.Unlock()
		if len(u.Scores) > 0 {
			a.refreshRoom(u.Code)
		}
	}
	return len(failed) == 0
}

func (saver *roomSaver) queued() []*queuedUpdate {
	saver.mu.Lock()
	defer saver.mu.Unlock()
	return slices.Clone(saver.queue)
}

// restoreRooms opens the rooms that had people in them when the server last ran.
func (a *Arcade) restoreRooms() error {
	states, err := a.config.Store.RoomStates()
	for _, state := range states {
		a.mu.Lock()
		r := a.openRoomLocked(wire.Custom, state.Code)
		r.locked(func() { r.restoreLocked(state) })
		a.mu.Unlock()
		a.refreshRoom(state.Code)
	}
	return err
}

func (r *runningRoom) restoreLocked(state store.RoomState) {
	a := r.arcade
	r.saved = new(store.RoomState) // The store has something, even if the room now closes.
	for i := range state.Seats {
		stored := &state.Seats[i]
		switch id := wire.SeatID(stored.Number); {
		case stored.Member.Key != "":
			r.seats[id] = &seat{room: r, id: id, key: stored.Member.Key}
			a.seats.add(r.seats[id])
		case stored.BotLevel != 0 && !stored.Gone:
			lease, err := a.bots.Take(wire.Custom, netip.Prefix{}, bot.Level(stored.BotLevel), bot.Pace(stored.BotPace), r.botCostLocked())
			if stored.Gone = err != nil; err == nil {
				r.bots[id] = lease
			}
		}
	}
	if err := r.stepLocked(room.Restore{State: state}); err != nil {
		a.config.Log.Error("cannot restore a room", "err", err)
		r.notifyLocked(roomFailed)
	}
}

// suspend stops a room for a restart, and leaves the store with the room as it was.
func (r *runningRoom) suspend() {
	r.locked(func() {
		if r.suspended || r.rules.Phase() == wire.Closed {
			return
		}
		r.suspended = true
		r.notifyLocked(room.Suspend{})
		for _, seat := range r.seats {
			seat.dropRoundLocked()
		}
	})
}
