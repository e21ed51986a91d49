package games

import (
	"errors"
	"log/slog"
	"path/filepath"
	"slices"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/sshtris/sshtris/game"
	"github.com/sshtris/sshtris/internal/arcade/code"
	"github.com/sshtris/sshtris/internal/arcade/players"
	"github.com/sshtris/sshtris/internal/test/expect"
	"github.com/sshtris/sshtris/internal/wire"
	"github.com/sshtris/sshtris/store"
)

var errFull = errors.New("no space left on device")

// A faultyStore is a real store whose writes of games can be delayed or failed.
type faultyStore struct {
	*store.Store
	fault atomic.Pointer[func() error]
}

// set has a function run before each write. Its error fails the write.
func (f *faultyStore) set(fault func() error) { f.fault.Store(&fault) }

// stall delays the next write, and no other, until release is called.
func (f *faultyStore) stall() (release func()) {
	released := make(chan struct{})
	f.set(func() error {
		f.set(nil)
		<-released
		return nil
	})
	return func() {
		close(released)
		synctest.Wait()
	}
}

func (f *faultyStore) before() error {
	if fault := f.fault.Load(); fault != nil && *fault != nil {
		return (*fault)()
	}
	return nil
}

func (f *faultyStore) Save(a store.Account, solo store.Solo) (store.Saved, error) {
	if err := f.before(); err != nil {
		return store.Saved{}, err
	}
	return f.Store.Save(a, solo)
}

func (f *faultyStore) Suspend(a store.Account, solo store.Solo) error {
	if err := f.before(); err != nil {
		return err
	}
	return f.Store.Suspend(a, solo)
}

// A fixture is a Games on a real file.
type fixture struct {
	*Games
	t      *testing.T
	disk   *faultyStore
	logs   expect.Output
	people []*person
}

// simulate runs a test on a simulated clock. Everyone then leaves, and the test
// fails if a game is left behind or the database is not sound.
func simulate(t *testing.T, test func(*testing.T, *fixture)) {
	t.Helper()
	synctest.Test(t, func(t *testing.T) {
		path := filepath.Join(t.TempDir(), "sshtris.db")
		db, err := store.Open(path)
		expect.NoError(t, err)
		f := &fixture{t: t, disk: &faultyStore{Store: db}}
		log := slog.New(slog.NewTextHandler(&f.logs, nil))
		writer := players.New(players.Config{Store: f.disk, Log: log, Guesses: new(code.Guesses)})
		f.Games = New(Config{Store: f.disk, Players: writer, Log: log})
		test(t, f)
		for len(f.people) > 0 {
			f.people[0].leave()
		}
		f.Close()
		expect.NoError(t, writer.Close())
		expect.Equal(t, "games left behind", len(f.byKey), 0)
		expect.NoError(t, db.Close())
		_, err = store.Check(path)
		expect.NoError(t, err)
	})
}

func accountOf(id string) store.Account {
	if id == "" {
		return store.Account{}
	}
	return store.Account{Key: store.Key("SHA256:" + id)}
}

func (f *fixture) stored(id string) store.Player {
	f.t.Helper()
	synctest.Wait()
	player, err := f.disk.Player(accountOf(id).Key)
	expect.NoError(f.t, err)
	return player
}

// suspended returns the pieces in each of a player's suspended games.
func (f *fixture) suspended(id string) (pieces []int) {
	for _, g := range f.stored(id).Suspended {
		pieces = append(pieces, g.Pieces)
	}
	return pieces
}

// A person is a session with a screen that notes what it is told.
type person struct {
	*Session
	fixture *fixture

	mu       sync.Mutex
	receipts []wire.Receipt
	told     string
	ended    error
}

// enter joins with a key made from id, or as a guest for "".
func (f *fixture) enter(id string) *person {
	f.t.Helper()
	login, err := f.config.Players.Login(accountOf(id), nil)
	expect.NoError(f.t, err)
	p := &person{fixture: f}
	p.Session = f.Join(Peer{Login: login, Screen: p})
	f.people = append(f.people, p)
	return p
}

// linked returns one player's sessions with two keys.
func (f *fixture) linked(first, second string) (*person, *person) {
	f.t.Helper()
	expect.NoError(f.t, f.disk.Link(accountOf(second), accountOf(first)))
	return f.enter(first), f.enter(second)
}

func (p *person) leave()    { p.depart(false) }
func (p *person) dropLink() { p.depart(true) }

func (p *person) depart(dropped bool) {
	p.fixture.people = slices.DeleteFunc(p.fixture.people, func(other *person) bool { return other == p })
	p.Leave(dropped)
	p.AwaitDeliveries()
	p.Login.Close()
	synctest.Wait()
}

func (p *person) note(change func()) {
	p.mu.Lock()
	defer p.mu.Unlock()
	change()
}

func (p *person) Receipt(r *wire.Receipt) { p.note(func() { p.receipts = append(p.receipts, *r) }) }
func (p *person) Tell(text string)        { p.note(func() { p.told = text }) }
func (p *person) End(cause error)         { p.note(func() { p.ended = cause }) }

func (p *person) outcomes() (outcomes []wire.Outcome) {
	synctest.Wait()
	for _, receipt := range p.receipts {
		outcomes = append(outcomes, receipt.Outcome)
	}
	return outcomes
}

// queueWrite queues a write that the store's fault applies to.
func (p *person) queueWrite() *players.Write {
	return p.Login.Enqueue(players.Change{Run: p.fixture.disk.before})
}

// dropPieces plays some pieces where they appear. Fifty end any game.
func dropPieces(stage *game.Stage, pieces int) {
	for range pieces {
		stage.Do(stage.Now()+time.Second/2, game.HardDrop)
	}
}

func (p *person) drop(g *Game, stage *game.Stage, pieces int) {
	dropPieces(stage, pieces)
	expect.NoError(p.fixture.t, g.Report(&wire.Played{Stage: stage}))
}

func (p *person) start(mode game.Mode) (*Game, *game.Stage) {
	p.fixture.t.Helper()
	dealt, err := p.Start(game.Setup{Mode: mode})
	expect.NoError(p.fixture.t, err)
	return p.Current(), dealt.Played
}

// play starts a Marathon and leaves it open, unless its pieces end it.
func (p *person) play(pieces int) *Game {
	g, stage := p.start(game.Marathon)
	p.drop(g, stage, pieces)
	return g
}

func (p *person) resume() (g *Game, stage *game.Stage, err error) {
	err = p.Resume(p.fixture.t.Context(), game.Marathon, func(dealt *wire.Dealt) { g, stage = p.Current(), dealt.Played })
	return g, stage, err
}

func (p *person) resumesAt(pieces int) {
	t := p.fixture.t
	t.Helper()
	_, stage, err := p.resume()
	expect.NoError(t, err)
	expect.Equal(t, "pieces in the resumed game", stage.Stats().Pieces, pieces)
}

func (p *person) rejoin(g *Game, stage *game.Stage) error {
	_, err := p.Rejoin(p.fixture.t.Context(), wire.RejoinGame{Game: g.ID(), Mode: g.mode, Progress: stage.Bookmark().Since(game.Bookmark{})})
	return err
}
