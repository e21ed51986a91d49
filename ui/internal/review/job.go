package review

import (
	"time"

	tea "charm.land/bubbletea/v2"

	"github.com/sshtris/sshtris/game"
	"github.com/sshtris/sshtris/internal/learn/coach"
	"github.com/sshtris/sshtris/internal/terminal"
)

// stepsInTick is how many of the coach's steps are made between two frames.
const stepsInTick = 4

// A Job makes a review in steps, on the ticks of the screen that wants it. Keys are
// answered between the steps, and leaving the screen stops the work.
type Job struct {
	Review *coach.Review // nil until it is ready
	Err    error
	work   *coach.Work // nil once there is a Review or an Err
}

// NewJob returns the job of reviewing one player's rounds.
func NewJob(rounds []game.Recording) *Job { return &Job{work: coach.Begin(rounds)} }

// Update does more of the work if the message is a pooled tick. It ignores other
// ticks, because key presses can trigger them and the pool's limits do not apply to them.
func (j *Job) Update(msg tea.Msg) {
	if msg != (terminal.TickMsg{Pooled: true}) {
		return
	}
	for i := 0; i < stepsInTick && j.work != nil; i++ {
		if j.Review, j.Err = j.work.Step(); j.Review != nil || j.Err != nil {
			j.work = nil
		}
	}
}

// NextTick is now while there is work to do, and otherwise zero.
func (j *Job) NextTick() time.Time {
	if j.work == nil {
		return time.Time{}
	}
	return time.Now()
}
