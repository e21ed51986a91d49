package game

import (
	"encoding/binary"
	"math"
	"time"
)

const (
	codeBits = 5         // an input's code shares a number with its delay
	maxArg   = 1<<14 - 1 // the largest argument of an input
)

func appendNumbers(data []byte, numbers ...uint64) []byte {
	for _, n := range numbers {
		data = binary.AppendUvarint(data, n)
	}
	return data
}

func appendBytes(data, bytes []byte) []byte {
	return append(appendNumbers(data, uint64(len(bytes))), bytes...)
}

// A reader takes numbers from a recording. After a fault it gives zeros.
type reader struct {
	version uint64
	data    []byte
	at      time.Duration // the time of the latest input
	failed  bool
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

// bytes reads a length and then that many bytes, which it does not copy.
func (r *reader) bytes() []byte {
	n := r.number(MaxRecording)
	if n > uint64(len(r.data)) {
		r.failed = true
		return nil
	}
	bytes := r.data[:n]
	r.data = r.data[n:]
	return bytes
}

// arguments returns how many arguments an input has in the short form, which
// never changes, and the most that this release understands in the long form.
func (a Action) arguments() (short, most int) {
	switch a {
	case receive, setLevel:
		return 1, 1
	case setInitial:
		return 2, 2
	case setHandling:
		return 3, 5
	default:
		return 0, 0
	}
}

// appendTo writes an input that follows one at the given time. It uses the
// short form whenever that holds the code and every argument that is not 0.
func (in input) appendTo(data []byte, previous time.Duration) []byte {
	delay := uint64((in.at - previous).Milliseconds()) << codeBits
	short, count := in.action.arguments()
	for count > short && in.args[count-1] == 0 {
		count--
	}
	if count == short && in.action < 1<<codeBits {
		data = appendNumbers(data, delay|uint64(in.action))
	} else {
		data = appendNumbers(data, delay|uint64(longForm), uint64(in.action), uint64(count))
	}
	for _, arg := range in.args[:count] {
		data = appendNumbers(data, uint64(arg))
	}
	return data
}

func (r *reader) input() input {
	first := r.number(uint64(maxSpan.Milliseconds()+1) << codeBits)
	r.at += time.Duration(first>>codeBits) * time.Millisecond
	in := input{at: r.at, action: Action(first % (1 << codeBits))}
	count, _ := in.action.arguments()
	switch {
	case r.version == 1 && in.action > Stop && in.action <= longForm:
		r.failed = true
	case in.action == longForm:
		in.action = Action(r.number(math.MaxUint8))
		_, most := in.action.arguments()
		count = int(r.number(uint64(most)))
	}
	for i := range count {
		in.args[i] = int(r.number(maxArg))
	}
	return in
}
