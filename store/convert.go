package store

import (
	"fmt"
	"strings"

	bolt "go.etcd.io/bbolt"

	"github.com/sshtris/sshtris/game"
)

// decoders holds a function for each older format, which reads one of its values.
var decoders = map[number]func(b bucket, key, body []byte) (value, error){1: fromFormat1, 2: fromFormat2}

// convert writes all that old holds into the empty file at path. It converts
// the source buckets, and builds the others from the players' records.
func convert(old *bolt.DB, version number, path string) error {
	return buildFile(path, func(db *bolt.DB) error {
		return old.View(func(tx *bolt.Tx) error {
			from := &txn{tx: tx}
			for _, b := range sourceBuckets {
				err := inBatches(from, b, db, func(to *txn, key, sealed []byte) error { return to.putConverted(version, b, key, sealed) })
				if err != nil {
					return err
				}
			}
			return buildIndexes(from, version, &Store{db: db})
		})
	})
}

func (t *txn) putConverted(version number, b bucket, key, sealed []byte) error {
	var v value
	body, err := unseal(key, sealed)
	if err == nil {
		v, err = decoders[version](b, key, body)
	}
	if err != nil {
		return fmt.Errorf("%s %x: %w", b, key, err)
	}
	t.put(b, key, v)
	return nil
}

// buildIndexes stores each converted player as if they were new.
func buildIndexes(from *txn, version number, s *Store) error {
	banned, err := read(s, (*txn).banEnds)
	if err != nil {
		return err
	}
	old, err := read(s, func(t *txn) (ledger, error) { return t.ledger, nil })
	if err != nil {
		return err
	}
	totals := ledger{LastPlayer: old.LastPlayer, LastGame: old.LastGame, Pruned: old.Pruned}
	err = inBatches(from, playersBucket, s.db, func(to *txn, key, _ []byte) error {
		r := new(record)
		if err := to.need(playersBucket, key, r); err != nil {
			return err
		}
		if version == 1 {
			r.completeFormat1(banned)
		}
		r.Pruned = 0 // the record has all of its games, so it has rows on the boards of every date
		to.ledger = totals
		err := to.store(&draft{record: r})
		totals = to.ledger
		return err
	})
	if err != nil {
		return err
	}
	if totals.Players != old.Players {
		return fmt.Errorf("the total of players: %w", errMalformed)
	}
	return s.transact((*bolt.DB).Update, func(t *txn) error {
		t.ledger = totals
		if err := t.renameFlagLikeNames(); err != nil {
			return err
		}
		t.put(metaBucket, ledgerKey, &t.ledger)
		t.put(metaBucket, formatKey, new(number(formatVersion)))
		return t.err
	})
}

// completeFormat1 adds what format 1 did not keep about a player.
func (r *record) completeFormat1(banned banEnds) {
	for e := range r.entries() {
		if e.Mode == game.Duel && e.Ranked() { // the latest of these is always kept
			e.change, e.rivalChange = &ratingChange{}, &ratingChange{}
			r.LastDuel = later(r.LastDuel, e.At)
		}
	}
	r.recoverStreaks()
	r.HiddenUntil = banned.until(r.Keys)
}

// renameFlagLikeNames replaces the "-" that begins some names of format 1 with
// "_", since a command would read such a name as a flag. If that name is taken,
// the player gets a generated one.
func (t *txn) renameFlagLikeNames() error {
	for {
		r, err := t.lookUp(namesBucket, t.firstBetween(namesBucket, []byte("-"), []byte{'-' + 1}))
		if err != nil || r == nil {
			return err
		}
		d := draftOf(r)
		d.Name = strings.Replace(d.Name, "-", "_", 1)
		if t.has(namesBucket, nameKey(d.Name)) {
			if d.Name, err = t.freeName(d.Keys[0]); err != nil {
				return err
			}
		}
		if err := t.store(d); err != nil {
			return err
		}
	}
}
