package shell

import (
	"sync/atomic"

	tea "charm.land/bubbletea/v2"
)

// jobs is the work that screens run outside the Update loop.
type jobs struct {
	pending []tea.Cmd   // for this Update to return
	working atomic.Bool // see RunAlone
}

// Run does some work off the Update loop. Its message goes to whichever screen is then on top.
func (j *jobs) Run(work tea.Cmd) { j.pending = append(j.pending, work) }

// RunAlone is Run for work that a key can ask for faster than it finishes. It
// does nothing while the last such work is still running.
func (j *jobs) RunAlone(work tea.Cmd) {
	if !j.working.Swap(true) {
		j.Run(func() tea.Msg {
			defer j.working.Store(false)
			return work()
		})
	}
}

func (j *jobs) takeJobs() tea.Cmd {
	pending := j.pending
	j.pending = nil
	return tea.Batch(pending...)
}
