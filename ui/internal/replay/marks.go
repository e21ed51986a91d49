package replay

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"github.com/sshtris/sshtris/internal/learn/coach"
	"github.com/sshtris/sshtris/ui/internal/arena"
	"github.com/sshtris/sshtris/ui/internal/play"
	"github.com/sshtris/sshtris/ui/internal/shell"
	"github.com/sshtris/sshtris/ui/internal/typeset"
)

// A mark is a mistake or a fault, with what is said on stepping to it.
type mark struct {
	arena.Mark
	says func() string
}

// markTimeline takes the marks from the review, once that is ready.
func (r *replay) markTimeline() {
	review := r.job.Review
	if r.marked || review == nil {
		return
	}
	r.marked = true
	for i := range review.Mistakes {
		m := &review.Mistakes[i]
		r.marks = append(r.marks, mark{arena.Mark{At: r.rounds[m.Round].from + m.At, Mistake: true}, func() string { return m.Why }})
	}
	for i := range review.Faults {
		f := &review.Faults[i]
		r.marks = append(r.marks, mark{arena.Mark{At: r.rounds[f.Round].from + f.At}, func() string { return sayFault(r.app, f) }})
	}
	slices.SortStableFunc(r.marks, func(a, b mark) int { return cmp.Compare(a.At, b.At) })
	// Where a piece has both, the mistake is kept.
	r.marks = slices.CompactFunc(r.marks, func(a, b mark) bool { return a.At == b.At })
	for _, m := range r.marks {
		r.timeline = append(r.timeline, m.Mark)
	}
	if review.Partial {
		r.app.Say("This game is long, so only its first " + typeset.Plural(review.Pieces, "piece") + " are marked.")
	}
}

// nearestMark returns the moment of the next mark in a direction, and says what it is.
func (r *replay) nearestMark(direction int) time.Duration {
	i, here := slices.BinarySearchFunc(r.marks, r.at, func(m mark, at time.Duration) int { return cmp.Compare(m.At, at) })
	if direction < 0 || here {
		i += direction
	}
	switch {
	case i >= 0 && i < len(r.marks):
		r.app.Say(r.marks[i].says())
		return r.marks[i].At
	case !r.marked:
		r.app.Say("The review is not ready yet.")
	default:
		r.app.Say("No more mistakes or faults that way.")
	}
	return r.at
}

func sayFault(a *shell.App, f *coach.Fault) string {
	if len(f.Fewest) == 0 {
		return "Finesse: " + typeset.Plural(f.Presses, "key") + ", and it needed none."
	}
	return fmt.Sprintf("Finesse: %d keys, and %d would do: %s", f.Presses, len(f.Fewest), play.KeyNames(a, f.Fewest))
}
