package game

import (
	"testing"
	"time"

	"github.com/sshtris/sshtris/internal/test/expect"
)

func TestAHigherStartInMarathonIsFasterButScoresNoMore(t *testing.T) {
	usual, high := New(Setup{Mode: Marathon}), New(Setup{Mode: Marathon, Level: 12})
	for !usual.Over() {
		expect.Equal(t, "level", high.level, max(usual.level, 12))
		single(usual)
		single(high)
		if high.stats.Score > usual.stats.Score {
			t.Fatalf("%d points from level 12, and %d from level 1", high.stats.Score, usual.stats.Score)
		}
	}
	expect.Equal(t, "reason", high.Result().Reason, NoReason)
	expect.Equal(t, "replayed", replayed(t, New(high.setup).Recording()).Result().StartLevel(), 12)
}

func TestADuelCanStartFaster(t *testing.T) {
	s := New(Setup{Mode: Duel, Level: 3})
	play(s, "29999ms")
	expect.Equal(t, "level", s.level, 3)
	play(s, "1ms")
	expect.Equal(t, "level", s.level, 4)

	league := New(Setup{Mode: Duel, Rules: League, Level: 10}).Snapshot()
	expect.Equal(t, "League's row time", league.RowTime(), 64152*time.Microsecond)
}

func TestStartingLevels(t *testing.T) {
	for _, setup := range []Setup{{Mode: NES, Level: 20}, {Mode: Classic, Level: 2}, {Mode: Marathon, Level: 21}, {Mode: Sprint, Level: -1}} {
		expect.Error(t, setup.Validate(), "starts at a level from")
	}
	expect.Equal(t, "an Ultra from level 5", New(Setup{Mode: Ultra, Level: 5}).Result().Reason, CustomSetup)
}
