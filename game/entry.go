package game

import "time"

// entryRules says how a piece comes into play. The zero value puts it at [Spawn].
type entryRules struct {
	raise     int           // rows above that
	firstFall time.Duration // the longest that its first row takes, or 0 for as long as any other
	clutch    bool          // straight after a clear, a piece that is blocked is lifted until it fits
	initial   bool          // keys that are down act on it at once; see [Initial]
}

// place returns where a piece enters the field. If it does not fit there, the game is lost.
func (r *entryRules) place(f *Field, b Block, afterClear bool) Block {
	b.Y += r.raise
	for lifted := b; r.clutch && afterClear && lifted.top() < Height; lifted.Y++ {
		if f.Fits(lifted) {
			return lifted
		}
	}
	return b
}

// spawn puts a piece that was dealt or held in play.
func (s *Stage) spawn(b Block) { s.enter(s.rules.entry.place(&s.field, b, s.combo > 0)) }

// Spawn returns where a piece would enter this game now, as one from Hold does.
func (s *Snapshot) Spawn(kind Kind) Block {
	if s.rules().framed {
		return nesSpawn(kind)
	}
	return s.rules().entry.place(&s.Field, Spawn(kind), s.InCombo)
}
