package store

import (
	"bytes"
	"encoding/binary"
	"errors"
	"hash/crc32"
	"math"
	"time"
)

// A value is something that is stored. It passes its fields to the codec in
// order, so one method is both its encoder and its decoder.
type value interface{ fields(c *codec) }

// A codec appends fields to data, or takes them from it. After a fault in
// reading it gives zeros.
type codec struct {
	data    []byte
	reading bool
	failed  bool
}

var (
	errChecksum  = errors.New("a value does not match its checksum")
	errMalformed = errors.New("a value is malformed")

	castagnoli = crc32.MakeTable(crc32.Castagnoli)
)

func encode(v value) []byte {
	var c codec
	v.fields(&c)
	return c.data
}

// decode fills v, which shares no memory with data afterwards.
func decode(data []byte, v value) error {
	c := codec{data: data, reading: true}
	v.fields(&c)
	if c.failed || len(c.data) > 0 {
		return errMalformed
	}
	return nil
}

func checksum(key, body []byte) uint32 {
	return crc32.Update(crc32.Checksum(key, castagnoli), castagnoli, body)
}

// seal appends a checksum that covers the key too.
func seal(key, body []byte) []byte {
	return binary.BigEndian.AppendUint32(body, checksum(key, body))
}

func unseal(key, sealed []byte) ([]byte, error) {
	end := len(sealed) - crc32.Size
	if end < 0 || checksum(key, sealed[:end]) != binary.BigEndian.Uint32(sealed[end:]) {
		return nil, errChecksum
	}
	return sealed[:end], nil
}

func decodeSealed(key, sealed []byte, v value) error {
	body, err := unseal(key, sealed)
	if err != nil {
		return err
	}
	return decode(body, v)
}

type integer interface {
	~int | ~int64 | ~uint8 | ~uint32 | ~uint64
}

func varint[T integer](c *codec, n *T) {
	if !c.reading {
		c.data = binary.AppendUvarint(c.data, uint64(*n))
		return
	}
	got, size := binary.Uvarint(c.data)
	if c.failed || size <= 0 || uint64(T(got)) != got {
		*n, c.failed = 0, true
		return
	}
	*n, c.data = T(got), c.data[size:]
}

// length passes the length of something whose items take a byte or more each.
func (c *codec) length(n int) int {
	varint(c, &n)
	if c.reading && (n < 0 || n > len(c.data)) {
		c.failed = true
		return 0
	}
	return n
}

func blob[T ~string | ~[]byte](c *codec, b *T) {
	n := c.length(len(*b))
	if c.reading {
		*b, c.data = T(bytes.Clone(c.data[:n])), c.data[n:]
	} else {
		c.data = append(c.data, *b...)
	}
}

func list[T any](c *codec, items *[]T, item func(*codec, *T)) {
	n := c.length(len(*items))
	if c.reading && n > 0 {
		*items = make([]T, n)
	}
	for i := range n {
		item(c, &(*items)[i])
	}
}

func (c *codec) flag(b *bool) {
	var n uint8
	if *b {
		n = 1
	}
	varint(c, &n)
	*b = n != 0
}

func (c *codec) float(f *float64) {
	bits := math.Float64bits(*f)
	varint(c, &bits)
	*f = math.Float64frombits(bits)
}

func (c *codec) time(t *time.Time) {
	seconds, nanoseconds := t.Unix(), int64(t.Nanosecond())
	varint(c, &seconds)
	varint(c, &nanoseconds)
	if c.reading {
		*t = time.Unix(seconds, nanoseconds).UTC()
	}
}

// Values of one field.
type (
	number uint64
	text   string
	secret []byte
)

func (n *number) fields(c *codec) { varint(c, n) }
func (t *text) fields(c *codec)   { blob(c, t) }
func (s *secret) fields(c *codec) { blob(c, s) }
