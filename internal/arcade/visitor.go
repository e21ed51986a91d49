package arcade

import (
	"errors"
	"fmt"
	"net/netip"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/time/rate"

	"github.com/sshtris/sshtris/store"
)

// errTakenOver ends a session whose game has moved to a newer one.
var errTakenOver = errors.New("your game was taken over by another connection")

// Session is how the arcade reaches a connection. Neither function may block.
type Session struct {
	Account store.Account // with no Key for a guest
	Addr    netip.Addr
	Wake    func() // something that the visitor may be showing has changed
	End     func(cause error)
}

// Notice is a line that a visitor should be shown, whatever they are doing.
type Notice struct {
	Text string
	At   time.Time
}

// Visitor is one interactive session. Its methods are for that session alone.
type Visitor struct {
	arcade  *Arcade
	session Session
	pending sync.WaitGroup // its writes

	// These are read on every frame, without the lock.
	player  atomic.Pointer[store.Player]
	notice  atomic.Pointer[Notice]
	viewers atomic.Int32
	unsaved atomic.Bool

	solos    []*Solo // each from its start until it is written; the newest last
	kept     keptGames
	seat     *seat
	sittings *rate.Limiter
	watching *Visitor
	private  bool
	gone     bool
}

// Enter lets a session in. It reads the disk, and stores nothing.
func (a *Arcade) Enter(session Session) (*Visitor, error) {
	v := &Visitor{arcade: a, session: session, sittings: rate.NewLimiter(rate.Every(sitEvery), sitBurst)}
	v.player.Store(&store.Player{Keys: []store.Key{session.Account.Key}, Rating: store.FirstRating()})
	a.locked(func() {
		a.visitors = append(a.visitors, v)
		if v.Guest() {
			a.guests++
			v.player.Store(&store.Player{Name: fmt.Sprint("guest-", a.guests), Rating: store.FirstRating()})
		} else {
			a.byKey[session.Account.Key] = append(a.byKey[session.Account.Key], v)
		}
	})
	if v.Guest() {
		return v, nil
	}
	// Read in turn, to see what the player's last connection is still writing.
	if err := v.writeAndWait(func() error { return a.reload(session.Account.Key) }); err != nil {
		v.Leave()
		return nil, err
	}
	return v, nil
}

// Leave ends the visit. A solo game is suspended, and a seat in a match is held
// for a while. It waits until all that the visitor wrote is on the disk.
func (v *Visitor) Leave() {
	a := v.arcade
	a.locked(func() {
		v.gone = true
		if solo := v.solo(); solo != nil {
			solo.close()
		}
		if v.seat != nil {
			v.seat.drop()
		}
		a.queue.remove(v)
		v.unwatch()
	})
	v.pending.Wait()
	a.locked(func() {
		a.visitors = without(a.visitors, v)
		key := v.session.Account.Key
		if a.byKey[key] = without(a.byKey[key], v); len(a.byKey[key]) == 0 {
			delete(a.byKey, key)
		}
	})
}

func without[T comparable](list []T, item T) []T {
	return slices.DeleteFunc(list, func(other T) bool { return other == item })
}

// Guest reports whether the visitor came with no key, so that nothing is stored.
func (v *Visitor) Guest() bool { return v.session.Account.Key == "" }

// Key returns the key that the visitor proved.
func (v *Visitor) Key() store.Key { return v.session.Account.Key }

// Player returns the visitor's records. They are shared, and replaced whole
// when they change. A guest's last as long as the visit.
func (v *Visitor) Player() *store.Player { return v.player.Load() }

// Notice returns the latest notice, or nil.
func (v *Visitor) Notice() *Notice { return v.notice.Load() }

// Viewers returns how many people are watching the visitor.
func (v *Visitor) Viewers() int { return int(v.viewers.Load()) }

// Unsaved reports whether the last game that the visitor closed is not on the disk.
func (v *Visitor) Unsaved() bool { return v.unsaved.Load() }

func (v *Visitor) tell(text string) {
	v.notice.Store(&Notice{Text: text, At: time.Now()})
	v.session.Wake()
}

// owns reports whether a key is one of the visitor's player's.
func (v *Visitor) owns(key store.Key) bool {
	return key != "" && slices.Contains(v.Player().Keys, key)
}

// Rename changes the player's name. It waits for the disk.
func (v *Visitor) Rename(name string) error {
	if v.Guest() {
		return errors.New("a guest has no name to keep; connect with an SSH key")
	}
	return v.writeAndWait(func() error {
		if err := v.arcade.store.Rename(v.session.Account, name); err != nil {
			return err
		}
		v.arcade.Refresh(v.Key())
		return nil
	})
}

// SaveSettings stores changed settings, and tells the visitor if it cannot.
func (v *Visitor) SaveSettings(changes map[string]string) {
	if v.Guest() || len(changes) == 0 {
		return
	}
	v.arcade.locked(func() {
		v.write(func() error {
			defer v.arcade.Refresh(v.Key())
			return v.arcade.store.SetSettings(v.session.Account, changes)
		}, func(err error) {
			if err != nil {
				v.tell("Your settings were not saved: " + v.arcade.Explain(err).Error() + ".")
			}
		})
	})
}

// Refresh shows everyone a change in the store to the players of these keys.
// It reads the disk.
func (a *Arcade) Refresh(keys ...store.Key) {
	err := a.reloadRecords()
	for _, key := range keys {
		err = errors.Join(err, a.reload(key))
	}
	if err != nil {
		a.config.Log.Error("cannot read a player", "err", err)
	}
}

func (a *Arcade) reloadRecords() error {
	a.reading.Lock()
	defer a.reading.Unlock()
	records, err := a.store.Latest()
	if err == nil {
		a.locked(func() { a.records = records })
	}
	return err
}

func (a *Arcade) reload(key store.Key) error {
	a.reading.Lock()
	defer a.reading.Unlock()
	player, err := a.store.Player(key)
	if err != nil {
		return err
	}
	a.locked(func() {
		for _, v := range a.sessionsOf(&player) {
			v.player.Store(&player)
			v.session.Wake()
		}
	})
	return nil
}

func (a *Arcade) sessionsOf(player *store.Player) (sessions []*Visitor) {
	for _, key := range player.Keys {
		sessions = append(sessions, a.byKey[key]...)
	}
	return sessions
}
