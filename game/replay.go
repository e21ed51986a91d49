package game

import "time"

// Replay plays a recording back. Its times count from the recording's start.
type Replay struct {
	recording Recording
	origin    time.Duration
	length    time.Duration
	at        time.Duration
	stage     *Stage
	reader    reader
	upcoming  input
	onAction  func(Action)
}

// NewReplay checks a recording and stands at its start. The recording must not
// change while the Replay is in use.
func NewReplay(rec Recording) (*Replay, error) {
	r := &Replay{recording: rec}
	if err := r.rewind(); err != nil {
		return nil, err
	}
	return r, nil
}

// rewind goes back to the start.
func (r *Replay) rewind() error {
	stage, reader, err := r.recording.open()
	if err != nil {
		return err
	}
	if r.stage == nil { // Finding the length reads every input, so it is done once.
		end, err := reader.length(stage)
		if err != nil {
			return err
		}
		r.origin, r.length = stage.now, end-stage.now
	} else {
		stage.onLock = r.stage.onLock
	}
	r.stage, r.reader, r.at = stage, reader, 0
	r.upcoming = r.reader.input()
	return nil
}

// Setup returns how the game began.
func (r *Replay) Setup() Setup { return r.stage.setup }

// Length returns how long the recording lasts.
func (r *Replay) Length() time.Duration { return r.length }

// Snapshot returns the game at the time last sought.
func (r *Replay) Snapshot() Snapshot { return r.stage.Snapshot() }

// Seek moves to a time, forward or back.
func (r *Replay) Seek(to time.Duration) {
	for arrived := false; !arrived; {
		arrived = r.Approach(to)
	}
}

// approachSteps is how many inputs, or seconds without one, Approach plays.
const approachSteps = 1000

// Approach is Seek, except that it stops after about a millisecond's work. It
// reports whether it arrived. The longest recordings take a second in all.
func (r *Replay) Approach(to time.Duration) (arrived bool) {
	to = min(max(to, 0), r.length)
	if to < r.at {
		_ = r.rewind() // it has passed every check once already
	}
	for range approachSteps {
		next := min(to, r.at+time.Second)
		if r.upcoming.action != endMarker && r.upcoming.at <= r.origin+next {
			r.announce(r.upcoming)
			r.stage.apply(r.upcoming)
			r.at, r.upcoming = r.upcoming.at-r.origin, r.reader.input()
			continue
		}
		r.stage.Advance(r.origin + next)
		r.at = next
		if next == to {
			return true
		}
	}
	return false
}

// OnLock is [Stage.OnLock] for the pieces that the Replay plays from now on. A
// seek backwards plays them again from the first.
func (r *Replay) OnLock(locking func(Snapshot)) { r.stage.onLock = locking }

// OnAction has a function called just before each of the player's actions that
// the Replay plays from now on. It may call Snapshot, and nothing else.
func (r *Replay) OnAction(acting func(Action)) { r.onAction = acting }

func (r *Replay) announce(in input) {
	if r.onAction == nil || in.action >= actions {
		return
	}
	r.stage.Advance(in.at)
	if !r.stage.Over() {
		r.onAction(in.action)
	}
}

// Next returns when the game next changes, or false at the end of the recording.
func (r *Replay) Next() (time.Duration, bool) {
	next := r.upcoming.at
	if own, playing := r.stage.Next(); playing {
		next = min(next, own)
	}
	return next - r.origin, r.at < r.length
}

// Play runs a recording to its end, and returns the game exactly as it stood.
// If that was not over, it can be played on.
func (rec Recording) Play() (*Stage, error) {
	return rec.PlayInSteps(func() error { return nil })
}

// PlayInSteps is Play with a call of pause after each millisecond or so of work.
// It gives up if pause returns an error.
func (rec Recording) PlayInSteps(pause func() error) (*Stage, error) {
	r, err := NewReplay(rec)
	if err != nil {
		return nil, err
	}
	for !r.Approach(r.length) {
		if err := pause(); err != nil {
			return nil, err
		}
	}
	return r.stage, nil
}

// Splits returns the time at which each line of a recording was cleared.
func (rec Recording) Splits() ([]time.Duration, error) {
	r, err := NewReplay(rec)
	if err != nil {
		return nil, err
	}
	var splits []time.Duration
	before := r.stage.stats.Lines
	for at, more := r.Next(); more; at, more = r.Next() {
		r.Seek(at)
		for len(splits) < r.stage.stats.Lines-before {
			splits = append(splits, at)
		}
	}
	return splits, nil
}
