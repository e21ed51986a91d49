package game

import (
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"slices"
	"time"
)

// Recording is a game as bytes: its replay, its suspended form and the proof
// of its score. In order, with numbers as unsigned varints:
//
//	rules version, mode, flags, seed
//	the time and position that it continues from, if flagged
//	each input: milliseconds since the last << 5 | its code, then its arguments
//	an input that marks the time reached
//	the CRC-32 of all that, in four bytes, big-endian
type Recording []byte

// MaxRecording is the most bytes that a Recording holds.
const MaxRecording = 1 << 20

const (
	rulesVersion = 1
	maxSpan      = 24 * time.Hour // of one recording, which bounds the work of playing it
	maxArg       = 1<<14 - 1
	codeBits     = 5
	tapeReserve  = 64 // bytes kept for the inputs that close a full recording

	flagChosen    = 1
	flagContinued = 2
)

var errDamaged = errors.New("the recording is damaged")

// A tape is a recording that is being made.
type tape struct {
	data   []byte
	origin time.Duration // when it starts
	last   time.Duration // of its latest input
}

func (t *tape) start(setup Setup, flags uint64) {
	if setup.Chosen {
		flags |= flagChosen
	}
	t.data = appendNumbers(make([]byte, 0, 512), rulesVersion, uint64(setup.Mode), flags, setup.Seed)
}

func (t *tape) add(in input) {
	t.data = appendNumbers(t.data, uint64((in.at-t.last).Milliseconds())<<codeBits|uint64(in.action))
	for _, arg := range in.args[:in.action.arguments()] {
		t.data = appendNumbers(t.data, uint64(arg))
	}
	t.last = in.at
}

func (t *tape) full() bool { return len(t.data) > MaxRecording-tapeReserve }

func (a Action) arguments() int {
	switch a {
	case receive, setLevel:
		return 1
	case setHandling:
		return 3
	default:
		return 0
	}
}

func appendNumbers(data []byte, numbers ...uint64) []byte {
	for _, n := range numbers {
		data = binary.AppendUvarint(data, n)
	}
	return data
}

// Recording returns the game up to now. The caller owns it.
func (s *Stage) Recording() Recording { return s.Bookmark().Recording() }

// Bookmark is a moment in a game. It costs nothing to take, and may be used by
// any goroutine while the game goes on.
type Bookmark struct {
	tape tape
	now  time.Duration
}

// Bookmark marks the game as it stands.
func (s *Stage) Bookmark() Bookmark {
	b := Bookmark{s.tape, s.now}
	b.tape.data = slices.Clip(b.tape.data) // a tape only grows, so this part is shared safely
	return b
}

// Recording returns the game up to the bookmark. The caller owns it.
func (b Bookmark) Recording() Recording {
	b.tape.add(input{at: b.now, action: endOfTape})
	return seal(b.tape.data)
}

func seal(body []byte) Recording {
	return binary.BigEndian.AppendUint32(body, crc32.ChecksumIEEE(body))
}

// A reader takes numbers from a recording. After a fault it gives zeros.
type reader struct {
	data   []byte
	at     time.Duration // of the latest input
	failed bool
}

func (r *reader) number(limit uint64) uint64 {
	n, size := binary.Uvarint(r.data)
	if r.failed || size <= 0 || n > limit {
		r.failed = true
		return 0
	}
	r.data = r.data[size:]
	return n
}

func (r *reader) input() input {
	code := r.number(uint64(maxSpan.Milliseconds()+1) << codeBits)
	r.at += time.Duration(code>>codeBits) * time.Millisecond
	in := input{at: r.at, action: Action(code % (1 << codeBits))}
	for i := range in.action.arguments() {
		in.args[i] = int(r.number(maxArg))
	}
	return in
}

// open checks a recording's seal and header. It returns the game as it began,
// and a reader at the first input.
func (rec Recording) open() (*Stage, reader, error) {
	end := len(rec) - crc32.Size
	if end < 0 || len(rec) > MaxRecording || crc32.ChecksumIEEE(rec[:end]) != binary.BigEndian.Uint32(rec[end:]) {
		return nil, reader{}, errDamaged
	}
	r := reader{data: rec[:end]}
	if version := r.number(maxArg); version != rulesVersion {
		return nil, r, fmt.Errorf("the recording has rules version %d, and this release plays version %d", version, rulesVersion)
	}
	mode := Mode(r.number(uint64(len(modes) - 1)))
	flags := r.number(flagChosen | flagContinued)
	setup := Setup{Mode: mode, Chosen: flags&flagChosen != 0, Seed: r.number(1<<64 - 1)}
	if flags&flagContinued == 0 {
		return New(setup), r, nil
	}
	r.at = time.Duration(r.number(maxCount)) * time.Millisecond
	from := r.position()
	if r.failed || !modes[mode].forgiving {
		return nil, r, errDamaged
	}
	return continuing(setup, r.at, from), r, nil
}

// length checks every input, and returns the time that the recording reaches.
func (r reader) length(s *Stage) (time.Duration, error) {
	for {
		in := r.input()
		switch {
		case r.failed, !s.setup.Mode.Allows(in.action), in.at > s.now+maxSpan, in.action == endOfTape && len(r.data) > 0:
			return 0, errDamaged
		case in.action == endOfTape:
			return in.at, nil
		}
	}
}

// outgrow deals with a game whose recording has reached its limit. A forgiving
// one starts a new recording where its current piece began; any other ends.
func (s *Stage) outgrow() {
	if !s.mode.forgiving {
		s.tape.add(input{at: s.now, action: Stop})
		s.finish(Stopped)
		return
	}
	level, handling := s.level, s.keys.handling
	*s = *continuing(s.setup, s.now, s.history[len(s.history)-1])
	s.SetLevel(s.now, level)
	s.SetHandling(s.now, handling)
}
