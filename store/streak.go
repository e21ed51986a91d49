package store

import (
	"cmp"
	"slices"
)

// A streak is some days in a row on which a player took their Daily try.
type streak struct {
	First day `cbor:"1,keyasint"`
	Last  day `cbor:"2,keyasint"`
}

// streaks are apart from one another, and newest first. The older ones are kept
// because a link may fill the gaps between them.
type streaks []streak

func (s streaks) with(more ...streak) streaks {
	all := slices.Concat(s, more)
	slices.SortFunc(all, func(a, b streak) int { return cmp.Compare(b.Last, a.Last) })
	var joined streaks
	for _, next := range all {
		if n := len(joined); n > 0 && next.Last+1 >= joined[n-1].First {
			joined[n-1].First = min(joined[n-1].First, next.First)
		} else {
			joined = append(joined, next)
		}
	}
	return joined[:min(len(joined), maxStreaks)]
}

func (s streaks) without(d day) streaks {
	var parts []streak
	for _, old := range s {
		if old.First < d {
			parts = append(parts, streak{old.First, min(old.Last, d-1)})
		}
		if old.Last > d {
			parts = append(parts, streak{max(old.First, d+1), old.Last})
		}
	}
	return streaks(nil).with(parts...)
}

// endingOn returns the days of the streak whose last day is d, or 0.
func (s streaks) endingOn(d day) int {
	if len(s) == 0 || s[0].Last != d {
		return 0
	}
	return int(s[0].Last-s[0].First) + 1
}

// recoverStreaks finds what it can of the streaks of a format 1 player, in the
// tries that are remembered and the Dailies that are stored.
func (r *record) recoverStreaks() {
	var days []streak
	for _, t := range r.Tries {
		days = append(days, streak{dayOf(t.Began), dayOf(t.Began)})
	}
	for _, e := range r.Games {
		if e.countsAsDaily() {
			days = append(days, streak{dayOf(e.At), dayOf(e.At)})
		}
	}
	r.Streaks = r.Streaks.with(days...)
}
