package store

import (
	"time"
)

// Listing is a player as an admin's list shows them.
type Listing struct {
	Name       string
	Keys       []Key
	Games      int
	LastPlayed time.Time // zero if they have no stored game
	Bot        bool
	Banned     bool
}

// Players lists every stored player, in order of name.
func (s *Store) Players(now time.Time) ([]Listing, error) {
	return read(s, func(t *txn) ([]Listing, error) {
		var list []Listing
		for name := range t.all(namesBucket) {
			r, err := t.lookUp(namesBucket, name)
			if err != nil {
				return nil, err
			}
			listing := Listing{Name: r.Name, Keys: r.Keys, Games: r.Played, Bot: r.Bot, Banned: now.Before(r.HiddenUntil)}
			for e := range r.entries() {
				listing.LastPlayed = later(listing.LastPlayed, e.At)
			}
			list = append(list, listing)
		}
		return list, nil
	})
}
