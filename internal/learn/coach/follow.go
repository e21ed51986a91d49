package coach

import (
	"slices"
	"time"

	"github.com/sshtris/sshtris/game"
	"github.com/sshtris/sshtris/internal/bot"
)

// maxKeys is how many of one piece's keys are kept. Any more are only counted.
const maxKeys = 40

// A Move is how one piece was played.
type Move struct {
	Round  int           // counted from 0
	Piece  int           // counted from 1, in its round
	At     time.Duration // when it locked, from the start of its recording
	Before game.Snapshot // what the player saw as they began it
	Played bot.Placement

	// Keys steered it, after any hold. A direction that was held until it repeated
	// is PressLeft or PressRight, and one that was only tapped is Left or Right.
	Keys    []game.Action
	Presses int // those of them that finesse counts

	clear     game.Clear // zero if it cleared no line
	fault     bool
	fewest    []game.Action // if it is a fault
	lost      bool          // the game was beyond saving by then
	opening   int           // its place among the pieces since the well was empty, or 0 if any of the earlier ones cleared
	toppedOut bool          // it lost the game
	heldKeys  bool          // the player's keyboard reported releases
}

// A Follower plays a recording, and knows how each piece was played.
type Follower struct {
	replay *game.Replay
	origin time.Duration
	onMove func(*Move) // may be nil
	followed
}

// followed is what a Follower forgets when it goes back to the start.
type followed struct {
	move   Move // the piece in play or, until the next one gets a key, the last
	state  moveState
	atLock game.Snapshot    // as the last piece locked
	column int              // where the piece should be, unless a held key has repeated
	keys   []game.Action    // every key of the move, with its hold and its drop
	locks  [2]time.Duration // when the last two pieces locked, in order
}

type moveState uint8

const (
	awaited moveState = iota // The piece has had no key yet.
	steered                  // It has had one.
	locked                   // It has locked, but what came of that is not yet known.
)

// Follow checks a recording, and stands at its start.
func Follow(recording game.Recording) (*Follower, error) {
	replay, err := game.NewReplay(recording)
	if err != nil {
		return nil, err
	}
	f := &Follower{replay: replay, origin: replay.Snapshot().Time}
	replay.OnAction(f.act)
	replay.OnLock(f.lock)
	return f, nil
}

// Length is [game.Replay.Length].
func (f *Follower) Length() time.Duration { return f.replay.Length() }

// Snapshot is [game.Replay.Snapshot].
func (f *Follower) Snapshot() game.Snapshot { return f.replay.Snapshot() }

// Next is [game.Replay.Next].
func (f *Follower) Next() (time.Duration, bool) { return f.replay.Next() }

// Approach is [game.Replay.Approach], to a whole millisecond.
func (f *Follower) Approach(to time.Duration) (arrived bool) {
	if to = max(to, 0).Truncate(time.Millisecond); to < f.replay.Snapshot().Time-f.origin {
		f.followed = followed{}
	}
	arrived = f.replay.Approach(to)
	now := f.replay.Snapshot()
	f.catchUp(&now)
	return arrived
}

// Keys returns what was pressed for the piece in play or, if nothing yet, for
// the last. The slice is good until the Follower next moves.
func (f *Follower) Keys() []game.Action { return f.keys }

// LockBefore returns when the last piece locked before a time, or 0. The time
// must be no earlier than the Follower stands.
func (f *Follower) LockBefore(at time.Duration) time.Duration {
	if f.locks[1] < at {
		return f.locks[1]
	}
	return f.locks[0]
}

// catchUp takes in what has happened since the last action or lock.
func (f *Follower) catchUp(now *game.Snapshot) {
	switch m := &f.move; {
	case f.state == locked:
		m.toppedOut = now.End == game.ToppedOut
		if now.Faults > f.atLock.Faults {
			// An old recording also counts faults for which no shorter route works.
			m.fewest, m.fault = FewestKeys(&f.atLock, m.Played.Block, slices.Contains(m.Keys, game.TurnHalf), m.heldKeys)
		}
		if now.Lines > f.atLock.Lines {
			m.clear = now.Last
		}
		if now.Spins > f.atLock.Spins {
			m.Played.Spin = now.Last.Spin
		}
		if f.state = awaited; f.onMove != nil {
			f.onMove(m)
		}
	case f.state == steered && now.Block.X < f.column:
		f.repeated(game.Left, game.PressLeft)
	case f.state == steered && now.Block.X > f.column:
		f.repeated(game.Right, game.PressRight)
	}
	f.column = now.Block.X
}

// repeated notes that the latest press of a direction was held, and not tapped.
func (f *Follower) repeated(tap, held game.Action) {
	for _, keys := range [...][]game.Action{f.move.Keys, f.keys} {
		for i, key := range slices.Backward(keys) {
			if key == tap || key == held {
				keys[i] = held
				break
			}
		}
	}
}

func (f *Follower) begin(now *game.Snapshot) {
	if f.state == steered {
		return
	}
	f.state, f.keys = steered, f.keys[:0]
	f.move = Move{Piece: now.Pieces + 1, Before: *now, heldKeys: f.move.heldKeys}
	if now.Mode.Has(game.Tetrominoes) {
		f.move.Before.Block = now.Spawn(now.Block.Kind)
	}
}

func (f *Follower) lock(now game.Snapshot) {
	f.catchUp(&now)
	f.begin(&now)
	if f.move.Before.Block.Kind == game.Empty { // Its first key came before it had entered.
		f.move.Before = now
		f.move.Before.Block = now.Spawn(now.Block.Kind)
	}
	f.move.At, f.move.Played.Block, f.move.Played.Hold = now.Time-f.origin, now.Block, !now.CanHold
	f.state, f.atLock = locked, now
	if f.move.At > f.locks[1] {
		f.locks = [2]time.Duration{f.locks[1], f.move.At}
	}
}

func (f *Follower) act(action game.Action) {
	now, m := f.replay.Snapshot(), &f.move
	f.catchUp(&now)
	if !isPress(action) {
		return
	}
	key := action
	switch action {
	case game.Undo, game.Redo:
		f.state, f.keys = awaited, append(f.keys[:0], action)
		return
	case game.Left, game.Right:
		m.heldKeys = false
	case game.PressLeft, game.ChargeLeft:
		key, m.heldKeys = game.Left, true
	case game.PressRight, game.ChargeRight:
		key, m.heldKeys = game.Right, true
	case game.PressDown:
		key = game.SoftDrop
	}
	f.begin(&now)
	if len(f.keys) == maxKeys {
		f.keys = slices.Delete(f.keys, 0, 1)
	}
	f.keys = append(f.keys, key)
	switch key {
	case game.Hold:
		f.hold(&now)
	case game.HardDrop, game.SoftDrop, game.Floor:
	default:
		if m.Presses++; len(m.Keys) < maxKeys {
			m.Keys = append(m.Keys, key)
		}
		f.column = press(&now, now.Block, key).X
	}
}

func (f *Follower) hold(now *game.Snapshot) {
	if now.CanHold {
		f.move.Keys, f.move.Presses, f.column = nil, 0, game.Spawn(bot.SwappedIn(now)).X
	}
}
