package door

import (
	"slices"
	"time"
)

const (
	// keptTrips is how many samples the spread is computed from. With 48, its error is
	// usually under 15%.
	keptTrips = 48
	// fewestTrips is the minimum number of samples for a spread.
	fewestTrips = 4
	// recentTrips is how many samples Timing.RoundTrip is the median of.
	recentTrips = 5
	calmWithin  = 5 * time.Millisecond
)

// Timing is the measured latency of a connection.
type Timing struct {
	// RoundTrip is the median of the latest few, or 0 before the first.
	RoundTrip time.Duration
	// Spread is how far the round trips' 75th percentile is above their 10th,
	// which for normal jitter is two standard deviations. The slowest quarter is
	// left out because a lost packet or a busy machine can only add time.
	Spread time.Duration
	// Calm means that the spread is small, and the latest round trip was a usual one.
	Calm bool
}

// RoundTrips is a connection's latest round trips, from which its Timing is worked out.
type RoundTrips struct {
	times [keptTrips]time.Duration // newest first
	count int
}

// Add records a round trip.
func (t *RoundTrips) Add(trip time.Duration) {
	copy(t.times[1:], t.times[:])
	t.times[0], t.count = max(trip, 1), min(t.count+1, keptTrips)
}

// Len returns how many round trips are held.
func (t *RoundTrips) Len() int { return t.count }

// Full reports whether there are enough for a reliable spread.
func (t *RoundTrips) Full() bool { return t.count == keptTrips }

// Timing returns what the round trips show. There must be at least one.
func (t *RoundTrips) Timing() (timing Timing) {
	times := t.times
	recent, all := times[:min(t.count, recentTrips)], times[:t.count]
	slices.Sort(recent)
	timing.RoundTrip = percentile(recent, 50)
	if t.count >= fewestTrips {
		slices.Sort(all)
		timing.Spread = percentile(all, 75) - percentile(all, 10)
		timing.Calm = max(timing.Spread, (t.times[0]-percentile(all, 50)).Abs()) < calmWithin
	}
	return timing
}

func percentile(sorted []time.Duration, percent int) time.Duration {
	return sorted[(len(sorted)-1)*percent/100]
}
