package game

import (
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"math"
	"time"
)

// Recording is a game as bytes: its replay, its suspended form and the proof
// of its score. It holds how the game began, each input with its time, the time
// reached and a checksum. docs/formats.md gives the format.
type Recording []byte

// MaxRecording is the most bytes that a Recording holds.
const MaxRecording = 1 << 20

const (
	recordingVersion = 2              // the one that is written; every earlier one is read
	maxSpan          = 24 * time.Hour // of one recording, which bounds the work of playing it
)

// The flags of a header. Most announce a section.
const (
	flagChosen = 1 << iota
	flagContinued
	flagRules
	flagBoard
	flagQueue
	flagLevel
	// flagFinesse is on every new game. Recordings without it keep the faults that
	// they were played with, which ignore gravity and excuse any soft drop.
	flagFinesse

	knownFlags    = 1<<iota - 1
	version1Flags = flagChosen | flagContinued
)

var (
	errDamaged = errors.New("the recording is damaged")
	// errUnreadable is for bytes that match their checksum but make no sense.
	errUnreadable = errors.New("the recording is damaged, or was made by a newer release")
)

// header returns the start of a recording, with room for its first inputs.
func (s *Stage) header(flags uint64) []byte {
	setup := &s.setup
	if !s.oldFinesse {
		flags |= flagFinesse
	}
	if setup.Chosen {
		flags |= flagChosen
	}
	var sections []byte
	if setup.Rules != Guideline {
		flags |= flagRules
		sections = appendNumbers(sections, uint64(setup.Rules))
	}
	if setup.Board.Top() > 0 {
		flags |= flagBoard
		sections = appendBytes(sections, setup.Board.bytes())
	}
	if setup.Queue != "" {
		flags |= flagQueue
		sections = appendBytes(sections, []byte(setup.Queue))
	}
	if setup.Level != 0 {
		flags |= flagLevel
		sections = appendNumbers(sections, uint64(setup.Level))
	}
	data := appendNumbers(make([]byte, 0, 512), recordingVersion, uint64(setup.Mode), flags, setup.Seed)
	return append(data, sections...)
}

func (r *reader) header() (setup Setup, flags uint64) {
	setup.Mode = Mode(r.number(uint64(len(modes) - 1)))
	if r.version == 1 {
		flags = r.number(version1Flags)
	} else {
		flags = r.number(knownFlags)
	}
	setup.Chosen, setup.Seed = flags&flagChosen != 0, r.number(math.MaxUint64)
	if flags&flagRules != 0 {
		setup.Rules = Rules(r.number(math.MaxUint8))
	}
	if flags&flagBoard != 0 && setup.Board.UnmarshalBinary(r.bytes()) != nil {
		r.failed = true
	}
	if flags&flagQueue != 0 {
		setup.Queue = Queue(r.bytes())
	}
	if flags&flagLevel != 0 {
		setup.Level = int(r.number(MaxLevel))
	}
	return setup, flags
}

func withChecksum(body []byte) Recording {
	return binary.BigEndian.AppendUint32(body, crc32.ChecksumIEEE(body))
}

// open checks a recording's checksum and header. It returns the game as it
// began, and a reader at the first input.
func (rec Recording) open() (*Stage, reader, error) {
	end := len(rec) - crc32.Size
	if end < 0 || len(rec) > MaxRecording || crc32.ChecksumIEEE(rec[:end]) != binary.BigEndian.Uint32(rec[end:]) {
		return nil, reader{}, errDamaged
	}
	r := reader{data: rec[:end]}
	r.version = r.number(maxArg)
	if r.version < 1 || r.version > recordingVersion {
		return nil, r, fmt.Errorf("the recording has rules version %d, and this release plays versions 1 to %d", r.version, recordingVersion)
	}
	setup, flags := r.header()
	if r.failed {
		return nil, r, errUnreadable
	}
	if err := setup.Validate(); err != nil {
		return nil, r, fmt.Errorf("the recording cannot be played: %w", err)
	}
	s := New(setup)
	s.oldFinesse = flags&flagFinesse == 0
	if flags&flagContinued == 0 {
		s.recorder.data = s.header(0)
		return s, r, nil
	}
	r.at = time.Duration(r.number(maxCount)) * time.Millisecond
	from := r.position(setup.Queue)
	if r.failed || !modes[setup.Mode].freePlay {
		return nil, r, errUnreadable
	}
	return s.continuedFrom(r.at, from), r, nil
}

// length checks every input, and returns the time that the recording reaches.
func (r reader) length(s *Stage) (time.Duration, error) {
	for {
		in := r.input()
		switch {
		case r.failed, !in.valid(s.setup.Mode), in.at > s.now+maxSpan, in.action == endMarker && len(r.data) > 0:
			return 0, errUnreadable
		case in.action == endMarker:
			return in.at, nil
		}
	}
}
