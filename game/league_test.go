package game

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"testing"
	"time"

	"github.com/sshtris/sshtris/internal/test/expect"
)

// The cases are the output of @haelp/teto 4.2.6 (github.com/halp1/triangle, MIT).
// They give each lock's outcome, and some could not be played on one board.
func TestLeagueCases(t *testing.T) {
	type leagueCase struct {
		Group      string
		Placed     int
		Multiplier float64
		Steps      []struct {
			Incoming, Lines                                 int
			Spin                                            string
			Perfect, Dug                                    bool
			Parts                                           []int
			Attack, Surge, Sent, Risen, Waiting, B2B, Combo int
		}
	}
	spins := map[string]Spin{"none": NoSpin, "mini": MiniSpin, "full": FullSpin}
	for i, c := range readCases[leagueCase](t, "testdata/league.jsonl") {
		t.Run(fmt.Sprint(i+1, " ", c.Group), func(t *testing.T) {
			s := New(Setup{Mode: Duel, Rules: League})
			s.stats.Pieces = c.Placed
			s.now = 3*time.Minute + ms(int(math.Round((c.Multiplier-1)/0.008*1000)))
			for n, step := range c.Steps {
				if step.Incoming > 0 {
					s.stats.Received += step.Incoming
					s.garbage.add(&league.garbage, step.Incoming, 0)
				}
				s.field, s.last = Field{}, Clear{}
				if !step.Perfect {
					s.field.fill(0, 0, J)
				}
				before, broken, dug := s.stats, s.chain-1, 0
				if step.Dug {
					dug = 1
				}
				s.countClear(Clear{At: s.now, Lines: step.Lines, Spin: spins[step.Spin]}, dug)
				var parts []int
				if step.Lines == 0 {
					s.raiseGarbage()
				} else {
					if s.chain > 0 {
						broken = 0
					}
					attacks := league.attack.attacks(s.last, broken, step.Dug)
					parts = slices.DeleteFunc(attacks[:], func(rows int) bool { return rows == 0 })
				}
				got := []int{
					s.stats.Attack() - before.Attack(), s.last.Surge, s.stats.Sent - before.Sent,
					s.stats.Risen - before.Risen, s.stats.Waiting(), s.chain - 1, s.combo - 1,
				}
				want := []int{step.Attack, step.Surge, step.Sent, step.Risen, step.Waiting, step.B2B, step.Combo}
				if !slices.Equal(got, want) || !slices.Equal(parts, step.Parts) {
					t.Fatalf("step %d: attack, surge, sent, risen, waiting, b2b and combo are %v in parts %v, want %v in %v", n+1, got, parts, want, step.Parts)
				}
			}
		})
	}
}

func TestRulesHaveNames(t *testing.T) {
	for rules, want := range map[Rules]string{Guideline: "guideline", League: "league", 9: "rule set 9"} {
		expect.Equal(t, "name", rules.String(), want)
	}
}

func TestLeaguePiecesEnterHigherAndFallAtOnce(t *testing.T) {
	s := New(Setup{Mode: Duel, Rules: League})
	for _, step := range []struct {
		script string
		bottom int
	}{{"49ms", 21}, {"1ms", 20}, {"833ms", 20}, {"1ms", 19}, {"hold", 21}, {"+down 17ms", 19}} {
		play(s, step.script)
		expect.Equal(t, "the lowest row after "+step.script, s.block.bottom(), step.bottom)
	}
}

func TestLeagueGravityGrowsWithTime(t *testing.T) {
	for at, rowsASecond := range map[time.Duration]float64{0: 1.2, 2 * time.Minute: 1.2, 3 * time.Minute: 13.8, 5 * time.Hour: 1200} {
		view := Snapshot{Mode: Duel, Rules: League, Level: 1, Time: at}
		if got := 1 / view.RowTime().Seconds(); math.Abs(got/rowsASecond-1) > 0.001 {
			t.Errorf("at %v: %.2f rows a second, want %v", at, got, rowsASecond)
		}
	}
	zen := Snapshot{Mode: Zen, Rules: League, Level: 1, Time: time.Hour}
	expect.Equal(t, "a row in Zen", zen.RowTime(), time.Second)
}

func TestOnlyABlockedPieceLosesALeagueGame(t *testing.T) {
	for rules, want := range map[Rules]End{Guideline: ToppedOut, League: Playing} {
		s := New(Setup{Mode: Duel, Rules: rules, Queue: "OOO", Board: field(tower("#########.", 20))})
		play(s, "wall-left drop")
		expect.Equal(t, "after a lock above the well", s.end, want)
		play(s, "drop")
		expect.Equal(t, "after a piece is blocked", s.end, ToppedOut)
	}
}

func TestAClearLiftsABlockedLeaguePiece(t *testing.T) {
	s := New(Setup{Mode: Duel, Rules: League, Queue: "IOT"})
	s.field = field(tower("...####...", 24) + " #########.")
	s.enter(Block{I, stateR, 7, 0})
	play(s, "drop")
	expect.Equal(t, "the lowest row", s.block.bottom(), 24)
	view := s.Snapshot()
	play(s, "hold")
	expect.Equal(t, "the piece from hold", s.block, view.Spawn(T))
	expect.Equal(t, "end", cmp.Or(view.End, s.end), Playing)
}

func TestLeagueKicksOfIAreMirrored(t *testing.T) {
	mirror := [4]Turn{state0, stateL, state2, stateR}
	for from, lists := range iPlusKicks {
		for to, kicks := range lists {
			var mirrored []point
			for _, kick := range iPlusKicks[mirror[from]][mirror[to]] {
				mirrored = append(mirrored, point{-kick.x, kick.y})
			}
			if !slices.Equal(kicks, mirrored) || from != to && len(kicks) == 0 {
				t.Errorf("%d→%d has %v, and its mirror image %v", from, to, kicks, mirrored)
			}
		}
	}
}
