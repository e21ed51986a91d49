package game

import (
	"slices"
	"time"
)

// closingReserve is the bytes kept free for the inputs that close a full recording.
const closingReserve = 64

// A recorder holds a recording that is being made. Bytes are only ever added to it,
// so other goroutines can safely read those that it already has.
//
// When Zen starts a new recording, the recorder keeps the previous one in front of
// it. A follower that is behind can then be sent the end of one and the start
// of the other as one slice.
type recorder struct {
	data           []byte
	start          int           // where in data the current recording begins
	origin         time.Duration // when the current recording begins
	previousOrigin time.Duration // when the previous one began, if start is not 0
	last           time.Duration // the time of the latest input
	rate           inputRate
}

// current returns the bytes of the current recording.
func (r *recorder) current() []byte { return r.data[r.start:] }

func (r *recorder) full() bool { return len(r.current()) > MaxRecording-closingReserve }

func (r *recorder) add(in input) {
	r.data = in.appendTo(r.data, r.last)
	r.last = in.at
	r.rate.add(in.at)
}

// keep closes the recording that came before this one, and puts it in front.
func (r *recorder) keep(previous recorder) {
	previous.add(input{at: r.origin, action: endMarker})
	r.data = slices.Concat(previous.current(), r.data)
	r.start, r.previousOrigin = len(previous.current()), previous.origin
}

// from returns every byte from an offset in the recording that began at origin.
// It returns false if the recorder has no such place.
func (r *recorder) from(origin time.Duration, offset int) ([]byte, bool) {
	switch {
	case offset < 0:
		return nil, false
	case origin == r.origin && offset <= len(r.current()):
		return r.current()[offset:], true
	case origin == r.previousOrigin && offset < r.start:
		return r.data[offset:], true
	default:
		return nil, false
	}
}

// closeFullRecording deals with a recording that has reached its size or its
// span. In a mode with free play, a new recording starts where the current
// piece began. Any other game ends.
func (s *Stage) closeFullRecording() {
	if !s.mode.freePlay || s.mode.practice {
		s.recorder.add(input{at: s.now, action: Stop})
		s.finish(Stopped)
		return
	}
	level, handling, previous := s.level, s.keys.handling, s.recorder
	// Recordings are told apart by their origins, so no two may share one.
	origin := max(s.now, previous.origin+time.Millisecond)
	*s = *s.continuedFrom(origin, s.history[len(s.history)-1])
	s.recorder.keep(previous)
	s.SetLevel(s.now, level)
	s.SetHandling(s.now, handling)
}

// Recording returns the game up to now. The caller owns it.
func (s *Stage) Recording() Recording { return s.Bookmark().Recording() }

// Bookmark is a moment in a game. It costs nothing to take, and may be used by
// any goroutine while the game goes on.
type Bookmark struct {
	recorder recorder
	now      time.Duration
}

// Bookmark marks the game as it stands.
func (s *Stage) Bookmark() Bookmark {
	b := Bookmark{s.recorder, s.now}
	b.recorder.data = slices.Clip(b.recorder.data) // so that appending to it makes a copy
	return b
}

// Recording returns the game up to the bookmark. The caller owns it.
func (b Bookmark) Recording() Recording {
	return withChecksum(input{at: b.now, action: endMarker}.appendTo(b.recorder.current(), b.recorder.last))
}
