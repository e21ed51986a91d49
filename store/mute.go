package store

import (
	"slices"
	"time"
)

// maxMuted is how many players one player can mute.
const maxMuted = 100

// Mute hides the player with a name from another's chat and news, or with muted
// false shows them again.
func (s *Store) Mute(a Account, name string, muted bool) error {
	return s.updateOwn(a, func(t *txn, r *record) error {
		other, err := t.named(name)
		if err != nil {
			return err
		}
		r.Social.Muted = slices.DeleteFunc(r.Social.Muted, other.hasID)
		if muted {
			r.Social.Muted = firstN(slices.Insert(r.Social.Muted, 0, other.ID), maxMuted)
		}
		return nil
	})
}

// Silence stops the player who has a key from posting until a time, for an admin.
// The zero time lets them post again.
func (s *Store) Silence(key Key, until time.Time) error {
	return s.updateOwn(Account{Key: key}, func(_ *txn, r *record) error {
		r.Social.SilencedUntil = until.UTC()
		return nil
	})
}

// Muted returns the names of those whom the player with a key has muted.
func (s *Store) Muted(key Key) ([]string, error) {
	return read(s, func(t *txn) (names []string, _ error) {
		r, err := t.recordOf(key)
		if err != nil {
			return nil, err
		}
		for _, id := range r.Social.Muted {
			other, err := t.playerWithID(id)
			if err != nil {
				return nil, err
			}
			if other != nil {
				names = append(names, other.Name)
			}
		}
		return names, nil
	})
}

func (r *record) mutes(other *record) bool { return slices.ContainsFunc(r.Social.Muted, other.hasID) }
