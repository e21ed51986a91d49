package store

import (
	"slices"
	"time"
)

// social is the part of a record that concerns other players. It names them and
// their games only by ID, so renames, bans and deletions take effect when it is read.
type social struct {
	News          []newsItem `cbor:"1,keyasint,omitempty"` // newest first
	NewsRead      time.Time  `cbor:"2,keyasint,omitzero"`  // items up to this time have been read
	Rivals        []rivalry  `cbor:"3,keyasint,omitempty"` // the latest first
	Raced         []ID       `cbor:"4,keyasint,omitempty"` // ghosts that have a result, the latest first
	Racing        []OpenRace `cbor:"5,keyasint,omitempty"` // one for each mode
	Muted         []uint64   `cbor:"6,keyasint,omitempty"` // by this player
	SilencedUntil time.Time  `cbor:"7,keyasint,omitzero"`  // by an admin
}

// mergeSocial combines the social records of two players who are being linked.
func (r *record) mergeSocial(other *record) {
	s, o := &r.Social, &other.Social
	news := slices.Concat(s.News, o.News)
	slices.SortStableFunc(news, func(a, b newsItem) int { return a.At.Compare(b.At) })
	s.News = nil
	for _, item := range news {
		if !r.hasID(item.From) && !other.hasID(item.From) {
			s.insertNews(item)
		}
	}
	s.Rivals = slices.DeleteFunc(slices.Concat(s.Rivals, o.Rivals), func(v rivalry) bool { return r.hasID(v.Player) || other.hasID(v.Player) })
	s.Rivals = firstN(s.Rivals, maxRivals)
	s.Raced = firstN(slices.Concat(s.Raced, o.Raced), maxRaced)
	s.Muted = firstN(slices.Concat(s.Muted, o.Muted), maxMuted)
	s.NewsRead, s.SilencedUntil = later(s.NewsRead, o.NewsRead), later(s.SilencedUntil, o.SilencedUntil)
}

func firstN[T any](list []T, n int) []T { return list[:min(len(list), n)] }

// visiblePlayer returns the player who has or had an ID, or nil if they are deleted or banned.
func (t *txn) visiblePlayer(id uint64, now time.Time) (*record, error) {
	r, err := t.playerWithID(id)
	if r == nil || now.Before(r.HiddenUntil) {
		return nil, err
	}
	return r, err
}

// changeSocial changes another player's social record, which no index depends on.
// The transaction must have no draft of that player.
func (t *txn) changeSocial(id uint64, change func(*record)) error {
	r, err := t.playerWithID(id)
	if r != nil && err == nil {
		change(r)
		t.put(playersBucket, idKey(r.ID), r)
	}
	return err
}

// updateOwn changes the player who has an account's key, and stores them if they are new.
func (s *Store) updateOwn(a Account, change func(*txn, *record) error) error {
	return s.updateWithRoom(0, func(t *txn) error {
		d, err := t.draft(a.Key)
		if err != nil {
			return err
		}
		if err := change(t, d.record); err != nil {
			return err
		}
		return t.storeWithinLimits(a.Network, d, othersShare)
	})
}
