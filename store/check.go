package store

import (
	"bytes"
	"errors"
	"fmt"
	"maps"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"

	bolt "go.etcd.io/bbolt"

	"github.com/sshtris/sshtris/game"
)

// Check verifies a whole database without changing it: its pages, its
// checksums, every index against the records, and every recording, by playing
// it against its result. No server may have the file open. A file of an older
// format is migrated to a temporary copy, which is checked.
func Check(path string) (Counts, error) {
	// The container has no directory for temporary files.
	return checkFile(path, os.TempDir(), filepath.Dir(path))
}

func checkFile(path string, temporaryDirs ...string) (counts Counts, err error) {
	db, version, err := openInspected(path, bolt.Options{ReadOnly: true}, math.MaxInt64)
	if err != nil {
		return Counts{}, err
	}
	defer func() { _ = db.Close() }()
	check := func(db *bolt.DB) (err error) {
		if counts, err = read(&Store{db: db}, (*txn).check); err != nil {
			return damagedFile(path, err)
		}
		return nil
	}
	if version == formatVersion {
		err = check(db)
	} else {
		err = withMigratedCopy(db, version, temporaryDirs, check)
	}
	return counts, err
}

func (t *txn) check() (Counts, error) {
	for _, check := range []func() error{t.checkMeta, t.checkPlayers, t.checkRuns} {
		if err := check(); err != nil {
			return Counts{}, err
		}
	}
	for _, table := range tables {
		if err := table.check(t); err != nil {
			return Counts{}, err
		}
	}
	return t.counts(), nil
}

func (t *txn) checkMeta() error {
	if err := t.need(metaBucket, secretKey, new(text)); err != nil {
		return err
	}
	if _, err := t.motd(); err != nil {
		return err
	}
	if t.ledger.Players != t.count(playersBucket) || t.ledger.Games != t.count(gamesBucket) || t.ledger.Held != t.count(heldBucket) {
		return errors.New("the totals of players and games are wrong")
	}
	return nil
}

// checkPlayers finds each record's footprint in the file, and nothing besides.
func (t *txn) checkPlayers() error {
	banned, err := t.banEnds()
	if err != nil {
		return err
	}
	expected := map[bucket]int{}
	for key, sealed := range t.all(playersBucket) {
		var r record
		if err := decodeSealed(key, sealed, &r); err != nil {
			return fmt.Errorf("%s %x: %w", playersBucket, key, err)
		}
		if !bytes.Equal(key, idKey(r.ID)) || r.ID > t.ledger.LastPlayer || len(r.Keys) == 0 || !validName.MatchString(r.Name) {
			return fmt.Errorf("%s %x: %w", playersBucket, key, errMalformed)
		}
		if r.Bot != strings.HasPrefix(r.Name, botPrefix) {
			return fmt.Errorf("the name %s is wrong about whether its player is a bot", r.Name)
		}
		current, pruned := r.standings(), r.Pruned
		if err := t.loadHistory(&r); err != nil {
			return err
		}
		if !maps.Equal(current, r.standingsSince(pruned)) {
			return fmt.Errorf("an archived game of %s stands on a current leaderboard", r.Name)
		}
		// A player who is shown may have a ban that has run out.
		if until := banned.until(r.Keys); !until.Equal(r.HiddenUntil) && (r.hidden() || until.Equal(forever)) {
			return fmt.Errorf("the rows of %s are not hidden for just as long as they are banned", r.Name)
		}
		for s := range r.footprint() {
			expected[s.bucket]++
			if !s.bucket.isIndex() {
				continue
			}
			var owner number
			if err := t.need(s.bucket, []byte(s.key), &owner); err != nil {
				return err
			}
			if uint64(owner) != r.ID {
				return fmt.Errorf("%s %x leads to player %d, not %d", s.bucket, s.key, owner, r.ID)
			}
		}
		for e := range r.entries() {
			if err := t.checkGame(*e); err != nil {
				return fmt.Errorf("game %s of %s: %w", e.ID, r.Name, err)
			}
		}
	}
	for _, b := range append([]bucket{replaysBucket, historyBucket}, indexBuckets...) {
		if found := t.count(b); found != expected[b] {
			return fmt.Errorf("%s has %d entries, and the players account for %d", b, found, expected[b])
		}
	}
	return nil
}

func (t *txn) checkGame(e entry) error {
	if e.ID > t.ledger.LastGame || e.deleted != nil && e.size != 0 {
		return errMalformed
	}
	if e.deleted != nil {
		return nil
	}
	var recs recordings
	if err := t.need(replaysBucket, idKey(e.ID), &recs); err != nil {
		return err
	}
	if recs.size() != e.size || e.Mode != game.Duel && len(recs.Rounds) != 1 {
		return errMalformed
	}
	for i, round := range slices.Concat(recs.Rounds, recs.RivalRounds) {
		stage, err := round.Play()
		if err != nil {
			return err
		}
		got := stage.Result()
		got.End, got.Reason = e.End, e.Reason // a recording does not say why a game was stopped or unranked
		if e.GarbageLeft == 0 {               // Formats 1 and 2 did not store it.
			got.GarbageLeft = 0
		}
		if i == len(recs.Rounds)-1 && got != e.Result {
			return fmt.Errorf("its recording gives %s, not %s", describe(got), describe(e.Result))
		}
	}
	return nil
}

func describe(r game.Result) string {
	return fmt.Sprintf("%s with %d points, %d lines and %d pieces in %s", r.Mode, r.Score, r.Lines, r.Pieces, r.Time)
}

// checkRuns counts the rows of each run afresh.
func (t *txn) checkRuns() error {
	runs := t.bucket(runsBucket).Cursor()
	rows := t.bucket(rowsBucket).Cursor()
	row, _ := rows.First()
	for start, sealed := runs.First(); start != nil; {
		var stated, found number
		if err := decodeSealed(start, sealed, &stated); err != nil {
			return fmt.Errorf("%s %x: %w", runsBucket, start, err)
		}
		next, nextSealed := runs.Next()
		for bytes.HasPrefix(row, start[:boardKeySize]) && bytes.Compare(row, start) >= 0 && (next == nil || bytes.Compare(row, next) < 0) {
			found++
			row, _ = rows.Next()
		}
		if found != stated {
			return fmt.Errorf("%s %x counts %d rows, and there are %d", runsBucket, start, stated, found)
		}
		start, sealed = next, nextSealed
	}
	if row != nil {
		return fmt.Errorf("%s %x is in no run", rowsBucket, row)
	}
	return nil
}
