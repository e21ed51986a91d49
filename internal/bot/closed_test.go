package bot

import (
	"testing"

	"github.com/sshtris/sshtris/game"
	"github.com/sshtris/sshtris/internal/test/expect"
)

func TestAJudgePlaysAClosedQueueToItsEnd(t *testing.T) {
	board, err := game.ParseField("######..../######..../######..../######....")
	expect.NoError(t, err)
	for _, c := range []struct {
		queue    game.Queue
		held     game.Kind
		perfects int
	}{{"T", game.Empty, 0}, {"T", game.S, 0}, {"SZ", game.Empty, 0}, {"OOLL", game.Empty, 1}, {"JIJ", game.I, 1}} {
		s := game.Position{Board: board, Queue: c.queue, Held: c.held, Closed: true}.Start()
		for !s.Over() {
			view := s.Snapshot()
			best, ok := Judge{Level: MaxLevel}.Best(&view)
			keys := Keys(&view, best.Placement)
			if !ok || best.Lost || keys == nil {
				t.Fatalf("%s: piece %d has the verdict %+v", c.queue, view.Pieces+1, best)
			}
			for _, key := range keys {
				s.Do(0, key)
			}
		}
		expect.Equal(t, string(c.queue)+": perfect clears", s.Stats().Perfects, c.perfects)
	}
}
