package players

import (
	"context"

	"github.com/sshtris/sshtris/game"
	"github.com/sshtris/sshtris/internal/job"
)

// openInTurns opens a game that has to be played back first. It waits for the
// disk and a worker.
//
// A long game takes long to play back, and must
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

// readInTurn puts work in line that changes nothing.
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

func (l *Login) playBack(ctx context.Context, recording game.Recording) (stage *game.Stage, err error) {
	err = l.jobs.Run(ctx, func(j *job.Job) error {
		stage, err = recording.PlayInSteps(j.Pause)
		return err
	})
	return stage, err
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
