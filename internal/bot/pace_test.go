package bot

import (
	"math"
	"testing"
	"time"

	"github.com/sshtris/sshtris/game"
	"github.com/sshtris/sshtris/internal/test/expect"
)

func TestParsePaceReadsWhatPeopleType(t *testing.T) {
	for text, want := range map[string]Pace{
		"1.5": 150, "1,5": 150, "1.5pps": 150, "1.50 PPS": 150, "1.5/s": 150, "2": 200, "2.": 200, ".3": 30, "5": 500, "1.15": 115,
	} {
		got, err := ParsePace(text)
		expect.Equal(t, text, got, want)
		expect.Equal(t, text, err, nil)
	}
	for _, text := range []string{"", "0", "0.29", "5.01", "-1", "fast", "NaN", "1e0", "0x1", "1.5.5", "1,5,", "90ppm", "pps"} {
		_, err := ParsePace(text)
		expect.Error(t, err, "from 0.3 to 5 pieces a second")
	}
}

func FuzzParsePace(f *testing.F) {
	f.Add("1,5pps")
	f.Fuzz(func(t *testing.T, text string) {
		if pace, err := ParsePace(text); err == nil {
			if again, _ := ParsePace(pace.String()); pace == 0 || !pace.Valid() || again != pace {
				t.Errorf("%q is %d, which reads back as %d", text, pace, again)
			}
		}
	})
}

func TestAnyLevelKeepsAnyPace(t *testing.T) {
	const pieces = 150
	for _, level := range []Level{3, 5, 6} {
		for _, pace := range []Pace{MinPace, 150, MaxPace} {
			s, b := game.New(game.Setup{Mode: game.Zen, Seed: 1}), New(level, 1)
			b.SetPace(pace)
			b.Play(s, pieces*pace.pieceTime())
			if got := s.Stats().Pieces; math.Abs(float64(got)/pieces-1) > 0.04 || emptied(s) {
				t.Errorf("level %d at %v a second: %d pieces in the time for %d", level, pace, got, pieces)
			}
			if level == 6 && s.Stats().Spins < 10 {
				t.Errorf("at %v a second: %d spins", pace, s.Stats().Spins)
			}
		}
	}
}

func TestOnlyStrongOrFastBotsCostMore(t *testing.T) {
	for level := MinLevel; level <= lastSimple; level++ {
		expect.Equal(t, "the cost at its own pace", level.Cost(0), 1)
	}
	expect.Equal(t, "level 5 at the fastest", lastSimple.Cost(MaxPace), 2)
	if slow, own := MaxLevel.Cost(MinPace), MaxLevel.Cost(0); slow >= own || own <= Level(6).Cost(0) {
		t.Errorf("level 7 costs %d, and %d at the slowest", own, slow)
	}
	expect.Equal(t, "a step from the slowest", MinPace.Step(-1), MinPace)
	expect.Equal(t, "a step from 1.24", Pace(124).Step(1), 130)
}

func TestPlannersAreNeverAheadOfTheirPace(t *testing.T) {
	t.Parallel()
	for seed := range uint64(4) {
		s, b := game.New(game.Setup{Mode: game.Duel, Seed: seed}), New(6, seed)
		for now := time.Duration(0); now < 30*time.Second; {
			now = b.Play(s, now)
			if pieces := s.Stats().Pieces; float64(pieces) > 3*s.Now().Seconds() {
				t.Fatalf("seed %d: %d pieces in %v", seed, pieces, s.Now())
			}
		}
	}
}
