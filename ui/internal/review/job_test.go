package review

import (
	"testing"
	"time"

	"github.com/sshtris/sshtris/game"
	"github.com/sshtris/sshtris/internal/terminal"
	"github.com/sshtris/sshtris/internal/test/expect"
)

func TestAReviewIsMadeOnlyOnPooledTicks(t *testing.T) {
	stage := game.New(game.Setup{Mode: game.Marathon, Seed: 1})
	for range 5 {
		stage.Do(stage.Now()+time.Second, game.HardDrop)
	}
	job := NewJob([]game.Recording{stage.Recording()})
	for _, pooled := range []bool{false, true} {
		for range 100 {
			job.Update(terminal.TickMsg{Pooled: pooled})
		}
		expect.NoError(t, job.Err)
		expect.Equal(t, "the review is ready", job.Review != nil, pooled)
	}
}
