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
	return s.mending(func() error { return s.writeAsIs(change) })
}

// writeAsIs is write with no mending.
func (s *Store) writeAsIs(change func(*txn) error) error {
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
	case s.failure() != nil:
		return s.failure()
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
			if failedIndex = applyAll(t, batch); failedIndex >= 0 || len(t.changes) == 0 {
				return nil
			}
			return s.timeCommit(func() error { return s.journalAndFlush(t, len(batch)) })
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
		before := len(t.changes)
		r.err = guard(func() error { return t.run(r.change) })
		if r.err != nil && (len(t.changes) != before || isPanic(r.err)) {
			return i
		}
	}
	return -1
}

// journalAndFlush writes the journal first, so that a crash between the two leaves no gap in it.
func (s *Store) journalAndFlush(t *txn, writes int) error {
	s.committing.Lock()
	defer s.committing.Unlock()
	label, txID, size := s.label.at(commitAfter(s.label.Commit.Number)), t.tx.ID(), t.tx.Size()
	if err := cmp.Or(s.checkPlace(size), label.put(t.tx)); err != nil {
		return err
	}
	s.journal.append(journalEntry{s.label.Commit, label.Commit, t.changes}, size)
	if err := guard(func() error { return s.flush(t.tx, writes) }); err != nil {
		s.journal.retract()
		return err
	}
	s.label = label
	s.lastTx.Store(int64(txID))
	for _, r := range s.recordings {
		r.changes.add(t.changes)
	}
	if slices.ContainsFunc(t.changes, func(ch change) bool { return ch.bucket != uptimeBucket }) {
		s.changes.Add(1)
	}
	return nil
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
		if int64(tx.ID()) <= s.lastTx.Load() {
			return errOverwritten
		}
		if label, err := readLabel(tx); err != nil || label != s.label {
			return errOverwritten
		}
		return work(tx)
	})
	if tx == nil && isPanic(err) || tx != nil && isPanic(guard(tx.Rollback)) { // after a commit there is nothing to undo
		s.loseLock()
		return s.failure()
	}
	switch {
	case isPanic(err), errors.Is(err, errOverwritten), errors.Is(err, errGone):
		s.fail(err)
	case errors.Is(err, berrors.ErrInvalidMapping): // the file outgrew its mapping, and no larger one was given
		s.fail(syscall.ENOMEM)
	}
	return err
}
