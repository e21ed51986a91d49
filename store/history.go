package store

import (
	"bytes"
	"cmp"
	"fmt"
	"iter"
	"slices"

	"github.com/sshtris/sshtris/game"
)

// Every result is kept permanently. So that a save costs the same however many
// there are, a record holds only the player's last games and those that stand
// on a current leaderboard. The others are archived in historyBucket, and keep
// their index entries and their replays.
//
// A change that can affect an archived game, or a leaderboard from before
// record.Pruned, must call loadHistory first. Storing the draft archives the
// games again.

// HistoryQuery selects a page of a player's games.
type HistoryQuery struct {
	Mode  *game.Mode // nil for every mode
	Skip  int
	Limit int
}

// History returns games of the player who has the key, newest first.
func (s *Store) History(key Key, q HistoryQuery) ([]Game, error) {
	return read(s, func(t *txn) ([]Game, error) {
		r, err := t.recordOf(key)
		if err != nil {
			return nil, err
		}
		var games []Game
		skip := q.Skip
		for e, err := range t.history(r) {
			if err != nil || len(games) >= q.Limit {
				return games, err
			}
			if q.Mode != nil && e.Mode != *q.Mode {
				continue
			}
			if skip--; skip < 0 {
				games = append(games, e.Game)
			}
		}
		return games, nil
	})
}

// historyKey sorts a player's archived games from the newest.
func historyKey(player uint64, id ID) []byte { return append(idKey(player), idKey(^id)...) }

// history yields all of a player's games: the recent ones in the record's order,
// and then the others by falling ID. It ends after an error.
func (t *txn) history(r *record) iter.Seq2[entry, error] {
	return func(yield func(entry, error) bool) {
		games := slices.DeleteFunc(slices.Clone(r.Games), func(e entry) bool { return e.archived })
		recent := min(len(games), maxRecent)
		slices.SortFunc(games[recent:], func(a, b entry) int { return cmp.Compare(b.ID, a.ID) })
		next := 0 // of games
		for key, sealed := range t.scan(historyBucket, idKey(r.ID), idKey(r.ID)) {
			e := entry{}
			if err := decodeSealed(key, sealed, &e); err != nil {
				yield(entry{}, fmt.Errorf("%s %x: %w", historyBucket, key, err))
				return
			}
			for ; next < len(games) && (next < recent || games[next].ID > e.ID); next++ {
				if !yield(games[next], nil) {
					return
				}
			}
			if !yield(e, nil) {
				return
			}
		}
		for _, e := range games[next:] {
			if !yield(e, nil) {
				return
			}
		}
	}
}

// loadHistory puts all of a player's games into the record, whose footprint then
// covers the leaderboards of every date.
func (t *txn) loadHistory(r *record) error {
	var games []entry
	for e, err := range t.history(r) {
		if err != nil {
			return err
		}
		games = append(games, e)
	}
	r.Games, r.Pruned = games, 0
	return nil
}

// draftWithHistory is draftOf for a change that can affect any of the player's games.
func (t *txn) draftWithHistory(r *record) (*draft, error) {
	if err := t.loadHistory(r); err != nil {
		return nil, err
	}
	return draftOf(r), nil
}

// markArchived decides which games the record holds once its leaderboards begin
// at pruned. The figures that the record keeps of all games are updated first.
func (r *record) markArchived(pruned day) {
	r.noteZenLines()
	onBoard := gamesOn(r.standingsSince(pruned))
	var archived []entry
	for i := range r.Games {
		e := &r.Games[i]
		if e.archived = i >= maxRecent && !onBoard[e.ID]; e.archived {
			archived = append(archived, *e)
		}
	}
	r.PastMonths = withGames(r.PastMonths, archived...)
}

// archive moves the marked games out of the record. It writes only those that
// are new to the bucket or have changed.
func (t *txn) archive(r *record) {
	for _, e := range r.Games {
		if key := historyKey(r.ID, e.ID); e.archived && !bytes.Equal(t.bucket(historyBucket).Get(key), seal(key, e.encode())) {
			t.put(historyBucket, key, &e)
		}
	}
	r.Games = slices.DeleteFunc(slices.Clone(r.Games), func(e entry) bool { return e.archived })
}

// entryOf returns one of a player's games. An archived one is added to the
// record, so that a draft of the record can change it.
func (t *txn) entryOf(r *record, id ID) (*entry, error) {
	if e := r.game(id); e != nil {
		return e, nil
	}
	var e entry
	if err := t.need(historyBucket, historyKey(r.ID, id), &e); err != nil {
		return nil, err
	}
	r.Games = append(r.Games, e)
	return r.game(id), nil
}

func (e *entry) encode() []byte { return marshal(e) }

// decode reads an entry of historyBucket.
func (e *entry) decode(data []byte) error {
	if err := unmarshal(data, e); err != nil {
		return err
	}
	if e.archived = true; !e.Valid() {
		return errMalformed
	}
	return nil
}
