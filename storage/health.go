package storage

import (
	"cmp"
	"errors"
	"fmt"
	"sync"
	"sync/atomic"
	"time"

	bolt "go.etcd.io/bbolt"
)

const (
	// unhealthyAfter is how many commits must fail in a row, and stalledAfter how
	// long one must take, before the store is unhealthy.
	unhealthyAfter = 3
	stalledAfter   = 30 * time.Second
	// recheckAfter spaces the checks of a file that proved sound, so that a bug
	// which panics often does not keep every save waiting.
	recheckAfter = time.Minute
)

// health is what a store knows of its disk and its file.
type health struct {
	// doubts asks the writer to check the pages.
	doubts chan struct{}
	// failed is closed once fatal is set.
	failed  chan struct{}
	fatal   error
	failing sync.Once
	// lockLost says that bbolt panicked while it held a lock, so that any call to it may wait for ever.
	lockLost atomic.Bool

	// lastSound is the writer's own.
	lastSound time.Time

	commits struct {
		sync.Mutex
		failures  int // in a row
		lastError error
		began     time.Time // zero between commits
	}
}

// Failed is closed when the store has stopped for good, as it does on finding its file
// ruined. Health then says why. Calls that were under way may never return.
func (s *Store) Failed() <-chan struct{} { return s.failed }

// Health is nil while saves work. Otherwise it says that the store has failed,
// that its last few commits have, or that one has stalled.
func (s *Store) Health() error {
	if err := s.failure(); err != nil {
		return err
	}
	s.commits.Lock()
	defer s.commits.Unlock()
	switch began := s.commits.began; {
	case s.commits.failures >= unhealthyAfter:
		return fmt.Errorf("saves are failing: %w", s.commits.lastError)
	case !began.IsZero() && time.Since(began) >= stalledAfter:
		return fmt.Errorf("saves are failing: one has waited %v for the disk", time.Since(began).Round(time.Second))
	}
	return nil
}

func (s *Store) failure() error {
	select {
	case <-s.failed:
		return s.fatal
	default:
		return nil
	}
}

// fail stops all reading and writing.
func (s *Store) fail(err error) {
	s.failing.Do(func() {
		s.fatal = explain(s.path, err)
		close(s.failed)
	})
}

// loseLock follows a panic as a transaction begins or ends, when bbolt reads nothing but the file's own bookkeeping.
func (s *Store) loseLock() {
	s.lockLost.Store(true)
	s.fail(errOverwritten)
}

// timeCommit runs a commit, and notes how it went.
func (s *Store) timeCommit(commit func() error) error {
	s.commits.Lock()
	s.commits.began = time.Now()
	s.commits.Unlock()
	err := guard(commit)
	s.commits.Lock()
	defer s.commits.Unlock()
	s.commits.began, s.commits.lastError = time.Time{}, err
	if s.commits.failures++; err == nil {
		s.commits.failures = 0
	}
	return err
}

// doubtPages has the writer check the pages soon.
func (s *Store) doubtPages() {
	select {
	case s.doubts <- struct{}{}:
	default:
	}
}

// recheckPages tells a damaged file, which fails the store, from a bug, which costs one request.
func (s *Store) recheckPages() {
	if s.failure() != nil || time.Since(s.lastSound) < recheckAfter {
		return
	}
	err := s.viewFile(func(tx *bolt.Tx) error { return cmp.Or(s.checkPlace(tx.Size()), verifyPages(tx, true)) })
	if errors.Is(err, ErrDamaged) {
		s.fail(err)
		return
	}
	s.lastSound = time.Now()
}
