package store

import (
	"fmt"
	"time"

	"github.com/fxamacker/cbor/v2"
)

// Values are CBOR maps with integer keys. A key never changes its meaning. A
// new field takes the next key, and its zero value must be right for every
// value that was stored without it.
const formatVersion = 3

// Text is stored as bytes, because a setting or a reason need not be UTF-8.
var (
	encoding = mustMode(cbor.EncOptions{
		Sort: cbor.SortCoreDeterministic, String: cbor.StringToByteString, BinaryMarshaler: cbor.BinaryMarshalerNone,
		Time: cbor.TimeRFC3339NanoUTC,
	}.EncMode())
	decoding = mustMode(cbor.DecOptions{
		ByteStringToString: cbor.ByteStringToStringAllowed, BinaryUnmarshaler: cbor.BinaryUnmarshalerNone,
		ByteStringToTime: cbor.ByteStringToTimeAllowed,
	}.DecMode())
)

func mustMode[T any](mode T, err error) T {
	if err != nil {
		panic(err)
	}
	return mode
}

func marshal[T any](v *T) []byte {
	data, err := encoding.Marshal(v)
	if err != nil {
		panic(err) // only a type that CBOR cannot hold fails, whatever its value
	}
	return data
}

func unmarshal[T any](data []byte, v *T) error {
	if err := decoding.Unmarshal(data, v); err != nil {
		return fmt.Errorf("%w: %w", errMalformed, err)
	}
	return nil
}

// A storedTime counts from the zero Time, so that an absent one reads as that.
type storedTime struct {
	_           struct{} `cbor:",toarray"`
	Seconds     int64
	Nanoseconds int64
}

func storeTime(t time.Time) storedTime {
	return storedTime{Seconds: t.Unix() - time.Time{}.Unix(), Nanoseconds: int64(t.Nanosecond())}
}

func (t storedTime) load() time.Time {
	return time.Unix(t.Seconds+time.Time{}.Unix(), t.Nanoseconds).UTC()
}
