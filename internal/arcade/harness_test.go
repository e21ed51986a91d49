package arcade

import (
	"errors"
	"log/slog"
	"path/filepath"
	"slices"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/sshtris/sshtris/game"
	"github.com/sshtris/sshtris/internal/arcade/code"
	"github.com/sshtris/sshtris/internal/arcade/players"
	"github.com/sshtris/sshtris/internal/arcade/room"
	"github.com/sshtris/sshtris/internal/test/expect"
	"github.com/sshtris/sshtris/internal/wire"
	"github.com/sshtris/sshtris/store"
)

const tick = 100 * time.Millisecond // between two moves of the people in a test

// A fixture is an Arcade on a real store, with people whom the test moves.
type fixture struct {
	*Arcade
	tb     testing.TB
	path   string
	people []*person
	logs   expect.Output
}

func newFixture(tb testing.TB) *fixture {
	f := &fixture{tb: tb, path: filepath.Join(tb.TempDir(), "sshtris.db")}
	db, err := store.Open(f.path)
	expect.NoError(tb, err)
	config := Config{Store: db, Log: slog.New(slog.NewTextHandler(&f.logs, &slog.HandlerOptions{Level: slog.LevelWarn})), Guesses: new(code.Guesses), MaxBots: 500}
	config.Players = players.New(players.Config{Store: db, Log: config.Log, Guesses: config.Guesses})
	f.Arcade, err = New(config)
	expect.NoError(tb, err)
	tb.Cleanup(f.close)
	return f
}

func (f *fixture) close() {
	for len(f.people) > 0 {
		f.people[0].drop()
	}
	f.Close()
	expect.NoError(f.tb, errors.Join(f.config.Players.Close(), f.config.Store.Close()))
}

// simulate runs a test on a simulated clock. Everyone then drops, and the test
// fails if anything is left behind, or logged, or if the database is not sound.
func simulate(t *testing.T, test func(*testing.T, *fixture)) {
	t.Helper()
	synctest.Test(t, func(t *testing.T) {
		f := newFixture(t)
		test(t, f)
		for len(f.people) > 0 {
			f.people[0].drop()
		}
		f.pass(room.SeatHeld + time.Second)
		if len(f.rooms)+f.bots.Seated()+len(f.sessions)+len(f.seats.byKey)+len(f.queue.tickets) != 0 || f.queue.sweeping {
			t.Errorf("left behind: %d rooms, %d bots, %d sessions, %d keys with seats and the queue %+v",
				len(f.rooms), f.bots.Seated(), len(f.sessions), len(f.seats.byKey), f.queue)
		}
		if logs := f.logs.Take(); logs != "" {
			t.Errorf("the arcade logged:\n%s", logs)
		}
		f.close()
		_, err := store.Check(f.path)
		expect.NoError(t, err)
	})
}

// A person stands in for a session's screens. They lend the arcade no Stage, so
// it follows their inputs as it does a remote session's.
type person struct {
	*Session
	fixture *fixture
	drops   bool // each piece where it appears
	ended   atomic.Pointer[error]

	answer *wire.Answer
	room   *wire.Room
	dealt  *wire.Dealt
	stage  *game.Stage
	start  time.Time
	sent   game.Bookmark
}

// enter connects with a key made from id, or as a guest for "".
func (f *fixture) enter(id string) *person {
	f.tb.Helper()
	return f.enterAs(accountOf(id))
}

func accountOf(id string) store.Account {
	if id == "" {
		return store.Account{}
	}
	return store.Account{Key: store.Key("SHA256:" + id)}
}

func (f *fixture) enterAs(account store.Account) *person {
	f.tb.Helper()
	p := &person{fixture: f}
	var err error
	p.Session, err = f.Connect(Peer{Account: account, Wake: func() {}, End: func(cause error) { p.ended.Store(&cause) }})
	expect.NoError(f.tb, err)
	f.people = append(f.people, p)
	return p
}

func (p *person) drop() {
	p.fixture.people = without(p.fixture.people, p)
	p.Send(&wire.Leave{})
}

// ask sends a request that needs no disk, and returns its refusal.
func (p *person) ask(request wire.Request) error {
	p.answer = nil
	p.Send(&wire.Ask{Request: request})
	if p.poll(); p.answer.Refusal != "" {
		return errors.New(p.answer.Refusal)
	}
	return nil
}

func (p *person) do(request wire.Request) {
	p.fixture.tb.Helper()
	expect.NoError(p.fixture.tb, p.ask(request))
}

func (p *person) poll() {
	for _, event := range p.Poll() {
		p.hear(event)
	}
}

func (p *person) hear(event wire.Event) {
	switch e := event.(type) {
	case *wire.Answer:
		p.answer = e
		p.hear(e.Result)
	case *wire.Seated:
		p.room = e.Room
	case *wire.Room:
		p.room = e
	case *wire.Dealt:
		var err error
		p.stage, err = e.Recording.Play()
		expect.NoError(p.fixture.tb, err)
		p.dealt, p.start, p.sent = e, time.Now().Add(e.StartsIn), p.stage.Bookmark()
	case *wire.Garbage:
		if e.Game == p.dealt.Game {
			p.stage.Receive(p.stage.Now(), e.Rows)
		}
	}
}

func (p *person) move() {
	if p.poll(); p.stage == nil || p.stage.Over() || time.Now().Before(p.start) {
		return
	}
	if p.stage.Advance(time.Since(p.start)); p.drops {
		p.stage.Do(p.stage.Now(), game.HardDrop)
	}
	bookmark := p.stage.Bookmark()
	p.Send(&wire.Played{Game: p.dealt.Game, Progress: bookmark.Since(p.sent)})
	p.sent = bookmark
}

// sees returns the person's whole room, or nil if they are in none.
func (p *person) sees() *wire.Room {
	p.room = nil
	p.do(&wire.ReadRoom{Others: wire.MaxSeats})
	return p.room
}

func (p *person) await(phase wire.Phase) *wire.Room {
	p.fixture.tb.Helper()
	for start := time.Now(); p.sees().Phase != phase; p.fixture.pass(tick) {
		if time.Since(start) > 10*time.Minute {
			p.fixture.tb.Fatalf("still in phase %d, and not %d", p.room.Phase, phase)
		}
	}
	synctest.Wait()
	return p.sees()
}

func (f *fixture) pass(d time.Duration) {
	for range d / tick {
		time.Sleep(tick)
		synctest.Wait()
		for _, p := range slices.Clone(f.people) {
			p.move()
		}
		synctest.Wait()
	}
}

// enqueue puts people in the queue, and waits for it to be swept.
func (f *fixture) enqueue(people ...*person) {
	f.tb.Helper()
	for _, p := range people {
		p.do(&wire.JoinQueue{})
	}
	f.pass(sweepEvery)
}

// duel returns ann and bob in a duel that they both know of, and that bob will lose.
func (f *fixture) duel() (ann, bob *person) {
	ann, bob = f.enter("ann"), f.enter("bob")
	bob.drops = true
	f.enqueue(ann, bob)
	ann.sees()
	bob.sees()
	return ann, bob
}

func (f *fixture) stored(id string) store.Player {
	f.tb.Helper()
	synctest.Wait()
	player, err := f.config.Store.Player(accountOf(id).Key)
	expect.NoError(f.tb, err)
	return player
}
