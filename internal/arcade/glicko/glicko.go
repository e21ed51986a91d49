// Package glicko is the arithmetic of Mark Glickman's Glicko-2 ratings.
package glicko

import "math"

const (
	scale     = 173.7178 // from the paper's own units to points
	tau       = 0.5
	tolerance = 1e-6
)

// Rating is a strength and its uncertainty, in points, and how erratic its player is.
type Rating struct{ Value, Deviation, Volatility float64 }

// DeviationAfter returns what the deviation grows to in some periods with no game.
func (r Rating) DeviationAfter(periods int64) float64 {
	return math.Hypot(r.Deviation, scale*r.Volatility*math.Sqrt(float64(periods)))
}

// An outcome is a game against one opponent, scored 1 for a win and 0 for a loss.
type outcome struct {
	opponent Rating
	score    float64
}

// Duel returns the ratings after one game, which is a rating period by itself.
func Duel(winner, loser Rating) (Rating, Rating) {
	return ratePeriod(winner, outcome{loser, 1}), ratePeriod(loser, outcome{winner, 0})
}

// ratePeriod returns a rating after one period. The names are the paper's.
func ratePeriod(r Rating, outcomes ...outcome) Rating {
	phi := r.Deviation / scale
	var information, surprise float64
	for _, o := range outcomes {
		spread := o.opponent.Deviation / scale
		g := 1 / math.Sqrt(1+3*spread*spread/(math.Pi*math.Pi))
		expected := 1 / (1 + math.Exp(-g*(r.Value-o.opponent.Value)/scale))
		information += g * g * expected * (1 - expected)
		surprise += g * (o.score - expected)
	}
	sigma := volatility(r.Volatility, phi, 1/information, surprise/information)
	phi = 1 / math.Sqrt(1/(phi*phi+sigma*sigma)+information)
	return Rating{
		Value:      r.Value + scale*phi*phi*surprise,
		Deviation:  scale * phi,
		Volatility: sigma,
	}
}

// volatility finds the new σ as the root of the paper's f, which falls as x
// rises, by bisection.
func volatility(sigma, phi, v, delta float64) float64 {
	a := math.Log(sigma * sigma)
	f := func(x float64) float64 {
		total := phi*phi + v + math.Exp(x)
		return math.Exp(x)*(delta*delta-total)/(2*total*total) - (x-a)/(tau*tau)
	}
	low, high := a, a
	for f(low) < 0 {
		low -= tau
	}
	for f(high) > 0 {
		high += tau
	}
	for high-low > tolerance {
		if middle := (low + high) / 2; f(middle) > 0 {
			low = middle
		} else {
			high = middle
		}
	}
	return math.Exp(low / 2)
}
