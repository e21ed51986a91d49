package remote

import (
	"testing"

	"github.com/fxamacker/cbor/v2"

	"github.com/sshtris/sshtris/internal/test/expect"
	"github.com/sshtris/sshtris/internal/wire"
)

func TestAnEdgeAndItsHomePassOverWhatALaterReleaseSends(t *testing.T) {
	const ask, answer = 53000, 54000
	later := func(tag uint64, content map[int]any) []byte {
		message, err := cbor.Marshal(cbor.Tag{Number: tag, Content: content})
		expect.NoError(t, err)
		return message
	}
	novel := func(first uint64) cbor.Tag { return cbor.Tag{Number: first + 999, Content: map[int]any{1: 8}} }

	event, err := decodeFromHome(later(answer+999, map[int]any{1: 8}))
	expect.NoError(t, err)
	if _, ignored := event.(*wire.Pong); !ignored {
		t.Errorf("a new event is heard as %#v", event)
	}
	event, err = decodeFromHome(later(answer, map[int]any{1: 7, 2: novel(answer)}))
	expect.NoError(t, err)
	home := served{Client: Client{Edge: true}}
	expect.NoError(t, home.handle(later(ask, map[int]any{1: 7, 2: novel(ask)})))
	for _, event := range []wire.Event{event, home.own[0]} {
		if answer, ok := event.(*wire.Answer); !ok || answer.Tag != 7 || answer.Refusal == "" {
			t.Errorf("the session that asked hears %#v", event)
		}
	}
}
