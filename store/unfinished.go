package store

import "time"

// ReturnUnfinishedDailies gives back each of today's tries that has no result. It
// is for a server that is starting, where only a crash can have left one.
func (s *Store) ReturnUnfinishedDailies(now time.Time) error {
	unfinished, err := read(s, func(t *txn) (map[Key]uint64, error) {
		serials := map[Key]uint64{}
		for id := range t.all(playersBucket) {
			r := new(record)
			if err := t.need(playersBucket, id, r); err != nil {
				return nil, err
			}
			if try := r.tryOn(dayOf(now)); try != nil && !try.Saved {
				serials[r.Keys[0]] = try.Serial
			}
		}
		return serials, nil
	})
	for key, serial := range unfinished {
		if err == nil {
			err = s.ReturnDaily(key, serial)
		}
	}
	return err
}
