package players

import (
	"context"
	"errors"

	"github.com/sshtris/sshtris/game"
	"github.com/sshtris/sshtris/internal/wire"
	"github.com/sshtris/sshtris/store"
)

// A Delivery is what an edge says has become of a solo game. The game's own link
// may have said the same already, and a Delivery may come twice.
type Delivery struct {
	Account store.Account `cbor:"1,keyasint"`
	Game    wire.GameID   `cbor:"2,keyasint"`
	Mode    game.Mode     `cbor:"3,keyasint"`
	Fate    Fate          `cbor:"4,keyasint"`
	Vouched wire.Vouched  `cbor:"5,keyasint"`
}

// Fate is what has become of a game.
type Fate uint8

// The fates.
const (
	Closed      Fate = iota // it is to be saved or suspended, as by [Solo.Close]
	Discarded               // as by [Solo.Discard]
	TrySpent                // it is a Daily, and a key has been pressed in it
	TryReturned             // it is a Daily that its edge's stop cut short
)

// ErrStillOpen refuses a Delivery for now. It should be tried again, as after [ErrDisk].
var ErrStillOpen error = refusal("the game is still open on a connection")

const errNothingNew refusal = "the server has the game as far as that already"

// Deliver acts on a Delivery, and returns once that is on the disk. Unless
// takeOver is set, it leaves a game that is still open to its connection.
func (p *Players) Deliver(ctx context.Context, d Delivery, takeOver bool) error {
	l, err := p.Login(d.Account, nil, nil)
	if err != nil {
		return err
	}
	l.AtEdge()
	switch d.Fate {
	case Closed:
		err = l.deliverClosed(ctx, d, takeOver)
	case Discarded:
		err = l.deliverDiscarded(d)
	case TrySpent, TryReturned:
		err = l.deliverTry(d)
	default:
		err = refusal("only a later release knows what to do with it")
	}
	_ = l.Close().Wait() // It only marks the end of the writes.
	switch {
	case errors.Is(err, errNothingNew), errors.Is(err, errNoSuchGame), errors.Is(err, errErased):
		return nil
	case err == nil && l.Unsaved(), errors.Is(err, errBusy):
		return ErrDisk // The next try finds out whether there is any more to wait for.
	default:
		return err
	}
}

func (l *Login) deliverClosed(ctx context.Context, d Delivery, takeOver bool) error {
	p := l.players
	receipt, err := l.adopt(ctx, d.Game, d.Mode, &d.Vouched, func(found foundGame, stage *game.Stage) error {
		p.mu.Lock()
		live := found.open != nil && !found.open.login.closed
		p.mu.Unlock()
		switch {
		case live && !stage.Over() && !found.isBehind(stage): // It is being closed, or has been resumed since.
			return errNothingNew
		case live && !takeOver:
			return ErrStillOpen
		case found.open == nil && !stage.Over() && p.hasReached(d.Game, stage.Result().Time):
			return errNothingNew
		default:
			return nil
		}
	})
	if receipt != nil && receipt.Outcome == wire.Retrying {
		return ErrDisk
	}
	return err
}

func (f foundGame) isBehind(stage *game.Stage) bool {
	frame, _ := f.open.Frame()
	return frame.Result.Time < stage.Result().Time
}

// deliverDiscarded leaves a game that is open on a live connection alone. That
// connection is about to discard it, or else has taken it over.
func (l *Login) deliverDiscarded(d Delivery) error {
	p := l.players
	if p.hasReached(d.Game, forGood) {
		return nil
	}
	return l.write(func() error {
		p.mu.Lock()
		s := l.findOpenLocked(uint64(d.Game))
		live := s != nil && !s.login.closed
		if s != nil && !live {
			s.noteEndLocked(ending)
			s.letGoLocked()
		}
		p.mu.Unlock()
		if live {
			return nil
		}
		return p.store.Discard(l.account.Key, d.Mode, uint64(d.Game))
	}).Wait()
}

func (l *Login) deliverTry(d Delivery) error {
	p, serial := l.players, uint64(d.Game)
	stage, err := d.Vouched.Recording.Play()
	if err != nil {
		return err
	}
	return l.write(func() error {
		p.mu.Lock()
		s := l.findOpenLocked(serial)
		erased := s != nil && s.erasedLocked()
		p.mu.Unlock()
		began, isDaily := p.dayOfDaily(stage.Setup(), d.Vouched.Began)
		switch {
		case erased || !isDaily || p.hasReached(d.Game, forGood):
			return nil
		case d.Fate == TryReturned:
			return p.store.ReturnDaily(l.account.Key, serial)
		}
		_, err := p.store.ClaimDaily(l.account, serial, began)
		return err
	}).Wait()
}
