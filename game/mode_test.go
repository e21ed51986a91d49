package game

import (
	"testing"
	"time"

	"github.com/sshtris/sshtris/internal/test/expect"
)

// single clears one line with a flat I.
func single(s *Stage) {
	for _, x := range []int{0, 1, 2, 7, 8, 9} {
		s.field.fill(x, 0, J)
	}
	s.enter(Spawn(I))
	play(s, "200ms drop")
}

func TestLineGoals(t *testing.T) {
	for mode, want := range map[Mode]struct{ lines, level int }{Sprint: {40, 1}, Marathon: {150, 15}} {
		s := New(Setup{Mode: mode})
		for !s.Over() {
			single(s)
		}
		expect.Equal(t, "lines", s.stats.Lines, want.lines)
		expect.Equal(t, "level", s.level, want.level)
		expect.Equal(t, "end", s.end, Finished)
		expect.Equal(t, "unranked", s.Result().Reason, NoReason)
	}
}

func TestUltraEndsAtTwoMinutes(t *testing.T) {
	s := New(Setup{Mode: Ultra})
	s.Advance(time.Hour)
	expect.Equal(t, "end", s.end, Finished)
	expect.Equal(t, "time", s.now, 2*time.Minute)
}

func TestDuelSpeedsUpEveryHalfMinute(t *testing.T) {
	s := New(Setup{Mode: Duel})
	play(s, "59999ms")
	expect.Equal(t, "level", s.level, 2)
	play(s, "1ms")
	expect.Equal(t, "level", s.level, 3)
}

func TestDig(t *testing.T) {
	for seed := range uint64(50) {
		s := New(Setup{Mode: Dig, Seed: seed})
		expect.Equal(t, "rows at the start", s.field.garbageRows(), 10)
		for !s.Over() {
			rows := s.field.garbageRows()
			for y := 1; y < rows; y++ {
				if s.field.rows[y] == s.field.rows[y-1] {
					t.Fatalf("seed %d: rows %d and %d share a hole", seed, y-1, y)
				}
			}
			// Plug the top row with an upright I, and sweep its remains away.
			for x := range Width {
				if !s.field.solid(x, rows-1) {
					s.enter(Block{Kind: I, Turn: Clockwise, X: x - 2, Y: 20})
				}
			}
			play(s, "drop")
			expect.Equal(t, "rows after a clear", s.field.garbageRows(), rows-1)
			play(s, "drop")
			expect.Equal(t, "rows after a refill", s.field.garbageRows(), min(10, 18-s.stats.Dug))
			clear(s.field.rows[s.field.garbageRows():])
			clear(s.field.kinds[s.field.garbageRows():])
		}
		expect.Equal(t, "dug", s.stats.Dug, 18)
		expect.Equal(t, "end", s.end, Finished)
	}
}

func TestWhyAGameIsUnranked(t *testing.T) {
	tests := []struct {
		setup Setup
		keys  string
		want  Reason
	}{
		{Setup{Mode: Marathon}, "1s pause 1h", NoReason},
		{Setup{Mode: Daily}, "drop stop", NoReason},
		{Setup{Mode: Ultra}, "1s pause 1h", Interrupted},
		{Setup{Mode: Ultra}, "drop pause 1h", Interrupted},
		{Setup{Mode: Ultra}, "pause 1h", NoReason},
		{Setup{Mode: Sprint}, "1h", Unfinished},
		{Setup{Mode: Classic}, "drop", Unfinished},
		{Setup{Mode: Classic, Chosen: true}, "1h", ChosenSeed},
		{Setup{Mode: Zen}, "stop", UnrankedMode},
	}
	for _, test := range tests {
		s := New(test.setup)
		play(s, test.keys)
		expect.Equal(t, test.setup.Mode.String()+" "+test.keys, s.Result().Reason, test.want)
	}
	for took, want := range map[time.Duration]Reason{ms(3999): TooFast, ms(4000): NoReason} {
		s := New(Setup{Mode: Ultra})
		s.stats.Pieces = 40
		s.Do(took, Stop)
		expect.Equal(t, "40 pieces in "+took.String(), s.Result().Reason, want)
	}
}

func TestAShortGameIsTooFastOnlyIfItReachedItsGoal(t *testing.T) {
	for _, test := range []struct {
		mode Mode
		end  End
		took time.Duration
		want Reason
	}{
		{Dig, Finished, 0, TooFast},
		{Dig, Finished, ms(3599), TooFast},
		{Dig, Finished, ms(3600), NoReason},
		{Marathon, ToppedOut, 0, NoReason},
	} {
		s := New(Setup{Mode: test.mode})
		s.stats.Pieces, s.now, s.end = 36, test.took, test.end
		expect.Equal(t, test.mode.String()+" in "+test.took.String(), s.Result().Reason, test.want)
	}
}

func TestGarbage(t *testing.T) {
	t.Run("waits half a second", func(t *testing.T) {
		s := New(Setup{Mode: Duel})
		s.Receive(0, 3)
		play(s, "499ms drop")
		expect.Equal(t, "rows", s.field.garbageRows(), 0)
		play(s, "1ms drop")
		expect.Equal(t, "rows", s.field.garbageRows(), 3)
	})
	t.Run("rises eight rows a piece, with one hole", func(t *testing.T) {
		s := New(Setup{Mode: Duel})
		s.Receive(0, 10)
		play(s, "500ms drop")
		expect.Equal(t, "rows", s.field.garbageRows(), 8)
		play(s, "drop")
		for y := range 10 {
			expect.Equal(t, "row", s.field.rows[y], s.field.rows[0])
		}
	})
	t.Run("may have the same hole twice running", func(t *testing.T) {
		g, repeats := newGarbage(1), 0
		for range 1000 {
			if last := g.lastHole; g.nextHole(guideline.garbage.holes) == last {
				repeats++
			}
		}
		if repeats < 70 || repeats > 130 {
			t.Errorf("%d repeats in 1,000 attacks, want about 100", repeats)
		}
	})
	t.Run("is cancelled oldest first, and held back by a clear", func(t *testing.T) {
		s := staged(Duel, "#.........\n"+tower("#########.", 4), I)
		s.Receive(0, 3)
		s.Receive(0, 2)
		hole := s.garbage.waiting[1].hole
		play(s, "500ms cw wall-right drop")
		expect.Equal(t, "sent", s.stats.Sent, 0)
		expect.Equal(t, "waiting", s.stats.Waiting(), 1)
		expect.Equal(t, "hole", s.garbage.waiting[0].hole, hole)
		expect.Equal(t, "rows", s.field.garbageRows(), 0)
	})
	t.Run("loses by pushing a cell past the field", func(t *testing.T) {
		s := staged(Duel, tower("#.........", 39), O)
		s.Receive(0, 1)
		play(s, "500ms drop")
		expect.Equal(t, "end", s.end, Playing)
		s.Receive(s.now, 1)
		play(s, "500ms drop")
		expect.Equal(t, "end", s.end, ToppedOut)
	})
	t.Run("keeps every row in a bounded queue", func(t *testing.T) {
		s := New(Setup{Mode: Duel})
		for range 499 {
			s.Receive(0, 2)
		}
		s.Receive(time.Second, 2)
		expect.Equal(t, "when the newest can rise", s.garbage.waiting[maxWaiting-1].readyAt, ms(1500))
		expect.Equal(t, "attacks", len(s.garbage.waiting), maxWaiting)
		expect.Equal(t, "attacks counted", s.stats.Attacks, 500)
		expect.Equal(t, "rows", s.garbage.cancel(5000), 1000)
	})
}
