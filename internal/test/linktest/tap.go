// Package linktest stands on the link between a session and the arcade, for
// tests and developer commands. A [Tap] reads a player's game off it, and a
// [Network] puts the two ends far apart.
package linktest

import (
	"sync"

	"github.com/sshtris/sshtris/game"
	"github.com/sshtris/sshtris/internal/wire"
)

// A Tap is the session's end of a link. It passes everything on, and notes the
// game that the session is playing.
type Tap struct {
	link wire.Link

	mu       sync.Mutex
	id       wire.GameID
	snapshot game.Snapshot
	playing  bool
}

// NewTap returns a link to give to a session in place of this one.
func NewTap(link wire.Link) *Tap { return &Tap{link: link} }

// Game returns the session's game as it was last reported, and whether that is
// still being played. It may be called from any goroutine.
func (t *Tap) Game() (snapshot game.Snapshot, playing bool) {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.snapshot, t.playing
}

// Send implements [wire.Link].
func (t *Tap) Send(request wire.Request) {
	t.noteRequest(request)
	t.link.Send(request)
}

// Poll implements [wire.Link].
func (t *Tap) Poll() []wire.Event {
	events := t.link.Poll()
	for _, event := range events {
		t.noteEvent(event)
	}
	return events
}

func (t *Tap) noteRequest(request wire.Request) {
	t.mu.Lock()
	defer t.mu.Unlock()
	switch r := bare(request).(type) {
	case *wire.Played:
		if r.Game == t.id {
			t.snapshot, t.playing = r.Stage.Snapshot(), t.playing && !r.Stage.Over()
		}
	case *wire.CloseGame:
		t.playing = t.playing && r.Game != t.id
	case *wire.DiscardGame:
		t.playing = t.playing && r.Game != t.id
	case *wire.LeaveRoom, *wire.Leave:
		t.playing = false
	}
}

func (t *Tap) noteEvent(event wire.Event) {
	if answer, ok := event.(*wire.Answer); ok {
		event = answer.Result
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	switch e := event.(type) {
	case *wire.Dealt:
		stage, err := e.Stage()
		if t.id, t.playing = e.Game, err == nil; t.playing {
			t.snapshot = stage.Snapshot()
		}
	case *wire.Room:
		t.playing = t.playing && e.Phase == wire.Playing && e.Own.Place == 0
	}
}

// bare returns a request without any Ask around it.
func bare(request wire.Request) wire.Request {
	if ask, ok := request.(*wire.Ask); ok {
		return ask.Request
	}
	return request
}
