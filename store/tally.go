package store

import (
	"slices"
	"time"
)

// maxRivals is how many head-to-head tallies a player keeps. The least recent goes first.
const maxRivals = 100

// A Tally is one player's wins and losses against another, in races and rated duels.
type Tally struct {
	Won  int `cbor:"1,keyasint,omitempty"`
	Lost int `cbor:"2,keyasint,omitempty"`
}

// Reversed returns the tally as the other player has it.
func (t Tally) Reversed() Tally { return Tally{Won: t.Lost, Lost: t.Won} }

func (t Tally) plus(other Tally) Tally {
	return Tally{max(t.Won+other.Won, 0), max(t.Lost+other.Lost, 0)}
}

type rivalry struct {
	Player uint64 `cbor:"1,keyasint"`
	Tally  Tally  `cbor:"2,keyasint"`
}

// A Rival is someone with whom a player has a tally.
type Rival struct {
	Name  string
	Tally Tally
}

// tallyWith adds up every ID that the rival has had, since they may have linked keys.
func (r *record) tallyWith(rival *record) (sum Tally) {
	for _, v := range r.Social.Rivals {
		if rival.hasID(v.Player) {
			sum = sum.plus(v.Tally)
		}
	}
	return sum
}

// addToTallies changes both players' tallies, given the change as the first has it.
func addToTallies(first, second *record, change Tally) {
	first.addToTally(second, change)
	second.addToTally(first, change.Reversed())
}

func (r *record) addToTally(rival *record, change Tally) {
	sum := r.tallyWith(rival).plus(change)
	rivals := slices.DeleteFunc(r.Social.Rivals, func(v rivalry) bool { return rival.hasID(v.Player) })
	if sum != (Tally{}) {
		rivals = slices.Insert(rivals, 0, rivalry{rival.ID, sum})
	}
	r.Social.Rivals = firstN(rivals, maxRivals)
}

// Rivals returns the tallies of the player who has a key, the latest first. It
// leaves out rivals who are deleted or banned.
func (s *Store) Rivals(key Key, now time.Time) ([]Rival, error) {
	return read(s, func(t *txn) (rivals []Rival, _ error) {
		r, err := t.recordOf(key)
		if err != nil {
			return nil, err
		}
		for _, v := range r.Social.Rivals {
			other, err := t.visiblePlayer(v.Player, now)
			if err != nil {
				return nil, err
			}
			if other != nil && !slices.ContainsFunc(rivals, func(listed Rival) bool { return listed.Name == other.Name }) {
				rivals = append(rivals, Rival{other.Name, r.tallyWith(other)})
			}
		}
		return rivals, nil
	})
}

// tallyFor returns a viewer's tally with a player. A guest has none.
func (t *txn) tallyFor(v Viewer, rival *record) (Tally, error) {
	viewer, err := t.lookUp(keysBucket, []byte(v.Key))
	if viewer == nil || err != nil {
		return Tally{}, err
	}
	return viewer.tallyWith(rival), nil
}
