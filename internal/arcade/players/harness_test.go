package players

import (
	"errors"
	"log/slog"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/sshtris/sshtris/game"
	"github.com/sshtris/sshtris/internal/arcade/code"
	"github.com/sshtris/sshtris/internal/test/expect"
	"github.com/sshtris/sshtris/internal/wire"
	"github.com/sshtris/sshtris/store"
)

var errFull = errors.New("no space left on device")

// A faultyStore is a real store whose writes can be held up or failed, by key.
type faultyStore struct {
	*store.Store
	mu     sync.Mutex
	faults map[store.Key]func() error
}

// set has a function run before each write for a key. Its error fails the write.
func (f *faultyStore) set(id string, fault func() error) {
	f.mu.Lock()
	defer f.mu.Unlock()
	f.faults[keyOf(id)] = fault
}

func (f *faultyStore) fail(id string) { f.set(id, func() error { return errFull }) }
func (f *faultyStore) mend(id string) { f.set(id, nil) }

// stall holds up the next write for a key, and no other, until release is called.
func (f *faultyStore) stall(id string) (release func()) {
	released := make(chan struct{})
	f.set(id, func() error {
		f.mend(id)
		<-released
		return nil
	})
	return func() {
		close(released)
		synctest.Wait()
	}
}

func (f *faultyStore) before(a store.Account) error {
	f.mu.Lock()
	fault := f.faults[a.Key]
	f.mu.Unlock()
	if fault == nil {
		return nil
	}
	return fault()
}

func (f *faultyStore) Save(a store.Account, solo store.Solo) (store.Saved, error) {
	if err := f.before(a); err != nil {
		return store.Saved{}, err
	}
	return f.Store.Save(a, solo)
}

func (f *faultyStore) SaveDuel(duel store.Duel) (saved [2]store.SavedDuel, err error) {
	if err := errors.Join(f.before(duel.Sides[0].Account), f.before(duel.Sides[1].Account)); err != nil {
		return saved, err
	}
	return f.Store.SaveDuel(duel)
}

func (f *faultyStore) SetSettings(a store.Account, changes map[string]string) error {
	if err := f.before(a); err != nil {
		return err
	}
	return f.Store.SetSettings(a, changes)
}

func (f *faultyStore) Link(joining, owner store.Account) error {
	if err := f.before(joining); err != nil {
		return err
	}
	return f.Store.Link(joining, owner)
}

// A fixture is a Players on a real file.
type fixture struct {
	*Players
	t      *testing.T
	disk   *faultyStore
	logs   expect.Output
	people []*person
}

// simulate runs a test on a simulated clock. Everyone then leaves, and the test
// fails if anything is left behind or the database is not sound.
func simulate(t *testing.T, test func(*testing.T, *fixture)) {
	t.Helper()
	synctest.Test(t, func(t *testing.T) {
		path := filepath.Join(t.TempDir(), "sshtris.db")
		db, err := store.Open(path)
		expect.NoError(t, err)
		f := &fixture{t: t, disk: &faultyStore{Store: db, faults: map[store.Key]func() error{}}}
		f.Players = New(Config{
			Store: f.disk, Log: slog.New(slog.NewTextHandler(&f.logs, nil)), Guesses: new(code.Guesses),
		})
		test(t, f)
		_ = f.stop() // The tests of lost results look at this themselves.
		if len(f.logins)+len(f.queues) > 0 || f.retried != (retryLoad{}) {
			t.Errorf("left behind: logins %v, queues %v and retries %+v", f.logins, f.queues, f.retried)
		}
		expect.NoError(t, db.Close())
		_, err = store.Check(path)
		expect.NoError(t, err)
	})
}

func (f *fixture) stop() error {
	for len(f.people) > 0 {
		f.people[0].leave()
	}
	return f.Close()
}

func keyOf(id string) store.Key {
	if id == "" {
		return ""
	}
	return store.Key("SHA256:" + id)
}

func (f *fixture) stored(id string) store.Player {
	f.t.Helper()
	synctest.Wait()
	player, err := f.disk.Player(keyOf(id))
	expect.NoError(f.t, err)
	return player
}

// A person is a login with a screen that notes what it is told.
type person struct {
	*Login
	fixture *fixture

	mu       sync.Mutex
	outcomes []wire.Outcome // of the first try and the last of each game
	told     string
}

// enter logs in with a key made from id, or as a guest for "".
func (f *fixture) enter(id string) *person {
	f.t.Helper()
	p := &person{fixture: f}
	var err error
	p.Login, err = f.Login(store.Account{Key: keyOf(id)}, p)
	expect.NoError(f.t, err)
	f.people = append(f.people, p)
	return p
}

// linked returns one player's logins with two keys.
func (f *fixture) linked(first, second string) (*person, *person) {
	f.t.Helper()
	a, b := f.enter(first), f.enter(second)
	offer, err := a.OfferLink()
	expect.NoError(f.t, err)
	expect.NoError(f.t, b.Link(offer, true))
	return a, b
}

func (p *person) leave() {
	p.fixture.people = without(p.fixture.people, p)
	p.Close()
	synctest.Wait()
}

func (p *person) note(change func()) {
	p.mu.Lock()
	defer p.mu.Unlock()
	change()
}

func (p *person) Changed()         {}
func (p *person) Tell(text string) { p.note(func() { p.told = text }) }

func (p *person) heard() []wire.Outcome {
	synctest.Wait()
	return p.outcomes
}

func lostGame() store.Solo {
	stage := game.New(game.Setup{Mode: game.Marathon})
	for !stage.Over() {
		stage.Do(stage.Now()+time.Second/2, game.HardDrop)
	}
	return store.Solo{Serial: rand.Uint64(), Result: stage.Result(), Recording: stage.Recording(), At: time.Now()}
}

// finishGame queues the result of a Marathon.
func (p *person) finishGame() *Write {
	solo, tries := lostGame(), 0
	defer synctest.Wait()
	return p.Enqueue(Change{
		Result: "a marathon game of " + p.Player().Name,
		Run: func() error {
			_, err := p.SaveGame(solo)
			return err
		},
		Done: func(err error, retrying bool) {
			outcome := wire.Saved
			if retrying {
				outcome = wire.Retrying
			} else if err != nil {
				outcome = wire.NotSaved
			}
			if tries++; tries == 1 || !retrying {
				p.note(func() { p.outcomes = append(p.outcomes, outcome) })
			}
		},
	})
}

// winFirst ends a rated duel with a win for its first side.
func winFirst(d *Duel) {
	stage := game.New(game.Setup{Mode: game.Duel})
	side := store.Side{Name: "someone", Result: stage.Result(), Rounds: []game.Recording{stage.Recording()}}
	d.Save(store.Duel{Sides: [2]store.Side(slices.Repeat([]store.Side{side}, 2))}, true, func([2]store.SavedDuel, error) {})
	synctest.Wait()
}

func (f *fixture) duel(winner, loser *person) {
	winFirst(f.BeginDuel([2]*Login{winner.Login, loser.Login}))
}
