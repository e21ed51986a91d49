package players

import (
	"cmp"
	"context"

	"github.com/sshtris/sshtris/game"
	"github.com/sshtris/sshtris/internal/budget"
)

// openInTurns opens a game that has to be played back first. It waits for the
// disk and the budget.
//
// A long game takes long to play back, the more so on a spent budget, and must
// not hold up the player's line meanwhile: an opponent's result may be in it. So
// turn is called to find the game, playBack is called outside the line, and turn is
// called again to open it. If the game has changed by then, turn reports that it is
// not done, and the game is played back again.
func (l *Login) openInTurns(turn func() (done bool, err error), playBack func() error) error {
	for {
		var done bool
		err := l.readInTurn(func() (err error) {
			done, err = turn()
			return err
		}).Wait()
		if err != nil || done {
			return err
		}
		if err := playBack(); err != nil {
			return err
		}
	}
}

// readInTurn puts work in line that is not charged for as a write.
func (l *Login) readInTurn(run func() error) *Write {
	p := l.players
	p.mu.Lock()
	defer p.mu.Unlock()
	if l.closed {
		return finished(refusal("the session has ended"))
	}
	w := &Write{readOnly: true, run: run}
	p.enqueueLocked(w, l)
	return w
}

func (l *Login) playBack(ctx context.Context, recording game.Recording) (*game.Stage, error) {
	stopwatch := budget.Stopwatch{Budget: l.budget}
	defer stopwatch.Stop()
	pause := func() error { return cmp.Or(context.Cause(ctx), stopwatch.Start(ctx)) }
	if err := pause(); err != nil {
		return nil, err
	}
	return recording.PlayInSteps(pause)
}

func (s *Solo) openPlayedBack() {
	l := s.login
	l.players.mu.Lock()
	defer l.players.mu.Unlock()
	s.openLocked()
	if l.closed { // The session ended while its game was being played back.
		s.closeLocked()
	}
}
