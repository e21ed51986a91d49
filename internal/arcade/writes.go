package arcade

import (
	"errors"
	"time"

	"github.com/sshtris/sshtris/store"
)

const (
	maxPendingWrites = 64 // for one player
	retryEvery       = 5 * time.Second
	maxUnsaved       = 2000 // results that wait for the disk to recover,
	maxUnsavedBytes  = 32 << 20
)

var (
	errBusy     = errors.New("too many of your saves are waiting")
	errLeft     = errors.New("the session has ended")
	errDisk     = errors.New("the server's disk is full or failing")
	errPanicked = errors.New("the write panicked")
)

// Explain turns an error from the store into one for a player. A fault of the
// disk is logged, since its text is not for them.
func (a *Arcade) Explain(err error) error {
	if err == nil || store.IsRefusal(err) || errors.Is(err, errBusy) || errors.Is(err, errLeft) || errors.Is(err, errDisk) {
		return err
	}
	a.config.Log.Error("the store failed", "err", err)
	return errDisk
}

// A writeLine keeps one player's writes in order, across their connections.
type writeLine struct {
	last    chan struct{} // closed when the newest write is done
	pending int
}

// A writer is a player by their first key, or a guest by their visit.
type writer struct {
	key   store.Key
	guest *Visitor
}

// write runs a job after the player's earlier ones, whether or not the
// connection lives, and then calls done with the lock held. The caller holds it.
func (v *Visitor) write(job func() error, done func(error)) {
	if line := v.arcade.writes[v.writer()]; line != nil && line.pending >= maxPendingWrites {
		done(errBusy)
		return
	}
	v.mustWrite(job, done)
}

func (v *Visitor) writer() writer {
	if v.Guest() {
		return writer{guest: v}
	}
	return writer{key: v.Player().Keys[0]}
}

// mustWrite is write with no limit, for a job that something else bounds.
func (v *Visitor) mustWrite(job func() error, done func(error)) {
	a, key := v.arcade, v.writer()
	line := a.writes[key]
	if line == nil {
		line = &writeLine{}
		a.writes[key] = line
	}
	earlier, finished := line.last, make(chan struct{})
	line.last = finished
	line.pending++
	v.pending.Add(1)
	a.spawn("a write", func() {
		defer v.pending.Done()
		defer close(finished)
		if earlier != nil {
			<-earlier
		}
		err := errPanicked
		a.guard("a write", func() { err = job() })
		a.locked(func() {
			line.pending--
			if line.pending == 0 {
				delete(a.writes, key)
			}
			done(err)
		})
	})
}

// writeAndWait is write for a caller that does not hold the lock and can wait.
func (v *Visitor) writeAndWait(job func() error) error {
	result := make(chan error, 1)
	v.arcade.locked(func() {
		if v.gone { // a screen's command can outlive its session
			result <- errLeft
			return
		}
		v.write(job, func(err error) { result <- err })
	})
	return v.arcade.Explain(<-result)
}

// timed runs one write of a game, for the metrics.
func (a *Arcade) timed(write func() error) error {
	start := time.Now()
	err := write()
	a.config.Saved(time.Since(start), err)
	return err
}

// unsaved is the results that the disk refused, oldest first.
type unsaved struct {
	results []unsavedResult
	bytes   int
}

type unsavedResult struct {
	save  func() error
	bytes int
}

// saveResult saves a result now. If the disk fails, it keeps trying in the
// background for as long as the server runs, and reports that it will.
func (a *Arcade) saveResult(bytes int, save func() error) (retrying bool, err error) {
	if err = a.Explain(a.timed(save)); !errors.Is(err, errDisk) {
		return false, err
	}
	a.locked(func() {
		u := &a.unsaved
		if retrying = len(u.results) < maxUnsaved && u.bytes+bytes <= maxUnsavedBytes; retrying {
			u.results = append(u.results, unsavedResult{save, bytes})
			u.bytes += bytes
		}
	})
	return retrying, err
}

func (a *Arcade) retrySaves() {
	ticker := time.NewTicker(retryEvery)
	defer ticker.Stop()
	for {
		select {
		case <-a.stopping:
			return
		case <-ticker.C:
			a.guard("retrying saves", a.saveUnsaved)
		}
	}
}

// saveUnsaved saves waiting results until the disk fails again.
func (a *Arcade) saveUnsaved() {
	var waiting []unsavedResult
	a.locked(func() { waiting = a.unsaved.results })
	for _, result := range waiting {
		if err := a.timed(result.save); err != nil && !store.IsRefusal(err) {
			return
		}
		a.locked(func() {
			a.unsaved.results = a.unsaved.results[1:]
			a.unsaved.bytes -= result.bytes
		})
	}
	a.locked(func() {
		if len(a.unsaved.results) == 0 {
			a.unsaved.results = nil // lets go of the recordings
		}
	})
}
