package store

import (
	"bytes"
	"encoding/binary"
	"math"
	"time"

	"github.com/sshtris/sshtris/game"
)

// fromFormat1 decodes a value of format 1, which is its fields in a fixed
// order: numbers as unsigned varints, and text and lists after their length.
func fromFormat1(b bucket, key, body []byte) (value, error) {
	r := &format1Reader{data: body}
	var v value
	switch {
	case b == playersBucket:
		v = r.record()
	case b == replaysBucket:
		v = r.recordings()
	case b == bansBucket:
		v = r.ban()
	case b == metaBucket && bytes.Equal(key, ledgerKey):
		v = r.ledger()
	case b == metaBucket && !bytes.Equal(key, formatKey):
		v = new(readBytes[text](r))
	default:
		v = new(readNumber[number](r))
	}
	if r.failed || len(r.data) > 0 {
		return nil, errMalformed
	}
	return v, nil
}

// A format1Reader takes fields from the front of data. After a fault it gives zeros.
type format1Reader struct {
	data   []byte
	failed bool
}

func readNumber[T ~int | ~int64 | ~uint8 | ~uint32 | ~uint64](r *format1Reader) T {
	n, size := binary.Uvarint(r.data)
	if r.failed || size <= 0 || uint64(T(n)) != n {
		r.failed = true
		return 0
	}
	r.data = r.data[size:]
	return T(n)
}

func readBytes[T ~string | ~[]byte](r *format1Reader) T {
	n := r.length()
	b := bytes.Clone(r.data[:n])
	r.data = r.data[n:]
	return T(b)
}

func readList[T any](r *format1Reader, item func(*format1Reader) T) []T {
	var items []T
	for range r.length() {
		items = append(items, item(r))
	}
	return items
}

// length reads the length of something whose items take a byte or more each.
func (r *format1Reader) length() int {
	n := readNumber[int](r)
	if n < 0 || n > len(r.data) {
		r.failed = true
		return 0
	}
	return n
}

func (r *format1Reader) flag() bool     { return readNumber[uint8](r) != 0 }
func (r *format1Reader) float() float64 { return math.Float64frombits(readNumber[uint64](r)) }

func (r *format1Reader) time() time.Time {
	return time.Unix(readNumber[int64](r), readNumber[int64](r)).UTC()
}

func (r *format1Reader) record() *record {
	p := &record{
		ID:        readNumber[uint64](r),
		Name:      readBytes[string](r),
		Keys:      readList(r, readBytes[Key]),
		Aliases:   readList(r, readNumber[uint64]),
		Played:    readNumber[int](r),
		Rating:    Rating{r.float(), r.float(), r.float()},
		Wins:      readNumber[int](r),
		Losses:    readNumber[int](r),
		Settings:  r.settings(),
		Games:     readList(r, (*format1Reader).entry),
		Suspended: readList(r, (*format1Reader).entry),
		Tries:     readList(r, (*format1Reader).try),
		Pruned:    readNumber[day](r),
	}
	if p.checkResults() != nil {
		r.failed = true
	}
	return p
}

func (r *format1Reader) settings() map[string]string {
	settings := map[string]string{}
	for range r.length() {
		name := readBytes[string](r)
		settings[name] = readBytes[string](r)
	}
	return settings
}

func (r *format1Reader) entry() entry {
	return entry{
		Game: Game{
			ID: readNumber[ID](r),
			Result: game.Result{
				Mode:   readNumber[game.Mode](r),
				Score:  readNumber[int](r),
				Lines:  readNumber[int](r),
				Pieces: readNumber[int](r),
				Time:   readNumber[time.Duration](r),
				End:    readNumber[game.End](r),
				Reason: readNumber[game.Reason](r),
			},
			At: r.time(),
		},
		serial:  readNumber[uint64](r),
		size:    readNumber[int](r),
		rank:    readNumber[int](r),
		retired: r.flag(),
	}
}

func (r *format1Reader) try() try {
	return try{Serial: readNumber[uint64](r), Began: r.time(), Saved: r.flag()}
}

func (r *format1Reader) recordings() *recordings {
	return &recordings{
		Rounds:      readList(r, readBytes[game.Recording]),
		RivalRounds: readList(r, readBytes[game.Recording]),
		Rival:       readNumber[uint64](r),
		Label:       readBytes[string](r),
		Won:         r.flag(),
	}
}

func (r *format1Reader) ban() *Ban {
	b := &Ban{Target: readBytes[string](r), Keys: readList(r, readBytes[Key])}
	if b.Range.UnmarshalText(readBytes[[]byte](r)) != nil {
		r.failed = true
	}
	b.Reason, b.Until = readBytes[string](r), r.time()
	return b
}

func (r *format1Reader) ledger() *ledger {
	return &ledger{
		Players:    readNumber[int](r),
		Games:      readNumber[int](r),
		LastPlayer: readNumber[uint64](r),
		LastGame:   readNumber[ID](r),
		Pruned:     readNumber[day](r),
	}
}
