package store

import (
	"bytes"
	"fmt"
)

// bbolt cannot say how many keys come before another. So a board's rows are
// counted in runs, each named by the lowest key that it may hold, and a rank
// takes one pass over the runs and one over the rows of a single run.
const maxRun = 1024

type run struct {
	start  []byte
	rows   int
	before int // rows in the board's earlier runs
}

// findRun returns the run in which a row belongs, and the size of its board.
func (t *txn) findRun(row []byte) (found run, total int, err error) {
	prefix := row[:boardKeySize]
	found.start = prefix
	var rows number
	for start, sealed := range t.scan(runsBucket, prefix, prefix) {
		if err := decodeSealed(start, sealed, &rows); err != nil {
			return run{}, 0, fmt.Errorf("%s %x: %w", runsBucket, start, err)
		}
		if bytes.Compare(start, row) <= 0 {
			found = run{start: start, rows: int(rows), before: total}
		}
		total += int(rows)
	}
	return found, total, nil
}

// rank returns the place that a row has or would have, and the size of its board.
func (t *txn) rank(row []byte) (rank, total int, err error) {
	r, total, err := t.findRun(row)
	if err != nil {
		return 0, 0, err
	}
	rank = r.before + 1
	for key := range t.scan(rowsBucket, row[:boardKeySize], r.start) {
		if bytes.Compare(key, row) >= 0 {
			break
		}
		rank++
	}
	return rank, total, nil
}

// countRow notes a row that has just been put or deleted.
func (t *txn) countRow(row []byte, change int) error {
	r, _, err := t.findRun(row)
	if err != nil {
		return err
	}
	r.rows += change
	if r.rows <= 0 {
		t.delete(runsBucket, r.start)
		return nil
	}
	if r.rows > maxRun {
		kept := 0
		for key := range t.scan(rowsBucket, row[:boardKeySize], r.start) {
			if kept == maxRun/2 {
				t.put(runsBucket, key, new(number(r.rows-kept)))
				break
			}
			kept++
		}
		r.rows = kept
	}
	t.put(runsBucket, r.start, new(number(r.rows)))
	return nil
}
