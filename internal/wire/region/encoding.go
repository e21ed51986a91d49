package region

import (
	"bytes"
	"compress/gzip"
	"io"

	"github.com/fxamacker/cbor/v2"
)

const (
	// packAbove is the size above which a message is compressed, so that the longest
	// recording or a long list of bans fits NATS's limit of 1 MB.
	packAbove   = 256 << 10
	maxUnpacked = 64 << 20
)

var encoder, _ = cbor.EncOptions{Time: cbor.TimeRFC3339Nano}.EncMode() // The options are valid.

// A command line need not be UTF-8.
var decoder, _ = cbor.DecOptions{UTF8: cbor.UTF8DecodeInvalid}.DecMode()

// encode returns one of this package's messages, none of which can fail to encode.
func encode[M any](message M) []byte {
	data, err := encoder.Marshal(message)
	if err != nil {
		panic(err)
	}
	if len(data) <= packAbove {
		return data
	}
	var packed bytes.Buffer
	w := gzip.NewWriter(&packed)
	_, _ = w.Write(data) // A Buffer takes everything.
	_ = w.Close()
	return packed.Bytes()
}

func decode[M any](data []byte) (message M, err error) {
	if bytes.HasPrefix(data, []byte{0x1f, 0x8b}) { // No CBOR begins as gzip does.
		r, err := gzip.NewReader(bytes.NewReader(data))
		if err != nil {
			return message, err
		}
		if data, err = io.ReadAll(io.LimitReader(r, maxUnpacked)); err != nil {
			return message, err
		}
	}
	err = decoder.Unmarshal(data, &message)
	return message, err
}
