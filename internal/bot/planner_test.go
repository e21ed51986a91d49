package bot

import (
	"fmt"
	"math/bits"
	"strings"
	"testing"
	"time"

	"github.com/sshtris/sshtris/game"
	"github.com/sshtris/sshtris/internal/test/expect"
)

// The seeds here are all below those that tools/tune plays.

func TestPlannersAttack(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		level Level
		rules game.Rules
		least float64
	}{{5, game.Guideline, 0}, {6, game.Guideline, 0.60}, {7, game.Guideline, 0.72}, {5, game.League, 0}, {6, game.League, 0.75}, {7, game.League, 1}} {
		if !*figures && (testing.Short() || c.least == 0 || c.level == 7 && c.rules == game.League) {
			continue
		}
		t.Run(fmt.Sprint(c.level, c.rules), func(t *testing.T) {
			var pieces, sent, spins, chained, perfects int
			worst, best := 100.0, 0.0
			for seed := range uint64(few(1, 10)) {
				s := alone(c.level, game.Setup{Mode: game.Duel, Rules: c.rules, Seed: seed}, few(300, 1000))
				view := s.Snapshot()
				pieces, sent, spins = pieces+view.Pieces, sent+view.Sent, spins+view.Spins
				chained, perfects = chained+view.BackToBacks, perfects+view.Perfects
				rate := float64(view.Sent) / float64(view.Pieces)
				worst, best = min(worst, rate), max(best, rate)
				expect.Equal(t, "topped out", s.Over(), false)
			}
			rate := float64(sent) / float64(pieces)
			t.Logf("%.3f rows a piece (%.3f to %.3f); in %d pieces, %d spins, %d back-to-backs and %d perfect clears", rate, worst, best, pieces, spins, chained, perfects)
			if rate < c.least {
				t.Errorf("want %.2f or more", c.least)
			}
		})
	}
}

func TestPlannersSurviveTheFiercestGravity(t *testing.T) {
	t.Parallel()
	s := game.New(game.Setup{Mode: game.Zen, Seed: 1})
	s.SetLevel(0, game.MaxLevel)
	New(6, 1).Play(s, 100*time.Second)
	if stats := s.Stats(); emptied(s) || stats.Spins < 15 {
		t.Errorf("topped out: %v, with %d spins in %d pieces", emptied(s), stats.Spins, stats.Pieces)
	}
}

func TestPlannersSurviveTenThousandPieces(t *testing.T) {
	if !*figures {
		t.Skip("needs -figures")
	}
	for _, level := range []Level{6, 7} {
		for _, rules := range bothRules {
			s := alone(level, game.Setup{Mode: game.Duel, Rules: rules, Seed: 1}, 10_000)
			stats := s.Stats()
			t.Logf("level %d, %v: %d pieces at %.3f a second; %.3f rows a piece", level, rules, stats.Pieces, float64(stats.Pieces)/s.Now().Seconds(), float64(stats.Sent)/float64(stats.Pieces))
			expect.Equal(t, "topped out", s.Over(), false)
		}
	}
}

func TestPlannersWinDuels(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		levels       [2]Level
		rules        game.Rules
		duels, least int
	}{
		{[2]Level{6, 5}, game.Guideline, 100, 75}, {[2]Level{7, 5}, game.Guideline, 100, 85},
		{[2]Level{7, 5}, game.League, 20, 17},
	} {
		if !*figures && (testing.Short() || c.levels[0] == 7) {
			continue
		}
		t.Run(fmt.Sprint(c.levels[0], "v", c.levels[1], c.rules), func(t *testing.T) {
			duels, wins, length := few(2, c.duels), 0, time.Duration(0)
			for seed := range uint64(duels) {
				stages := duel(c.levels, c.rules, seed)
				if !stages[0].Over() {
					wins++
				}
				length += stages[1].Now()
			}
			t.Logf("won %d of %d duels, of %v on average", wins, duels, (length / time.Duration(duels)).Round(time.Second))
			if wins*c.duels < c.least*duels {
				t.Errorf("want %d in %d", c.least, c.duels)
			}
		})
	}
}

// playPieces lets a bot place some pieces.
func playPieces(s *game.Stage, level Level, pieces int) game.Stats {
	b := New(level, 1)
	for now := s.Now(); !s.Over() && s.Stats().Pieces < pieces; {
		now = b.Play(s, now)
	}
	return s.Stats()
}

func TestPlannersTakeWhatIsOnOffer(t *testing.T) {
	for _, c := range []struct {
		name   string
		rules  game.Rules
		board  string
		queue  game.Queue
		pieces int
		took   func(game.Stats) bool
	}{
		{"a T-spin double", game.Guideline, openDouble, "TO", 2, func(s game.Stats) bool { return s.Spins == 1 && s.Sent == 4 }},
		{"a T-spin triple", game.Guideline, "##......../#........./#.########/#..#######/#.########", "OT", 3,
			func(s game.Stats) bool { return s.Spins == 1 && s.Clears[3] == 1 }},
		{"a perfect clear", game.Guideline, "######..../######..../######..../######....", "LOJIT", 4, func(s game.Stats) bool { return s.Perfects == 1 }},
		{"a combo", game.Guideline, strings.Repeat("########../", 16), "OOOOOOOOO", 7, func(s game.Stats) bool { return s.BestCombo >= 4 }},
		{"an S-spin in League", game.League, "#####..###/####..####/#########.", "SO", 2, func(s game.Stats) bool { return s.Spins > 0 && s.Clears[2] == 1 }},
	} {
		for _, level := range []Level{6, 7} {
			if stats := playPieces(position(t, c.rules, c.board, c.queue), level, c.pieces); !c.took(stats) {
				t.Errorf("level %d missed %s: %+v", level, c.name, stats)
			}
		}
	}
}

