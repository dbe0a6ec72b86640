package storage

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"syscall"

	bolt "go.etcd.io/bbolt"
	berrors "go.etcd.io/bbolt/errors"
)

const (
	// maxBatch bounds a commit, and the queue for the next. Further writers wait.
	maxBatch = 512
	// maxListedPages is the most free pages that a commit lists for each of its writes.
	maxListedPages = 500
)

// beforeCommit is nil outside tests, which set it by its name to slow or fail a
// commit. See internal/testing/diskfault.
var beforeCommit func(path string) error

type request struct {
	change func(*txn) error
	err    error
	done   chan struct{}
}

// write makes a change durable, in a commit shared with whatever else queued
// during the last one. The change may run more than once, so it must touch
// nothing outside the transaction but the results of its latest run.
func (s *Store) write(change func(*txn) error) error {
	return s.mending(func() error {
		r := &request{change: change, done: make(chan struct{})}
		if err := s.enqueue(r); err != nil {
			return err
		}
		<-r.done
		return r.err
	})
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
	for {
		select {
		case <-s.doubts:
			s.recheckPages()
		case first, open := <-s.queue:
			if !open {
				return
			}
			batch := []*request{first}
			for range min(len(s.queue), maxBatch-1) {
				batch = append(batch, <-s.queue)
			}
			s.commit(batch)
		}
	}
}

// commit answers every request of the batch, whatever happens.
func (s *Store) commit(batch []*request) {
	for len(batch) > 0 {
		failedIndex := -1
		err := s.update(func(tx *bolt.Tx) error {
			t := &txn{tx: tx}
			if failedIndex = applyAll(t, batch); failedIndex >= 0 || t.changes == 0 && !t.notedUptime {
				return nil
			}
			defer s.changes.Add(uint64(t.changes))
			return s.timeCommit(func() error { return s.flush(tx, len(batch)) })
		})
		if err == nil && failedIndex >= 0 {
			if isPanic(batch[failedIndex].err) {
				s.recheckPages()
			}
			close(batch[failedIndex].done)
			batch = slices.Delete(batch, failedIndex, failedIndex+1)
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

// applyAll makes the batch's changes. If one fails after it has changed something,
// nothing may be committed and failedIndex is its place; otherwise that is -1.
func applyAll(t *txn, batch []*request) (failedIndex int) {
	for i, r := range batch {
		before := t.changes
		r.err = guard(func() error { return t.run(r.change) })
		if r.err != nil && (t.changes != before || isPanic(r.err)) {
			return i
		}
	}
	return -1
}

func (s *Store) flush(tx *bolt.Tx, writes int) error {
	if beforeCommit != nil {
		if err := beforeCommit(s.path); err != nil {
			return err
		}
	}
	// A stored list of free pages spares bbolt a walk of the whole file at the next
	// start, but each commit rewrites it whole. So a long one waits for Close.
	stats := s.db.Stats()
	s.db.NoFreelistSync = stats.FreePageN+stats.PendingPageN > maxListedPages*writes
	return tx.Commit()
}

// update runs work in a write transaction, and undoes what work does not commit.
// A panic here is bbolt's own and leaves its state unknown, so it fails the store.
func (s *Store) update(work func(*bolt.Tx) error) error {
	if err := s.failure(); err != nil {
		return err
	}
	var tx *bolt.Tx
	err := guard(func() (err error) {
		if tx, err = s.db.Begin(true); err != nil {
			return err
		}
		return work(tx)
	})
	if tx == nil {
		s.lockLost = isPanic(err)
	} else if undoing := guard(tx.Rollback); isPanic(undoing) { // after a commit there is nothing to undo
		s.lockLost, err = true, cmp.Or(err, undoing)
	}
	switch {
	case s.lockLost, isPanic(err):
		s.fail(err)
	case errors.Is(err, berrors.ErrInvalidMapping): // the file outgrew its mapping, and no larger one was given
		s.fail(syscall.ENOMEM)
	}
	return err
}
