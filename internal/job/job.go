// Package job runs long work, such as replaying, exporting or reviewing a game,
// in steps on a worker pool. The pool itself belongs to the door.
package job

import (
	"context"
	"io"
)

// A Pool waits for a worker on behalf of one client, and returns the function
// that gives it back. It fails only if ctx ends. A nil Pool never waits.
type Pool func(ctx context.Context) (release func(), err error)

// A Job is work that holds a worker. Only its own goroutine may use it.
type Job struct {
	ctx     context.Context
	pool    Pool
	release func() // nil while it has no worker
}

// Run waits for a worker and calls work, which must call [Job.Pause] every few
// milliseconds. It must not wait for a lock or a write that depends on another job, and
// must not start another job.
func (p Pool) Run(ctx context.Context, work func(*Job) error) error {
	j := &Job{ctx: ctx, pool: p}
	defer j.stop()
	if err := j.Pause(); err != nil {
		return err
	}
	return work(j)
}

// Pause lets other jobs have the worker, and waits to get one again. If it
// returns an error, the client has gone and the work must stop.
func (j *Job) Pause() (err error) {
	j.stop()
	if err = context.Cause(j.ctx); err == nil && j.pool != nil {
		j.release, err = j.pool(j.ctx)
	}
	return err
}

func (j *Job) stop() {
	if j.release != nil {
		j.release()
		j.release = nil
	}
}

// Writer returns a writer to w that pauses the job during each write, so that a
// slow client holds no worker.
func (j *Job) Writer(w io.Writer) io.Writer { return writer{j, w} }

type writer struct {
	job *Job
	to  io.Writer
}

func (w writer) Write(p []byte) (int, error) {
	w.job.stop()
	n, err := w.to.Write(p)
	if err != nil {
		return n, err
	}
	return n, w.job.Pause()
}
