package store

import (
	"cmp"
	"errors"
	"net/netip"
	"slices"
	"sync"

	bolt "go.etcd.io/bbolt"
)

// A job is one call of update.
type job struct {
	apply          func(*txn) error
	err            error
	changesMembers bool
	lead           chan bool // true to commit the next batch, false when another has done this job
}

// The queue holds the jobs that are being committed, then those that wait. The
// goroutine whose job is first commits a batch of them, tells the others in the
// batch that they are done, and hands over to the goroutine whose job is then
// first. So a lone write starts at once, and all that arrive during a commit
// share the next.
type queue struct {
	mu   sync.Mutex
	jobs []*job
}

var (
	errBusy          = errors.New("too many writes are waiting for the disk")
	errUnchanged     = errors.New("nothing to commit")
	errPartlyWritten = errors.New("a write failed half way")
)

// update runs apply in a transaction that it may share, and returns once that
// is durable. It may run apply more than once, and on another goroutine.
func (s *Store) update(apply func(*txn) error) error {
	j := &job{apply: apply, lead: make(chan bool, 1)}
	if !s.queue.join(j) {
		return errBusy
	}
	if <-j.lead {
		batch := s.queue.batch()
		s.committing.Lock()
		s.commit(batch, s.attempt)
		s.committing.Unlock()
		s.queue.finish(len(batch))
	}
	if changed := s.membersChanged.Load(); changed != nil && j.changesMembers {
		(*changed)()
	}
	return j.err
}

func (q *queue) join(j *job) bool {
	q.mu.Lock()
	defer q.mu.Unlock()
	if len(q.jobs) >= maxQueue {
		return false
	}
	if len(q.jobs) == 0 {
		j.lead <- true
	}
	q.jobs = append(q.jobs, j)
	return true
}

func (q *queue) batch() []*job {
	q.mu.Lock()
	defer q.mu.Unlock()
	return slices.Clone(q.jobs[:min(len(q.jobs), maxBatch)])
}

func (q *queue) finish(n int) {
	q.mu.Lock()
	defer q.mu.Unlock()
	for _, j := range q.jobs[1:n] {
		j.lead <- false
	}
	q.jobs = slices.Delete(q.jobs, 0, n)
	if len(q.jobs) > 0 {
		q.jobs[0].lead <- true
	}
}

// commit gives each job its error. If the jobs fail together, it tries each
// half, so that one which is faulty or too big for the disk fails alone.
func (s *Store) commit(jobs []*job, attempt func([]*job) error) {
	before := s.lastCommit()
	err := attempt(jobs)
	switch {
	case err == nil:
	case len(jobs) > 1 && s.lastCommit() == before:
		// A commit whose last sync failed has been applied all the same, so
		// the jobs are repeated only if no commit has appeared.
		s.commit(jobs[:len(jobs)/2], attempt)
		s.commit(jobs[len(jobs)/2:], attempt)
	case len(jobs) == 1 && errors.Is(err, errPartlyWritten): // run has given the job its error
	default:
		for _, j := range jobs {
			j.err = err
		}
	}
}

// lastCommit returns the number of the last commit, or 0 if it cannot be read.
func (s *Store) lastCommit() int {
	id, _ := read(s, func(t *txn) (int, error) { return t.tx.ID(), nil })
	return id
}

func (s *Store) attempt(jobs []*job) error {
	charges := map[netip.Prefix]usage{}
	var totals *ledger
	err := s.transact((*bolt.DB).Update, func(t *txn) error {
		totals = &t.ledger
		t.quota, t.charges = &s.quota, charges
		s.db.AllocSize = t.growthStep()
		return s.run(t, jobs)
	})
	if err != nil && !errors.Is(err, errUnchanged) {
		return err
	}
	s.quota.add(charges)
	s.held.Store(int64(totals.Held))
	return nil
}

// growthStep returns how far the file grows beyond what a commit needs: by an
// eighth, but not past the most that it may hold.
func (t *txn) growthStep() int {
	step := min(t.tx.Size()/8, 16<<20)
	if t.maxData > 0 {
		step = min(step, max(t.maxData-t.tx.Size(), 0)/2)
	}
	return int(step)
}

// run applies the jobs. One that fails before it writes costs the rest nothing.
func (s *Store) run(t *txn, jobs []*job) error {
	first := t.ledger
	for _, j := range jobs {
		writes, memberWrites, ledger := t.writes, t.memberWrites, t.ledger
		j.err = s.guard(func() error { return j.apply(t) })
		j.changesMembers = t.memberWrites != memberWrites
		if j.err = cmp.Or(t.err, j.err); j.err != nil {
			if t.writes != writes {
				return errPartlyWritten
			}
			t.ledger = ledger
		}
	}
	if t.ledger != first {
		t.put(metaBucket, ledgerKey, &t.ledger)
	}
	if t.writes == 0 {
		return errUnchanged
	}
	return t.err
}
