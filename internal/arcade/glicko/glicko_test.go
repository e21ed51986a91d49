package glicko

import (
	"math"
	"math/rand/v2"
	"testing"
)

func near(t *testing.T, what string, got, want, tolerance float64) {
	t.Helper()
	if !(math.Abs(got-want) <= tolerance) {
		t.Errorf("%s: got %.5f, want %v ± %v", what, got, want, tolerance)
	}
}

func rating(value, deviation float64) Rating {
	return Rating{Value: value, Deviation: deviation, Volatility: 0.06}
}

func TestTheExampleInGlickmansPaper(t *testing.T) {
	got := ratePeriod(rating(1500, 200), outcome{rating(1400, 30), 1}, outcome{rating(1550, 100), 0}, outcome{rating(1700, 300), 0})
	near(t, "rating", got.Value, 1464.06, 0.02)
	near(t, "deviation", got.Deviation, 151.52, 0.005)
	near(t, "volatility", got.Volatility, 0.05999, 0.00001)
}

func TestTwoNewcomersMoveApartEvenly(t *testing.T) {
	winner, loser := Duel(rating(1500, 350), rating(1500, 350))
	near(t, "the winner's rating", winner.Value, 1662.31, 0.005)
	near(t, "the winner's deviation", winner.Deviation, 290.32, 0.005)
	near(t, "the loser's rating", loser.Value, 1337.69, 0.005)
}

func TestAWinNeverCostsAndALossNeverPays(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 0))
	draw := func() Rating { return rating(random.Float64()*4000, 30+random.Float64()*320) }
	for range 2000 {
		a, b := draw(), draw()
		if winner, loser := Duel(a, b); !(winner.Value >= a.Value && loser.Value <= b.Value && winner.Deviation > 0 && loser.Volatility > 0) {
			t.Fatalf("%v beat %v, and they became %v and %v", a, b, winner, loser)
		}
	}
}
