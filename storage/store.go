package storage

import (
	"errors"
	"log/slog"
	"path/filepath"
	"sync"

	bolt "go.etcd.io/bbolt"
)

// Store is an open database. It is safe for concurrent use.
type Store struct {
	db   *bolt.DB
	path string
	// older is set for a read-only file in an older format.
	older *olderFile

	queue   chan *request
	writer  sync.WaitGroup
	closing sync.RWMutex // held to send on queue, or to close it
	closed  bool

	health
}

// Open opens the database at path, creating or upgrading it as needed. It first
// checks every page. A file that is locked, damaged, foreign or from a newer
// release is left untouched. Before an upgrade, the file is copied beside itself
// if there is room, which slog's default logger is told.
func Open(path string) (*Store, error) { return OpenWithLog(path, slog.Default()) }

// OpenWithLog is Open with a logger of the caller's.
func OpenWithLog(path string, log *slog.Logger) (*Store, error) {
	db, err := openWritable(path, log)
	if err != nil {
		return nil, explain(path, err)
	}
	s := newStore(db, path)
	s.writer.Go(s.commitQueue)
	return s, nil
}

// OpenReadOnly opens a database that no bot is using, and never creates or
// changes it. One in an older format is read through a temporary upgraded copy.
func OpenReadOnly(path string) (*Store, error) {
	db, format, err := inspect(path, false)
	if err == nil && format == 0 {
		_, err = db.Close(), errEmpty
	}
	if err != nil {
		return nil, explain(path, err)
	}
	s := newStore(db, path)
	if format < len(migrations) {
		s.older = &olderFile{original: db, format: format}
	}
	return s, nil
}

func newStore(db *bolt.DB, path string) *Store {
	return &Store{
		db: db, path: filepath.Clean(path), queue: make(chan *request, maxBatch),
		health: health{doubts: make(chan struct{}, 1), failed: make(chan struct{})},
	}
}

// readable gives the data in this release's format.
func (s *Store) readable() (*bolt.DB, error) {
	if s.older != nil {
		return s.older.upgraded()
	}
	return s.db, nil
}

// Close finishes the writes in hand and releases the file. It may be called twice.
func (s *Store) Close() error {
	s.closing.Lock()
	defer s.closing.Unlock()
	if s.closed {
		return nil
	}
	s.closed = true
	close(s.queue)
	s.writer.Wait()
	if !s.db.IsReadOnly() && s.db.NoFreelistSync && s.failure() == nil {
		s.db.NoFreelistSync = false
		// This stores the list of free pages. Without it the next start is only slower.
		_ = s.update((*bolt.Tx).Commit)
	}
	if s.lockLost {
		return s.failure() // bbolt would wait for ever; the file is released when the process ends
	}
	if s.older != nil {
		return errors.Join(s.older.discardCopy(), s.db.Close())
	}
	return s.db.Close()
}
