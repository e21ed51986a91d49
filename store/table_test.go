package store

import (
	"testing"
	"time"

	"github.com/sshtris/sshtris/internal/test/expect"
)

type note struct {
	Author uint64    `cbor:"1,keyasint"`
	At     time.Time `cbor:"2,keyasint"`
}

func (n *note) forget(player *record) bool { return !player.hasID(n.Author) }

var testNotes = newTable[note]("test notes")

func TestATableIsCompactedCheckedAndForgotten(t *testing.T) {
	s := fresh(t)
	list := func() []item[note] {
		return must(read(s, func(t *txn) ([]item[note], error) { return testNotes.list(t, nil) }))
	}
	expect.Equal(t, "before the first put", len(list()), 0)

	var notes []item[note]
	for _, a := range []Account{ann, bob, cat} {
		expect.NoError(t, s.SetSettings(a, map[string]string{"das": "100"}))
		it := item[note]{[]byte(a.Key), note{must(s.Player(a.Key)).ID, noon.Add(time.Nanosecond)}}
		notes = append(notes, it)
		expect.NoError(t, s.update(func(t *txn) error { testNotes.put(t, it.key, it.value); return nil }))
	}
	expect.NoError(t, s.Compact())
	expect.Equal(t, "after compaction", list(), notes)

	expect.NoError(t, s.Link(bob, ann))
	expect.NoError(t, s.Forget(ann.Key))
	expect.Equal(t, "after forget", list(), notes[2:])

	expect.NoError(t, s.update(func(t *txn) error { t.put(testNotes.bucket, []byte("odd"), new(text("odd"))); return nil }))
	expect.NoError(t, s.Close())
	expect.Error(t, errOf(Check(s.path)), "test notes 6f6464: a value is malformed")
}
