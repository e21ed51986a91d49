package door

import (
	"slices"
	"testing"
	"time"

	"github.com/sshtris/sshtris/internal/test/expect"
)

func TestTimingOverlooksTheSlowestQuarter(t *testing.T) {
	const ms = time.Millisecond
	for name, test := range map[string]struct {
		trips []time.Duration
		want  Timing
	}{
		"one trip":           {[]time.Duration{30 * ms}, Timing{RoundTrip: 30 * ms}},
		"a fluke":            {[]time.Duration{300 * ms, 30 * ms}, Timing{RoundTrip: 30 * ms}},
		"too few to tell":    {[]time.Duration{10 * ms, 50 * ms, 90 * ms}, Timing{RoundTrip: 50 * ms}},
		"jitter":             {slices.Repeat([]time.Duration{60 * ms, 70 * ms, 80 * ms, 90 * ms, 100 * ms}, 4), Timing{RoundTrip: 80 * ms, Spread: 30 * ms}},
		"a busy machine":     {slices.Repeat([]time.Duration{ms, 40 * ms, ms, ms}, 12), Timing{RoundTrip: ms, Calm: true}},
		"a line that calmed": {append(slices.Repeat([]time.Duration{ms, 99 * ms}, 50), slices.Repeat([]time.Duration{80 * ms}, keptTrips)...), Timing{RoundTrip: 80 * ms, Calm: true}},
		"a sign of trouble":  {append(slices.Repeat([]time.Duration{80 * ms}, keptTrips), 70*ms), Timing{RoundTrip: 80 * ms}},
	} {
		var kept RoundTrips
		for _, trip := range test.trips {
			kept.Add(trip)
		}
		expect.Equal(t, name, kept.Timing(), test.want)
	}
}
