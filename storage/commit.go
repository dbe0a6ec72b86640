package storage

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	berrors "go.etcd.io/bbolt/errors"

	"github.com/minesweeper/minesweeper/internal/diskfault"
)

const (
	// maxBatch bounds a commit, and the queue for the next. Further writers wait.
	maxBatch = 512
	// maxListedPages is the most free pages that a commit lists for each of its writes.
	maxListedPages = 500
)

type request struct {
	change func(*txn) error
	err    error
	done   chan struct{}
}

// write makes a change durable, in a commit shared with whatever else queued
// during the last one. The change may run more than once, so it must touch
// nothing outside the transaction but the results of its latest run.
func (s *Store) write(change func(*txn) error) error {
	r := &request{change: change, done: make(chan struct{})}
	if err := s.enqueue(r); err != nil {
		return err
	}
	<-r.done
	return r.err
}

func (s *Store) enqueue(r *request) error {
	s.closing.RLock()
	defer s.closing.RUnlock()
	switch {
	case s.closed:
		return berrors.ErrDatabaseNotOpen
	case s.db.IsReadOnly():
		return berrors.ErrDatabaseReadOnly
	}
	s.queue <- r
	return nil
}

func (s *Store) commitQueue() {
	for first := range s.queue {
		batch := []*request{first}
		for range min(len(s.queue), maxBatch-1) {
			batch = append(batch, <-s.queue)
		}
		s.commit(batch)
	}
}

func (s *Store) commit(batch []*request) {
	for len(batch) > 0 {
		spoiler := -1
		err := guard(func() (err error) {
			spoiler, err = s.attempt(batch)
			return err
		})
		if spoiler >= 0 {
			close(batch[spoiler].done)
			batch = slices.Delete(batch, spoiler, spoiler+1)
			continue
		}
		for _, r := range batch {
			// A refusal may rest on a write that has now failed, so it gives way.
			if err != nil {
				r.err = fmt.Errorf("commit to %s: %w", s.path, err)
			}
			close(r.done)
		}
		return
	}
}

// attempt commits the batch. If a request fails after it has changed something,
// nothing is committed and spoiler is its index; otherwise spoiler is -1.
func (s *Store) attempt(batch []*request) (spoiler int, err error) {
	tx, err := s.db.Begin(true)
	if err != nil {
		return -1, err
	}
	defer func() { _ = tx.Rollback() }() // after a commit there is nothing to undo
	t := &txn{tx: tx}
	for i, r := range batch {
		before := t.changes
		r.err = guard(func() error {
			err := r.change(t)
			return cmp.Or(err, t.err)
		})
		if r.err != nil && (t.changes != before || errors.As(r.err, &panicError{})) {
			return i, nil
		}
	}
	if t.changes == 0 {
		return -1, nil
	}
	if err := diskfault.BeforeCommit(s.path); err != nil {
		return -1, err
	}
	// A stored list of free pages spares the next start a walk of the whole file,
	// but each commit rewrites it whole. So a long one waits for Close.
	stats := s.db.Stats()
	s.db.NoFreelistSync = stats.FreePageN+stats.PendingPageN > maxListedPages*len(batch)
	return -1, tx.Commit()
}