func TestPlannersCancelGarbageThatWouldBeDangerous(t *testing.T) {
	s := position(t, game.Guideline, strings.Repeat("#########./", 12), "OISZ")
	s.Receive(0, 4)
	s.Advance(time.Second)
	stats := playPieces(s, 6, 1)
	expect.Equal(t, "rows cancelled by the first piece", stats.Cancelled, 4)
}

func TestPlannersDig(t *testing.T) {
	var pieces [MaxLevel + 1]int
	games := few(3, 50)
	for level := lastSimple; level <= max(Level(few(6, 7)), 6); level++ {
		for seed := range uint64(games) {
			s := alone(level, game.Setup{Mode: game.Dig, Seed: seed}, 200)
			expect.Equal(t, "the end", s.Result().End, game.Finished)
			pieces[level] += s.Stats().Pieces
		}
		t.Logf("level %d: %.1f pieces a game", level, float64(pieces[level])/float64(games))
	}
	if pieces[6] >= pieces[5] && !testing.Short() {
		t.Error("want level 6 to take fewer than level 5")
	}
}

// TestACrawlAgreesWithTheKeys holds the planner's quick account of moves and
// spins to the game's own.
func TestACrawlAgreesWithTheKeys(t *testing.T) {
	spins := 0
	for _, rules := range bothRules {
		for seed := range sample(40) {
			view := raggedZen(seed, 7).Snapshot()
			view.Rules, view.CanHold = rules, false
			b := boardOf(&view.Field)
			for kind := game.I; kind <= game.L; kind++ {
				view.Block = game.Spawn(kind)
				reached := map[move]bool{}
				for _, p := range Placements(&view) {
					reached[move{target: footprintOf(p.Block), spin: p.Spin}] = true
				}
				c := crawl{board: &b, kind: kind, turns: &turnTables[rules][kind], allSpin: rules == game.League}
				c.findRoom()
				c.startAtSpawn(0)
				c.spread()
				for _, shape := range shapes[kind] {
					for x, rows := range c.landed[shape.turn] {
						for ; rows != 0; rows &= rows - 1 {
							at := footprint{shape, x, bits.TrailingZeros64(rows)}
							spin := c.spin(at)
							farKick := spin == game.MiniSpin && reached[move{target: at, spin: game.FullSpin}]
							if !reached[move{target: at, spin: spin}] && !farKick {
								t.Errorf("%v, seed %d: no keys for kind %d at %+v with spin %d", rules, seed, kind, at, spin)
							}
							spins += min(int(spin), 1)
						}
					}
				}
			}
		}
	}
	if spins == 0 {
		t.Error("no crawl found a spin")
	}
}

func TestAPlannerPlaysOnWhenNothingCanSaveIt(t *testing.T) {
	for _, rules := range bothRules {
		s := position(t, rules, strings.Repeat("#.#.#.#.#./.#.#.#.#.#/", 9), "")
		s.Receive(0, 100_000)
		New(MaxLevel, 1).Play(s, time.Minute)
		expect.Equal(t, "the end", s.Result().End, game.ToppedOut)
	}
}

// TestPlannersKeepWithinTheirTime compares times, in turns within one run.
func TestPlannersKeepWithinTheirTime(t *testing.T) {
	if !*figures {
		t.Skip("needs -figures")
	}
	for _, rules := range bothRules {
		var spent [MaxLevel + 1][2]time.Duration
		var stages [MaxLevel + 1]*game.Stage
		var bots [MaxLevel + 1]*Bot
		for level := lastSimple; level <= MaxLevel; level++ {
			stages[level], bots[level] = game.New(game.Setup{Mode: game.Duel, Rules: rules, Seed: 1}), New(level, 1)
		}
		const turn, turns = 20 * time.Second, 17 // about 1,000 pieces
		for i := range 2 * turns {
			for level := lastSimple; level <= MaxLevel; level++ {
				began := time.Now()
				bots[level].Play(stages[level], time.Duration(i+1)*turn)
				spent[level][i/turns] += time.Since(began)
			}
		}
		for level, most := range map[Level]float64{6: 8, 7: 40} {
			for half, name := range []string{"first", "second"} {
				ratio := float64(spent[level][half]) / float64(spent[lastSimple][half])
				t.Logf("%v, level %d, %s 1,000 pieces: %v a move, %.1f times level 5's", rules, level, name, spent[level][half]/(3*turn*turns/time.Second), ratio)
				if ratio > most || stages[level].Over() || stages[lastSimple].Over() {
					t.Errorf("want %v times at most, in games that last", most)
				}
			}
		}
	}
}
