package store

import (
	"crypto/sha256"
	"fmt"

	"github.com/sshtris/sshtris/game"
)

// Everyone has the same pieces in a Daily, so one player's recording would also
// be a valid game for another. The store remembers who first played each game of
// the current days, and does not rank it for anyone else.

// originals is keyed by a day and a game's digest.
var originals = newTable[original]("daily originals")

// An original is the first game that was saved with a digest.
type original struct {
	Player uint64 `cbor:"1,keyasint"`
	Game   ID     `cbor:"2,keyasint"`
}

// comparedPieces is more than the longest opener that two players might both know.
const comparedPieces = 40

// dailyDigest identifies a game that has the Daily's pieces, and is nil for any
// other. A long game is identified by where its first pieces were placed, so that
// changing its timing or its end does not disguise it. Honest players can share
// the placements of a short one, so that is identified by its exact recording.
func (s *Store) dailyDigest(solo Solo) []byte {
	if solo.Result.Mode != game.Daily {
		return nil
	}
	replay, err := game.NewReplay(solo.Recording)
	if err != nil {
		return nil
	}
	if setup := replay.Setup(); setup.Chosen || setup.Seed != s.DailySeed(solo.At) {
		return nil
	}
	digest, pieces := sha256.New(), 0
	replay.OnLock(func(before game.Snapshot) {
		if pieces++; pieces <= comparedPieces {
			_, _ = fmt.Fprint(digest, before.Field) // a hash takes everything
		}
	})
	for ended := false; !ended && pieces < comparedPieces; {
		ended = replay.Approach(replay.Length())
	}
	if pieces < comparedPieces {
		digest.Write(solo.Recording)
	}
	return digest.Sum(dayOf(solo.At).key())
}

// noteOriginal makes a new entry the original of its digest, or unranks it if it
// is a copy. An original that was saved during the player's try does not count,
// since a spectator could have made it by following their moves.
func (t *txn) noteOriginal(r *record, e *entry, digest []byte) error {
	if digest == nil {
		return nil
	}
	first, err := originals.get(t, digest)
	switch {
	case err != nil:
		return err
	case first == nil:
		originals.put(t, digest, original{r.ID, e.ID})
	case e.countsAsDaily() && !r.hasID(first.Player):
		if next := r.tryOn(dayOf(e.At)).NextGame; next == 0 || first.Game < next {
			e.Reason = game.Copied
		}
	}
	return nil
}

// pruneOriginals forgets the games from before yesterday.
func (t *txn) pruneOriginals(today day) {
	if t.bucket(originals.bucket) == nil {
		return
	}
	for key := t.firstBetween(originals.bucket, nil, (today - 1).key()); key != nil; {
		originals.delete(t, key)
		key = t.firstBetween(originals.bucket, nil, (today - 1).key())
	}
}
