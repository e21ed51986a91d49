package review

import (
	"sync/atomic"

	tea "charm.land/bubbletea/v2"

	"github.com/sshtris/sshtris/game"
	"github.com/sshtris/sshtris/internal/learn/coach"
	"github.com/sshtris/sshtris/ui/internal/shell"
)

// stepsInBatch is how many of the coach's steps are made between two Updates.
const stepsInBatch = 4

// A Job makes a review off the Update loop, a batch of steps at a time. Each batch
// is started by an Update of the screen that wants it, so leaving that screen stops it.
type Job struct {
	Review   *coach.Review // nil until it is ready
	Err      error
	Progress float64

	// While busy, only the batch's goroutine may touch the fields after it.
	busy   atomic.Bool
	work   *coach.Work
	review *coach.Review
	err    error
}

// batchDoneMsg only causes an Update. Another screen may get it, so it carries nothing.
type batchDoneMsg struct{}

// NewJob returns the job of reviewing one player's rounds.
func NewJob(rounds []game.Recording) *Job { return &Job{work: coach.Begin(rounds)} }

// Drive takes in the last batch if it is done, and starts the next.
func (j *Job) Drive(a *shell.App) {
	if j.busy.Load() || j.work == nil {
		return
	}
	j.Review, j.Err, j.Progress = j.review, j.err, j.work.Progress()
	if j.Review != nil || j.Err != nil {
		j.work = nil
		return
	}
	j.busy.Store(true)
	a.Run(func() tea.Msg {
		for i := 0; i < stepsInBatch && j.review == nil && j.err == nil; i++ {
			j.review, j.err = j.work.Step()
		}
		j.busy.Store(false)
		return batchDoneMsg{}
	})
}
