package players

import (
	"bytes"
	"context"
	"errors"
	"time"

	"github.com/sshtris/sshtris/game"
	"github.com/sshtris/sshtris/internal/arcade/follow"
	"github.com/sshtris/sshtris/internal/wire"
)

// An edge's solo games play on while the home is away, and it deals new ones. So
// the home takes an edge's word for a game that it has never heard of.

// AtEdge says that the login's games are played on an edge, whose clock needs no
// check. Call it before the login has any.
func (l *Login) AtEdge() { l.atEdge = true }

// findVouched is findGame for an edge. A game that is new to the home has no recording.
func (l *Login) findVouched(id wire.GameID, mode game.Mode) (foundGame, error) {
	found, err := l.findGame(id, mode)
	if errors.Is(err, errNoSuchGame) && !l.players.hasReached(id, forGood) {
		return foundGame{}, nil
	}
	return found, err
}

// adopt is Rejoin for a game that an edge vouches for. If check is not nil, it is
// called in the turn that would open the game, and can refuse to.
func (l *Login) adopt(ctx context.Context, id wire.GameID, mode game.Mode, vouched *wire.Vouched, check func(foundGame, *game.Stage) error) (*wire.Receipt, error) {
	open := func(found foundGame, stage *game.Stage) error {
		if check != nil {
			if err := check(found, stage); err != nil {
				return err
			}
		}
		return l.openAdopted(id, stage, found, vouched)
	}
	return l.reopen(
		func() (foundGame, error) { return l.findVouched(id, mode) },
		func(found foundGame) (*game.Stage, error) {
			return l.furtherOf(ctx, vouched.Recording, found.recording)
		},
		open)
}

// furtherOf plays two recordings of one game, and returns the one that got further.
func (l *Login) furtherOf(ctx context.Context, vouched, own game.Recording) (*game.Stage, error) {
	further, err := l.playBack(ctx, vouched)
	if err != nil || own == nil || bytes.Equal(vouched, own) {
		return further, err
	}
	other, err := l.playBack(ctx, own)
	if err != nil {
		return nil, err
	}
	if other.Now() > further.Now() {
		further, other = other, further
	}
	a, b := further.Bookmark().Since(game.Bookmark{}), other.Bookmark().Since(game.Bookmark{})
	switch {
	case a.Origin != b.Origin: // Zen has begun another recording since, so they cannot be compared.
		return further, nil
	case bytes.HasPrefix(a.Data, b.Data):
		return further, nil
	case bytes.HasPrefix(b.Data, a.Data) && other.Now() == further.Now():
		return other, nil
	default:
		return nil, errDiverged
	}
}

func (l *Login) openAdopted(id wire.GameID, stage *game.Stage, found foundGame, vouched *wire.Vouched) error {
	s := l.newSolo(stage, uint64(id))
	s.follower, s.resumed = follow.From(stage), true
	if found.recording != nil {
		s.clock = found.clock // which remembers a fault from before the game came to the edge
	}
	s.began, s.hasTry = l.players.dayOfDaily(stage.Setup(), vouched.Began)
	if l.Guest() {
		s.hasTry = false
	}
	if stage.Over() && vouched.At.Before(time.Now()) {
		s.ended = vouched.At
	}
	if found.open != nil {
		if err := l.takeFrom(found.open); err != nil {
			return err
		}
	}
	frame := s.follower.Frame // Once it is open, the follower is the session's.
	s.openPlayedBack()
	s.actOn(&frame, found.played)
	return nil
}

// dayOfDaily returns a moment in the day whose Daily a game is, if it is one. An
// edge's clock may be on the other side of midnight from the one that dealt it.
func (p *Players) dayOfDaily(setup game.Setup, about time.Time) (began time.Time, ok bool) {
	for _, off := range []time.Duration{0, -time.Minute, time.Minute} {
		if began := about.Add(off); setup.Mode == game.Daily && !setup.Chosen && p.store.DailySeed(began) == setup.Seed {
			return began, true
		}
	}
	return about, false
}
