package game

import (
	"bytes"
	"errors"
	"time"
)

// Progress is what a game has added to its recording, for a Stage that follows it.
type Progress struct {
	Origin time.Duration // when the recording began, which tells one of Zen's from the next
	Offset int           // where in that recording Data begins
	Data   []byte        // may run on into Zen's next recording; it is shared, and must not be changed
	Time   time.Duration // what the game's clock has reached
}

// Since returns the progress from an earlier bookmark of the same game to this
// one. The zero Bookmark gives all that the game holds, which is its current
// recording and, in Zen, the one before. It does not allocate.
func (b Bookmark) Since(earlier Bookmark) Progress {
	p := Progress{Origin: earlier.recorder.origin, Offset: len(earlier.recorder.current()), Time: b.now}
	var found bool
	if p.Data, found = b.recorder.from(p.Origin, p.Offset); found {
		return p
	}
	p.Origin, p.Offset, p.Data = b.recorder.origin, 0, b.recorder.data
	if b.recorder.start > 0 {
		p.Origin = b.recorder.previousOrigin
	}
	return p
}

var (
	errGap        = errors.New("part of the game is missing")
	errContradict = errors.New("the game differs from what is already known of it")
	errBadInput   = errors.New("the game has an input that is malformed, or that its mode does not allow")
	errEarlyInput = errors.New("the game has an input earlier than a time that it had already reached")
	errLateInput  = errors.New("the game has an input later than its clock")
	errAfterEnd   = errors.New("the game has an input after its end")
	errTooFast    = errors.New("the game has more inputs in one second than a player can make")
	errBadTime    = errors.New("the game's clock is outside the span of its recording")
)

// Follow brings the Stage level with another that is being played elsewhere.
// Both must have begun alike: from the same Setup, or by playing the same
// Recording. Progress that it has already seen, in whole or in part, does no harm.
//
// Only inputs and the time are taken from p, and nothing in it is trusted. At
// the first fault Follow returns an error, and the Stage stays a valid game
// with the inputs that came before the fault. It never runs past p.Time, so a
// caller bounds the work by checking p.Time and the length of p.Data.
func (s *Stage) Follow(p Progress) error {
	origin, offset, data := p.Origin, p.Offset, p.Data
	for {
		known, found := s.recorder.from(origin, offset)
		if !found {
			return errGap
		}
		shared := min(len(known), len(data))
		if !bytes.Equal(known[:shared], data[:shared]) {
			return errContradict
		}
		data = data[shared:]
		if len(data) == 0 {
			break
		}
		// The input adds to this Stage's own recording. The next pass checks those
		// bytes against the sender's, and steps over them.
		origin, offset = s.recorder.origin, len(s.recorder.current())
		if err := s.followInput(data, p.Time); err != nil {
			return err
		}
	}
	if p.Time < 0 || p.Time > s.recorder.origin+maxSpan {
		return errBadTime
	}
	s.Advance(p.Time)
	return nil
}

// followInput acts on the input with which data begins. Unless it fails, the
// recording has grown when it returns.
func (s *Stage) followInput(data []byte, clock time.Duration) error {
	r := reader{version: recordingVersion, data: data, at: s.recorder.last}
	in := r.input()
	limit := s.recorder.origin + maxSpan
	var encoded [closingReserve]byte
	switch {
	case r.failed, !in.valid(s.setup.Mode), !bytes.HasPrefix(data, in.appendTo(encoded[:0], s.recorder.last)):
		return errBadInput
	case s.Over():
		return errAfterEnd
	case in.at < s.now:
		return errEarlyInput
	case in.at > clock:
		return errLateInput
	case in.at > limit:
		return errBadTime
	case in.action == endMarker && in.at < limit:
		return errBadInput
	case s.recorder.rate.during(in.at) >= MaxInputsPerSecond:
		return errTooFast
	}
	origin, length := s.recorder.origin, len(s.recorder.data)
	s.Advance(in.at)
	switch {
	case s.recorder.origin != origin || len(s.recorder.data) != length:
		// The recording reached its span, and the Stage closed it by itself.
	case s.Over():
		return errAfterEnd
	default:
		s.applyLive(in)
	}
	return nil
}
