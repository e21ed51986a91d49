package region

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"testing"
	"time"

	"github.com/sshtris/sshtris/game"
	"github.com/sshtris/sshtris/internal/test/expect"
	"github.com/sshtris/sshtris/internal/wire"
	"github.com/sshtris/sshtris/store"
)

func TestTheLongestRecordingFitsInAMessage(t *testing.T) {
	random, stage := rand.New(rand.NewPCG(1, 2)), game.New(game.Setup{Mode: game.Zen})
	moves := []game.Action{game.Left, game.Right, game.TurnClockwise, game.TurnAnticlockwise, game.TurnHalf, game.WallLeft, game.WallRight}
	var longest game.Bookmark
	for stage.Bookmark().Since(stage.Bookmark()).Origin == 0 {
		longest = stage.Bookmark()
		stage.Do(stage.Now()+time.Duration(random.IntN(16))*time.Millisecond, moves[random.IntN(len(moves))])
	}
	recording := longest.Recording()
	data := encode(wire.Delivery{Report: wire.EdgeReport{Recording: recording}})
	if len(recording) < game.MaxRecording-1024 || len(data) > 1<<20-1024 {
		t.Errorf("a recording of %d bytes makes a message of %d", len(recording), len(data))
	}
	back, err := decode[wire.Delivery](data)
	expect.NoError(t, err)
	expect.Equal(t, "it is unchanged", bytes.Equal(back.Report.Recording, recording), true)
}

func TestOnePlayerCannotFillTheOutbox(t *testing.T) {
	o := newOutbox(nil, nil)
	for name, each := range map[store.Key]load{"many": {maxWaitingEach, 0}, "long": {1, maxWaitingBytesEach}} {
		expect.Equal(t, "up to the limit", o.count(name, each.deliveries, each.bytes), true)
		expect.Equal(t, "past it", o.count(name, 1, 1), false)
	}
	for i := range maxWaiting + 1 {
		o.count(store.Key(fmt.Sprint(i)), 1, 1)
	}
	expect.Equal(t, "in all", o.waiting(), maxWaiting)
	o.count("many", -1, 0)
	expect.Equal(t, "once one has gone", o.count("many", 1, 0), true)
}
