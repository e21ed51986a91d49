package store

import (
	"fmt"
	"time"

	"github.com/sshtris/sshtris/game"
)

// Period is the span of time that a leaderboard covers.
type Period uint8

// The periods, in UTC. A week starts on Monday. The file keeps these numbers.
const (
	AllTime Period = iota
	ThisWeek
	Today
)

// Row is one player's place on a leaderboard.
type Row struct {
	Rank   int
	Name   string
	Game   Game    // in Duel, their latest rated one
	Rating float64 // in Duel only
	Own    bool

	Provisional bool // in Duel only, counting the time since their last rated one
}

// Board is the top of a leaderboard.
type Board struct {
	Rows  []Row
	Own   *Row // the viewer's row wherever it ranks, if they have one
	Total int
}

// Board returns up to limit rows of the board that is current now, one a player. On a tie the earlier run is
// ahead. Duel is ranked by rating, whatever the period. viewer may be empty.
// Banned players are left out, and come back once now is past their bans.
func (s *Store) Board(mode game.Mode, period Period, now time.Time, limit int, viewer Key) (Board, error) {
	return s.PastBoard(mode, period, now, now, limit, viewer)
}

// PastBoard is Board for the day or the week that a date is in.
func (s *Store) PastBoard(mode game.Mode, period Period, date, now time.Time, limit int, viewer Key) (Board, error) {
	if !mode.Valid() || period > Today {
		return Board{}, refuse("there is no such leaderboard")
	}
	return s.top(boardOf(mode, period, dayOf(date)), now, limit, viewer)
}

func (s *Store) top(b board, now time.Time, limit int, viewer Key) (Board, error) {
	s.showUnbanned(now)
	return read(s, func(t *txn) (Board, error) { return t.top(b, now, limit, viewer) })
}

func (t *txn) top(b board, now time.Time, limit int, viewer Key) (Board, error) {
	own, total, err := t.ownRow(b, viewer, now)
	if err != nil {
		return Board{}, err
	}
	top := Board{Own: own, Total: total}
	for key := range t.scan(rowsBucket, b.key(), b.key()) {
		if len(top.Rows) >= min(limit, maxRows) {
			break
		}
		r, e, err := t.indexedRow(rowsBucket, key, trailingID(key))
		if err != nil {
			return Board{}, err
		}
		row := r.boardRow(e.Game, len(top.Rows)+1, now)
		row.Own = own != nil && own.Game.ID == e.ID
		top.Rows = append(top.Rows, row)
	}
	return top, nil
}

// ownRow returns the viewer's row, if any, and the size of the board.
func (t *txn) ownRow(b board, viewer Key, now time.Time) (*Row, int, error) {
	r, err := t.lookUp(keysBucket, []byte(viewer))
	if err != nil {
		return nil, 0, err
	}
	if r != nil && !r.hidden() {
		if b.start < oldestCurrent(b.period, r.Pruned) {
			if err := t.loadHistory(r); err != nil {
				return nil, 0, err
			}
		}
		if g, found := r.standings()[b]; found {
			rank, total, err := t.rank(r.rowKey(b, g))
			row := r.boardRow(g, rank, now)
			row.Own = true
			return &row, total, err
		}
	}
	_, total, err := t.findRun(b.key())
	return nil, total, err
}

// Latest returns the ten newest personal bests that still stand, newest first,
// each with the all-time rank that it had when it was set. It has no time to
// go by, so it learns that a ban has run out from the next Board, Save or Prune.
func (s *Store) Latest() ([]Row, error) {
	return read(s, func(t *txn) ([]Row, error) {
		var rows []Row
		for key := range t.all(bestsBucket) {
			r, e, err := t.indexedRow(bestsBucket, key, ^trailingID(key))
			if err == nil && e.rank == 0 { // it became the best when a better one was removed
				e.rank, _, err = t.rank(r.rowKey(allTime(e.Mode), e.Game))
			}
			if err != nil {
				return nil, err
			}
			rows = append(rows, r.row(e.Game, e.rank))
			if len(rows) == latestRows {
				break
			}
		}
		return rows, nil
	})
}

// indexedRow returns the game that an index entry stands for, and as much of
// its player's record as a row shows. That record must not be stored.
func (t *txn) indexedRow(index bucket, key []byte, id ID) (*record, entry, error) {
	var owner number
	if err := t.need(index, key, &owner); err != nil {
		return nil, entry{}, err
	}
	var r *record
	body, err := unseal(idKey(owner), t.bucket(playersBucket).Get(idKey(owner)))
	if err == nil {
		r, err = decodeRow(body, id)
	}
	if err != nil {
		return nil, entry{}, fmt.Errorf("%s %x: %w", playersBucket, idKey(owner), err)
	}
	if len(r.Games) == 0 {
		var archived entry
		err := t.need(historyBucket, historyKey(uint64(owner), id), &archived)
		return r, archived, err
	}
	return r, r.Games[0], nil
}

func (r *record) row(g Game, rank int) Row {
	row := Row{Rank: rank, Name: r.Name, Game: g}
	if g.Mode == game.Duel {
		row.Rating = r.Rating.Value
	}
	return row
}

// boardRow is row for a leaderboard as it stands at a time.
func (r *record) boardRow(g Game, rank int, now time.Time) Row {
	row := r.row(g, rank)
	row.Provisional = g.Mode == game.Duel && r.Rating.Aged(now.Sub(r.LastDuel)).Provisional()
	return row
}
